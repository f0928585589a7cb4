/** What this browser remembers, separately for each server on the host. */

const DEFAULTS = {
  name: "",
  token: "",
  game: "voleny",
  language: "",
  deck: "",
  pace: "1",
};

/** @typedef {keyof typeof DEFAULTS} Key */

/** Stands in where the browser refuses to store anything. */
const remembered = { ...DEFAULTS };

/** @param {Key} key */
export function recall(key) {
  try {
    return localStorage.getItem(storageKey(key)) ?? remembered[key];
  } catch {
    return remembered[key];
  }
}

/** @type {(key: Key, value: string) => void} */
export function remember(key, value) {
  remembered[key] = value;
  try {
    localStorage.setItem(storageKey(key), value);
  } catch {
    // It then lasts until the page is closed.
  }
}

/** @param {Key} key */
function storageKey(key) {
  return `marias${location.pathname}${key}`;
}
