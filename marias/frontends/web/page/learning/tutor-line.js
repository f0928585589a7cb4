/** A connection of its own to the server's tutor. frontends/web/live_tutor.py says what is spoken. */

import { language } from "../i18n.js";
import { Connection, Refusal } from "../session/connection.js";
import { readValue } from "../table/picture.js";
import { only } from "../words.js";

/** @import { Bookmark } from "./bookmarks.js" */
/** @import { TutorPicture } from "./tutored-table.js" */

/** @typedef {{pictures: Partial<TutorPicture>[], schedule?: string[]}} TutorReply */

export class TutorLine {
  /** @type {Connection | undefined} */
  #connection;
  #language = "";

  /**
   * The server drops a connection without a name after a while, and so does a sleeping phone.
   * @type {(bookmark: Bookmark, command: string) => Promise<TutorReply>}
   */
  async ask(bookmark, command) {
    if (this.#connection && this.#language === language) {
      try {
        return await this.#ask(command);
      } catch (error) {
        if (!(error instanceof Refusal) || this.#connection) throw error;
      }
    }
    await this.resume(bookmark);
    return this.#ask(command);
  }

  /** @type {(bookmark: Bookmark) => Promise<TutorReply>} on a new connection */
  async resume({ kept, commands }) {
    this.close();
    const connection = new Connection({
      hear: () => {},
      refused: () => {},
      lost: () => {
        if (this.#connection === connection) this.#connection = undefined;
      },
    });
    [this.#connection, this.#language] = [connection, language];
    try {
      await connection.ask("serv hello 2");
      for (const line of kept) connection.tell(`page learn kept ${line}`);
      const replies = await Promise.all(commands.map((command) => this.#ask(command, connection)));
      const { pictures, schedule } = Object.assign({}, ...replies);
      return { pictures: pictures.slice(-1), schedule };
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  close() {
    this.#connection?.close();
  }

  /** @type {(command: string, connection?: Connection) => Promise<TutorReply>} */
  async #ask(command, connection = this.#connection) {
    const lines = (await connection?.ask(`page learn ${command}`)) ?? [];
    const reply = readValue(only(lines, "page tutor")[0]);
    if (reply.notice) throw new Refusal("nothingToPractise", reply.notice);
    return reply;
  }
}
