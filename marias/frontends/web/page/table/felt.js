/** The table itself: the players around it, and the game in its middle. */

import { cardView } from "../cards/faces.js";
import { isSign, spelled } from "../cards/signs.js";
import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { withMinus } from "../words.js";
import { groupView, markerView, tricksView } from "./groups.js";

/** @import { Content } from "../dom.js" */
/** @import { Picture, Plate, Player } from "./picture.js" */

/**
 * @typedef {object} Extras
 * @property {Content} middle
 * @property {(name: string) => void} [choosePlayer]
 */

/** @type {Record<string, string>} */
const BOTS = { easy: N_("easy bot"), normal: N_("bot"), strong: N_("strong bot") };
const MOST_SEATS_A_ROW = 3;
const OPEN_CARDS_A_ROW = 6;
/** Where so many others sit when there is room around the table. More than these sit in rows. */
const PLACES = [
  [],
  ["top"],
  ["left", "right"],
  ["left", "top", "right"],
  ["left near", "left far", "right far", "right near"],
  ["left near", "left far", "top", "right far", "right near"],
];

/** @type {(table: Picture, extras: Extras) => Content} */
export function feltView(table, extras) {
  const [mine, ...others] = table.fromMe;
  const seats = others.filter((seat) => table.seats[seat] || !table.open_hands.length);
  return h(
    "div.felt",
    { class: seats.length > MOST_SEATS_A_ROW && "crowded" },
    table.progress && h("p.stage", {}, table.progress),
    h("p.headline", {}, headlineView(table)),
    h(
      "ul.others",
      { "--seats": seats.length, "--seats-a-row": Math.min(seats.length, MOST_SEATS_A_ROW) },
      seats.map((seat, at) => seatView(table, seat, extras, PLACES[seats.length]?.[at])),
    ),
    h("div.middle", {}, extras.middle),
    h("ul.own", {}, seatView(table, mine, extras)),
  );
}

/** @type {(table: Picture) => Content} */
function headlineView(table) {
  const { markers, headline } = table;
  if (!markers.length) return table.explain(headline);
  const laid = markers.map((marker) => markerView(table, marker));
  return [
    h("span.unseen", {}, spelled(headline, table.shownDeck)),
    h("span.markers", { "aria-hidden": true }, laid),
  ];
}

/** @type {(table: Picture, seat: number, extras: Extras, place?: string) => Content} */
function seatView(table, seat, { choosePlayer }, place) {
  const player = table.seats[seat];
  if (!player) {
    const plate = h("div.plate", {}, table.are_seats_kept ? _("away") : _("free"));
    return h("li.seat.free", { "data-place": place }, plate);
  }
  const { name } = player;
  const plate = table.plates.find((each) => each.seat === seat);
  const open = table.open_hands.find(({ label }) => label === name);
  const remark = plate && remarkOf(table, plate);
  const onTurn = table.turn === name;
  const notes = plate?.notes.filter(({ is_drawn }) => !is_drawn) ?? [];
  const note = notes.map(({ text }) => text).join(" · ");
  const status = [
    statusOf(table, player),
    roleOf(table, plate) || (player.level && _(BOTS[player.level])),
  ];
  const score = !open && h("span.score", { title: _("Total score") }, withMinus(player.score));
  const lines = [
    h("span.who", {}, h("bdi.name", {}, name), score),
    h("span.role", {}, status.filter(Boolean).join(" · ")),
    h("span.note", {}, table.write(note)),
  ];
  const its = { "data-seat": name, class: (player.away || player.left) && "absent" };
  return h(
    "li.seat",
    { "data-key": name, "data-place": place, class: onTurn && "on-turn", "aria-current": onTurn },
    choosePlayer
      ? h("button.plate", { ...its, type: "button", onclick: () => choosePlayer(name) }, lines)
      : h("div.plate", its, lines),
    name !== table.me && fanView(table, open?.cards ?? cardsOf(table, plate)),
    remark && h("p.remark", { "data-key": remark }, table.write(withMinus(remark))),
    plate && takingsView(table, plate),
  );
}

/** @type {(table: Picture, plate?: Plate) => string} */
function roleOf({ plates, in_deal, bill }, plate) {
  if (!plate) return plates.length && (in_deal || bill) ? _("sits out") : "";
  return [plate.role, plate.total && `Σ ${plate.total}`].filter(Boolean).join(" · ");
}

/**
 * A card that lies on the pile need not be named.
 * @type {(table: Picture, plate: Plate) => string | undefined}
 */
function remarkOf({ centre }, { remark }) {
  return remark && !(centre.kind === "piles" && isSign(remark.text)) ? remark.text : undefined;
}

/**
 * A trick joins its winner's pile when it has left the middle.
 * @type {(table: Picture, plate: Plate) => Content}
 */
function takingsView(table, { seat, tricks, card_groups }) {
  const { centre, lingering, in_deal } = table;
  const isTaking = in_deal && lingering && centre.kind === "trick" && centre.winner === seat;
  const won = tricks - Number(isTaking);
  const laid = card_groups.map((group) => groupView(table, group));
  return (
    (won > 0 || laid.length > 0) && h("div.takings", {}, won > 0 && tricksView(table, won), laid)
  );
}

/**
 * During a deal, a banker's lie in the middle.
 * @type {(table: Picture, plate?: Plate) => (string | null)[]}
 */
function cardsOf({ centre, in_deal }, plate) {
  const isBanker = in_deal && centre.kind === "bank" && centre.banker === plate?.seat;
  return plate && !isBanker ? plate.cards : [];
}

/** @type {(table: Picture, player: Player) => string} */
function statusOf(table, player) {
  const deadline = table.deadlines.get(player.name);
  const seconds = deadline && Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const clock = deadline && _("{time} left", { time: `${seconds} s` });
  const state =
    (player.left && _("left")) || (player.away && _("away")) || (player.ready && _("ready"));
  return [state, clock].filter(Boolean).join(" · ");
}

/** @type {(table: Picture, cards: (string | null)[]) => Content} */
function fanView({ shownDeck }, cards) {
  const open = cards.some(Boolean);
  const rows = open ? Math.ceil(cards.length / OPEN_CARDS_A_ROW) : 1;
  return h(
    "div.fan",
    {
      class: open && "open",
      "--count": cards.length,
      "--columns": Math.ceil(cards.length / rows) || 1,
    },
    cards.map((card) => cardView(card, shownDeck)),
  );
}
