/** A finished deal, step by step with all cards open, and what the coach makes of it. */

import { sameName } from "../session/names.js";
import { alternatives, only } from "../words.js";
import { Table } from "./table.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {{do: string, seat: number | null, text: string, lines: [string, number[] | null][]}} Step
 * @typedef {object} Head
 * @property {string} id
 * @property {string} game
 * @property {string[]} rules
 * @property {[number, string][]} players
 * @property {Record<string, number>} payments
 *
 * @typedef {object} Verdict a cost is `NaN` where the coach cannot tell
 * @property {number} cost
 * @property {number} hindsight
 * @property {string[]} answers the one given, the better one, and the best in hindsight
 */

export class Replay {
  /** How many steps have been taken. */
  position = 0;
  /** @type {"asked" | "done" | undefined} */
  review;
  /** By the step that each judges. @type {Map<number, Verdict>} */
  verdicts = new Map();
  /** The deal as each seat heard it. @type {Map<number, Table>} */
  #tables = new Map();

  /**
   * @param {Words[]} lines the reply to `history show`
   * @param {string} me
   */
  constructor(lines, me) {
    /** @type {Head} */
    this.head = JSON.parse(only(lines, "history record")[0][0]);
    /** @type {Step[]} */
    this.steps = only(lines, "history step").map(([json]) => JSON.parse(json));
    const own = this.head.players.find(([, name]) => sameName(name, me));
    this.played = own !== undefined;
    this.seat = (own ?? this.head.players[0])[0];
    this.goTo(1);
  }

  /** From our seat, or else from the first. */
  get table() {
    return /** @type {Table} */ (this.#tables.get(this.seat));
  }

  get hands() {
    return new Map([...this.#tables.values()].map(({ me, deal }) => [me, deal.hand]));
  }

  /** @param {number} wanted */
  goTo(wanted) {
    this.position = Math.min(Math.max(wanted, 1), this.steps.length);
    const joiners = this.steps.filter((step) => step.do === "join");
    const seats = [
      ...this.head.players.map(([seat]) => seat),
      ...joiners.map((step) => step.seat ?? 0),
    ];
    this.#tables = new Map(seats.map((seat) => [seat, this.#heardAt(seat)]));
  }

  /** @param {Words} words without the leading `coach` */
  hearCoach([topic, step, cost, hindsight, ...answers]) {
    if (this.review !== "asked") return;
    if (topic === "end") this.review = "done";
    else
      this.verdicts.set(+step, {
        cost: +cost,
        hindsight: +hindsight,
        answers: alternatives(answers),
      });
  }

  /** @param {number} seat */
  #heardAt(seat) {
    const { id, game, rules, players, payments } = this.head;
    const table = new Table(id, game, "");
    table.lingers = true;
    const tell = (/** @type {string} */ line) => table.hear(line.split(" "));
    const sit = (/** @type {number | null} */ at, /** @type {string} */ name) => {
      tell(`table seat ${at} ${name} 0`);
      if (at === seat) table.me = name;
    };
    tell(`table rules ${rules.join(" ")}`);
    for (const [at, name] of players) sit(at, name);
    tell("ginf server newGame");
    for (const step of this.steps.slice(0, this.position)) {
      if (step.do === "join" || step.do === "replace") sit(step.seat, step.text);
      for (const [line, audience] of step.lines) if (audience?.includes(seat) ?? true) tell(line);
      // A leaver's cards go back into play, and would otherwise show twice.
      if (step.do === "leave" && step.seat === seat) table.deal.hand = [];
    }
    const next = this.steps[this.position];
    const paid = Object.entries(payments).map((payment) => payment.join(":"));
    if (next) table.turn = table.seats[next.seat ?? -1]?.name ?? "";
    else tell(["table paid", id, ...paid].join(" "));
    return table;
  }
}
