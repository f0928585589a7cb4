/** The part of Mariáš that is played out: tricks, their points, and how they lie on the felt. */

import { cardView } from "../../cards/faces.js";
import { h } from "../../dom.js";
import { _ } from "../../i18n.js";

/** @import { Table } from "../../table/table.js" */

/** @typedef {{cards: Map<string, string>, winner?: string}} Trick */

export class Tricks {
  /** @type {Trick} */
  open = { cards: new Map() };
  /** @type {(Trick & {points: number})[]} */
  taken = [];

  /** @type {(name: string, points: number) => void} */
  take(name, points) {
    this.open.winner = name;
    this.taken.push({ ...this.open, points });
  }

  clear() {
    this.open = { cards: new Map() };
  }

  /** @param {string} name */
  takings(name) {
    const own = this.taken.filter((trick) => trick.winner === name);
    return { count: own.length, points: own.reduce((sum, trick) => sum + trick.points, 0) };
  }

  /** @param {Table} table */
  view(table) {
    const lingering = table.lingers && !this.open.cards.size && this.taken.at(-1);
    const { winner, cards } = lingering || this.open;
    const last = this.taken.at(winner ? -2 : -1);
    const laid = [...cards].map(([name, card]) =>
      h(
        "li",
        { "data-key": card, class: name === winner && "wins", ...towards(name, table) },
        h("span.unseen", {}, name),
        cardView(card, table.deck, { "data-card": card, "data-from": name }),
      ),
    );
    return [
      h(
        "ol.trick",
        { class: winner && "taken", ...(winner && towards(winner, table, "--to-")) },
        laid,
      ),
      last &&
        h(
          "figure.last-trick",
          {},
          h("figcaption", {}, _("Last trick")),
          [...last.cards].map(([name, card]) =>
            cardView(card, table.deck, { class: name === last.winner && "wins" }),
          ),
        ),
    ];
  }
}

/**
 * The direction from the middle to a player: we sit below, and the others in an arc above.
 * @type {(name: string, table: Table, prefix?: string) => Record<string, number>}
 */
function towards(name, table, prefix = "--") {
  const seats = table.fromMe;
  const place = seats.findIndex((player) => player?.name === name);
  const x = place && seats.length > 2 ? (2 * (place - 1)) / (seats.length - 2) - 1 : 0;
  return { [`${prefix}x`]: x, [`${prefix}y`]: place ? Math.abs(x) * 0.6 - 1 : 1 };
}
