/** The link that seats a friend at a table, and following one. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { linked, linkTo } from "../links.js";
import { Refusal } from "../session/connection.js";
import { actionList, closeDialog, field, form, openDialog } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Picture } from "../table/picture.js" */

/** @type {(app: App, table: string) => import("../dom.js").Content} */
export function invitationView(app, table) {
  return linkView(app, linkTo("join", table), _("Send this link to your friends"));
}

/** @type {(app: App, url: string, label: string) => import("../dom.js").Content} */
export function linkView(app, url, label) {
  const link = /** @type {HTMLInputElement} */ (h("input", { readonly: true, value: url }));
  const copy = (/** @type {{currentTarget: Element}} */ { currentTarget }) => {
    currentTarget.parentElement?.querySelector("input")?.select();
    // The newer clipboard interface is missing on plain HTTP, as on a local network.
    if (document.execCommand("copy")) app.say(_("The link is copied."));
  };
  const share = () => navigator.share({ url }).catch(() => {});
  return h(
    "div.invitation",
    {},
    h("label", {}, label, link),
    h("button.primary", { type: "button", onclick: copy }, _("Copy")),
    "share" in navigator && button(_("Share"), share),
  );
}

/** @param {App} app */
export function askForInvitation(app) {
  const join = async (/** @type {Record<string, string>} */ { code }) => {
    await follow(app, code);
    closeDialog();
  };
  const its = { name: "code", required: true, pattern: ".*\\S.*", autofocus: true };
  openDialog(_("Join by invitation"), form(_("Join"), join, field(_("Invitation code"), its)));
}

/** @type {(app: App, typed: string) => Promise<void>} a link or a bare code, of a table or a tournament */
async function follow(app, typed) {
  const [tournament, code] = [linked("tournament", typed), typed.replace(/\s/g, "")];
  if (tournament) return app.tournaments.open(tournament);
  try {
    await app.seat.join(linked("(?:join|table|watch)", typed) ?? code);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "noSuchTable")) throw error;
    await app.tournaments.open(code.toLowerCase()).catch(() => Promise.reject(error));
  }
}

/** @type {(app: App, table: string) => Promise<void>} */
export async function followInvitation(app, table) {
  const current = app.live?.table;
  if (!current?.me) await app.seat.join(table);
  else if (table !== current.id) offerToChangeTables(app, current, table);
}

/** @type {(app: App, from: Picture, to: string) => void} */
function offerToChangeTables(app, from, to) {
  const actions = actionList([
    [_("Change tables"), () => app.attempt(app.seat.join(to))],
    [_("Stay here"), () => {}],
  ]);
  openDialog(_("You are invited to another table"), h("p", {}, leavingWarning(from)), actions);
}

/** @param {Picture} table */
export function leavingWarning(table) {
  if (table.tournament)
    return _("Your seat is kept. A stand-in plays for you, and its results count as yours.");
  return table.in_deal
    ? _("The deal is not over. If you leave now, it still counts towards your score.")
    : _("If you leave, your seat is free for someone else.");
}
