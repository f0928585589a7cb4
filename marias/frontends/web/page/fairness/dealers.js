/**
 * Deals each game again from its shuffle, along the lines that were heard. A dealer returns
 * whether every card that we were given, and every card that anyone played or showed, was theirs.
 * The server's counterparts are the deal.py of each game.
 */

import { isCard, rankOf } from "../cards/pack.js";
import { PACK } from "./shuffle.js";

/**
 * @typedef {[who: string, verb: string, ...words: string[]]} Act a line, with seats for names
 * @typedef {object} Dealing
 * @property {Act[]} acts
 * @property {Map<string, string>} rules
 * @property {import("./shuffle.js").Shuffle} shuffle
 * @property {string[][]} [piles] that are stacked, in place of a shuffled pack
 */

/** The verbs whose cards come from the hand. `cards` is what we are given. */
const FROM_THE_HAND = ["cards", "put", "shows", "hand", "pips"];

/** @type {Record<string, (dealing: Dealing) => boolean>} */
export const DEALERS = {
  voleny: (dealing) => marias(dealing, [7, 5, 5, 5, 5, 5], ([forhont]) => forhont),
  licitovany: (dealing) => marias(dealing, [5, 5, 5, 2, 5, 5, 5, 0], (hands) => hands[3]),
  krizovy: (dealing) => marias(dealing, [4, 4, 4, 4, 4, 4, 4, 4], () => []),
  maumau,
  "17und4": siebzehn,
};

/**
 * @param {Dealing} dealing
 * @param {number[]} packets their sizes, in two rounds
 * @param {(hands: string[][]) => string[]} firstTalon the cards that it may hold
 */
function marias({ acts, shuffle, piles }, packets, firstTalon) {
  const pack = piles ? shuffle(piles).flat() : shuffle(PACK);
  const [seats, [cut]] = [wordsOf(acts, "players"), wordsOf(acts, "rotate")];
  pack.push(...pack.splice(0, Number(cut ?? 0)));
  const dealt = packets.map((size) => pack.splice(0, size));
  const hands = dealt.splice(0, packets.length / 2).map((first, at) => [...first, ...dealt[at]]);
  const held = new Map(seats.map((seat, at) => [seat, hands[at]]));
  // What others lay aside is hidden, so a talon may hold any card of those who have had it.
  let talon = firstTalon(hands);
  return acts.every(([who, verb, ...words]) => {
    if (verb === "leader" && talon.length) {
      talon = [...(held.get(words[0]) ?? []), ...talon];
      held.set(words[0], talon);
    }
    return verb === "talon" ? holds(talon, words) : isOwn(held.get(who), verb, words);
  });
}

/** @param {Dealing} dealing */
function maumau({ acts, shuffle, rules }) {
  let stock = shuffle(PACK);
  const [size, ...seats] = wordsOf(acts, "deals");
  const hands = new Map(seats.map((seat) => [seat, stock.splice(0, Number(size))]));
  if (rules.get("first_card") === "active") {
    const plain = stock.findIndex((card) => rankOf(card) !== rules.get("wild_rank"));
    stock.push(...stock.splice(0, plain));
  }
  const pile = stock.splice(0, 1);
  return acts.every(([who, verb, ...words]) => {
    const hand = hands.get(who) ?? [];
    if (!isOwn(hand, verb, words)) return false;
    if (verb === "draw") hands.set(who, [...hand, ...stock.splice(0, Number(words[0]))]);
    if (verb === "put") pile.push(...hand.splice(hand.indexOf(words[0]), 1));
    if (verb === "reshuffle") stock.push(...shuffle(pile.splice(0, pile.length - 1)));
    if (verb === "leaves") stock = shuffle([...stock, ...hand.splice(0)]);
    return verb !== "pile" || words[0] === pile[0];
  });
}

/** @param {Dealing} dealing */
function siebzehn({ acts, shuffle }) {
  const stock = shuffle(PACK);
  /** @type {Map<string, string[]>} */
  const hands = new Map();
  return acts.every(([who, verb, ...words]) => {
    if (verb === "draw") hands.set(who, [...(hands.get(who) ?? []), ...stock.splice(0, 1)]);
    return isOwn(hands.get(who), verb, words);
  });
}

/** @type {(acts: Act[], wanted: string) => string[]} of the first act with that verb */
function wordsOf(acts, wanted) {
  return acts.find(([, verb]) => verb === wanted)?.slice(2) ?? [];
}

/** @type {(hand: string[] | undefined, verb: string, words: string[]) => boolean} */
function isOwn(hand, verb, words) {
  return !FROM_THE_HAND.includes(verb) || holds(hand ?? [], words);
}

/** @type {(hand: string[], words: string[]) => boolean} */
function holds(hand, words) {
  return words.filter(isCard).every((card) => hand.includes(card));
}
