/** The course, practice, and the guide at a real table. Only the last needs a session. */

import { _, ngettext } from "../i18n.js";
import {
  addToSchedule,
  keepBookmark,
  lessonBookmark,
  practiceBookmark,
  schedule,
} from "../learning/bookmarks.js";
import { TutoredTable } from "../learning/tutored-table.js";
import { LESSONS, MARIAS_GAMES } from "../served.js";
import { offline, Refusal } from "../session/connection.js";
import { recall, remember } from "../storage.js";
import { only } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Lesson } from "../learning/tutored-table.js" */

const FIRST_GAME = ["private=yes", "hints=yes", "match.laydown=ask"];
const DEALS_A_SEARCH = 5;

export class Learning {
  /** Whether the list of lessons is open, perhaps under a `table`. */
  isOpen = false;
  /** @type {TutoredTable | undefined} */
  table;
  /** While the coach goes through recent deals. */
  isSearching = false;
  /** Those that were asked for last, as headings and texts. */
  rules = { deck: "", sections: /** @type {[string, string][]} */ ([]) };
  /** @type {{resolve(found: number): void, reject(why: Refusal): void} | undefined} */
  #review;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get address() {
    const { table } = this;
    if (table) return table.lesson ? `learn/${LESSONS.indexOf(table.lesson) + 1}` : "practice";
    return this.isOpen ? "learn" : "";
  }

  /** @param {string} address any other than ours closes the screens */
  async follow(address) {
    if (address === this.address) return;
    const [place, number] = address.split("/");
    const lesson = place === "learn" && LESSONS[Number(number) - 1];
    this.closeTable();
    this.isOpen = place === "learn" || place === "practice";
    if (lesson) await this.open(lesson);
    if (place === "practice") await this.open();
  }

  /** A newcomer has nothing to choose from the list. */
  begin() {
    return this.follow(recall("course") ? "learn" : "learn/1");
  }

  /** @param {Lesson} [lesson] none for practice */
  async open(lesson) {
    const bookmark = lesson ? lessonBookmark(lesson) : practiceBookmark();
    const table = new TutoredTable(lesson, bookmark, this.#app.changed);
    this.closeTable();
    [this.isOpen, this.table] = [true, table];
    try {
      await table.load();
    } catch (error) {
      if (this.table !== table) return;
      this.closeTable();
      const isPassing = error instanceof Refusal && /offline|Busy|full|Fast/.test(error.code);
      // After an upgrade, a noted answer may be none any more.
      if (!isPassing) keepBookmark(lesson ? "lesson" : "drill");
      throw error;
    }
  }

  /** After the last word of a lesson or a round. */
  finish() {
    const lesson = this.table?.lesson;
    const next = lesson && LESSONS[LESSONS.indexOf(lesson) + 1];
    keepBookmark(lesson ? "lesson" : "drill");
    return next ? this.open(next) : this.follow("learn");
  }

  closeTable() {
    this.table?.close();
    this.table = undefined;
    this.#app.changed();
  }

  /** @param {boolean} isOn */
  switchGuide(isOn) {
    remember("guide", isOn ? "on" : "");
    this.#app.session.tell(`page guide ${isOn ? "on" : "off"}`);
    this.#app.changed();
  }

  /** At the table where the player sits, or else against easy bots. */
  async playGuided() {
    const { seat, live } = this.#app;
    this.switchGuide(true);
    if (!live?.table.me) {
      await seat.leave();
      await seat.openTable("voleny", FIRST_GAME, "easy");
    }
    await this.follow("");
  }

  /** Has the coach review the newest deals that it has not been through. */
  async searchForMistakes() {
    const app = this.#app;
    const reviewed = schedule().flatMap((line) => line.split(" "));
    this.isSearching = true;
    app.changed();
    try {
      const deals = only(await app.session.ask("history deals"), "history deal").filter(
        ([deal, , game]) => MARIAS_GAMES.includes(game) && !reviewed.includes(deal),
      );
      let found = 0;
      for (const [deal] of deals.slice(0, DEALS_A_SEARCH)) found += await this.#mistakesIn(deal);
      app.say(foundText(found));
    } finally {
      this.isSearching = false;
    }
  }

  /** @type {(deal: string) => Promise<number>} a sealed deal, for one, is refused and has none */
  #mistakesIn(deal) {
    /** @type {Promise<number>} */
    const review = new Promise((resolve, reject) => {
      this.#review = { resolve, reject };
      this.#app.session.ask(`coach review ${deal}`).catch(reject);
    });
    return review.catch((why) => (why.code === "offline" ? Promise.reject(why) : 0));
  }

  /** @type {NonNullable<import("./part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "rules") this.rules = value;
    if (topic !== "mistakes") return;
    const found = addToSchedule(value);
    this.#review?.resolve(found);
  }

  /** @param {Refusal} why */
  refused(why) {
    this.#review?.reject(why);
  }

  interrupt() {
    this.#review?.reject(offline());
  }

  async entered() {
    if (recall("guide")) this.switchGuide(true);
  }

  /** What is learnt belongs to the device, whoever plays on it. */
  forget() {}
}

/** @param {number} count */
function foundText(count) {
  if (!count) return _("The coach found no new mistake to practise.");
  return ngettext(
    "{count} mistake of yours is ready to practise.",
    "{count} mistakes of yours are ready to practise.",
    count,
  );
}
