/** Where the player is, and what follows from the server's lines. It draws nothing. */

import { _, language, loadLanguage } from "./i18n.js";
import { Chat } from "./session/chat.js";
import { Refusal } from "./session/connection.js";
import { Lobby } from "./session/lobby.js";
import { Session } from "./session/session.js";
import { recallForTab, remember, rememberForTab } from "./storage.js";
import { LiveTable } from "./table/live.js";
import { Picture, readValue } from "./table/picture.js";
import { Replay } from "./table/replay.js";
import { only, translatedNotice } from "./words.js";

/** @import { Message, SavedChat } from "./session/chat.js" */
/** @import { Scores } from "./screens/score-sheet.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Screens
 * @property {() => void} changed
 * @property {(from: Picture, to: string) => void} invitedAway while the player has a seat
 * @property {() => void} ended the session, of which nothing may stay on the screen
 *
 * @typedef {object} Whereabouts where the player was before a reload
 * @property {string} [watching] a table's id
 * @property {{deal: string, position: number}} [replay]
 */

const TOAST_MS = 5000;
const HEADCOUNT_EVERY_MS = 15_000;

export class App {
  lobby = new Lobby();
  chat = new Chat();
  /** @type {LiveTable | undefined} */
  live;
  /** @type {Replay | undefined} */
  replay;
  /** One whose first picture is awaited. @type {Replay | undefined} */
  #opening;
  /** The score sheet that was asked for last. @type {Scores | null} */
  scores = null;
  toast = "";
  /** Whether the panel with the chat covers a narrow screen. */
  panelOpen = false;
  unread = 0;
  /** The latest message, shown for a moment while the panel is closed. @type {Message | undefined} */
  bubble;
  #toastTimer = 0;
  /** @type {Whereabouts} */
  #place = {};
  #screens;

  /** @param {Screens} screens */
  constructor(screens) {
    this.#screens = screens;
    this.changed = screens.changed;
    this.session = new Session({
      hear: (words) => this.#hear(words),
      refused: (why) => this.#refusedLate(why),
      entered: (lines) => this.attempt(this.#entered(lines)),
      ended: () => this.#forget(),
      changed: () => {
        if (this.session.state !== "in") (this.#opening ?? this.replay)?.interrupt();
        this.changed();
      },
    });
  }

  start() {
    const wake = () => document.hidden || this.session.wake();
    document.addEventListener("visibilitychange", wake);
    // A phone may discard a hidden page without any further event.
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
    addEventListener("online", wake);
    addEventListener("hashchange", () => this.attempt(this.#followInvitation()));
    setInterval(
      () => this.live || this.session.ask("lobby who").catch(() => {}),
      HEADCOUNT_EVERY_MS,
    );
    this.session.resume();
    /** @type {{chat?: SavedChat} & Whereabouts} */
    const { chat, ...place } = recallForTab(this.session.token) ?? {};
    [this.chat, this.#place] = [new Chat(chat), place];
    this.changed();
  }

  /** The table that the link in the address bar invites to. */
  get invitation() {
    return invitedTable(location.hash);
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
    /** @type {Picture["seats"]} */
    const seats = Object.assign({}, ...only(lines, "page table").map(readValue)).seats;
    const bots = seats.filter((player) => !player);
    await Promise.all(bots.map(() => this.session.ask(`lobby bot ${level}`)));
  }

  /**
   * Takes a seat, or watches if there is none.
   * @param {string} table
   */
  async join(table) {
    if (this.live) await this.session.ask("lobby leave");
    try {
      await this.session.ask(`lobby join ${table}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "noSuchTable")
        error.message = _("That table has closed, or the invitation is mistyped.");
      if (error.code !== "tableFull") throw error;
      await this.session.ask(`lobby watch ${table}`);
      this.say(_("The table is full, so you are watching."));
    }
  }

  /**
   * Sends what was typed in the chat, or keeps it until the connection is back.
   * @param {string} typed
   */
  async write(typed) {
    const { chat, lobby, session, live } = this;
    if (/^\/msg/i.test(typed)) await session.ask("lobby who").catch(() => {});
    const seated = live?.table.players.map(({ name }) => name) ?? [];
    const outgoing = chat.outgoing(typed, live !== undefined, [...lobby.names, ...seated]);
    try {
      await session.ask(outgoing.command);
    } catch (error) {
      if (!(isOffline(error) && chat.keep(outgoing))) throw error;
    }
  }

  /** @param {boolean} open */
  showPanel(open) {
    [this.panelOpen, this.unread, this.bubble] = [open, 0, undefined];
    this.changed();
  }

  /** @param {string} code */
  async changeLanguage(code) {
    remember("language", code);
    await loadLanguage();
    this.session.tell(`page language ${language}`);
    this.replay?.goTo(this.replay.wanted);
    this.session.ask("lobby games").catch(() => {});
    this.changed();
  }

  /** @type {(deal: string, step?: number) => Promise<void>} */
  async openReplay(deal, step = 1) {
    const replay = new Replay(deal, this.session);
    [this.#opening, replay.wanted] = [replay, step];
    try {
      await replay.load();
      this.replay = replay;
    } finally {
      if (this.#opening === replay) this.#opening = undefined;
    }
    this.changed();
  }

  closeReplay() {
    this.replay = undefined;
    this.session.tell("page replay close");
    this.changed();
  }

  /**
   * Opens a table at which bots take up a finished deal at a decision of ours.
   * @type {(deal: string, step: number, leaving: string) => Promise<void>} `leaving` is a command
   */
  async playOn(deal, step, leaving) {
    if (this.live) await this.session.ask(leaving);
    await this.session.ask(`coach retry ${deal} ${step}`);
    this.closeReplay();
  }

  #save() {
    const { chat, live, replay } = this;
    rememberForTab(this.session.token, {
      chat: chat.saved(),
      watching: live?.table.me ? undefined : live?.table.id,
      replay: replay && { deal: replay.deal, position: replay.position },
      ...this.#place,
    });
  }

  /** Whoever comes next to this tab may be someone else. */
  #forget() {
    [this.live, this.replay, this.chat, this.#place] = [undefined, undefined, new Chat(), {}];
    this.showPanel(false);
    this.say("");
    this.#save();
    this.#screens.ended();
  }

  /** @param {Words[]} lines the reply to our name, password or token */
  async #entered(lines) {
    this.#alert(this.chat.catchUp());
    if (!only(lines, "chat muted").length) this.chat.setMuted([]);
    await this.#returnToPlace(only(lines, "lobby joined").length > 0);
    await this.session.ask("lobby games");
    await this.#sendUnsent();
    await this.attempt(this.#followInvitation());
    if (!this.live) await this.#lookAround();
  }

  /** @param {boolean} seated by the server, which keeps nothing else of where we were */
  async #returnToPlace(seated) {
    const former = this.live?.table;
    const { watching = former?.id, replay } = this.#place;
    this.#place = {};
    if (!seated) {
      this.live = undefined;
      if (former?.me) this.say(_("The server no longer keeps your earlier seat."));
      else if (watching) await this.send(`lobby watch ${watching}`);
    }
    if (replay) await this.attempt(this.openReplay(replay.deal, replay.position));
    else if (this.replay) await this.attempt(this.replay.load());
    if (this.replay?.review === "asked") await this.attempt(this.replay.askForReview());
  }

  async #sendUnsent() {
    const { chat } = this;
    while (chat.unsent.length) {
      const [outgoing] = chat.unsent;
      const { command, text } = outgoing;
      try {
        await this.session.ask(command);
      } catch (error) {
        if (!(error instanceof Refusal) || isOffline(error)) throw error;
        this.#alert([chat.add("note", `${_("Not sent: {text}", { text })} – ${error.message}`)]);
      }
      chat.unsent = chat.unsent.filter((other) => other !== outgoing);
    }
  }

  async #followInvitation() {
    const [table, current] = [this.invitation, this.live?.table];
    if (!table || this.session.state !== "in") return;
    history.replaceState(history.state, "", location.pathname);
    if (!current?.me) await this.join(table);
    else if (table !== current.id) this.#screens.invitedAway(current, table);
  }

  #lookAround() {
    this.lobby.tables.clear();
    this.lobby.adjourned.clear();
    const topics = ["list", "who", "adjourned"];
    return Promise.all(topics.map((topic) => this.session.ask(`lobby ${topic}`)));
  }

  /** @param {Words} words */
  #hear(words) {
    const [kind, ...rest] = words;
    if (kind === "lobby") this.#hearLobby(rest);
    else if (kind === "chat") this.#alert(this.chat.hear(rest));
    else if (kind === "serv") this.#hearServer(rest);
    else if (kind === "coach") this.replay?.hearCoach();
    else if (kind === "page") this.#hearPage(rest);
    this.changed();
  }

  /** @param {Words} words */
  #hearPage([topic, ...json]) {
    const value = readValue(json);
    if (topic === "table") this.live?.hear(value);
    else if (topic === "replay") (this.#opening ?? this.replay)?.hear(value);
    else if (topic === "sheet") this.scores = value;
    else if (topic === "game") this.lobby.looks.set(value.game, value);
    else if (topic === "word") this.lobby.words.set(value[0], value[1]);
  }

  /** @param {Words} words */
  #hearLobby(words) {
    const [topic, id, game] = words;
    if (topic === "joined" || topic === "watching") {
      const table = new Picture(id, game, topic === "joined" ? this.session.name : "");
      this.live = new LiveTable(table, this.session, this.changed, (news) => this.say(news));
    } else if (topic === "left") {
      this.live = undefined;
      this.attempt(this.#lookAround());
    } else {
      this.lobby.hear(words);
    }
  }

  /** @param {Words} words */
  #hearServer([topic, ...rest]) {
    if (topic === "notice")
      this.#alert([this.chat.add("server", translatedNotice(rest.join(" ")))]);
  }

  /** @param {Message[]} messages that are new */
  #alert(messages) {
    const isOwn = (/** @type {Message} */ { kind, name }) =>
      kind === "to" || name === this.session.name;
    // The connection may have broken after a message of ours had arrived.
    for (const { text } of messages.filter((each) => each.kind === "table" && isOwn(each)))
      this.chat.confirm(`chat table ${text}`);
    const theirs = this.panelOpen ? [] : messages.filter((each) => !isOwn(each));
    const message = theirs.at(-1);
    this.unread += theirs.length;
    if (!message || message.kind === "lobby") return;
    this.bubble = message;
    setTimeout(() => {
      if (this.bubble === message) this.bubble = undefined;
      this.changed();
    }, TOAST_MS);
  }

  /** @param {Refusal} why of the coach, whose replies come late */
  #refusedLate(why) {
    if (this.live?.hint === "asked") this.live.hint = undefined;
    if (this.replay?.review === "asked") this.replay.review = undefined;
    this.say(why.message);
  }
}

/**
 * The table's id in an invitation, which may stand in the middle of a pasted text.
 * @param {string} text
 */
export function invitedTable(text) {
  return /#join=([\w-]+)/i.exec(text)?.[1].toLowerCase();
}

/** @param {unknown} error */
function isOffline(error) {
  return error instanceof Refusal && error.code === "offline";
}
