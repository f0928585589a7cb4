/** Reading a public deal or the rules without a name, on a connection of its own. */

import { Connection } from "./connection.js";

export class Passerby {
  name = "";
  /** @type {Connection | undefined} */
  #connection;
  /** What was asked last. The server soon hangs up on the nameless, and must then be asked again. */
  #question = "";
  #listener;

  /**
   * @param {(words: import("../words.js").Words) => void} hear
   * @param {() => void} lost
   */
  constructor(hear, lost = () => {}) {
    const forget = () => {
      this.#connection = undefined;
      lost();
    };
    this.#listener = { hear, refused: () => {}, lost: forget };
  }

  /** @param {string} command */
  async ask(command) {
    this.#question = command;
    const connection = this.#connection ?? new Connection(this.#listener);
    if (connection !== this.#connection) {
      this.#connection = connection;
      await connection.ask("serv hello 2");
    }
    return connection.ask(command);
  }

  /** @param {string} line of which no reply is awaited */
  tell(line) {
    if (this.#connection) this.#connection.tell(line);
    else
      this.ask(this.#question).then(
        () => this.#connection?.tell(line),
        () => {},
      );
  }

  close() {
    this.#connection?.close();
  }
}
