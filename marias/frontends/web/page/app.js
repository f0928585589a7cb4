/** The page's state: a session, and the parts that follow its lines. It draws nothing. */

import { language, loadLanguage } from "./i18n.js";
import { Attention } from "./parts/attention.js";
import { Audit } from "./parts/audit.js";
import { Conversation } from "./parts/conversation.js";
import { Learning } from "./parts/learning.js";
import { Replays } from "./parts/replays.js";
import { Rounds } from "./parts/rounds.js";
import { Seat } from "./parts/seat.js";
import { Tournaments } from "./parts/tournaments.js";
import { Refusal } from "./session/connection.js";
import { Lobby } from "./session/lobby.js";
import { Session } from "./session/session.js";
import { recallForTab, remember, rememberForTab } from "./storage.js";
import { readValue } from "./table/picture.js";

/** @import { Part } from "./parts/part.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Screens
 * @property {() => void} changed
 * @property {() => Promise<unknown>} followAddress that has waited for the session
 * @property {() => void} alarm a deal has failed its check
 * @property {() => void} clear the screen of dialogs
 */

const TOAST_MS = 5000;
const GLANCE_EVERY_MS = 15_000;

export class App {
  lobby = new Lobby();
  toast = "";
  #toastTimer = 0;
  /** @type {Part[]} */
  #parts;
  #followAddress;

  /** @param {Screens} screens */
  constructor(screens) {
    this.changed = () => {
      this.attention.keepUp();
      screens.changed();
    };
    this.#followAddress = screens.followAddress;
    this.conversation = new Conversation(this);
    this.seat = new Seat(this);
    this.replays = new Replays(this);
    this.tournaments = new Tournaments(this);
    this.rounds = new Rounds(this, screens.clear);
    this.learning = new Learning(this);
    this.audit = new Audit(this, screens.alarm);
    this.attention = new Attention(this);
    this.#parts = [
      this.learning,
      this.conversation,
      this.seat,
      this.replays,
      this.tournaments,
      this.rounds,
      this.audit,
      this.attention,
    ];
    this.session = new Session({
      hear: (words) => this.#hear(words),
      refused: (why) => {
        for (const part of this.#parts) part.refused?.(why);
        this.say(why.message);
      },
      entered: (lines) => this.attempt(this.#entered(lines)),
      ended: () => {
        for (const part of this.#parts) part.forget();
        this.say("");
        this.#save();
        screens.clear();
        screens.followAddress();
      },
      changed: () => {
        if (this.session.state !== "in") for (const part of this.#parts) part.interrupt?.();
        this.changed();
      },
    });
  }

  /** The table that the player sits at or watches. */
  get live() {
    return this.seat.live;
  }

  get replay() {
    return this.replays.shown;
  }

  start() {
    const wake = () => document.hidden || this.session.wake();
    document.addEventListener("visibilitychange", wake);
    // A phone may discard a hidden page without any further event.
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
    addEventListener("online", wake);
    setInterval(
      () => this.live || this.tournaments.opened || this.#glance().catch(() => {}),
      GLANCE_EVERY_MS,
    );
    this.session.resume();
    const saved = recallForTab(this.session.token) ?? {};
    for (const part of this.#parts) part.restore?.(saved);
    this.changed();
  }

  /** @param {string} command */
  send(command) {
    return this.attempt(this.session.ask(command));
  }

  /**
   * Tells the player if the work is refused.
   * @param {Promise<unknown> | undefined} work
   */
  async attempt(work) {
    try {
      await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message);
    }
    this.changed();
  }

  /** @param {string} text */
  say(text) {
    this.toast = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = text ? setTimeout(() => this.say(""), TOAST_MS) : 0;
    this.changed();
  }

  /** @param {string} code */
  async changeLanguage(code) {
    remember("language", code);
    await loadLanguage();
    this.session.tell(`page language ${language}`);
    this.attempt(this.learning.table?.load());
    this.replays.reword();
    this.session.ask("lobby games").catch(() => {});
    this.changed();
  }

  /** Asks for all that the lobby shows. */
  lookAround() {
    this.lobby.tables.clear();
    this.lobby.adjourned.clear();
    const questions = ["lobby list", "lobby who", "lobby adjourned"];
    return Promise.all([...questions.map((it) => this.session.ask(it)), this.tournaments.list()]);
  }

  /** Asks for what the server does not tell the lobby by itself. */
  #glance() {
    return Promise.all([this.session.ask("lobby who"), this.tournaments.list()]);
  }

  #save() {
    const saved = Object.assign({}, ...this.#parts.map((part) => part.saved?.()));
    rememberForTab(this.session.token, saved);
  }

  /** @param {Words[]} lines the reply to our name, password or token */
  async #entered(lines) {
    // All at once, since a part must take up the reply before any later line.
    await Promise.all(this.#parts.map((part) => part.entered?.(lines)));
    await this.session.ask("lobby games");
    await this.conversation.sendUnsent();
    await this.#followAddress();
    if (!this.live) await this.lookAround();
  }

  /** @param {Words} words */
  #hear(words) {
    const [kind, topic, ...json] = words;
    if (kind === "page") {
      const value = readValue(json);
      for (const part of [this.lobby, ...this.#parts]) part.hearPage?.(topic, value);
    } else {
      if (kind === "lobby") this.lobby.hear(words.slice(1));
      for (const part of this.#parts) part.hear?.(words);
    }
    this.changed();
  }
}
