/** What a deal has paid, a hand that was laid down, and the result of a match. */

import { cardView } from "../cards/faces.js";
import { h } from "../dom.js";
import { withMinus } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Bill, BillRow, CardRow, Outcome, Picture } from "./picture.js" */

/** @type {(table: Picture) => Content} a match's result stands above its last bill */
export function billView(table) {
  const { bill, result, laid_down } = table;
  return h(
    "section.bill.sheet",
    { tabindex: 0, "aria-label": result?.title ?? bill?.outcome, "data-key": Boolean(result) },
    result && resultView(result),
    bill && h(result ? "h3" : "h2", {}, table.write(bill.outcome)),
    laid_down && laidDownView(table, laid_down),
    bill && itemsView(table, bill),
  );
}

/** @type {(result: Outcome) => Content} */
export function resultView({ title, standings, transfers }) {
  return [
    h("h2", {}, title),
    h("table", {}, h("tbody.standings", {}, standings.map(sumView))),
    h(
      "ul.transfers",
      {},
      transfers.map((transfer) => h("li", {}, transfer)),
    ),
  ];
}

/** @type {(table: Picture, hand: CardRow) => Content} */
export function laidDownView({ shownDeck }, { label, cards }) {
  return h(
    "figure.laid-down",
    {},
    h("figcaption", {}, label),
    h(
      "div.fan.open",
      { "--columns": cards.length },
      cards.map((card) => cardView(card, shownDeck)),
    ),
  );
}

/** @type {(table: Picture, bill: Bill) => Content} */
function itemsView(table, { reasons, rows, total, paid }) {
  const items = [
    reasons.map((reason) => rowView(table.explain(reason), "")),
    [...rows, total].map((item) => item && rowView(table.explain(item.label), item.amount)),
  ];
  return h("table", {}, h("tbody", {}, items), h("tbody.payments", {}, paid.map(sumView)));
}

/** @type {(sum: BillRow) => Content} */
function sumView({ label, amount }) {
  return rowView(label, amount, /^[-−]/.test(amount) ? "loss" : "gain");
}

/** @type {(label: Content, amount: string, kind?: string) => Content} */
function rowView(label, amount, kind = "item") {
  return h("tr", { class: kind }, h("th", { scope: "row" }, label), h("td", {}, withMinus(amount)));
}
