/** What we hear at one table, on one connection, that bears on its shuffles. */

/** @import { Commitment, Witness } from "./verdict.js" */

/** The lines that name seats after their verb. */
const NAMING = ["players", "deals", "leader"];

export class TableNotes {
  /** For the deal to come. @type {Commitment | undefined} */
  commitment;
  shared = false;
  /** The deal in play, or the last one. @type {Witness | undefined} */
  witness;
  /** @type {string[]} */
  #rules = [];
  /** By name, since a seat may change hands in a deal. @type {Map<string, string>} */
  #seats = new Map();
  #game;
  #me;
  #known;

  /**
   * @param {string} game
   * @param {string} me
   * @param {Commitment[]} known from an earlier connection, with our additions
   */
  constructor(game, me, known) {
    this.#game = game;
    this.#me = me;
    this.#known = known;
  }

  /** Those that a new connection will hear again. */
  get commitments() {
    const heard = [this.witness?.commitment, this.commitment].filter((it) => it !== undefined);
    return heard.length ? heard : this.#known;
  }

  /** @param {import("../words.js").Words} words */
  hear([kind, topic, ...rest]) {
    const head = `${kind} ${topic}`;
    if (head === "table rules") this.#rules = rest;
    else if (head === "table shared") this.shared = true;
    else if (head === "table seat") this.#seat(rest[1], `seat ${rest[0]}`);
    else if (head === "fair commit") this.#commit(rest[0]);
    else if (head === "ginf server" && rest[0] === "newGame") this.#begin();
    else if (kind === "ginf") this.#note(topic, rest[0], rest.slice(1));
    else if (kind === "game" || kind === "info") this.#note(this.#me, topic, rest);
  }

  /** @param {string[]} hand as the table's picture has it */
  see(hand) {
    if (this.witness) this.witness.shown = [...new Set([...this.witness.shown, ...hand])];
  }

  /** @type {(name: string, seat: string) => void} */
  #seat(name, seat) {
    this.#seats.set(name, seat);
    // Whoever takes a seat over hears its cards before hearing that it is theirs.
    for (const act of this.witness?.acts ?? []) if (act[0] === name) act[0] = seat;
  }

  /** @param {string} digest */
  #commit(digest) {
    const former = this.commitment;
    if (former?.digest === digest) return;
    const replacesOne = Boolean(former?.entropy || former?.replacesOne);
    this.commitment = this.#known.find((it) => it.digest === digest) ?? { digest, replacesOne };
  }

  #begin() {
    const { commitment, shared } = this;
    const puts = this.witness?.acts.filter(([, verb]) => verb === "put") ?? [];
    const playedBefore = puts.map(([, , card]) => card);
    const [game, rules] = [this.#game, this.#rules];
    this.witness = commitment && {
      game,
      rules,
      shared,
      commitment,
      playedBefore,
      acts: [],
      shown: [],
    };
    this.commitment = undefined;
  }

  /** @type {(name: string, verb: string, words: string[]) => void} */
  #note(name, verb, words) {
    const seatOf = (/** @type {string} */ word) => this.#seats.get(word) ?? word;
    // A name may be a number, as the size of a hand in `deals` is.
    const seated = words.map((word, at) => (verb === "deals" && !at ? word : seatOf(word)));
    this.witness?.acts.push([seatOf(name), verb, ...(NAMING.includes(verb) ? seated : words)]);
  }
}
