/** Writing in the chat, and drawing the eye to what others write. */

import { _ } from "../i18n.js";
import { Chat } from "../session/chat.js";
import { Refusal } from "../session/connection.js";
import { only, translatedNotice } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Message, SavedChat } from "../session/chat.js" */
/** @import { Words } from "../words.js" */

const BUBBLE_MS = 5000;

export class Conversation {
  chat = new Chat();
  /** Whether the panel with the chat covers a narrow screen. */
  panelOpen = false;
  unread = 0;
  /** The latest message, shown for a moment while the panel is closed. @type {Message | undefined} */
  bubble;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * Sends what was typed, or keeps it until the connection is back.
   * @param {string} typed
   */
  async write(typed) {
    const [{ chat }, { lobby, session, live }] = [this, this.#app];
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
    this.#app.changed();
  }

  /** @type {(text: string, isSeen?: boolean) => void} what is no player's message */
  announce(text, isSeen = false) {
    const message = this.chat.add("server", text);
    if (!isSeen) this.#alert([message]);
  }

  /** @param {Words} words */
  hear([kind, ...rest]) {
    if (kind === "chat") this.#alert(this.chat.hear(rest));
    if (kind === "serv" && rest[0] === "notice")
      this.announce(translatedNotice(rest.slice(1).join(" ")));
  }

  /** @param {Words[]} lines */
  async entered(lines) {
    this.#alert(this.chat.catchUp());
    if (!only(lines, "chat muted").length) this.chat.setMuted([]);
  }

  async sendUnsent() {
    const { chat } = this;
    while (chat.unsent.length) {
      const [outgoing] = chat.unsent;
      const { command, text } = outgoing;
      try {
        await this.#app.session.ask(command);
      } catch (error) {
        if (!(error instanceof Refusal) || isOffline(error)) throw error;
        this.#alert([chat.add("note", `${_("Not sent: {text}", { text })} – ${error.message}`)]);
      }
      chat.unsent = chat.unsent.filter((other) => other !== outgoing);
    }
  }

  saved() {
    return { chat: this.chat.saved() };
  }

  /** @param {{chat?: SavedChat}} saved */
  restore({ chat }) {
    this.chat = new Chat(chat);
  }

  forget() {
    this.chat = new Chat();
    this.showPanel(false);
  }

  /** @param {Message[]} messages that are new */
  #alert(messages) {
    const isOwn = (/** @type {Message} */ { kind, name }) =>
      kind === "to" || name === this.#app.session.name;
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
      this.#app.changed();
    }, BUBBLE_MS);
  }
}

/** @param {unknown} error */
function isOffline(error) {
  return error instanceof Refusal && error.code === "offline";
}
