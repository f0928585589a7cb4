/** The cards by their words in the protocol, and what each deck calls them. */

import { _, N_, pgettext } from "../i18n.js";

/** @typedef {"czech" | "french"} Deck */

/** In a deck of two colours, neighbours differ. */
export const SUITS = ["cervene", "zelene", "kule", "zaludy"];
const RANKS = ["7", "8", "9", "10", "spodek", "svrsek", "kral", "eso"];

/** The words of the terminal client's decks, which the catalogues hold already. */
const DECKS = {
  czech: {
    card: N_("{rank} ({suit})"),
    suits: [N_("červené"), N_("zelené"), N_("kule"), N_("žaludy")],
    ranks: ["sedma", "osma", "devítka", "desítka", "spodek", "svršek", "král", "eso"],
    marks: ["7", "8", "9", "10", "Sp", "Sv", "K", "A"],
  },
  french: {
    card: N_("{rank} of {suit}"),
    suits: [N_("hearts"), N_("spades"), N_("diamonds"), N_("clubs")],
    ranks: ["seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"],
    marks: ["7", "8", "9", "10", "J", "Q", "K", "A"],
  },
};

/** @param {string} word */
export function isCard(word) {
  const [suit, rank, ...more] = word.split(":");
  return SUITS.includes(suit) && RANKS.includes(rank) && !more.length;
}

/** @param {string} card */
export function suitOf(card) {
  return card.split(":")[0];
}

/** @param {string} card */
export function rankOf(card) {
  return card.split(":")[1];
}

/**
 * What stands in a card's corner.
 * @type {(rank: string, deck: Deck) => string}
 */
export function mark(rank, deck) {
  return pgettext("rank mark", DECKS[deck].marks[RANKS.indexOf(rank)]);
}

/** @type {(thing: string, deck: Deck) => string} of a card, a suit or a rank */
export function nameOf(thing, deck) {
  const names = DECKS[deck];
  if (isCard(thing)) {
    return _(names.card, { rank: nameOf(rankOf(thing), deck), suit: nameOf(suitOf(thing), deck) });
  }
  if (SUITS.includes(thing)) return _(names.suits[SUITS.indexOf(thing)]);
  return pgettext("rank", names.ranks[RANKS.indexOf(thing)] ?? thing);
}
