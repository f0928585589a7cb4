/** Takes an entrant to each round's table, and from it to the standings, past its last bill. */

import { Picture } from "../table/picture.js";

/** @import { App } from "../app.js" */
/** @import { LiveTable } from "../table/live.js" */
/** @import { Tournament } from "../tournaments/picture.js" */

/** @typedef {Partial<Picture>} LastBill */

/** So long a last bill stays, even if the next table is waiting. */
const READING_MS = 10_000;

export class Rounds {
  /** A table that the server has closed, and that is still shown. @type {LiveTable | undefined} */
  ended;
  /** The last table whose result has come. @type {LiveTable | undefined} */
  #finished;
  #finishedAt = 0;
  #timer = 0;
  /** @type {LastBill | undefined} */
  #lastBill;
  /** The table as it was before the line in hand. @type {LiveTable | undefined} */
  #former;
  /** The id of the table that the player was last taken to. @type {string | undefined} */
  #table;
  /** Until the new table's picture shows whether it is a tournament's. */
  #isNew = false;
  #app;
  #clearScreen;

  /**
   * @param {App} app
   * @param {() => void} clearScreen of dialogs
   */
  constructor(app, clearScreen) {
    this.#app = app;
    this.#clearScreen = clearScreen;
  }

  /** @param {Tournament} tournament */
  lastBillIn({ id }) {
    const bill = this.#lastBill;
    return bill?.tournament === id ? Object.assign(new Picture("", "", ""), bill) : undefined;
  }

  /**
   * The player has a seat in a new round. With real cards, the tournament's screen says where.
   * @param {Tournament} tournament
   */
  async begin(tournament) {
    const app = this.#app;
    app.attention.beginRound(tournament.row.name);
    await app.session.settled();
    if ([app.tournaments.atTable, app.tournaments.shown].includes(tournament)) return;
    this.#comeForward();
    await this.#showStandings(tournament.id);
  }

  moveOn() {
    clearTimeout(this.#timer);
    this.ended = undefined;
    this.#app.changed();
  }

  hear() {
    const [former, { live }] = [this.#former, this.#app];
    this.#former = live;
    if (former && former.table.id !== live?.table.id) this.#leave(former);
    if (live && live.table.id !== this.#table) this.#arrive(live);
  }

  hearPage() {
    const { live } = this.#app;
    if (!live?.table.tournament) return;
    if (this.#isNew) this.#comeForward();
    this.#isNew = false;
    const { tournament, me, deck, bill, result, laid_down } = live.latest;
    if (!(me && result)) return;
    if (this.#finished !== live) [this.#finished, this.#finishedAt] = [live, performance.now()];
    this.#lastBill = { tournament, deck, bill, result, laid_down };
  }

  saved() {
    return { lastBill: this.#lastBill, table: this.#table };
  }

  /** @param {{lastBill?: LastBill, table?: string}} saved */
  restore({ lastBill, table }) {
    [this.#lastBill, this.#table] = [lastBill, table];
  }

  forget() {
    this.#former = this.#table = this.#lastBill = undefined;
    this.moveOn();
  }

  /** @param {LiveTable} live */
  #arrive(live) {
    [this.#table, this.#isNew] = [live.table.id, true];
    this.#app.tournaments.close();
    clearTimeout(this.#timer);
    const unread = this.#finishedAt + READING_MS - performance.now();
    if (this.ended) this.#timer = setTimeout(() => this.moveOn(), unread);
  }

  /** @param {LiveTable} former */
  #leave(former) {
    const [app, { tournament }] = [this.#app, former.table];
    const isFinished = former === this.#finished;
    this.#table = undefined;
    if (!tournament || (isFinished && former.isLeftByChoice)) return;
    if (isFinished && !app.tournaments.opened && !app.replay) this.ended = former;
    if (!app.live) app.attempt(this.#showStandings(tournament));
  }

  /** @param {string} id */
  async #showStandings(id) {
    const { tournaments } = this.#app;
    if (tournaments.opened?.id === id) return;
    const table = this.#table;
    await tournaments.open(id);
    // The next table may have come meanwhile.
    if (this.#table && this.#table !== table) tournaments.close();
  }

  #comeForward() {
    this.#clearScreen();
    this.#app.conversation.showPanel(false);
    if (this.#app.replay) this.#app.replays.close();
  }
}
