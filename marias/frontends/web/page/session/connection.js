/** One WebSocket to the server. frontends/web/page_dialect.py says what is spoken on it. */

import { _, language } from "../i18n.js";
import { capital, translatedRule } from "../words.js";

/** @import { Words } from "../words.js" */

const PING_EVERY_MS = 20_000;
const PATIENCE_MS = 10_000;
const MAX_LINE_BYTES = 1024;

/** The server's no, or a failure to ask it. The message is for the player. */
export class Refusal extends Error {
  /** What the server added to the rule, in English and with the protocol's words. */
  details = "";

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} why */
function sentence(why) {
  return `${capital(translatedRule(why))}.`;
}

export function offline() {
  return new Refusal("offline", _("You are not connected just now."));
}

/**
 * @typedef {object} Request
 * @property {Words[]} lines
 * @property {Refusal} [refusal]
 * @property {(lines: Words[]) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

export class Connection {
  /** @type {Request[]} */
  #requests = [];
  #closed = false;
  #watchdog = 0;
  #pinger = 0;
  #socket;
  #opened;
  #listener;

  /** @param {{hear(words: Words): void, refused(why: Refusal): void, lost(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(new URL("ws?page", location.href).href.replace(/^http/, "ws"));
    this.#opened = new Promise((resolve) => this.#socket.addEventListener("open", resolve));
    this.#socket.onmessage = ({ data }) => {
      for (const line of data.split("\n")) if (!this.#closed) this.#hear(line.split(" "));
    };
    this.#socket.onclose = () => this.close();
    this.#pinger = setInterval(() => this.probe(), PING_EVERY_MS);
    this.tell(`page language ${language}`);
  }

  /** @param {string} line of which no reply is awaited */
  tell(line) {
    this.#opened.then(() => this.#closed || this.#socket.send(line));
  }

  /**
   * Resolves with the lines heard until the command is done, or rejects with a `Refusal`.
   * The server works in order, and marks that moment with a pong.
   * @param {string} command
   * @returns {Promise<Words[]>}
   */
  ask(command) {
    if (this.#closed) return Promise.reject(offline());
    const line = command.replace(/[\r\n]+/g, " ");
    if (new TextEncoder().encode(line).length > MAX_LINE_BYTES) {
      return Promise.reject(new Refusal("tooLong", _("That is too long to send.")));
    }
    this.#watchdog ||= setTimeout(() => this.close(), PATIENCE_MS);
    this.tell(line);
    return new Promise((resolve, reject) => this.#requests.push({ lines: [], resolve, reject }));
  }

  /** Closes the connection unless the server shows that it is still there. */
  probe() {
    return this.ask("").catch(() => {});
  }

  /** @param {Refusal} why */
  close(why = offline()) {
    if (this.#closed) return;
    this.#closed = true;
    clearInterval(this.#pinger);
    clearTimeout(this.#watchdog);
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const request of this.#requests.splice(0)) request.reject(request.refusal ?? why);
    this.#listener.lost();
  }

  /** @param {Words} words */
  #hear(words) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    const head = words.slice(0, 2).join(" ");
    if (head === "serv pong") {
      const request = this.#requests.shift();
      if (request?.refusal) request.reject(request.refusal);
      else request?.resolve(request.lines);
    } else if (head === "serv why") {
      this.#refuse(words[2], words.slice(3).join(" "));
    } else if (head === "serv badCmd") {
      const refusal = this.#requests[0]?.refusal;
      const why = words.slice(2).join(" ");
      const details = why.split(": ").slice(1).join(": ");
      if (refusal) Object.assign(refusal, { message: sentence(why), details });
    } else if (head === "serv connRefused") {
      // The server hangs up, but may first say why.
      const full = new Refusal("full", _("{server} is full.", { server: location.host }));
      if (this.#requests.length) this.#requests[0].refusal ??= full;
    } else {
      this.#requests[0]?.lines.push(words);
      this.#listener.hear(words);
    }
  }

  /** @type {(code: string, rule: string) => void} */
  #refuse(code, rule) {
    const refusal = new Refusal(code, sentence(rule));
    // The refused line may have been a ping, and then replies can no longer be told apart.
    if (code === "tooFast") this.close(refusal);
    else if (this.#requests.length) this.#requests[0].refusal = refusal;
    else this.#listener.refused(refusal);
  }
}
