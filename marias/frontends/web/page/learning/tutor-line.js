/** A connection of its own to the server's tutor. frontends/web/live_tutor.py says what is spoken. */

import { language } from "../i18n.js";
import { Connection, offline, Refusal } from "../session/connection.js";
import { readValue } from "../table/picture.js";

/** @import { Bookmark } from "./bookmarks.js" */
/** @import { TutorPicture } from "./tutored-table.js" */

/** @typedef {{pictures: Partial<TutorPicture>[], schedule?: string[]}} TutorReply */

export class TutorLine {
  /** @type {Connection | undefined} */
  #connection;
  #language = "";
  /** The replies since we last asked, the later over the earlier. @type {Partial<TutorReply> & {notice?: string}} */
  #heard = {};

  /**
   * The server drops a connection without a name after a while, and so does a sleeping phone.
   * @type {(bookmark: Bookmark, command: string) => Promise<TutorReply>}
   */
  async ask(bookmark, command) {
    if (this.#connection && this.#language === language) {
      try {
        return await this.#ask([command]);
      } catch (error) {
        if (!(error instanceof Refusal) || this.#connection) throw error;
      }
    }
    await this.resume(bookmark);
    return this.#ask([command]);
  }

  /** @type {(bookmark: Bookmark) => Promise<TutorReply>} on a new connection */
  async resume({ kept, commands }) {
    this.close();
    const connection = new Connection({
      hear: ([kind, , ...json]) => kind === "page" && Object.assign(this.#heard, readValue(json)),
      refused: () => {},
      lost: () => {
        if (this.#connection === connection) this.#connection = undefined;
      },
    });
    [this.#connection, this.#language] = [connection, language];
    try {
      await connection.ask("serv hello 2");
      for (const line of kept) connection.tell(`page learn kept ${line}`);
      const { pictures, schedule } = await this.#ask(commands, connection);
      return { pictures: pictures.slice(-1), schedule };
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  close() {
    this.#connection?.close();
  }

  /**
   * A reply may overtake the pong of an earlier command, so replies are not taken from requests.
   * @type {(commands: string[], connection?: Connection) => Promise<TutorReply>}
   */
  async #ask(commands, connection = this.#connection) {
    this.#heard = {};
    await Promise.all(commands.map((command) => connection?.ask(`page learn ${command}`)));
    const { pictures, schedule, notice } = this.#heard;
    if (pictures) return { pictures, schedule };
    throw notice ? new Refusal("nothingToPractise", notice) : offline();
  }
}
