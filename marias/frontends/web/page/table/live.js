/** The player at a table: changes are shown at a pace that the eye can follow, and moves are sent. */

import { isCard } from "../cards/pack.js";
import { _ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { recall } from "../storage.js";
import { Choice } from "./choice.js";

/** @import { Session } from "../session/session.js" */
/** @import { Picture } from "./picture.js" */

/**
 * @typedef {{label: string, money: string, chances: string}} HintRow
 * @typedef {{headline: string, reasons: string[], rows: HintRow[]}} Hint as in presenters/hint.py
 * @typedef {{log?: string[], pause?: number, news?: string, stand_in?: string, hint?: Hint, clocks?: [string, number][]}} Extras
 * @typedef {Partial<Picture> & Extras} Change
 */

/** With more changes waiting, the pauses would cost the player time on the clock. */
const MAX_BACKLOG = 40;
/** These parts of a change show only after its pause. */
const LATE = ["turn", "waiting", "choices", "offers", "clocks", "last_trick", "hint"];

export class LiveTable {
  /** While the server tells what has happened so far. */
  #catchingUp = true;
  /** Whether our answer is on its way. */
  pending = false;
  refusal = "";
  /** What a stand-in last answered for us, until we answer again ourselves. */
  standInSaid = "";
  /** @type {Hint | "asked" | undefined} */
  hint;
  /** @type {Choice | undefined} */
  choice;
  /** The card that is to be played when our turn comes, if it is allowed then. */
  ahead = "";
  isLeftByChoice = false;
  /** Called as a deal's bill is shown. @type {(() => unknown) | undefined} */
  whenBilled;
  /** @type {Change[]} */
  #backlog = [];
  #pause = 0;
  #session;
  #changed;
  #announce;

  /**
   * @param {Picture} table
   * @param {Pick<Session, "ask" | "settled">} session
   * @param {() => void} changed
   * @param {(news: string) => void} announce
   */
  constructor(table, session, changed, announce) {
    this.table = table;
    this.#session = session;
    this.#changed = changed;
    this.#announce = announce;
    session.settled().then(() => {
      this.#catchingUp = false;
    });
  }

  /** @param {Change} change */
  hear(change) {
    const parts = (/** @type {boolean} */ late) =>
      Object.fromEntries(Object.entries(change).filter(([name]) => LATE.includes(name) === late));
    this.#backlog.push(
      { ...parts(false), lingering: "centre" in change },
      { ...parts(true), lingering: false },
    );
    if (!this.#pause || this.#hurried) this.#show();
  }

  /** The table as it will be once all changes are shown. @returns {Partial<Picture>} */
  get latest() {
    return Object.assign({}, this.table, ...this.#backlog);
  }

  /** @param {string} pick */
  pick(pick) {
    const { choice } = this;
    if (this.mayChooseAhead && isCard(pick)) this.chooseAhead(pick === this.ahead ? "" : pick);
    if (!choice || this.pending) return;
    this.refusal = "";
    const answer = isCard(pick) && !choice.allows(pick) ? choice.attempt(pick) : choice.pick(pick);
    if (answer) this.#answer(choice, answer);
    this.#changed();
  }

  get mayChooseAhead() {
    return !this.choice && this.table.isInPlay && !this.table.laid_down;
  }

  /** @param {string} card empty to take it back */
  chooseAhead(card) {
    [this.ahead, this.refusal] = [card, ""];
    this.#changed();
  }

  back() {
    this.choice?.picked.pop();
    this.#changed();
  }

  async askForHint() {
    this.hint = "asked";
    this.#changed();
    try {
      await this.#session.ask("coach hint");
    } catch (error) {
      this.hint = undefined;
      throw error;
    }
  }

  /** @type {(asked: Choice, answer: string) => Promise<void>} */
  async #answer(asked, answer) {
    [this.pending, this.standInSaid] = [true, ""];
    try {
      await this.#session.ask(`game ${answer}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked !== this.choice) return;
      [this.pending, this.refusal, asked.picked] = [false, error.message, []];
      this.#changed();
    }
  }

  get #hurried() {
    return this.#catchingUp || document.hidden || this.#backlog.length > MAX_BACKLOG;
  }

  /** @param {number} seconds */
  #wait(seconds) {
    const paced = 1000 * seconds * Number(recall("pace"));
    clearTimeout(this.#pause);
    this.#pause = paced && !this.#hurried ? setTimeout(() => this.#show(), paced) : 0;
  }

  #show() {
    this.#wait(0);
    while (this.#backlog.length && !this.#pause) {
      const { pause = 0, ...change } = /** @type {Change} */ (this.#backlog.shift());
      this.#take(change);
      this.#wait(pause);
    }
    this.#changed();
  }

  /** @param {Change} change */
  #take({ news, stand_in, hint, clocks, ...parts }) {
    const { table } = this;
    table.take(parts);
    if (parts.bill) this.whenBilled?.();
    if (news && !this.#catchingUp) this.#announce(news);
    if (hint && this.hint) this.hint = hint;
    this.standInSaid = stand_in ?? this.standInSaid;
    if (clocks)
      table.deadlines = new Map(
        clocks.map(([name, left]) => [name, performance.now() + 1000 * left]),
      );
    if (!(table.isInPlay && table.hand.includes(this.ahead))) this.ahead = "";
    if (parts.choices === undefined) return;
    this.choice = parts.choices ? new Choice(parts.choices) : undefined;
    [this.pending, this.refusal, this.hint] = [false, "", undefined];
    if (this.choice && this.ahead) this.#playAhead(this.choice);
  }

  /**
   * A card that needs a further pick, such as a suit to wish, is only picked.
   * @param {Choice} choice
   */
  #playAhead(choice) {
    const card = this.ahead;
    this.ahead = "";
    // With more to be shown, the question has been answered already, by a stand-in.
    if (this.#backlog.some((change) => "choices" in change)) return;
    if (choice.allows(card)) this.pick(card);
    else this.refusal = _("The card that you chose ahead cannot be played now.");
  }
}
