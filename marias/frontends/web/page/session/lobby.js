/** What the server offers, which tables are open and who is here. */

import { _ } from "../i18n.js";
import { pairs } from "../words.js";
import { NAMED_PRESETS } from "./options.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {{key: string, initial: string, allowed: string, description: string}} Option
 * @typedef {{game: string, playing: boolean, free: number, names: string[], settings: Map<string, string>}} Listed
 *
 * @typedef {object} Offer
 * @property {string} title
 * @property {Option[]} options
 * @property {Map<string, Map<string, string>>} presets
 * @property {string[]} [levels] of its bots
 * @property {boolean} [coached]
 */

export class Lobby {
  /** @type {Map<string, Offer>} */
  offers = new Map();
  /** @type {Map<string, Listed>} */
  tables = new Map();
  /** @type {string[]} */
  names = [];
  present = 0;

  /** @type {(game: string, preset?: string) => string} */
  title(game, preset = "") {
    return _(NAMED_PRESETS.get(preset) ?? this.offers.get(game)?.title ?? game);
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
      case "bots":
        Object.assign(this.offers.get(subject) ?? {}, { levels: rest });
        break;
      case "coach":
        Object.assign(this.offers.get(subject) ?? {}, { coached: true });
        break;
      case "table": {
        const [game, state, free, names = "", ...words] = rest;
        const [playing, settings] = [state === "playing", pairs(words)];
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
