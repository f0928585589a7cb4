/** The table itself: the players around it, the game in its middle, and the bill. */

import { cardView } from "../cards/faces.js";
import { sorted } from "../cards/pack.js";
import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { signed } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Player, Table } from "./table.js" */

/**
 * @typedef {object} Extras
 * @property {Content} middle
 * @property {Map<string, string[]>} [hands] that lie open, in a replay
 * @property {(name: string) => void} [choosePlayer]
 */

/** @type {Record<string, string>} */
const BOTS = { easy: N_("easy bot"), normal: N_("bot"), strong: N_("strong bot") };
const MOST_SEATS_A_ROW = 3;
const OPEN_CARDS_A_ROW = 6;

/** @type {(table: Table, extras: Extras) => Content} */
export function feltView(table, extras) {
  const [mine, ...others] = table.fromMe;
  const headline = table.inDeal || table.paid ? table.deal.headline() : "";
  const seats = others.filter((player) => player || !extras.hands);
  return h(
    "div.felt",
    { class: seats.length > MOST_SEATS_A_ROW && "crowded" },
    h("p.headline", {}, table.deal.write(headline)),
    h(
      "ul.others",
      { "--seats": seats.length, "--seats-a-row": Math.min(seats.length, MOST_SEATS_A_ROW) },
      seats.map((player) => seatView(table, player, extras)),
    ),
    h("div.middle", {}, extras.middle),
    h("ul.own", {}, seatView(table, mine, extras)),
  );
}

/** @type {(table: Table) => Content} */
export function billView({ deal, paid }) {
  const row = (/** @type {string} */ label, /** @type {string} */ value, kind = "item") =>
    label &&
    h("tr", { class: kind }, h("th", { scope: "row" }, deal.write(label)), h("td", {}, value));
  const payments = [...(paid?.payments ?? [])];
  return h(
    "section.bill.sheet",
    { tabindex: 0, "aria-label": deal.outcome() },
    h("h2", {}, deal.outcome()),
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        deal.bill().map(([label, value]) => row(label, value)),
      ),
      h(
        "tbody.payments",
        {},
        payments.map(([name, amount]) => row(name, signed(amount), amount < 0 ? "loss" : "gain")),
      ),
    ),
  );
}

/** @type {(table: Table, player: Player | null | undefined, extras: Extras) => Content} */
function seatView(table, player, { hands, choosePlayer }) {
  if (!player) return h("li.seat.free", {}, h("div.plate", {}, _("free")));
  const { name } = player;
  const { role, note, cards = [] } = table.deal.plate(name);
  const open = hands?.get(name);
  const remark = table.deal.remarks.get(name);
  const onTurn = table.turn === name;
  const status = [statusOf(table, player), role || (player.level && _(BOTS[player.level]))];
  const score = !hands && h("span.score", { title: _("Total score") }, signed(player.score));
  const lines = [
    h("span.who", {}, h("bdi.name", {}, name), score),
    h("span.role", {}, status.filter(Boolean).join(" · ")),
    h("span.note", {}, note),
  ];
  const its = { "data-seat": name, class: (player.away || player.left) && "absent" };
  return h(
    "li.seat",
    { "data-key": name, class: onTurn && "on-turn", "aria-current": onTurn },
    choosePlayer
      ? h("button.plate", { ...its, type: "button", onclick: () => choosePlayer(name) }, lines)
      : h("div.plate", its, lines),
    name !== table.me && fanView(table, open ? sorted(open, table.deal.ranks()) : cards),
    remark && h("p.remark", { "data-key": remark }, table.deal.write(remark)),
  );
}

/** @type {(table: Table, player: Player) => string} */
function statusOf(table, player) {
  const deadline = table.deadlines.get(player.name);
  const seconds = deadline && Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const clock = deadline && _("{time} left", { time: `${seconds} s` });
  const state =
    (player.left && _("left")) || (player.away && _("away")) || (player.ready && _("ready"));
  return [state, clock].filter(Boolean).join(" · ");
}

/** @type {(table: Table, cards: (string | null)[]) => Content} */
function fanView({ deck }, cards) {
  const open = cards.some(Boolean);
  const rows = open ? Math.ceil(cards.length / OPEN_CARDS_A_ROW) : 1;
  return h(
    "div.fan",
    { class: open && "open", "--columns": Math.ceil(cards.length / rows) || 1 },
    cards.map((card) => cardView(card, deck)),
  );
}
