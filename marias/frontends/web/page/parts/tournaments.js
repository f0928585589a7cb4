/** The tournaments that the player knows of, the one that is open, and what they do about it. */

import { Refusal } from "../session/connection.js";
import { Tournament } from "../tournaments/picture.js";
import { only } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Values } from "../screens/dialog.js" */
/** @import { Action } from "../tournaments/picture.js" */
/** @import { Words } from "../words.js" */

/**
 * @typedef {"standings" | "seating" | "comparison" | "corrections"} Tab
 * @typedef {{id: string, tab: Tab, round?: number}} Opened without a round, the latest
 * @typedef {Partial<Tournament> & {id: string, news?: {text: string, kept: boolean}[]}} Change
 */

export class Tournaments {
  /** @type {Map<string, Tournament>} */
  known = new Map();
  /** @type {Opened | undefined} */
  opened;
  /** What has been typed in forms and not yet accepted. @type {Record<string, Values>} */
  drafts = {};
  /** Those in the server's last list, and the player's own since. @type {Set<string>} */
  #listed = new Set();
  /** Why the last action could not be put into a command. */
  #objection = "";
  /** @type {[size: number, path: string] | undefined} */
  #qrCode;
  /** While the server tells again what it has told before. */
  #catchingUp = true;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get shown() {
    return this.opened && this.known.get(this.opened.id);
  }

  /** The one at whose table the player is. */
  get atTable() {
    return this.known.get(this.#app.live?.table.tournament ?? "");
  }

  get hasRunningClock() {
    return this.shown?.ticking || this.atTable?.ticking;
  }

  /** Those that have not ended, the player's own first. */
  get current() {
    const listed = [...this.#listed].flatMap((id) => this.known.get(id) ?? []);
    const isOwn = (/** @type {Tournament} */ it) => Number(it.entered || it.organising);
    return listed.filter((it) => !it.finished).sort((one, other) => isOwn(other) - isOwn(one));
  }

  async list() {
    this.#listed = new Set((await this.#listing("list")).map(({ id }) => id));
  }

  /** @param {string} name empty for everyone's */
  past(name) {
    return this.#listing(`history ${name}`.trim());
  }

  /** @type {(game: string, settings: string[]) => Promise<void>} */
  async create(game, settings) {
    const lines = await this.#ask(["create", game, ...settings].join(" "));
    await this.open(only(lines, "tournament created")[0][0]);
  }

  /** @type {(id: string) => Promise<void>} */
  async open(id) {
    await this.#ask(`show ${id}`);
    this.opened = { id, tab: "standings" };
    this.#app.changed();
  }

  close() {
    if (this.opened) this.#ask(`hide ${this.opened.id}`).catch(() => {});
    this.opened = undefined;
    this.#app.changed();
  }

  /** @type {(tab: Tab, round?: number) => Promise<void>} */
  async turnTo(tab, round) {
    if (!this.opened) return;
    const { id, round: former } = this.opened;
    this.opened = { id, tab, round };
    this.#app.changed();
    if (tab === "seating" && round) await this.#ask(`seating ${id} ${round}`);
    else if (former) await this.#ask(`show ${id}`);
    const compared = tab === "comparison" && (round ?? this.shown?.roundsPlayed);
    if (compared) await this.#ask(`compare ${id} ${compared}`);
  }

  /** @type {(action: Action, values?: Values) => Promise<void>} */
  async act(action, values = {}) {
    // A line has no room for the names of all entrants.
    const fields = action.fields.map((field) => ({ ...field, choices: [] }));
    const filled = { action: { ...action, fields, label: "", confirm: "" }, values };
    this.#objection = "";
    await this.#app.session.ask(`page act ${JSON.stringify(filled)}`);
    if (this.#objection) throw new Refusal("objection", this.#objection);
  }

  /** @param {string} link */
  async qrCode(link) {
    this.#qrCode = undefined;
    await this.#app.session.ask(`page qr ${link}`);
    return /** @type {[number, string] | undefined} */ (this.#qrCode);
  }

  /** @type {NonNullable<import("./part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "tournament") this.#take(value);
    if (topic === "qr") this.#qrCode = value;
    if (topic === "objection") this.#objection = value;
  }

  interrupt() {
    this.#catchingUp = true;
  }

  async entered() {
    this.#catchingUp = false;
    const awaiting = !this.#app.live && this.current.find(({ seated_in }) => seated_in);
    if (awaiting) this.opened ??= { id: awaiting.id, tab: "standings" };
    if (!this.opened) return;
    const { id, tab, round } = this.opened;
    await this.#app.send(`tournament show ${id}`);
    if (this.shown) await this.#app.attempt(this.turnTo(tab, round));
    else this.opened = undefined;
  }

  saved() {
    return { tournament: this.opened, drafts: this.drafts };
  }

  /** @param {{tournament?: Opened, drafts?: Record<string, Values>}} saved */
  restore({ tournament, drafts = {} }) {
    [this.opened, this.drafts] = [tournament, drafts];
  }

  forget() {
    this.known.clear();
    [this.#listed, this.#catchingUp] = [new Set(), true];
    this.restore({});
  }

  /** @param {string} command */
  #ask(command) {
    return this.#app.session.ask(`tournament ${command}`);
  }

  /** @param {string} command */
  async #listing(command) {
    const lines = only(await this.#ask(command), "tournament is");
    return lines.flatMap(([id]) => this.known.get(id) ?? []);
  }

  /** @param {Change} change */
  #take({ news = [], ...change }) {
    const [app, { id }] = [this.#app, change];
    const tournament = this.known.get(id) ?? new Tournament();
    const { seated_in, roundsPlayed } = tournament;
    this.known.set(id, tournament);
    tournament.take(change);
    if (tournament.entered || tournament.organising) this.#listed.add(id);
    if (this.#catchingUp) return;
    const isInSight = this.shown === tournament;
    for (const { text, kept } of news) {
      if (kept) app.conversation.announce(text, isInSight);
      else if (!isInSight && !app.live?.table.tournament && !app.rounds.ended) app.say(text);
    }
    if (tournament.seated_in > seated_in) app.attempt(app.rounds.begin(tournament));
    if (tournament.roundsPlayed > roundsPlayed && isInSight && this.opened?.tab === "comparison")
      app.attempt(this.turnTo("comparison", this.opened.round));
  }
}
