/**
 * The words of Mariáš. In a text they stay plain words for the keyboard and a screen reader, which
 * have the whole glossary in the menu, and a tap on one shows its meaning.
 */

import { written } from "../cards/signs.js";
import { h } from "../dom.js";
import { _, language } from "../i18n.js";
import { TERMS } from "../served.js";

/** @import { Deck } from "../cards/pack.js" */
/** @import { Content } from "../dom.js" */

/** @typedef {(typeof TERMS)[number]} Term */

const GAP_PX = 8;

/** By language. @type {Map<string, {pattern: RegExp, terms: Term[]}>} */
const finders = new Map();

/** @type {(text: string, deck: Deck) => Content} as `written`, with each term marked once */
export function explained(text, deck) {
  const { pattern, terms } = finder();
  const [parts, marked] = [/** @type {Content[]} */ ([]), new Set()];
  let end = 0;
  for (const found of text.matchAll(pattern)) {
    const [whole, before, ...forms] = found;
    const term = terms[forms.findIndex(Boolean)];
    if (marked.has(term)) continue;
    marked.add(term);
    parts.push(written(text.slice(end, found.index) + before, deck));
    parts.push(h("span.term", { onclick: showing(term) }, whole.slice(before.length)));
    end = found.index + whole.length;
  }
  return [parts, written(text.slice(end), deck)];
}

/** @returns {Content} */
export function glossaryView() {
  const entries = TERMS.map(({ name, meaning }) => [_(name), _(meaning)]);
  entries.sort(([one], [other]) => one.localeCompare(other, language));
  return h(
    "dl.glossary",
    {},
    entries.map(([name, meaning]) => [h("dt", {}, name), h("dd", {}, meaning)]),
  );
}

/** It finds what `terms_in` of learning/glossary.py finds. */
function finder() {
  const known = finders.get(language);
  if (known) return known;
  const forms = TERMS.flatMap((term) =>
    _(term.forms)
      .split(",")
      .map((form) => ({ term, words: form.trim().split(" ") })),
  ).sort((one, other) => other.words.length - one.words.length);
  const groups = forms.map(({ words }) => {
    const form = words.join(" ").replaceAll("*", "[\\p{L}\\d]*");
    return form.startsWith("=") ? `(^${form.slice(1)}$)` : `(${form})`;
  });
  // Phones before iOS 16.4 cannot look behind.
  const pattern = new RegExp(`(^|\\P{L})(?:${groups.join("|")})(?!\\p{L})`, "giu");
  const made = { pattern, terms: forms.map(({ term }) => term) };
  finders.set(language, made);
  return made;
}

/**
 * The next touch or key takes the meaning away, and does what it would have done anyway.
 * @type {(term: Term) => (event: {currentTarget: Element}) => void}
 */
function showing({ name, meaning }) {
  return ({ currentTarget: word }) => {
    const note = h("p.meaning", { role: "status" }, h("b", {}, _(name)), " ", _(meaning));
    const { top, bottom } = word.getBoundingClientRect();
    if (top > innerHeight / 2) note.style.bottom = `${innerHeight - top + GAP_PX}px`;
    else note.style.top = `${bottom + GAP_PX}px`;
    document.querySelector(".meaning")?.remove();
    (word.closest("dialog") ?? document.body).append(note);
    const shown = new AbortController();
    const hide = () => {
      note.remove();
      shown.abort();
    };
    for (const type of ["pointerdown", "keydown", "wheel", "popstate"])
      addEventListener(type, hide, { capture: true, signal: shown.signal });
  };
}
