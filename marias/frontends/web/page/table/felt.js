/** The table itself: the players around it, and the game in its middle. */

import { cardView } from "../cards/faces.js";
import { isSign, sign } from "../cards/signs.js";
import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { withMinus } from "../words.js";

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

/** @type {(table: Picture, extras: Extras) => Content} */
export function feltView(table, extras) {
  const [mine, ...others] = table.fromMe;
  const seats = others.filter((seat) => table.seats[seat] || !table.open_hands.length);
  return h(
    "div.felt",
    { class: seats.length > MOST_SEATS_A_ROW && "crowded" },
    table.progress && h("p.stage", {}, table.progress),
    h("p.headline", {}, table.explain(table.headline)),
    h(
      "ul.others",
      { "--seats": seats.length, "--seats-a-row": Math.min(seats.length, MOST_SEATS_A_ROW) },
      seats.map((seat) => seatView(table, seat, extras)),
    ),
    h("div.middle", {}, extras.middle),
    h("ul.own", {}, seatView(table, mine, extras)),
  );
}

/** @type {(table: Picture, seat: number, extras: Extras) => Content} */
function seatView(table, seat, { choosePlayer }) {
  const player = table.seats[seat];
  if (!player)
    return h("li.seat.free", {}, h("div.plate", {}, table.are_seats_kept ? _("away") : _("free")));
  const { name } = player;
  const plate = table.plates.find((each) => each.seat === seat);
  const open = table.open_hands.find(({ label }) => label === name);
  const remark = plate && remarkOf(table, plate);
  const onTurn = table.turn === name;
  const note = plate?.notes.map(({ text }) => text).join(" · ") ?? "";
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
    { "data-key": name, class: onTurn && "on-turn", "aria-current": onTurn },
    choosePlayer
      ? h("button.plate", { ...its, type: "button", onclick: () => choosePlayer(name) }, lines)
      : h("div.plate", its, lines),
    name !== table.me && fanView(table, open?.cards ?? cardsOf(table, plate)),
    remark && h("p.remark", { "data-key": remark }, table.write(withMinus(remark))),
  );
}

/** @type {(table: Picture, plate?: Plate) => string} */
function roleOf({ plates, in_deal, bill }, plate) {
  if (!plate) return plates.length && (in_deal || bill) ? _("sits out") : "";
  return [plate.role, plate.total && `Σ ${plate.total}`].filter(Boolean).join(" · ");
}

/**
 * A card that is only shown stands here, and one that lies on the pile need not.
 * @type {(table: Picture, plate: Plate) => string | undefined}
 */
function remarkOf({ centre, seats, me }, { seat, remark }) {
  if (remark) return centre.kind === "piles" && isSign(remark.text) ? undefined : remark.text;
  const shows = centre.kind === "trick" && !centre.in_play && seats[seat]?.name !== me;
  const shown = shows && centre.cards.find((laid) => laid.seat === seat);
  return shown ? sign(shown.card) : undefined;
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
    { class: open && "open", "--columns": Math.ceil(cards.length / rows) || 1 },
    cards.map((card) => cardView(card, shownDeck)),
  );
}
