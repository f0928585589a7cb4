/** What the page knows of one table, built from the server's lines alone. */

import { newDeal } from "../games/index.js";
import { _, N_ } from "../i18n.js";
import { recall } from "../storage.js";
import { alternatives, amounts, capital, pairs, signed, translatedRule } from "../words.js";

/** @import { Deck } from "../cards/pack.js" */
/** @import { Deal } from "../games/deal.js" */
/** @import { Words } from "../words.js" */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} score
 * @property {string} [level] only a bot has one
 * @property {boolean} [ready]
 * @property {boolean} [away]
 * @property {boolean} [left]
 *
 * @typedef {{word: string, answers: string[]}} Question
 */

const MAX_JOURNAL = 300;
const WAITS = new Map([
  ["returned", N_("You have left this deal, so you play from the next one.")],
  ["rated", N_("This deal is rated, so you play from the next one.")],
]);

export class Table {
  /** `null` for a free seat. @type {(Player | null)[]} */
  seats = [];
  /** @type {Map<string, string>} */
  rules = new Map();
  /** @type {Map<string, string>} */
  terms = new Map();
  host = "";
  /** The spectators, of whom the server names only the first. */
  watchers = { total: 0, names: /** @type {string[]} */ ([]) };
  /** Why we sit the running deal out, if we came in the middle of it. */
  waiting = "";
  inDeal = false;
  /** Whether enough players are seated. */
  playable = false;
  turn = "";
  paused = "";
  /** What a stand-in last answered for us, until we answer again ourselves. */
  standInSaid = "";
  /** Whether a taken trick stays on the felt until the next card, as in a replay. */
  lingers = false;
  /** When a stand-in will answer for each player. @type {Map<string, number>} */
  deadlines = new Map();
  /** @type {Question | undefined} */
  question;
  /** The last deal's. @type {{deal: string, payments: Map<string, number>} | undefined} */
  paid;
  /** @type {{id: number, text: string}[]} */
  journal = [];
  /** @type {string[] | undefined} */
  #options;

  /**
   * @param {string} id
   * @param {string} game
   * @param {string} me empty for a spectator
   */
  constructor(id, game, me) {
    this.id = id;
    this.game = game;
    this.me = me;
    /** The current or the last one. @type {Deal} */
    this.deal = newDeal(this);
  }

  /** @returns {Deck} */
  get deck() {
    const chosen = recall("deck");
    return chosen === "czech" || chosen === "french" ? chosen : this.deal.customaryDeck();
  }

  get players() {
    return this.seats.filter((player) => player !== null);
  }

  /** While the host is away, anyone seated may add bots and start. */
  get mayHost() {
    const host = this.players.find((player) => player.name === this.host);
    return this.me !== "" && (this.host === this.me || host?.away === true);
  }

  get gathering() {
    return !this.playable && !this.inDeal && this.seats.includes(null);
  }

  /** The seats in the order of play, from ours. */
  get fromMe() {
    const mine = Math.max(
      0,
      this.seats.findIndex((player) => player?.name === this.me),
    );
    return [...this.seats.slice(mine), ...this.seats.slice(0, mine)];
  }

  /**
   * @param {Words} words
   * @returns {string | undefined} news of who came, went or was stood in for
   */
  hear(words) {
    const [kind, topic, ...rest] = words;
    if (kind === "table") {
      const news = this.#hearSeating(topic, rest) ?? this.#hearPresence(topic, rest);
      this.#note(news ?? this.#hearCourse(topic, rest));
      return news;
    }
    if (kind === "game" && topic === "options") {
      this.#options = alternatives(rest);
    } else if (kind === "game" && this.#options) {
      this.question = { word: topic, answers: this.#options };
      [this.#options, this.playable] = [undefined, true];
    } else if (kind === "info" && topic === "skore") {
      for (const [name, score] of amounts(rest)) this.#mark(name, { score });
    } else if (words.join(" ") === "ginf server newGame") {
      this.#moveOn("");
      [this.deal, this.paid, this.inDeal, this.playable] = [newDeal(this), undefined, true, true];
      this.#note(this.deal.begun());
    } else if (this.inDeal && ["game", "ginf", "info"].includes(kind)) {
      this.#note(this.deal.hear(words));
    }
  }

  /** @type {(topic: string, rest: Words) => string | undefined} */
  #hearSeating(topic, rest) {
    const [seat, name, score, level] = rest;
    if (topic === "rules") this.rules = pairs(rest);
    if (topic === "terms") this.terms = pairs(rest);
    if (topic === "host") this.host = rest[0];
    if (topic === "watchers") return this.#hearWatchers(rest);
    if (topic !== "seat" && topic !== "free") return undefined;
    while (this.seats.length < Number(seat)) this.seats.push(null);
    const former = this.seats[Number(seat)];
    this.seats[Number(seat)] = name ? { name, score: Number(score), level } : null;
    const hasLeft = former && former.name !== name && !former.level && !former.left;
    return hasLeft ? _("{name} has left the table.", { name: former.name }) : undefined;
  }

  /** @type {(topic: string, rest: Words) => string | undefined} */
  #hearCourse(topic, rest) {
    switch (topic) {
      case "waiting":
        this.#moveOn("");
        this.playable = false;
        return;
      case "turn":
        this.#moveOn(rest[0]);
        this.deal.turn(rest[0]);
        return;
      case "paused":
        this.paused = capital(translatedRule(rest.join(" ")));
        this.deadlines.clear();
        return this.paused;
      case "continued":
        this.paused = "";
        return _("The table goes on.");
      case "standInSaid":
        this.standInSaid = _("A stand-in answered for you: {answer}", {
          answer: this.deal.label(rest),
        });
        return this.standInSaid;
      case "waits":
        if (rest[0] !== this.me) return;
        this.waiting = _(
          WAITS.get(rest[1]) ?? N_("You cannot be dealt in now, and play from the next deal."),
        );
        return this.waiting;
      case "paid": {
        this.waiting = "";
        this.#moveOn("");
        this.inDeal = false;
        this.paid = { deal: rest[0], payments: amounts(rest.slice(1)) };
        const each = [...this.paid.payments].map(([name, amount]) => `${name} ${signed(amount)}`);
        return _("Result: {payments}.", { payments: each.join(", ") });
      }
    }
  }

  /** @type {(topic: string, rest: Words) => string | undefined} */
  #hearPresence(topic, [name, seconds]) {
    switch (topic) {
      case "ready":
        this.#mark(name, { ready: true });
        this.deadlines.delete(name);
        this.playable = true;
        if (name === this.me) this.question = undefined;
        return;
      case "clock":
        if (seconds) this.deadlines.set(name, performance.now() + Number(seconds) * 1000);
        else this.deadlines.delete(name);
        return;
      case "away":
        this.#mark(name, { away: true });
        return _("{name} has lost the connection.", { name });
      case "back":
        this.#mark(name, { away: false });
        return _("{name} is back.", { name });
      case "abandoned":
        this.#mark(name, { left: true });
        return _("{name} has left. A bot finishes the deal.", { name });
      case "standIn":
        return name === this.me ? undefined : _("A stand-in moves for {name}.", { name });
    }
  }

  /** @param {Words} words */
  #hearWatchers([total, ...names]) {
    const name = names.find((each) => !this.watchers.names.includes(each));
    this.watchers = { total: Number(total), names };
    return this.me && name
      ? _("{name} is watching, and can read the table's chat.", { name })
      : undefined;
  }

  /** @param {string} turn */
  #moveOn(turn) {
    [this.turn, this.question] = [turn, undefined];
    this.deadlines.clear();
    for (const player of this.players) player.ready = false;
  }

  /** @type {(name: string, news: Partial<Player>) => void} */
  #mark(name, news) {
    Object.assign(this.players.find((player) => player.name === name) ?? {}, news);
  }

  /** @param {string | undefined} text */
  #note(text) {
    if (!text) return;
    const id = (this.journal.at(-1)?.id ?? 0) + 1;
    this.journal = [...this.journal.slice(1 - MAX_JOURNAL), { id, text }];
  }
}
