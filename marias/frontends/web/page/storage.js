/** What this browser remembers, separately for each server on the host. */

const DEFAULTS = {
  name: "",
  token: "",
  device: "",
  game: "",
  language: "",
  deck: "",
  pace: "1",
  title: "on",
  sound: "on",
  notification: "",
  vibration: "on",
  awake: "on",
  ruleSets: "[]",
  guide: "",
  course: "",
  lesson: "",
  practice: "",
  drill: "",
  mistakes: "",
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

/** The secret by which the server knows a guest on this browser again. */
export function deviceKey() {
  if (!recall("device")) remember("device", randomHex(16));
  return recall("device");
}

/** @param {number} count of bytes */
export function randomHex(count) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(count))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What this tab kept for a session, so that a reload loses nothing. No other session gets it.
 * @param {string} token
 */
export function recallForTab(token) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(storageKey("tab")) ?? "{}");
    return token && kept.token === token ? kept.state : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(token: string, state: unknown) => void} */
export function rememberForTab(token, state) {
  try {
    sessionStorage.setItem(storageKey("tab"), JSON.stringify({ token, state }));
  } catch {
    // A reload then starts afresh.
  }
}

/** @param {Key | "tab"} key */
function storageKey(key) {
  return `marias${location.pathname}${key}`;
}
