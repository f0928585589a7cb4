/** Adding to each shuffle, and checking it afterwards. docs/operators/fairness.md has the reasons. */

import { TableNotes } from "../fairness/table-notes.js";
import { isFault, judge } from "../fairness/verdict.js";
import { _ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { randomHex } from "../storage.js";
import { only } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Commitment, RecordHead, Verdict, Witness } from "../fairness/verdict.js" */
/** @import { Words } from "../words.js" */

/**
 * @typedef {object} Check
 * @property {string} deal
 * @property {Verdict} verdict
 * @property {Witness} [witness] until there is a verdict
 * @property {boolean} [isDue] whether its record should be open by now
 */

const ENTROPY_BYTES = 32;
const MOST_CHECKS = 100;

export class Audit {
  /** The oldest first. @type {Check[]} */
  checks = [];
  /** @type {TableNotes | undefined} */
  #notes;
  /** From before a reload. @type {Commitment[]} */
  #restored = [];
  /** @type {Commitment | undefined} */
  #addedTo;
  /** @type {Map<string, RecordHead>} */
  #records = new Map();
  /** How far each tournament was when we looked last. @type {Map<string, string>} */
  #progress = new Map();
  #isFetching = false;
  #app;
  #alarm;

  /**
   * @param {App} app
   * @param {() => void} alarm
   */
  constructor(app, alarm) {
    this.#app = app;
    this.#alarm = alarm;
  }

  get hasFault() {
    return this.checks.some(({ verdict }) => isFault(verdict));
  }

  /** @param {string} deal */
  checkOf(deal) {
    return this.checks.find((check) => check.deal === deal);
  }

  /** @param {(check: Check) => unknown} wanted asks for the records of those that have no verdict */
  async catchUp(wanted) {
    for (const check of this.checks.filter(wanted)) check.isDue = Boolean(check.witness);
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      // One at a time, since a table that shuffles once may reveal fifty deals together.
      for (let check = this.#due; check; check = this.#due) await this.#settle(check);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    } finally {
      this.#isFetching = false;
      this.#app.changed();
    }
  }

  /** @param {Words} words */
  hear([kind, topic, _table, game]) {
    if (kind !== "lobby") return;
    if (topic === "left") this.#leave();
    if (topic !== "joined" && topic !== "watching") return;
    const known = topic === "joined" ? this.#commitments : [];
    this.#notes = new TableNotes(game, this.#app.session.name, known);
    this.#addedTo = undefined;
  }

  /** @type {NonNullable<import("./part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "heard") this.#hearTable(value.split("\n"));
    if (topic === "table" && value.hand) this.#notes?.see(value.hand);
    if (topic === "record") this.#records.set(value.deal, JSON.parse(value.head));
    // The secrets of a duplicate round come when we may be gone from its table.
    if (topic === "tournament" && this.#hasMovedOn(value.id))
      this.catchUp(({ witness }) => witness?.tournament === value.id);
  }

  /** @param {Words[]} lines */
  async entered(lines) {
    if (!only(lines, "lobby joined").length) this.#leave();
    this.#addEntropy();
    this.catchUp(({ witness }) => witness?.tournament);
  }

  saved() {
    return { checks: this.checks, commitments: this.#commitments };
  }

  /** @param {{checks?: Check[], commitments?: Commitment[]}} saved */
  restore({ checks = [], commitments = [] }) {
    [this.checks, this.#restored] = [checks, commitments];
  }

  forget() {
    this.checks = [];
    this.#leave();
  }

  get #commitments() {
    return this.#notes?.commitments ?? this.#restored;
  }

  get #due() {
    return this.checks.find(({ isDue }) => isDue);
  }

  /** The server drops the addition of a player who leaves. */
  #leave() {
    [this.#notes, this.#restored] = [undefined, []];
  }

  /** @param {string} id */
  #hasMovedOn(id) {
    const { roundsPlayed, finished } = this.#app.tournaments.known.get(id) ?? {};
    const [before, now] = [this.#progress.get(id), `${roundsPlayed} ${finished}`];
    this.#progress.set(id, now);
    return before !== now;
  }

  /** @param {string[]} lines */
  #hearTable(lines) {
    for (const words of lines.map((line) => line.split(" "))) {
      const [kind, topic, deal] = words;
      this.#notes?.hear(words);
      if (kind === "table" && topic === "paid") this.#await(deal);
      if (kind === "fair" && topic === "reveal") this.catchUp((check) => check.deal === deal);
    }
    // The rest of this message may show that the deal has begun already.
    queueMicrotask(() => this.#addEntropy());
  }

  /** @param {string} deal */
  #await(deal) {
    const witness = this.#notes?.witness;
    if (!witness || this.checkOf(deal)) return;
    witness.tournament = this.#app.live?.latest.tournament;
    this.checks.push({ deal, verdict: "waiting", witness });
    const spare = this.checks.findIndex(({ verdict }) => !isFault(verdict));
    if (this.checks.length > MOST_CHECKS) this.checks.splice(spare, 1);
  }

  async #addEntropy() {
    const [{ session, live }, commitment] = [this.#app, this.#notes?.commitment];
    const mayAdd = live?.table.me && session.state === "in" && !this.#notes?.shared;
    if (!commitment || !mayAdd || commitment === this.#addedTo) return;
    this.#addedTo = commitment;
    commitment.entropy ??= randomHex(ENTROPY_BYTES);
    try {
      await session.ask(`fair add ${commitment.entropy}`);
      commitment.accepted = true;
    } catch (error) {
      // The verdict will say that the shuffle lacks our addition.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** @param {Check} check */
  async #settle(check) {
    const { deal, witness } = check;
    await this.#app.session.ask(`page record ${deal}`).catch((why) => {
      // A sealed record is asked for again when there is a new reason to.
      if (/offline|Busy|tooFast/.test(why.code)) throw why;
    });
    const record = this.#records.get(deal);
    this.#records.clear();
    check.isDue = false;
    if (!record || !witness) return;
    [check.verdict, check.witness] = [judge(witness, record), undefined];
    if (!isFault(check.verdict)) return;
    const warning = _(
      "The deal {deal} does not follow from the shuffle that the server promised.",
      { deal },
    );
    this.#app.conversation.announce(warning, true);
    this.#alarm();
  }
}
