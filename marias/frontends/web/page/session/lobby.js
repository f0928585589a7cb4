/** What the server offers, which tables are open and who is here. */

import { _ } from "../i18n.js";
import { recall } from "../storage.js";
import { pairs } from "../words.js";

/** @import { Words } from "../words.js" */

/**
 * @typedef {{key: string, initial: string, allowed: string, description: string, names: Map<string, string>}} Option
 * @typedef {{game: string, position: number, emblem: string[], presets: [string, string][], lays_down: boolean}} Look
 * @typedef {{game: string, playing: boolean, free: number, names: string[], settings: Map<string, string>}} Listed
 * @typedef {{game: string, played: number, until: number, names: string[], settings: Map<string, string>}} Adjourned
 *
 * @typedef {object} Offer
 * @property {string} title
 * @property {Option[]} options
 * @property {Map<string, Map<string, string>>} presets
 * @property {Map<string, string[]>} ruleSets the operator's
 * @property {string[]} [levels] of its bots
 * @property {boolean} [coached]
 */

export class Lobby {
  /** @type {Map<string, Offer>} */
  offers = new Map();
  /** @type {Map<string, Listed>} */
  tables = new Map();
  /** The player's own matches. @type {Map<string, Adjourned>} */
  adjourned = new Map();
  /** Those of a match, which every game has. @type {Map<string, Option>} */
  terms = new Map();
  /** Those of a tournament. @type {Map<string, Option>} */
  eventTerms = new Map();
  /** The settings of each ready format of a tournament. @type {Map<string, Map<string, string>>} */
  formats = new Map();
  /** @type {string[]} */
  names = [];
  present = 0;
  /** How each game is shown. @type {Map<string, Look>} */
  looks = new Map();
  /** By `game contract`, `game key=value`, a match's id, a tournament's term or `format name`. @type {Map<string, string>} */
  words = new Map();

  /** In the order in which they are offered. */
  get games() {
    const position = (/** @type {string} */ game) => this.looks.get(game)?.position ?? 0;
    return [...this.offers.keys()].sort((one, other) => position(one) - position(other));
  }

  /** The one that the player chose last. */
  get chosen() {
    return this.offers.has(recall("game")) ? recall("game") : this.games[0];
  }

  /**
   * The rule sets that are games with names of their own, in English.
   * @param {string} game
   */
  namedPresets(game) {
    return new Map(this.looks.get(game)?.presets);
  }

  /**
   * A game's own, and the terms of its tables.
   * @param {string} game
   */
  optionsOf(game) {
    return [...(this.offers.get(game)?.options ?? []), ...this.terms.values()];
  }

  /** @type {(game: string, preset?: string) => string} */
  title(game, preset = "") {
    return _(this.namedPresets(game).get(preset) ?? this.offers.get(game)?.title ?? game);
  }

  /** @type {NonNullable<import("../parts/part.js").Part["hearPage"]>} */
  hearPage(topic, value) {
    if (topic === "game") this.looks.set(value.game, value);
    if (topic === "word") this.words.set(value[0], value[1]);
  }

  /** @param {Words} words without the leading `lobby` */
  hear([topic, subject, ...rest]) {
    switch (topic) {
      case "game":
        this.offers.set(subject, {
          title: rest.join(" "),
          options: [],
          presets: new Map(),
          ruleSets: new Map(),
        });
        break;
      case "option": {
        const [key, initial, allowed, ...description] = rest;
        const names = key === "preset" ? this.namedPresets(subject) : new Map();
        for (const word of allowed.split(","))
          names.set(word, this.words.get(`${subject} ${key}=${word}`) ?? names.get(word));
        const option = { key, initial, allowed, names, description: description.join(" ") };
        this.offers.get(subject)?.options.push(option);
        break;
      }
      case "preset":
        this.offers.get(subject)?.presets.set(rest[0], pairs(rest.slice(1)));
        break;
      case "ruleset":
        this.offers.get(subject)?.ruleSets.set(rest[0], rest.slice(1));
        break;
      case "term":
      case "event": {
        const [initial, allowed, ...words] = rest;
        const names = new Map();
        for (const word of allowed.split(","))
          names.set(word, this.words.get(`${subject}=${word}`));
        const description = this.words.get(subject) ?? words.join(" ");
        const term = { key: subject, initial, allowed, names, description };
        (topic === "term" ? this.terms : this.eventTerms).set(subject, term);
        break;
      }
      case "format":
        this.formats.set(subject, pairs(rest));
        break;
      case "adjourned": {
        const [game, played, until, names, ...words] = rest;
        const match = { game, played: +played, until: +until, settings: pairs(words) };
        this.adjourned.set(subject, { ...match, names: names.split(",") });
        break;
      }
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
