/** What the server offers, which tables are open and who is here. */

import { _ } from "../i18n.js";
import { pairs } from "../words.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {{key: string, initial: string, allowed: string, description: string}} Option
 * @typedef {{title: string, options: Option[], presets: Map<string, Map<string, string>>}} Offer
 * @typedef {{game: string, playing: boolean, free: number, names: string[], settings: Words}} Listed
 */

export class Lobby {
  /** @type {Map<string, Offer>} */
  offers = new Map();
  /** @type {Map<string, Listed>} */
  tables = new Map();
  /** @type {string[]} */
  names = [];
  present = 0;

  /** @param {string} game */
  title(game) {
    return _(this.offers.get(game)?.title ?? game);
  }

  /** @param {Words} words without the leading `lobby` */
  hear([topic, subject, ...rest]) {
    switch (topic) {
      case "game":
        this.offers.set(subject, { title: rest.join(" "), options: [], presets: new Map() });
        break;
      case "option": {
        const [key, initial, allowed, ...description] = rest;
        const option = { key, initial, allowed, description: description.join(" ") };
        this.offers.get(subject)?.options.push(option);
        break;
      }
      case "preset":
        this.offers.get(subject)?.presets.set(rest[0], pairs(rest.slice(1)));
        break;
      case "table": {
        const [game, state, free, names = "", ...settings] = rest;
        const playing = state === "playing";
        this.tables.set(subject, { game, playing, free: +free, names: names.split(","), settings });
        break;
      }
      case "gone":
        this.tables.delete(subject);
        break;
      case "players":
        [this.present, this.names] = [Number(subject), rest];
        break;
    }
  }
}
