/** Addresses in the page, which stand after the `#`, as in `deal=3f9a&step=7`. */

/** @type {(kind: string, id: string, more?: Record<string, string | number>) => string} */
export function addressOf(kind, id, more = {}) {
  const fields = Object.entries({ [kind]: id, ...more }).filter(([, value]) => value !== "");
  return fields.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
}

/** @type {(kind: string, id: string, more?: Record<string, string | number>) => string} */
export function linkTo(kind, id, more) {
  return `${location.origin}${location.pathname}#${addressOf(kind, id, more)}`;
}

/**
 * The id in a link, which may stand in the middle of a pasted text.
 * @type {(kind: string, text?: string) => string | undefined}
 */
export function linked(kind, text = location.hash) {
  return new RegExp(`#${kind}=([\\w-]+(\\.\\w+)?)`, "i").exec(text)?.[1].toLowerCase();
}
