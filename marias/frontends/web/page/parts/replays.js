/** Opening and closing the replay of a finished deal. */

import { Passerby } from "../session/passerby.js";
import { readValue } from "../table/picture.js";
import { Replay } from "../table/replay.js";

/** @import { App } from "../app.js" */
/** @import { Words } from "../words.js" */

export class Replays {
  /** @type {Replay | undefined} */
  shown;
  /** One whose first picture is awaited. @type {Replay | undefined} */
  #opening;
  /** Asks for a visitor who has given no name. */
  #passerby = new Passerby(
    ([kind, topic, ...json]) => {
      if (kind === "page") this.hearPage(topic, readValue(json));
      this.#app.changed();
    },
    () => this.interrupt(),
  );
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @type {(deal: string, step?: number) => Promise<void>} */
  async open(deal, step = 1) {
    const { session } = this.#app;
    const replay = new Replay(deal, session.state === "out" ? this.#passerby : session);
    [this.#opening, replay.wanted] = [replay, step];
    try {
      await replay.load();
      this.shown = replay;
    } finally {
      if (this.#opening === replay) this.#opening = undefined;
    }
    this.#app.changed();
  }

  reword() {
    // A passerby's next connection speaks the new language.
    this.#passerby.close();
    this.shown?.goTo(this.shown.wanted);
  }

  close() {
    this.shown = undefined;
    this.#app.session.tell("page replay close");
    this.#passerby.close();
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
    const app = this.#app;
    this.#passerby.close();
    if (this.shown) await app.attempt(this.shown.load());
    if (this.shown?.review === "asked") await app.attempt(this.shown.askForReview());
  }

  forget() {
    this.shown = undefined;
  }
}
