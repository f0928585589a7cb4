/** The player at a table: lines are shown at a pace that the eye can follow, and moves are sent. */

import { isCard } from "../cards/pack.js";
import { Refusal } from "../session/connection.js";
import { recall } from "../storage.js";
import { alternatives } from "../words.js";
import { Choice } from "./choice.js";

/** @import { Session } from "../session/session.js" */
/** @import { Words } from "../words.js" */
/** @import { Table } from "./table.js" */

/** With more lines waiting, the pauses would cost the player time on the clock. */
const MAX_BACKLOG = 60;

export class Sitting {
  /** While the server tells what has happened so far. */
  #catchingUp = true;
  /** Whether our answer is on its way. */
  pending = false;
  refusal = "";
  /** The coach's, the best first. @type {{answer: string, money: number}[] | "asked" | undefined} */
  hint;
  /** @type {Choice | undefined} */
  choice;
  /** @type {Words[]} */
  #backlog = [];
  #pause = 0;
  #session;
  #changed;
  #announce;

  /**
   * @param {Table} table
   * @param {Session} session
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

  /** @param {Words} words */
  hear(words) {
    const asksForMove = words[1] === "options" && words[2] !== "start";
    if (asksForMove && !this.table.deal.knowsHand) this.#askForHand();
    this.#backlog.push(words);
    if (!this.#pause || this.#hurried) this.#show();
  }

  /** @param {string} pick */
  pick(pick) {
    const { choice, table } = this;
    if (!choice || this.pending) return;
    this.refusal = "";
    const forbidden = isCard(pick) && !choice.allows(pick);
    const answer = forbidden ? table.deal.attempt(pick, choice.question) : choice.pick(pick);
    if (answer) this.answer(answer);
    this.#changed();
  }

  back() {
    this.choice?.picked.pop();
    this.#changed();
  }

  /** @param {string} answer */
  async answer(answer) {
    const asked = this.choice;
    if (!asked || this.pending) return;
    this.pending = true;
    this.table.standInSaid = "";
    this.#changed();
    try {
      await this.#session.ask(`game ${answer}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked !== this.choice) return;
      [this.pending, this.refusal, asked.picked] = [false, error.message, []];
      this.#changed();
    }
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

  async #askForHand() {
    // The question may come in the middle of a resume, when nothing can be asked yet.
    await this.#session.settled();
    await this.#session.ask("info cards").catch(() => {});
  }

  get #hurried() {
    return this.#catchingUp || document.hidden || this.#backlog.length > MAX_BACKLOG;
  }

  /** @param {number} milliseconds */
  #wait(milliseconds) {
    const paced = milliseconds * Number(recall("pace"));
    clearTimeout(this.#pause);
    this.#pause = paced && !this.#hurried ? setTimeout(() => this.#show(), paced) : 0;
  }

  #show() {
    this.#wait(0);
    while (this.#backlog.length && !this.#pause) {
      const words = /** @type {Words} */ (this.#backlog.shift());
      this.#take(words);
      this.#wait(words[0] === "ginf" ? this.table.deal.pauseAfter(words[2]) : 0);
    }
    this.#changed();
  }

  /** @param {Words} words */
  #take(words) {
    const { table } = this;
    if (words[0] === "coach" && words[1] === "values" && this.hint) {
      this.hint = alternatives(words.slice(2)).map((text) => {
        const at = text.lastIndexOf(" ");
        return { answer: text.slice(0, at), money: Number(text.slice(at)) };
      });
    }
    const news = table.hear(words);
    if (news && !this.#catchingUp) this.#announce(news);
    const { question, deal } = table;
    if (question === this.choice?.question) return;
    // Which picks lead to an answer depends on the hand, which we may have had to ask for.
    const hasHand = deal.knowsHand || !table.inDeal || `${words[0]} ${words[1]}` === "info cards";
    this.choice = question && hasHand ? new Choice(question, deal) : undefined;
    [this.pending, this.refusal, this.hint] = [false, "", undefined];
  }
}
