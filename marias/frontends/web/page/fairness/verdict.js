/** Judges a deal as we lived it. Only the secret, the additions and the piles are the server's word. */

import { pairs } from "../words.js";
import { DEALERS } from "./dealers.js";
import { hexDigest } from "./sha256.js";
import { PACK, shuffleFrom } from "./shuffle.js";

/**
 * @typedef {object} Commitment
 * @property {string} digest
 * @property {string} [entropy] ours, drawn after we had heard the digest
 * @property {boolean} [accepted] whether the server took it
 * @property {boolean} [replacesOne] to which we had added, and from which nothing was dealt
 *
 * @typedef {object} Witness
 * @property {string} game
 * @property {string[]} rules
 * @property {boolean} shared
 * @property {Commitment} commitment
 * @property {import("./dealers.js").Act[]} acts
 * @property {string[]} shown the cards that the page drew in our hand
 * @property {string[]} playedBefore in the deal before, if we saw that
 * @property {string} [tournament]
 *
 * @typedef {{secret: string, entropy: string[], prepared: boolean, carried?: {piles?: string[][]} | null}} RecordHead
 * @typedef {"fair" | "shared" | "notOurs" | "prepared" | "unknownGame" | "waiting"} Calm
 * @typedef {"replaced" | "otherSecret" | "entropyDropped" | "otherCards"} Fault
 * @typedef {Calm | Fault} Verdict
 */

const FAULTS = ["replaced", "otherSecret", "entropyDropped", "otherCards"];

/** @param {Verdict} verdict */
export function isFault(verdict) {
  return FAULTS.includes(verdict);
}

/** @type {(witness: Witness, record: RecordHead) => Verdict} */
export function judge(witness, record) {
  const { digest, entropy = "", accepted, replacesOne } = witness.commitment;
  if (replacesOne) return "replaced";
  if (hexDigest(record.secret) !== digest) return "otherSecret";
  const isOurs = Array.isArray(record.entropy) && record.entropy.includes(entropy);
  if (accepted && !isOurs) return "entropyDropped";
  if (record.prepared) return "prepared";
  if (!Object.hasOwn(DEALERS, witness.game)) return "unknownGame";
  try {
    if (!followsFrom(record, witness)) return "otherCards";
  } catch {
    // A forged record may hold anything.
    return "otherCards";
  }
  if (witness.shared) return "shared";
  return isOurs ? "fair" : "notOurs";
}

/** @type {(record: RecordHead, witness: Witness) => boolean} */
function followsFrom({ secret, entropy, carried }, witness) {
  const { game, acts, shown, shared, playedBefore } = witness;
  const [rules, piles] = [pairs(witness.rules), carried?.piles];
  if (piles) {
    const cards = piles.flat();
    const isWhole = [...cards].sort().join() === [...PACK].sort().join();
    const hasTheTricks = playedBefore.every((card, at) => cards[at] === card);
    if (shared || rules.get("shuffle") !== "first" || !isWhole || !hasTheTricks) return false;
  }
  // The picture is the server's too, and could differ from the lines.
  const given = acts.filter(([, verb]) => verb === "cards" || verb === "talon").flat();
  const shuffle = shuffleFrom(secret, shared ? [] : entropy);
  return (
    shown.every((card) => given.includes(card)) && DEALERS[game]({ acts, rules, shuffle, piles })
  );
}
