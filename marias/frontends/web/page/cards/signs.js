/** Cards, suits and ranks inside a text. It is worded once, and the deck decides how they look. */

import { h, svg } from "../dom.js";
import { THINGS } from "../served.js";
import { art } from "./faces.js";
import { isCard, mark, nameOf, rankOf, SUITS, suitOf } from "./pack.js";

/** @import { Deck } from "./pack.js" */

const SIGNS = new RegExp(`([${Object.keys(THINGS).join("")}])`, "gu");

/** @param {string} thing a card, a suit or a rank, as the protocol writes it */
export function sign(thing) {
  return Object.keys(THINGS).find((each) => THINGS[each] === thing);
}

/** @param {string} text one sign */
export function thingOf(text) {
  return THINGS[text];
}

/** @param {string} text */
export function isSign(text) {
  return Object.hasOwn(THINGS, text);
}

/**
 * For the ear.
 * @type {(text: string, deck: Deck) => string}
 */
export function spelled(text, deck) {
  return text.replace(SIGNS, (each) => nameOf(THINGS[each], deck));
}

/**
 * For the eye.
 * @type {(text: string, deck: Deck) => (string | Element)[]}
 */
export function written(text, deck) {
  return text.split(SIGNS).map((part, at) => (at % 2 ? token(THINGS[part], deck) : part));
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
