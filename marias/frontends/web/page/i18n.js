/** Texts in the player's language, from the catalogues that the terminal client uses too. */

import { LANGUAGES } from "./served.js";
import { recall } from "./storage.js";

/** @typedef {Record<string, string | number>} Fields */

export let language = "en";
/** @type {Map<string, string[]>} */
let catalogue = new Map();
/** Which form goes with each count below 200. @type {number[]} */
let plurals = [];

/** Keeps the language that it had if the catalogue cannot be fetched. */
export async function loadLanguage() {
  const wished = [recall("language"), ...navigator.languages].map((tag) => tag.split("-")[0]);
  const code = wished.find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";
  const found = await fetch(`locale/${code}.json`)
    .then((response) => response.json())
    .catch(() => undefined);
  if (!found) return;
  [language, catalogue, plurals] = [code, new Map(Object.entries(found.messages)), found.plurals];
  document.documentElement.lang = language;
}

/** @type {(text: string, fields?: Fields) => string} */
export function _(text, fields = {}) {
  return filled(catalogue.get(text)?.[0] ?? text, fields);
}

/** @type {(one: string, many: string, count: number, fields?: Fields) => string} */
export function ngettext(one, many, count, fields = {}) {
  const translated = catalogue.get(one)?.[plurals[count < 200 ? count : 100 + (count % 100)]];
  return filled(translated ?? (count === 1 ? one : many), { count, ...fields });
}

/** @type {(context: string, text: string, fields?: Fields) => string} */
export function pgettext(context, text, fields = {}) {
  return filled(catalogue.get(`${context}\u0004${text}`)?.[0] ?? text, fields);
}

/**
 * Marks a constant for translation. Pass it to `_` when it is shown.
 * @param {string} text
 */
export function N_(text) {
  return text;
}

/** @type {(text: string, fields: Fields) => string} */
function filled(text, fields) {
  return text.replace(/\{(\w+)\}/g, (whole, key) => String(fields[key] ?? whole));
}
