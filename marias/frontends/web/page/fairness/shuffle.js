/** The shuffles of a deal, as docs/operators/fairness.md specifies them. */

import { sha256 } from "./sha256.js";

/** @typedef {<T>(items: T[]) => T[]} Shuffle each call goes on in the same stream */

const RANKS = ["7", "8", "9", "10", "spodek", "svrsek", "kral", "eso"];
export const PACK = ["cervene", "kule", "zaludy", "zelene"].flatMap((suit) =>
  RANKS.map((rank) => `${suit}:${rank}`),
);

/** @type {(secret: string, entropy: string[]) => Shuffle} */
export function shuffleFrom(secret, entropy) {
  const seed = sha256(new TextEncoder().encode(["marias-deal", secret, ...entropy].join(" ")));
  const words = stream(seed);
  /** @type {(count: number) => number} */
  const below = (count) => {
    const word = words.next().value;
    return word < 2 ** 32 - (2 ** 32 % count) ? word % count : below(count);
  };
  return (items) => {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last -= 1) {
      const other = below(last + 1);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  };
}

/**
 * @param {number[]} seed
 * @returns {Generator<number, never>}
 */
function* stream(seed) {
  for (let block = 0; ; block += 1) {
    const bytes = [...seed, block].flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]);
    yield* sha256(Uint8Array.from(bytes));
  }
}
