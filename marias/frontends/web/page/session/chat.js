/** The messages that the player has heard or is sending, and the commands for writing one. */

import { _, N_ } from "../i18n.js";
import { Refusal } from "./connection.js";
import { asName, sameName } from "./names.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {{id: number, kind: string, name: string, text: string}} Message
 * @typedef {{command: string, text: string}} Outgoing
 * @typedef {ReturnType<Chat["saved"]>} SavedChat
 */

const MAX_MESSAGES = 300;
/** As many as the server takes at once. */
const MAX_UNSENT = 8;
const SENDERS = new Map([
  ["lobby", N_("[lobby] {name}:")],
  ["from", N_("[private] {name}:")],
  ["to", N_("[to {name}]")],
  ["server", N_("[server]")],
]);

export class Chat {
  /** @type {Message[]} */
  messages = [];
  /** @type {string[]} */
  muted = [];
  /** Whom the player writes to in private. It changes only when the player changes it. */
  recipient = "";
  /** Those with whom there has been a private word. @type {Set<string>} */
  partners = new Set();
  /** What waits for the connection to come back. @type {Outgoing[]} */
  unsent = [];
  /** The table's last messages, which the server repeats on a resume. @type {Words[]} */
  #repeated = [];

  /** @param {SavedChat} [saved] */
  constructor(saved) {
    if (saved) Object.assign(this, saved, { partners: new Set(saved.partners) });
  }

  saved() {
    const { messages, muted, recipient, unsent } = this;
    return { messages, muted, recipient, unsent, partners: [...this.partners] };
  }

  /**
   * @param {Words} words without the leading `chat`
   * @returns {Message[]} those that are new
   */
  hear([kind, ...rest]) {
    if (kind === "earlier") {
      this.#repeated.push(rest);
      return [];
    }
    const missed = this.catchUp();
    const [name, ...text] = rest;
    if (kind === "muted") this.setMuted(rest);
    if (kind === "from" || kind === "to") this.partners.add(name);
    if (kind !== "table" && !SENDERS.has(kind)) return missed;
    return [...missed, this.add(kind, text.join(" "), name)];
  }

  /** Adds those of the repeated messages that were not heard the first time, and returns them. */
  catchUp() {
    const repeated = this.#repeated.splice(0);
    const heard = this.messages.filter(({ kind }) => kind === "table");
    const overlaps = (/** @type {number} */ count) =>
      heard
        .slice(-count)
        .every(({ name, text }, at) => `${name} ${text}` === repeated[at].join(" "));
    let known = Math.min(heard.length, repeated.length);
    while (known && !overlaps(known)) known -= 1;
    return repeated.slice(known).map(([name, ...text]) => this.add("table", text.join(" "), name));
  }

  /** @param {string[]} names */
  setMuted(names) {
    if (names.join() === this.muted.join()) return;
    this.muted = names;
    const all = names.join(", ");
    this.add("note", all ? _("Muted: {names}", { names: all }) : _("Nobody is muted."));
  }

  /** @type {(kind: string, text: string, name?: string) => Message} */
  add(kind, text, name = "") {
    const message = { id: (this.messages.at(-1)?.id ?? 0) + 1, kind, name, text };
    this.messages = [...this.messages.slice(1 - MAX_MESSAGES), message];
    return message;
  }

  /**
   * Returns whether there was room for it.
   * @param {Outgoing} outgoing
   */
  keep(outgoing) {
    return this.unsent.length < MAX_UNSENT && this.unsent.push(outgoing) > 0;
  }

  /** @param {string} command that has arrived after all, and must not be sent again */
  confirm(command) {
    const at = this.unsent.findIndex((outgoing) => outgoing.command === command);
    if (at >= 0) this.unsent.splice(at, 1);
  }

  /**
   * Throws a `Refusal` for a mistyped command, which may have been meant as private.
   * @type {(typed: string, atTable: boolean, names: string[]) => Outgoing}
   */
  outgoing(typed, atTable, names) {
    if (!typed.startsWith("/")) {
      const audience = this.recipient ? `to ${this.recipient}` : atTable ? "table" : "lobby";
      return { command: `chat ${audience} ${typed}`, text: typed };
    }
    const [, verb = "", rest = ""] = /^\/(msg|mute|unmute)\s+(.+)/i.exec(typed) ?? [];
    if (/mute/i.test(verb)) return { command: `chat ${verb} ${asName(rest)}`, text: typed };
    const [name, text] = addressed(rest, [...names, ...this.partners]);
    if (text) return { command: `chat to ${name} ${text}`, text: typed };
    throw new Refusal(
      "badChat",
      _("The chat commands are /msg NAME TEXT, /mute NAME and /unmute NAME."),
    );
  }
}

/** @param {Message} message */
export function senderOf({ kind, name }) {
  const form = SENDERS.get(kind);
  return form ? _(form, { name }) : name && `${name}:`;
}

/**
 * A name may be typed with its spaces, so the longest known one that begins the text is meant.
 * @type {(typed: string, names: string[]) => [name: string, text: string]}
 */
function addressed(typed, names) {
  const words = typed.split(/\s+/);
  const nameOf = (/** @type {number} */ count) => words.slice(0, count).join("_");
  let count = words.length;
  while (count > 1 && !names.some((name) => sameName(name, nameOf(count)))) count -= 1;
  return [nameOf(count), words.slice(count).join(" ")];
}
