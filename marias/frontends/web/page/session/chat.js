/** The messages that the player has heard, and the commands for writing one. */

import { _ } from "../i18n.js";
import { Refusal } from "./connection.js";

/** @import { Words } from "../words.js" */

/** @typedef {{id: number, kind: string, who: string, text: string}} Message */

const MAX_MESSAGES = 300;

export class Chat {
  /** @type {Message[]} */
  messages = [];
  /** @type {string[]} */
  muted = [];
  /** Whom the player writes to in private. It changes only when the player changes it. */
  recipient = "";
  /** Those with whom there has been a private word. @type {Set<string>} */
  partners = new Set();
  #count = 0;

  /**
   * @param {Words} words without the leading `chat`
   * @returns {Message | undefined}
   */
  hear([kind, ...rest]) {
    if (kind === "muted") {
      this.muted = rest;
      return this.note(
        rest.length ? _("Muted: {names}", { names: rest.join(", ") }) : _("Nobody is muted."),
      );
    }
    const [name, ...text] = rest;
    if (kind === "from" || kind === "to") this.partners.add(name);
    const who = {
      table: `${name}:`,
      lobby: _("[lobby] {name}:", { name }),
      from: _("[private] {name}:", { name }),
      to: _("[to {name}]", { name }),
    }[kind];
    return who ? this.#add(kind, who, text.join(" ")) : undefined;
  }

  /** @type {(text: string, who?: string) => Message} */
  note(text, who = "") {
    return this.#add("note", who, text);
  }

  /**
   * Throws a `Refusal` for a mistyped command, which may have been meant as private.
   * @type {(typed: string, atTable: boolean) => string}
   */
  command(typed, atTable) {
    if (!typed.startsWith("/")) {
      if (this.recipient) return `chat to ${this.recipient} ${typed}`;
      return `chat ${atTable ? "table" : "lobby"} ${typed}`;
    }
    const [, verb, rest] = /^\/(msg|mute|unmute)\s+(.+)/i.exec(typed) ?? [];
    if (verb) return `chat ${verb.toLowerCase().replace("msg", "to")} ${rest}`;
    throw new Refusal(
      "badChat",
      _("The chat commands are /msg NAME TEXT, /mute NAME and /unmute NAME."),
    );
  }

  /** @type {(kind: string, who: string, text: string) => Message} */
  #add(kind, who, text) {
    const message = { id: this.#count++, kind, who, text };
    this.messages = [...this.messages.slice(1 - MAX_MESSAGES), message];
    return message;
  }
}
