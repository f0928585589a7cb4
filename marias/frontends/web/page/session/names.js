/** Players' names, as people type them and as the server compares them. */

/** @param {string} typed */
export function asName(typed) {
  return typed.trim().replace(/\s+/g, "_");
}

/** @type {(one: string, other: string) => boolean} */
export function sameName(one, other) {
  return folded(one) === folded(other);
}

/** @param {string} name */
function folded(name) {
  return name.normalize("NFKC").toLowerCase().toUpperCase();
}
