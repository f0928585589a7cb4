/** Links into the page. Each names a kind and an id after the `#`. */

/** @typedef {"join" | "tournament"} Kind */

/** @type {(kind: Kind, id: string) => string} */
export function linkTo(kind, id) {
  return `${location.origin}${location.pathname}#${kind}=${id}`;
}

/**
 * The id in a link, which may stand in the middle of a pasted text.
 * @type {(kind: Kind, text?: string) => string | undefined}
 */
export function linked(kind, text = location.hash) {
  return new RegExp(`#${kind}=([\\w-]+)`, "i").exec(text)?.[1].toLowerCase();
}

/**
 * The id in the address bar, from which it is removed so that it is followed only once.
 * @param {Kind} kind
 */
export function takeLink(kind) {
  const id = linked(kind);
  if (id) history.replaceState(history.state, "", location.pathname);
  return id;
}
