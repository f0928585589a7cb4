/** Lays out each card's face, on 100 by 150 units, from the pieces of art.svg in the page. */

import { h, svg } from "../dom.js";
import { mark, nameOf, rankOf, suitOf } from "./pack.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Deck } from "./pack.js" */

const UPSIDE_DOWN = "rotate(180 50 75)";
const [LEFT, MIDDLE, RIGHT] = [39, 50, 61];
/** The rows of a number card that have two pips, and those that have one. */
const PIPS = new Map([
  ["7", { twos: [42, 80, 108], ones: [61] }],
  ["8", { twos: [36, 75, 114], ones: [55.5, 94.5] }],
  ["9", { twos: [32, 56, 94, 118], ones: [75] }],
  ["10", { twos: [31, 53, 75, 97, 119], ones: [] }],
]);

/** @type {(id: string, transform?: string) => SVGElement} */
export function art(id, transform) {
  return svg("use", { href: `#${id}`, transform });
}

/** @type {(card: string, deck: Deck) => SVGElement} */
export function face(card, deck) {
  const [rank, pip] = [rankOf(card), `${deck}-${suitOf(card)}`];
  const corner = (/** @type {string | undefined} */ transform) =>
    svg("g", { transform }, index(mark(rank, deck)), place(pip, 15, 40, 1.05));
  return svg(
    "svg",
    { class: pip, viewBox: "0 0 100 150", "aria-hidden": true, "data-key": `${deck} ${card}` },
    middle(rank, pip, deck),
    corner(undefined),
    corner(UPSIDE_DOWN),
  );
}

/**
 * A card that is only to be looked at. Without a name it lies face down.
 * @type {(card: string | null, deck: Deck, attributes?: Attributes) => HTMLElement}
 */
export function cardView(card, deck, attributes = {}) {
  if (card === null) return h("span.card.back", attributes);
  const named = { role: "img", "aria-label": nameOf(card, deck), "data-key": card };
  return h("span.card", { ...named, ...attributes }, face(card, deck));
}

/** @param {string} text */
function index(text) {
  const squeezed = text.length > 1 && { textLength: 24, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x: 15, y: 25, ...squeezed }, text);
}

/** @type {(id: string, x: number, y: number, scale: number) => SVGElement} */
function place(id, x, y, scale) {
  return art(id, `translate(${x} ${y}) scale(${scale})`);
}

/** @type {(rank: string, pip: string, deck: Deck) => SVGElement[]} */
function middle(rank, pip, deck) {
  const rows = PIPS.get(rank);
  if (rows) {
    return [
      ...rows.twos.flatMap((y) => [place(pip, LEFT, y, 0.95), place(pip, RIGHT, y, 0.95)]),
      ...rows.ones.map((y) => place(pip, MIDDLE, y, 0.95)),
    ];
  }
  if (rank === "eso") return [art(`${deck}-ace`), place(pip, MIDDLE, 75, 2.2)];
  if (deck === "french") {
    const half = (/** @type {string | undefined} */ transform) =>
      svg("g", { transform }, art(`french-${rank}`), place(pip, 83, 17, 0.9));
    return [half(undefined), half(UPSIDE_DOWN)];
  }
  // By custom the svršek has his sign at the top, and the spodek at the bottom.
  return [
    art(`czech-${rank}`),
    rank === "spodek" ? place(pip, 18, 130, 1.2) : place(pip, 82, 20, 1.2),
  ];
}
