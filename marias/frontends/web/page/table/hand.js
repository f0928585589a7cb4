/** The player's own cards. */

import { cardView, face } from "../cards/faces.js";
import { nameOf, sorted } from "../cards/pack.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Content } from "../dom.js" */
/** @import { Sitting } from "./sitting.js" */
/** @import { Table } from "./table.js" */

/** With more, a card on a phone would show too little of itself to be hit. */
const CARDS_A_NARROW_ROW = 10;
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/** @type {(table: Table, sitting?: Sitting) => Content} without a sitting, only to be looked at */
export function handView(table, sitting) {
  const { deal, deck } = table;
  const cards = sorted(deal.hand, deal.ranks());
  const rows = Math.ceil(cards.length / CARDS_A_NARROW_ROW) || 1;
  const size = {
    "--count": cards.length || 1,
    "--narrow-count": Math.ceil(cards.length / rows) || 1,
  };
  return h(
    "div.hand",
    { role: "group", "aria-label": _("Your cards"), onkeydown: stepThrough, ...size },
    cards.map((card) =>
      sitting ? cardButton(card, sitting) : cardView(card, deck, { "data-card": card }),
    ),
  );
}

/** @type {(card: string, sitting: Sitting) => Content} */
function cardButton(card, sitting) {
  const { choice, table, pending } = sitting;
  const allowed = !pending && choice?.allows(card);
  const name = h("span.unseen", {}, nameOf(card, table.deck));
  const element = button([face(card, table.deck), name], () => sitting.pick(card), {
    class: "card",
    "data-key": card,
    "data-card": card,
    "aria-disabled": !allowed,
    "aria-pressed": choice?.picked.includes(card),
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
