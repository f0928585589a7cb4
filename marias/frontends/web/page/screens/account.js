/** Registering a name, changing its password and giving it up. */

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { asWord } from "../session/session.js";
import { closeDialog, field, form, openDialog } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Attributes, Content } from "../dom.js" */
/** @import { Values } from "./dialog.js" */

/** @type {(label: string, name: string, more?: Attributes) => Content} */
export function passwordField(label, name, more = {}) {
  return field(label, {
    type: "password",
    name,
    required: true,
    autocomplete: "current-password",
    ...more,
  });
}

export function warningIfUnencrypted() {
  const warning = _(
    "The connection to {server} is not encrypted, so others on the network can read the password. Do not send one that you use anywhere else.",
    { server: location.host },
  );
  return !isSecureContext && h("p.small", {}, warning);
}

/** @type {(app: App, purpose?: {why: string, next: () => void}) => void} */
export function openRegistration(app, purpose) {
  const { name } = app.session;
  openAccountForm(app, {
    title: _("Register"),
    about: _("A password keeps the name {name} for you, and lets your deals count for a rating.", {
      name,
    }),
    fields: newPasswordFields(_("Password")),
    ...purpose,
    command: (values) => `register ${newPassword(values)}`,
    done: _("The name {name} is registered to you.", { name }),
  });
}

/** @param {App} app */
export function openPasswordChange(app) {
  const { name } = app.session;
  openAccountForm(app, {
    title: _("Change password"),
    about: _("For the account {name}.", { name }),
    fields: [passwordField(_("Old password"), "old"), ...newPasswordFields(_("New password"))],
    command: (values) => `password ${asWord(values.old)} ${newPassword(values)}`,
    done: _("The password of {name} is changed.", { name }),
  });
}

/** @param {App} app */
export function openDeletion(app) {
  const { name } = app.session;
  openAccountForm(app, {
    title: _("Delete account"),
    about: _(
      "This deletes the account {name} for good, with its history, statistics, ratings and SSH keys. Anyone can take the name.",
      { name },
    ),
    fields: [passwordField(_("Password"), "old")],
    command: (values) => `delete ${asWord(values.old)}`,
    done: _("The account {name} is deleted. You play on as a guest.", { name }),
  });
}

/**
 * @param {App} app
 * @param {{title: string, about: string, fields: Content[], command: (values: Values) => string, done: string, why?: string, next?: () => void}} task
 */
function openAccountForm(app, { title, about, fields, command, done, why, next }) {
  const submit = async (/** @type {Values} */ values) => {
    await app.session.ask(`account ${command(values)}`);
    closeDialog();
    app.say(done);
    next?.();
  };
  openDialog(
    title,
    why && h("p", {}, h("b", {}, why)),
    h("p", {}, about),
    form(title, submit, ...fields, warningIfUnencrypted()),
  );
}

/** @param {string} label */
function newPasswordFields(label) {
  const fresh = { autocomplete: "new-password" };
  return [passwordField(label, "first", fresh), passwordField(_("Once more"), "second", fresh)];
}

/** @param {Values} values */
function newPassword({ first, second }) {
  if (first !== second) throw new Refusal("differ", _("The two passwords differ."));
  return asWord(first);
}
