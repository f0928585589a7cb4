/** What lies on the felt besides hands and the trick: groups of cards, tricks won, and markers. */

import { cardView } from "../cards/faces.js";
import { isCard, mark, nameOf } from "../cards/pack.js";
import { thingOf } from "../cards/signs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Deck } from "../cards/pack.js" */
/** @import { Content } from "../dom.js" */
/** @import { CardGroup, Marker, Picture } from "./picture.js" */

/** More cards than these lie squared up, and the lower ones do not show. */
const MOST_SPREAD = 5;

/** @type {(table: Picture, group: CardGroup) => Content} */
export function groupView(table, { label, cards, face_down, named }) {
  const deck = table.shownDeck;
  const laid = cards.slice(-MOST_SPREAD).map((card) => cardView(card, deck));
  return h(
    "figure.group",
    { "data-key": label, class: face_down && "face-down" },
    h(
      "div.cards",
      { class: cards.length > MOST_SPREAD && "squared" },
      named ? namedView(thingOf(named), deck) : laid,
    ),
    h(
      "figcaption",
      {},
      table.explain(label),
      face_down && h("span.unseen", {}, `, ${_("face down")}`),
    ),
  );
}

/** @type {(thing: string, deck: Deck) => Content} a card, or a rank whose suit is still secret */
function namedView(thing, deck) {
  if (isCard(thing)) return cardView(thing, deck, { class: "named" });
  const its = { role: "img", "aria-label": nameOf(thing, deck) };
  return h("span.card.named.rank", its, h("b", {}, mark(thing, deck)), "?");
}

/** @type {(table: Picture, count: number) => Content} the plate says the same in words */
export function tricksView({ shownDeck }, count) {
  const backs = Array.from({ length: Math.min(count, MOST_SPREAD) }, (_back, at) =>
    cardView(null, shownDeck, { "--tilt": at % 2 ? -at : at }),
  );
  return h(
    "figure.group.won",
    { "aria-hidden": true },
    h("div.cards", {}, backs),
    h("figcaption", {}, count),
  );
}

/** @type {(table: Picture, marker: Marker) => Content} a coin lies on it for each doubling */
export function markerView(table, { text, doublings, call }) {
  const coins = Array.from({ length: Math.min(doublings, MOST_SPREAD) }, () => h("i"));
  return h(
    "span.marker",
    { "data-key": `${text} ${doublings}`, class: doublings > 0 && "doubled" },
    h("span", {}, table.explain(text)),
    doublings > 0 && [
      h("span.coins", {}, coins),
      h("b", {}, h("span.call", {}, table.explain(call), " "), `×${2 ** doublings}`),
    ],
  );
}
