/** Coming to a table, to play or to watch, and leaving it. */

import { _ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { LiveTable } from "../table/live.js";
import { Picture, readValue } from "../table/picture.js";
import { only } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Scores } from "../screens/score-sheet.js" */
/** @import { Words } from "../words.js" */

export class Seat {
  /** @type {LiveTable | undefined} */
  live;
  /** The score sheet that was asked for last. @type {Scores | null} */
  scores = null;
  /** The table that was watched before a reload. @type {string | undefined} */
  #watched;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {string} game
   * @param {string[]} settings
   * @param {string} [level] of the bots that take the other seats
   */
  async openTable(game, settings, level) {
    const { session } = this.#app;
    const lines = await session.ask(["lobby create", game, ...settings].join(" "));
    if (!level) return;
    /** @type {Picture["seats"]} */
    const seats = Object.assign({}, ...only(lines, "page table").map(readValue)).seats;
    const bots = seats.filter((player) => !player);
    await Promise.all(bots.map(() => session.ask(`lobby bot ${level}`)));
  }

  /**
   * Takes a seat, or watches if there is none.
   * @param {string} table
   */
  async join(table) {
    const { session } = this.#app;
    await this.leave();
    try {
      await session.ask(`lobby join ${table}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "noSuchTable")
        error.message = _("That table has closed, or the invitation is mistyped.");
      if (error.code !== "tableFull") throw error;
      await session.ask(`lobby watch ${table}`);
      this.#app.say(_("The table is full, so you are watching."));
    }
  }

  async leave() {
    if (!this.live) return;
    this.live.isLeftByChoice = true;
    await this.#app.session.ask("lobby leave");
  }

  /** @param {Words} words */
  hear([kind, topic, id, game]) {
    const app = this.#app;
    if (kind !== "lobby") return;
    if (topic === "joined" || topic === "watching") {
      const table = new Picture(id, game, topic === "joined" ? app.session.name : "");
      this.live = new LiveTable(table, app.session, app.changed, (news) => app.say(news));
    } else if (topic === "left") {
      this.live = undefined;
      app.attempt(app.lookAround());
    }
  }

  /** @type {NonNullable<import("./part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "table") this.live?.hear(value);
    if (topic === "sheet") this.scores = value;
  }

  refused() {
    if (this.live?.hint === "asked") this.live.hint = undefined;
  }

  /** @param {Words[]} lines the server keeps a seat, and nothing else of where we were */
  async entered(lines) {
    const former = this.live?.table;
    const watched = this.#watched ?? former?.id;
    this.#watched = undefined;
    if (only(lines, "lobby joined").length) return;
    this.live = undefined;
    if (former?.tournament) return;
    if (former?.me) this.#app.say(_("The server no longer keeps your earlier seat."));
    else if (watched) await this.#app.send(`lobby watch ${watched}`);
  }

  saved() {
    const table = this.live?.table;
    return { watching: this.#watched ?? (table?.me ? undefined : table?.id) };
  }

  /** @param {{watching?: string}} saved */
  restore({ watching }) {
    this.#watched = watching;
  }

  forget() {
    this.live = this.#watched = undefined;
  }
}
