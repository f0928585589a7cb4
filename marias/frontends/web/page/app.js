/** Where the player is, and what follows from the server's lines. It draws nothing. */

import { _ } from "./i18n.js";
import { Chat } from "./session/chat.js";
import { Refusal } from "./session/connection.js";
import { Lobby } from "./session/lobby.js";
import { Session } from "./session/session.js";
import { Replay } from "./table/replay.js";
import { Sitting } from "./table/sitting.js";
import { Table } from "./table/table.js";
import { only, translatedNotice } from "./words.js";

/** @import { Message } from "./session/chat.js" */
/** @import { Words } from "./words.js" */

const TOAST_MS = 5000;
const HEADCOUNT_EVERY_MS = 15_000;

export class App {
  lobby = new Lobby();
  chat = new Chat();
  /** @type {Sitting | undefined} */
  sitting;
  /** @type {Replay | undefined} */
  replay;
  toast = "";
  /** Whether the panel with the chat covers a narrow screen. */
  panelOpen = false;
  unread = 0;
  /** The latest message, shown for a moment while the panel is closed. @type {Message | undefined} */
  bubble;
  #toastTimer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.session = new Session({
      hear: (words) => this.#hear(words),
      refused: (why) => this.#refusedLate(why),
      entered: (lines) => this.attempt(this.#entered(lines)),
      changed,
    });
  }

  start() {
    const wake = () => document.hidden || this.session.wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("hashchange", () => this.attempt(this.#followInvitation()));
    setInterval(
      () => this.sitting || this.session.ask("lobby who").catch(() => {}),
      HEADCOUNT_EVERY_MS,
    );
    this.session.resume();
    this.changed();
  }

  /** The table that the link in the address bar invites to. */
  get invitation() {
    return /^#join=([\w-]+)/.exec(location.hash)?.[1];
  }

  /** @param {string} command */
  send(command) {
    return this.attempt(this.session.ask(command));
  }

  /**
   * Tells the player if the work is refused.
   * @param {Promise<unknown>} work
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

  /**
   * @param {string} game
   * @param {string[]} settings
   * @param {string} [level] of the bots that take the other seats
   */
  async openTable(game, settings, level) {
    const lines = await this.session.ask(["lobby create", game, ...settings].join(" "));
    if (!level) return;
    const bots = only(lines, "table free").slice(1);
    await Promise.all(bots.map(() => this.session.ask(`lobby bot ${level}`)));
  }

  /** @param {boolean} open */
  showPanel(open) {
    [this.panelOpen, this.unread, this.bubble] = [open, 0, undefined];
    this.changed();
  }

  /** @param {string} deal */
  async openReplay(deal) {
    this.replay = new Replay(await this.session.ask(`history show ${deal}`), this.session.name);
    this.changed();
  }

  /** @param {Words[]} lines the reply to our name, password or token */
  async #entered(lines) {
    if (!only(lines, "lobby joined").length) {
      const former = this.sitting?.table;
      this.sitting = undefined;
      if (former?.me) this.say(_("The server no longer keeps your earlier seat."));
      else if (former) await this.send(`lobby watch ${former.id}`);
    }
    await this.session.ask("lobby games");
    await this.attempt(this.#followInvitation());
    if (!this.sitting) await this.#lookAround();
  }

  async #followInvitation() {
    const table = this.invitation;
    if (!table || this.session.state !== "in") return;
    history.replaceState(null, "", location.pathname);
    if (table === this.sitting?.table.id) return;
    try {
      await this.session.ask(`lobby join ${table}`);
    } catch (error) {
      if (error instanceof Refusal && error.code === "tableFull")
        await this.send(`lobby watch ${table}`);
      throw error;
    }
  }

  #lookAround() {
    this.lobby.tables.clear();
    return Promise.all([this.session.ask("lobby list"), this.session.ask("lobby who")]);
  }

  /** @param {Words} words */
  #hear(words) {
    const [kind, ...rest] = words;
    if (kind === "lobby") this.#hearLobby(rest);
    else if (kind === "chat") this.#alert(this.chat.hear(rest));
    else if (kind === "serv") this.#hearServer(rest);
    else if (kind === "coach" && rest[0] !== "values") this.replay?.hearCoach(rest);
    else this.sitting?.hear(words);
    this.changed();
  }

  /** @param {Words} words */
  #hearLobby(words) {
    const [topic, id, game] = words;
    if (topic === "joined" || topic === "watching") {
      const table = new Table(id, game, topic === "joined" ? this.session.name : "");
      this.sitting = new Sitting(table, this.session, this.changed);
    } else if (topic === "left") {
      this.sitting = undefined;
      this.attempt(this.#lookAround());
    } else {
      this.lobby.hear(words);
    }
  }

  /** @param {Words} words */
  #hearServer([topic, ...rest]) {
    if (topic === "notice")
      this.#alert(this.chat.note(translatedNotice(rest.join(" ")), _("[server]")));
    if (topic === "bye" && rest[0] !== "shutdown")
      [this.sitting, this.replay, this.chat] = [undefined, undefined, new Chat()];
  }

  /** @param {Message | undefined} message */
  #alert(message) {
    if (!message || this.panelOpen || message.kind === "to") return;
    this.unread += 1;
    if (message.kind === "lobby" || message.who === `${this.session.name}:`) return;
    this.bubble = message;
    setTimeout(() => {
      if (this.bubble === message) this.bubble = undefined;
      this.changed();
    }, TOAST_MS);
  }

  /** @param {Refusal} why of the coach, whose replies come late */
  #refusedLate(why) {
    if (this.sitting?.hint === "asked") this.sitting.hint = undefined;
    if (this.replay?.review === "asked") this.replay.review = undefined;
    this.say(why.message);
  }
}
