/** The player's own cards. */

import { cardView, face } from "../cards/faces.js";
import { nameOf } from "../cards/pack.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveTable } from "./live.js" */
/** @import { Picture } from "./picture.js" */

/** With more, a card on a phone would show too little of itself to be hit. */
const CARDS_A_NARROW_ROW = 10;
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** @type {(table: Picture, live?: LiveTable) => Content} without `live`, only to be looked at */
export function handView(table, live) {
  const { hand: cards, shownDeck: deck } = table;
  const rows = Math.ceil(cards.length / CARDS_A_NARROW_ROW) || 1;
  const size = {
    "--count": cards.length || 1,
    "--narrow-count": Math.ceil(cards.length / rows) || 1,
  };
  return h(
    "div.hand",
    { role: "group", "aria-label": _("Your cards"), onkeydown: stepThrough, ...size },
    cards.map((card) =>
      live ? cardButton(card, live) : cardView(card, deck, { "data-card": card }),
    ),
  );
}

/** @type {(card: string, live: LiveTable) => Content} */
function cardButton(card, live) {
  const { choice, table, pending } = live;
  const allowed = !pending && choice?.allows(card);
  const name = h("span.unseen", {}, nameOf(card, table.shownDeck));
  const element = button([face(card, table.shownDeck), name], () => live.pick(card), {
    class: "card",
    "data-key": card,
    "data-card": card,
    "aria-disabled": !(allowed || live.mayChooseAhead),
    "aria-pressed": choice?.picked.includes(card) || card === live.ahead,
  });
  if (choice?.takesCards && !pending) element.classList.add(allowed ? "legal" : "dim");
  return element;
}

/**
 * The arrows move among the cards that can be played, or among all if none can.
 * @param {KeyboardEvent} event
 */
function stepThrough(event) {
  const step = STEPS.get(event.key);
  const hand = /** @type {HTMLElement} */ (event.currentTarget);
  const legal = [...hand.querySelectorAll("button")].filter((card) => card.matches(".legal"));
  const cards = legal.length ? legal : [...hand.querySelectorAll("button")];
  if (!step) return;
  event.preventDefault();
  const at = cards.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  cards.at((at + step) % cards.length)?.focus();
}
