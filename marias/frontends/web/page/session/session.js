/** The player's name and token, which outlive any one connection. */

import { _, N_ } from "../i18n.js";
import { deviceKey, recall, remember } from "../storage.js";
import { Connection, offline, Refusal } from "./connection.js";
import { asName } from "./names.js";

/** @import { Words } from "../words.js" */

/** They last about half a minute, which is longer than a restart takes. */
const BRISK_RETRIES = 45;
const BRISK_RETRY_MS = 1000;
const SLOW_RETRY_MS = 5000;
const FAREWELLS = new Map([
  ["kicked", N_("The operator of {server} has disconnected you.")],
  ["banned", N_("The operator of {server} has banned you.")],
  ["replaced", N_("You have connected to {server} from somewhere else.")],
  ["quit", N_("You have left {server}.")],
]);

/**
 * @typedef {object} Listener
 * @property {(words: Words) => void} hear
 * @property {(why: Refusal) => void} refused for a refusal that no request waits for
 * @property {(lines: Words[]) => void} entered
 * @property {() => void} ended
 * @property {() => void} changed
 */

export class Session {
  name = recall("name");
  registered = false;
  /** @type {"out" | "resuming" | "in"} */
  state = "out";
  /** Why the player is out, if not by choice. */
  farewell = "";
  /** Whether the server said that it would stop, as it does for a restart. */
  stopAnnounced = false;
  /** @type {Connection | undefined} */
  #connection;
  #token = "";
  /** The first `serv newClient` on a connection is ours. Later ones tell who sits down. */
  #unnamed = true;
  #retry = 0;
  #failures = 0;
  #dismissed = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Empty while the player is out. */
  get token() {
    return this.state === "out" ? "" : this.#token;
  }

  /**
   * Rejects with a `Refusal`.
   * @type {(name: string, password: string) => Promise<void>}
   */
  enter(name, password) {
    const word = asName(name);
    return this.#open(
      password ? `serv login ${word} ${asWord(password)}` : `serv newClient ${word}`,
    );
  }

  /** Takes up the stored session, if there is one. */
  resume() {
    this.#token = recall("token");
    if (this.#token) this.#reconnect();
    else if (this.farewell) this.#expire();
  }

  /** After a sleep or a change of network, do not wait for a timer to find out. */
  wake() {
    if (this.state === "in") this.#connection?.probe();
    else if (this.#retry) this.#reconnect();
  }

  /** @param {string} command */
  ask(command) {
    const connection = this.state === "in" && this.#connection;
    return connection ? connection.ask(command) : Promise.reject(offline());
  }

  /** @param {string} line of which no reply is awaited */
  tell(line) {
    this.#connection?.tell(line);
  }

  async quit() {
    // The server hangs up instead of replying.
    await this.ask("serv quit").catch((error) => {
      if (this.state !== "out") throw error;
    });
  }

  /** Resolves once the server has answered all that was asked so far, or is gone. */
  settled() {
    return this.#connection?.probe() ?? Promise.resolve();
  }

  async #reconnect() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#become("resuming");
    try {
      await this.#open(`serv resume ${this.#token}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "unknownToken") this.#expire();
      else if (this.state === "resuming") this.#retryLater();
    }
  }

  #retryLater() {
    // At random, so that a restarted server does not get everyone back in one instant.
    const longest = this.#failures++ < BRISK_RETRIES ? BRISK_RETRY_MS : SLOW_RETRY_MS;
    this.#retry = setTimeout(() => this.#reconnect(), longest * (0.3 + 0.7 * Math.random()));
    this.#become("resuming");
  }

  /** @param {string} command */
  async #open(command) {
    const connection = new Connection({
      hear: (words) => this.#hear(words),
      refused: (why) => this.#listener.refused(why),
      lost: () => this.state === "in" && connection === this.#connection && this.#retryLater(),
    });
    [this.registered, this.#unnamed, this.#dismissed] = [false, true, false];
    this.#connection = connection;
    try {
      await connection.ask("serv hello 2");
      await connection.ask(`serv device ${deviceKey()}`);
      const lines = await connection.ask(command);
      [this.#failures, this.farewell, this.stopAnnounced] = [0, "", false];
      this.#become("in");
      this.#listener.entered(lines);
    } catch (error) {
      connection.close();
      // A farewell is on the screen already, and says more than the closed connection.
      if (!this.#dismissed) throw error;
    }
  }

  /** @param {Words} words */
  #hear(words) {
    const [kind, topic, value] = words;
    if (kind === "account") this.registered = topic !== "deleted";
    if (kind === "serv" && topic === "newClient" && this.#unnamed) this.#named(value);
    if (kind === "serv" && topic === "session") {
      this.#token = value;
      remember("token", value);
    }
    if (kind === "serv" && topic === "bye") this.#hearBye(words.slice(2));
    this.#listener.hear(words);
  }

  /** @param {Words} words */
  #hearBye([reason, ...details]) {
    const farewell = FAREWELLS.get(reason);
    this.stopAnnounced = reason === "shutdown";
    if (!farewell) return;
    this.#dismissed = true;
    const sentence = _(farewell, { server: location.host });
    this.#end([sentence, ...details].join(" "), reason !== "replaced");
  }

  /** @param {string} name */
  #named(name) {
    this.name = name;
    this.#unnamed = false;
    remember("name", this.name);
  }

  #expire() {
    this.#end(
      _("Your session has ended. Enter your name, and your password if you have one."),
      true,
    );
  }

  /** @type {(farewell: string, tokenIsVoid: boolean) => void} */
  #end(farewell, tokenIsVoid) {
    if (tokenIsVoid && recall("token") === this.#token) remember("token", "");
    this.farewell = farewell;
    this.#become("out");
    this.#listener.ended();
  }

  /** @param {Session["state"]} state */
  #become(state) {
    this.state = state;
    this.#listener.changed();
  }
}

/** @param {string} password */
export function asWord(password) {
  return password.replace(/[%\s\p{C}]/gu, encodeURIComponent);
}
