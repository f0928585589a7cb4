/** The first screen: a name is all that a guest needs. */

import { cardView } from "../cards/faces.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { linked } from "../links.js";
import { recall } from "../storage.js";
import { passwordField, warningIfUnencrypted } from "./account.js";
import { field, form } from "./dialog.js";
import { openAnyRules } from "./rules.js";

const SHOWPIECES = ["zaludy:spodek", "kule:svrsek", "cervene:eso", "zelene:kral", "cervene:7"];

/**
 * @param {import("../app.js").App} app
 * @param {FormData} typed so far, if the screen is drawn again
 * @param {string} link that is followed once there is a name
 */
export function welcomeScreen(app, typed, link) {
  const { session, learning } = app;
  const cards = SHOWPIECES.map((card, at) => cardView(card, "czech", { "--tilt": at - 2 }));
  return h(
    "div.welcome",
    {},
    h("div.showpiece", { "aria-hidden": true }, cards),
    h("h2", {}, greeting(link)),
    session.farewell && h("p", { role: "status" }, session.farewell),
    recall("token") && button(_("Continue"), () => session.resume(), { class: "primary" }),
    h(
      "div.sheet",
      {},
      form(
        _("Play"),
        (values) => session.enter(values.name, values.password),
        nameField(typed.get("name") ?? undefined),
        h(
          "details",
          { open: Boolean(typed.get("password")) },
          h("summary", {}, _("I have a password")),
          passwordField(_("Password"), "password", {
            required: false,
            value: typed.get("password"),
          }),
          warningIfUnencrypted(),
        ),
      ),
    ),
    button(_("Learn Mariáš"), () => app.attempt(learning.begin())),
    h(
      "div.ways",
      {},
      button(_("Rules"), () => app.attempt(openAnyRules()), { class: "quiet" }),
    ),
  );
}

/** @param {FormDataEntryValue} value */
export function nameField(value = recall("name")) {
  return field(_("Your name"), {
    name: "name",
    value,
    required: true,
    maxlength: 20,
    pattern: ".*\\S.*",
    autocomplete: "username",
    autocapitalize: "words",
    autofocus: true,
  });
}

/** @param {string} link */
function greeting(link) {
  if (linked("tournament", link)) return _("You are invited to a tournament");
  return linked("join", link)
    ? _("You are invited to a table")
    : _("Mariáš, Mau-Mau and other card games");
}
