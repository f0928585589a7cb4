/** SHA-256 (FIPS 180-4). Browsers withhold their own from a page on plain HTTP. */

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n += 1) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fractionBits = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);

/** @type {(word: number, by: number) => number} */
const rotated = (word, by) => (word >>> by) | (word << (32 - by));

/** @type {(bytes: Uint8Array) => number[]} the digest, as eight unsigned words */
export function sha256(bytes) {
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const view = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  view.setUint32(padded.length - 4, 8 * bytes.length);
  let state = INITIAL;
  for (let start = 0; start < padded.length; start += 64) {
    const block = Array.from({ length: 16 }, (_word, at) => view.getUint32(start + 4 * at));
    state = compressed(state, block);
  }
  return state;
}

/** @param {string} text */
export function hexDigest(text) {
  const words = sha256(new TextEncoder().encode(text));
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** @type {(state: number[], block: number[]) => number[]} */
function compressed(state, block) {
  const words = [...block];
  for (let at = 16; at < 64; at += 1) {
    const [x, y] = [words[at - 15], words[at - 2]];
    const early = rotated(x, 7) ^ rotated(x, 18) ^ (x >>> 3);
    const late = rotated(y, 17) ^ rotated(y, 19) ^ (y >>> 10);
    words.push((words[at - 16] + early + words[at - 7] + late) | 0);
  }
  const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, at) => {
    const choice = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g));
    const majority =
      (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + CONSTANTS[at] + word;
    return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + mixed[at]) >>> 0);
}
