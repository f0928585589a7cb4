/** The middle of the table, in each of the kinds that a game can ask for. */

import { cardView } from "../cards/faces.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { groupView } from "./groups.js";

/** @import { Content } from "../dom.js" */
/** @import { LiveTable } from "./live.js" */
/** @import { Bank, CardGroup, Ladder, Picture, Piles, Trick } from "./picture.js" */

const SENTENCES_SHOWN = 4;

/** @type {(table: Picture, live?: LiveTable) => Content} */
export function centreView(table, live) {
  const { centre, card_groups } = table;
  if (centre.kind === "list") return eventsView(table);
  if (centre.kind === "ladder")
    return h("div.auction", {}, groupsView(table, card_groups), ladderView(centre));
  if (centre.kind === "trick" && !centre.in_play)
    return groupsView(table, card_groups.length ? card_groups : shownCards(table, centre));
  return [
    centre.kind === "trick" && trickView(table, centre),
    centre.kind === "piles" && pilesView(table, centre, live),
    centre.kind === "bank" && bankView(table, centre),
    card_groups.length > 0 && h("div.beside", {}, groupsView(table, card_groups)),
  ];
}

/** @type {(table: Picture, groups: CardGroup[]) => Content} */
function groupsView(table, groups) {
  return h(
    "div.groups",
    {},
    groups.map((group) => groupView(table, group)),
  );
}

/** @type {(table: Picture, trick: Trick) => CardGroup[]} */
function shownCards({ seats }, { cards }) {
  return cards.map(({ seat, card }) => ({ label: seats[seat]?.name ?? "", cards: [card] }));
}

/** @type {(ladder: Ladder) => Content} */
function ladderView({ rungs, reached }) {
  const items = rungs.map((rung, at) =>
    h("li", { class: at + 1 < reached && "passed", "aria-current": at + 1 === reached }, rung),
  );
  return h("ol.ladder", {}, items);
}

/** @type {(table: Picture) => Content} for a game that lays nothing out */
function eventsView(table) {
  const sentences = table.history.slice(-SENTENCES_SHOWN);
  const items = sentences.map(({ id, text }) => h("li", { "data-key": id }, table.write(text)));
  return h("ol.events", {}, items);
}

/** @type {(table: Picture, trick: Trick) => Content} */
function trickView(table, { cards, winner }) {
  const { shownDeck, last_trick: last } = table;
  const taken = winner !== null && table.lingering;
  const laid = (winner === null || taken ? cards : []).map(({ seat, card }) =>
    h(
      "li",
      { "data-key": card, class: seat === winner && "wins", ...towards(seat, table) },
      h("span.unseen", {}, table.seats[seat]?.name),
      cardView(card, shownDeck, { "data-card": card, "data-from": table.seats[seat]?.name }),
    ),
  );
  const liesHere = taken && last?.cards[0].card === cards[0].card;
  return [
    h("ol.trick", taken ? { class: "taken", ...towards(winner, table, "--to-") } : {}, laid),
    last &&
      !liesHere &&
      h(
        "figure.last-trick",
        {},
        h("figcaption", {}, _("Last trick")),
        last.cards.map(({ seat, card }) =>
          cardView(card, shownDeck, { class: seat === last.winner && "wins" }),
        ),
      ),
  ];
}

/**
 * The direction from the middle to a player: we sit below, and the others in an arc above.
 * @type {(seat: number, table: Picture, prefix?: string) => Record<string, number>}
 */
function towards(seat, { fromMe }, prefix = "--") {
  const place = fromMe.indexOf(seat);
  const x = place && fromMe.length > 2 ? (2 * (place - 1)) / (fromMe.length - 2) - 1 : 0;
  return { [`${prefix}x`]: x, [`${prefix}y`]: place ? Math.abs(x) * 0.6 - 1 : 1 };
}

/** @type {(table: Picture, piles: Piles, live?: LiveTable) => Content} */
function pilesView(table, { stock, pile, pile_size, played_by, notes, stock_pick }, live) {
  const answer = !live?.pending && live?.choice?.answerTo(String(stock_pick));
  const count = h("span", {}, _("stock {count}", { count: stock }));
  const back = cardView(null, table.shownDeck, { class: !stock && "empty" });
  const from = table.seats[played_by ?? -1]?.name;
  const laid = pile.map((card, at) => {
    const tilt = (((Math.max(pile_size - pile.length, 0) + at) * 7) % 5) - 2;
    return cardView(card, table.shownDeck, {
      "data-card": card,
      "data-from": from,
      "--tilt": tilt,
    });
  });
  const its = { class: "stock", disabled: !answer, "data-source": "" };
  const draw = button([back, count], () => live?.pick(String(stock_pick)), its);
  const demands = notes.map(({ text }) => h("span", {}, table.write(text)));
  return [h("div.piles", {}, draw, h("div.pile", {}, laid)), h("p.demands", {}, demands)];
}

/** @type {(table: Picture, bank: Bank) => Content} */
function bankView(table, { banker, notes: [chief] }) {
  const isOurs = table.seats[banker ?? -1]?.name === table.me;
  const plate = table.plates.find(({ seat }) => seat === banker && !isOurs);
  const cards = plate?.cards.map((card) => cardView(card, table.shownDeck));
  return h(
    "div.bankers-place",
    {},
    h("div.bankers-cards", {}, cards),
    chief && h("p.bank", { "data-source": "" }, table.write(chief.text)),
  );
}
