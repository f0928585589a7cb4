/** Cards, suits and ranks inside a text. It is worded once, and the deck decides how they look. */

import { h, svg } from "../dom.js";
import { art } from "./faces.js";
import { isCard, mark, nameOf, rankOf, SUITS, suitOf } from "./pack.js";

/** @import { Deck } from "./pack.js" */

/** The server removes control characters, so no name or message can hold this one. */
const EDGE = "\u001f";

/** @param {string} thing a card, a suit or a rank, as the protocol writes it */
export function sign(thing) {
  return EDGE + thing + EDGE;
}

/** @param {string[]} words of which only the cards become signs */
export function signs(words) {
  return words.map((word) => (isCard(word) ? sign(word) : word)).join(" ");
}

/**
 * For the ear.
 * @type {(text: string, deck: Deck) => string}
 */
export function spelled(text, deck) {
  return text
    .split(EDGE)
    .map((part, at) => (at % 2 ? nameOf(part, deck) : part))
    .join("");
}

/**
 * For the eye.
 * @type {(text: string, deck: Deck) => (string | Element)[]}
 */
export function written(text, deck) {
  return text.split(EDGE).map((part, at) => (at % 2 ? token(part, deck) : part));
}

/** @type {(thing: string, deck: Deck) => string | Element} */
function token(thing, deck) {
  const name = nameOf(thing, deck);
  if (!isCard(thing) && !SUITS.includes(thing)) return name;
  const suit = suitOf(thing);
  const pip = svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, art(`${deck}-${suit}`));
  const ink = `${deck}-${suit}`;
  return isCard(thing)
    ? h(
        "span.token",
        { class: ink, role: "img", "aria-label": name },
        mark(rankOf(thing), deck),
        pip,
      )
    : h("span.token", { class: ink }, pip, name);
}
