/**
 * One deal as our seat has heard it: its state, its words and its part of the felt.
 * This class knows no game, and so can show any. None of them judges a move.
 */

import { isCard, RANKS } from "../cards/pack.js";
import { signs, written } from "../cards/signs.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Deck } from "../cards/pack.js" */
/** @import { Content } from "../dom.js" */
/** @import { Path } from "../table/choice.js" */
/** @import { Question, Table } from "../table/table.js" */
/** @import { Words } from "../words.js" */

/**
 * What a game shows beside a player's name.
 * @typedef {object} Plate
 * @property {string} [role]
 * @property {string} [note]
 * @property {(string | null)[]} [cards] `null` for one that lies face down
 */

const LINES_ON_THE_FELT = 4;

export class Deal {
  /** @type {string[]} */
  hand = [];
  /** What each player last said aloud. @type {Map<string, string>} */
  remarks = new Map();
  /** Whether the class follows the hand through every move. If not, the server is asked. */
  knowsHand = false;
  /** Whether to offer a start with free seats. The server has the last word. */
  startsWithFewer = true;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @returns {Deck} */
  customaryDeck() {
    return "french";
  }

  /** From the lowest up, for sorting the hand. */
  ranks() {
    return RANKS;
  }

  /** What the deal is about, in one line. */
  headline() {
    return "";
  }

  /** The first sentence of the history. */
  begun() {
    return _("A new deal begins.");
  }

  /** The question that follows this deal. */
  ready() {
    return _("Ready for the next deal?");
  }

  /**
   * This player is on turn now.
   * @param {string} _name
   */
  turn(_name) {}

  outcome() {
    return _("The deal is over.");
  }

  /**
   * Takes in a line, and returns a sentence for the table's history if it is worth one.
   * @param {Words} words
   * @returns {string | undefined}
   */
  hear([kind, subject, ...rest]) {
    if (kind !== "ginf") return this.hearOwn(subject, rest, kind);
    const [verb, ...details] = rest;
    if (subject === "server") return this.hearDealer(verb, details);
    return this.hearPlayer(verb, subject, details);
  }

  /**
   * A `game` or `info` line.
   * @type {(topic: string, words: Words, kind: string) => string | undefined}
   */
  hearOwn(topic, words, kind) {
    if (topic !== "cards") return undefined;
    this.hand = kind === "info" ? words : [...this.hand, ...words];
    return kind === "info" ? undefined : _("You get {cards}.", { cards: signs(words) });
  }

  /** @type {(verb: string, words: Words) => string | undefined} */
  hearDealer(verb, words) {
    return signs([verb, ...words]);
  }

  /** @type {(verb: string, name: string, words: Words) => string | undefined} */
  hearPlayer(verb, name, words) {
    // A guess, which holds until the server is next asked for the hand.
    if (name === this.table.me) this.lose(words);
    this.remarks.set(name, signs([verb, ...words]));
    return `${name}: ${this.remarks.get(name)}`;
  }

  /** @param {string[]} cards */
  lose(cards) {
    this.hand = this.hand.filter((card) => !cards.includes(card));
  }

  /**
   * How many milliseconds the eye needs for a `ginf` line.
   * @param {string} _verb
   */
  pauseAfter(_verb) {
    return 300;
  }

  /** @type {(question: Question, picked: Path) => string} */
  prompt(question, _picked) {
    return _("Your move ({question}):", { question: question.word });
  }

  /**
   * Where a slider starts among so many numbers.
   * @param {number} _count
   */
  suggestion(_count) {
    return 0;
  }

  /** @param {Words} answer */
  label(answer) {
    return answer[0] === "start" ? _("Deal") : signs(answer);
  }

  /**
   * The series of picks that lead to an answer.
   * @type {(answer: Words, question: Question) => Path[]}
   */
  paths(answer, question) {
    const [verb, ...rest] = answer;
    const picks = rest.map((word) => (this.hand.includes(word) ? word : signs([word])));
    if (!rest.length) return [[this.label(answer)]];
    // If all that can be done with a card has one name, picking the card says enough.
    const rivals = question.answers.map((other) => other.split(" "));
    const ambiguous = rivals.some(([other, first = ""]) => other !== verb && isCard(first));
    return [isCard(picks[0]) && !ambiguous ? picks : [verb, ...picks]];
  }

  /**
   * An answer with a card that is not offered, so that the server says why not.
   * @type {(card: string, question: Question) => string | undefined}
   */
  attempt(card, question) {
    const offered = question.answers.map((answer) => answer.split(" "));
    if (offered.some((words) => words.includes(card))) return undefined;
    const like = offered.find((words) => words.some(isCard));
    return like?.map((word, at) => (at === like.findIndex(isCard) ? card : word)).join(" ");
  }

  /** @type {(name: string) => Plate} */
  plate(_name) {
    return {};
  }

  /**
   * The middle of the table.
   * @param {(answer: string) => (() => void) | undefined} _offer how to give an answer, if it is open
   * @returns {Content}
   */
  felt(_offer) {
    const lines = this.table.journal.slice(-LINES_ON_THE_FELT);
    const items = lines.map(({ id, text }) => h("li", { "data-key": id }, this.write(text)));
    return h("ol.events", {}, items);
  }

  /**
   * The lines of the bill, above the payments.
   * @returns {[label: string, value: string][]}
   */
  bill() {
    return [];
  }

  /** @param {string} text */
  write(text) {
    return written(text, this.table.deck);
  }
}
