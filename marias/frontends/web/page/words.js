/** The small forms of protocol lines, and of the texts made from them. */

import { _, language } from "./i18n.js";

/** @typedef {string[]} Words a line, split at its spaces */

/**
 * @param {Words} words such as `key=value`
 * @param {string} between
 */
export function pairs(words, between = "=") {
  return new Map(words.map((word) => /** @type {[string, string]} */ (word.split(between, 2))));
}

/** @param {Words} words such as `Anna:-3` */
export function amounts(words) {
  return new Map([...pairs(words, ":")].map(([name, amount]) => [name, Number(amount)]));
}

/**
 * The rest of each line that begins with these two words.
 * @type {(lines: Words[], head: string) => Words[]}
 */
export function only(lines, head) {
  return lines.filter(([a, b]) => `${a} ${b}` === head).map((words) => words.slice(2));
}

/** @param {number} amount */
export function signed(amount) {
  const format = { signDisplay: /** @type {const} */ ("exceptZero"), maximumFractionDigits: 1 };
  return withMinus(amount.toLocaleString(language, format));
}

/** @param {string} text in which a hyphen may stand for a minus sign */
export function withMinus(text) {
  return text.replace(/(^|\s)-(?=\d)/g, "$1−");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} why a rule in the server's English, perhaps with a colon and details */
export function translatedRule(why) {
  const [rule, ...details] = why.split(": ");
  return details.length ? `${_(rule)}: ${_(details.join(": "))}` : _(rule);
}

/**
 * The server's own words are constant, and an operator's may follow their first sentence.
 * @param {string} text
 */
export function translatedNotice(text) {
  return _(text) === text ? text.replace(/^.*?\.(?= )/, (sentence) => _(sentence)) : _(text);
}
