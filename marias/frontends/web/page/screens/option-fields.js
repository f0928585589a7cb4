/** The fields for a table's options, and their faults in the player's words. */

import { h, update } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { optionLabel, STAKE, valueName } from "../session/options.js";
import { field, selector, whenChosen } from "./dialog.js";

/** @import { Attributes, Content } from "../dom.js" */
/** @import { Option } from "../session/lobby.js" */

/** A match has one of these lengths. Each has its name, and the value that it starts with. */
export const LENGTHS = new Map([
  ["match.deals", [N_("by deals"), "12"]],
  ["match.minutes", [N_("by minutes"), "60"]],
  ["match.open", [N_("until called"), "yes"]],
]);
const LONGEST_CHOICE = 12;

/** @type {(option: Option, value: string, more?: Attributes) => HTMLElement} */
export function optionRow(option, value, more = {}) {
  const { key, allowed, description } = option;
  const words = fewValues(allowed);
  if (words) {
    // A saved value that is no longer allowed stays, so that the server says so.
    const offered = [...new Set([...words, value])];
    return selector(
      _(description),
      offered.map((word) => [word, valueName(option, word)]),
      value,
      { name: key, ...more },
    );
  }
  return field(optionLabel(option), {
    name: key,
    value: value === "none" ? "" : value,
    placeholder: allowed.split(",").includes("none") && valueName(option, "none"),
    inputmode: key !== STAKE && /^\d+\.\.\d+(,none)?$/.test(allowed) && "numeric",
    class: "short",
    ...more,
  });
}

/**
 * The kind of the match's length, and its number if it has one.
 * It may have no end only if it may be open-ended.
 * @type {(terms: Option[], chosen: Map<string, string>, redraw: () => void, label?: string) => Content}
 */
export function lengthRows(terms, chosen, redraw, label = _("Length of the match")) {
  const term = terms.find(({ key }) => LENGTHS.has(key) && chosen.has(key));
  const choose = (/** @type {string} */ kind) => {
    for (const key of LENGTHS.keys()) chosen.delete(key);
    if (kind) chosen.set(kind, LENGTHS.get(kind)?.[1] ?? "");
    redraw();
  };
  const offered = terms.map(({ key }) => key);
  /** @type {[string, string][]} */
  const kinds = [...LENGTHS]
    .filter(([key]) => offered.includes(key))
    .map(([key, [name]]) => [key, _(name)]);
  if (offered.includes("match.open")) kinds.unshift(["", _("no end")]);
  const its = { name: " length", ...whenChosen(choose) };
  return [
    selector(label, kinds, term?.key ?? "", its),
    term &&
      !fewValues(term.allowed) &&
      optionRow(term, chosen.get(term.key) ?? "", { required: true, placeholder: false }),
  ];
}

/** @type {(key: string, title: string, ...content: Content[]) => HTMLElement} */
export function fold(key, title, ...content) {
  return h("details", { class: key }, h("summary", {}, title), ...content);
}

/**
 * A field that is merely patched would keep what was typed in it.
 * @type {(place: Element, ...content: Content[]) => void}
 */
export function renew(place, ...content) {
  place.replaceChildren();
  update(place, ...content);
}

/**
 * If the work is refused for some of the options, says so by their labels and unfolds them.
 * @type {(work: Promise<unknown>, options: Option[], form: Element) => Promise<void>}
 */
export async function showFault(work, options, form) {
  try {
    await work;
  } catch (error) {
    for (const { key } of error instanceof Refusal ? reword(error, options) : [])
      form.querySelector(`[name="${key}"]`)?.closest("details")?.setAttribute("open", "");
    throw error;
  }
}

/**
 * Names the options at fault by their labels, in place of the server's keys. Returns those.
 * @type {(refusal: Refusal, options: Option[]) => Option[]}
 */
function reword(refusal, options) {
  if (!["badValue", "impossibleMix"].includes(refusal.code)) return [];
  const words = refusal.details.match(/\w+(\.\w+)?/g) ?? [];
  const named = refusal.code === "badValue" ? words.slice(0, 1) : words;
  const faulty = options.filter(({ key }) => named.some((word) => word === key));
  const labels = faulty.map((option) =>
    fewValues(option.allowed) ? _(option.description) : optionLabel(option),
  );
  if (labels.length) refusal.message = `${refusal.message.split(": ")[0]}: ${labels.join(" · ")}.`;
  return faulty;
}

/**
 * Every allowed value, unless they are too many to choose from.
 * @param {string} allowed
 */
function fewValues(allowed) {
  const words = [];
  for (const part of allowed.split(",")) {
    const [from, to] = part.split("..").map(Number);
    if (to === undefined) words.push(part);
    else if (Number.isNaN(to) || to - from >= LONGEST_CHOICE) return undefined;
    else words.push(...Array.from({ length: to - from + 1 }, (_word, at) => String(from + at)));
  }
  return words;
}
