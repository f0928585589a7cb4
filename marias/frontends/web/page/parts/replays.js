/** Opening and closing the replay of a finished deal. */

import { Replay } from "../table/replay.js";

/** @import { App } from "../app.js" */
/** @import { Words } from "../words.js" */

/** @typedef {{deal: string, position: number}} Bookmark */

export class Replays {
  /** @type {Replay | undefined} */
  shown;
  /** One whose first picture is awaited. @type {Replay | undefined} */
  #opening;
  /** What was shown before a reload. @type {Bookmark | undefined} */
  #bookmark;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {(deal: string, step?: number) => Promise<void>} */
  async open(deal, step = 1) {
    const replay = new Replay(deal, this.#app.session);
    [this.#opening, replay.wanted] = [replay, step];
    try {
      await replay.load();
      this.shown = replay;
    } finally {
      if (this.#opening === replay) this.#opening = undefined;
    }
    this.#app.changed();
  }

  close() {
    this.shown = undefined;
    this.#app.session.tell("page replay close");
    this.#app.changed();
  }

  /**
   * Opens a table at which bots take up a finished deal at a decision of ours.
   * @type {(deal: string, step: number, leaving: string) => Promise<void>} `leaving` is a command
   */
  async playOn(deal, step, leaving) {
    const { live, session } = this.#app;
    if (live) await session.ask(leaving);
    await session.ask(`coach retry ${deal} ${step}`);
    this.close();
  }

  /** @param {Words} words */
  hear([kind]) {
    if (kind === "coach") this.shown?.hearCoach();
  }

  /** @type {NonNullable<import("./part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "replay") (this.#opening ?? this.shown)?.hear(value);
  }

  refused() {
    if (this.shown?.review === "asked") this.shown.review = undefined;
  }

  interrupt() {
    (this.#opening ?? this.shown)?.interrupt();
  }

  async entered() {
    const [app, bookmark] = [this.#app, this.#bookmark];
    this.#bookmark = undefined;
    if (bookmark) await app.attempt(this.open(bookmark.deal, bookmark.position));
    else if (this.shown) await app.attempt(this.shown.load());
    if (this.shown?.review === "asked") await app.attempt(this.shown.askForReview());
  }

  saved() {
    const { shown } = this;
    return { replay: this.#bookmark ?? (shown && { deal: shown.deal, position: shown.position }) };
  }

  /** @param {{replay?: Bookmark}} saved */
  restore({ replay }) {
    this.#bookmark = replay;
  }

  forget() {
    this.shown = this.#bookmark = undefined;
  }
}
