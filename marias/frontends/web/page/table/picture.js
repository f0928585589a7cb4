/**
 * A table as the server pictures it. The parts are those of presenters/display.py and
 * frontends/web/picture.py, which explain them.
 */

import { isCard } from "../cards/pack.js";
import { written } from "../cards/signs.js";
import { explained } from "../learning/glossary.js";
import { MARIAS_GAMES } from "../served.js";
import { recall } from "../storage.js";
import { pairs } from "../words.js";

/** @import { Deck } from "../cards/pack.js" */

/**
 * @typedef {{text: string, tone: string, is_drawn: boolean}} Note
 * @typedef {{label: string, cards: (string | null)[], face_down?: boolean, named?: string}} CardGroup
 * @typedef {{text: string, doublings: number, call: string}} Marker
 * @typedef {{name: string, score: string, level: string | null, ready: boolean, away: boolean, left: boolean}} Player
 * @typedef {{seat: number, role: string, notes: Note[], remark: Note | null, cards: (string | null)[], total: string, tricks: number, card_groups: CardGroup[]}} Plate
 *
 * @typedef {{kind: "trick", cards: {seat: number, card: string}[], winner: number | null, in_play: boolean}} Trick
 * @typedef {{kind: "piles", stock: number, pile: string[], pile_size: number, played_by: number | null, notes: Note[], stock_pick: Pick | null}} Piles
 * @typedef {{kind: "bank", banker: number | null, notes: Note[]}} Bank
 * @typedef {{kind: "ladder", rungs: string[], reached: number}} Ladder
 * @typedef {Trick | Piles | Bank | Ladder | {kind: "list"}} Centre
 *
 * @typedef {{label: string, amount: string}} BillRow
 * @typedef {{outcome: string, reasons: string[], rows: BillRow[], total: BillRow | null, paid: BillRow[]}} Bill
 * @typedef {{title: string, standings: BillRow[], transfers: string[]}} Outcome
 * @typedef {{label: string, cards: string[]}} CardRow
 * @typedef {{kind: string, label: string, line: string, confirm: string}} TableOffer
 *
 * @typedef {string | number} Pick a card of the hand, a number, or a button's label
 * @typedef {{picks: Pick[], answer: string, label: string}} Path
 * @typedef {{prompt: string, paths: Path[], later_prompts: [Pick[], string][], attempts: [string, string][], suggested: Pick | null}} Choices
 */

const MAX_HISTORY = 300;

export class Picture {
  title = "";
  /** @type {Deck} */
  deck = "french";
  /** The rules and the terms, each as `key=value`. @type {string[]} */
  settings = [];
  /** `null` for a free seat. @type {(Player | null)[]} */
  seats = [];
  are_seats_kept = false;
  is_reserved = false;
  /** The id of the one that the table is part of. */
  tournament = "";
  may_host = false;
  may_start = false;
  watchers = 0;
  watcher_names = "";
  in_deal = false;
  /** The day whose daily deals are played here, if any. */
  daily = "";
  /** The id of the deal whose bill shows, if it has a record. */
  paid = "";
  turn = "";
  paused = "";
  waiting = "";
  headline = "";
  /** @type {Marker[]} */
  markers = [];
  /** @type {CardGroup[]} */
  card_groups = [];
  /** @type {Plate[]} */
  plates = [];
  /** @type {Centre} */
  centre = { kind: "list" };
  /** @type {Trick | null} */
  last_trick = null;
  /** @type {string[]} */
  hand = [];
  /** @type {CardRow[]} */
  open_hands = [];
  /** @type {Choices | null} */
  choices = null;
  /** @type {Bill | null} */
  bill = null;
  progress = "";
  /** @type {TableOffer[]} */
  offers = [];
  /** @type {CardRow | null} */
  laid_down = null;
  /** @type {Outcome | null} */
  result = null;
  /** For the open question. @type {{text: string, picks: Pick[]} | null} */
  guide = null;

  // The rest is the page's own.

  /** Whether a trick that has been taken still lies on the felt. */
  lingering = false;
  /** When a stand-in will answer for each player. @type {Map<string, number>} */
  deadlines = new Map();
  /** @type {{id: number, text: string}[]} */
  history = [];

  /**
   * @param {string} id
   * @param {string} game
   * @param {string} me empty for a spectator
   */
  constructor(id, game, me) {
    this.id = id;
    this.game = game;
    this.me = me;
  }

  /** @returns {Deck} */
  get shownDeck() {
    const chosen = recall("deck") || this.deck;
    return chosen === "czech" ? chosen : "french";
  }

  /** Whether the deal has come to where a turn is the playing of a card. */
  get isInPlay() {
    const { centre, in_deal } = this;
    return in_deal && (centre.kind === "piles" || (centre.kind === "trick" && centre.in_play));
  }

  get options() {
    return pairs(this.settings);
  }

  get hasRoom() {
    return this.seats.includes(null) && !this.are_seats_kept;
  }

  get players() {
    return this.seats.filter((player) => player !== null);
  }

  /** The numbers of the seats in the order of play, from ours. */
  get fromMe() {
    const mine = Math.max(
      0,
      this.seats.findIndex((player) => player?.name === this.me),
    );
    return this.seats.map((_player, at) => (mine + at) % this.seats.length);
  }

  /** @param {Partial<Picture> & {log?: string[]}} change */
  take({ log = [], plates, ...parts }) {
    Object.assign(this, parts);
    // The server sends null for a plate that has not changed.
    if (plates) this.plates = plates.map((plate, at) => plate ?? this.plates[at]);
    const last = this.history.at(-1)?.id ?? 0;
    const added = log.map((text, at) => ({ id: last + at + 1, text }));
    this.history = [...this.history, ...added].slice(-MAX_HISTORY);
  }

  /** @param {string} text */
  write(text) {
    return written(text, this.shownDeck);
  }

  /**
   * As `write`, and a tap on a word of Mariáš tells its meaning. It is not for a button's label.
   * @param {string} text
   */
  explain(text) {
    return (MARIAS_GAMES.includes(this.game) ? explained : written)(text, this.shownDeck);
  }
}

/**
 * JSON has a card as its suit and its rank, and the page as one word.
 * @param {string[]} words of a `page` line, after its topic
 */
export function readValue(words) {
  return JSON.parse(words.join(" "), (_key, value) => {
    const isPair = Array.isArray(value) && value.length === 2 && typeof value[1] === "string";
    return isPair && isCard(value.join(":")) ? value.join(":") : value;
  });
}
