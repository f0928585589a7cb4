/** The menu, with the settings, and what it opens for a table. */

import { _, language } from "../i18n.js";
import { LANGUAGES } from "../served.js";
import { recall, remember } from "../storage.js";
import { openPastTournaments } from "../tournaments/lists.js";
import { openDeletion, openPasswordChange, openRegistration } from "./account.js";
import { openAlerts } from "./alerts.js";
import { leaveDaily } from "./daily.js";
import { actionList, confirm, openDialog, selector, whenChosen } from "./dialog.js";
import { openFairness } from "./fairness.js";
import { openDeals, openLeaderboard, openMatches, openStatistics } from "./history.js";
import { invitationView, leavingWarning } from "./invitation.js";
import { takeOffer } from "./offers.js";
import { openGlossary, openTableRules } from "./rules.js";
import { openScoreSheet } from "./score-sheet.js";

/** @import { App } from "../app.js" */
/** @import { Picture } from "../table/picture.js" */

/** @param {App} app */
export function openMenu(app) {
  const { name, registered, state } = app.session;
  const table = app.live?.table;
  /** @type {[string, () => void][]} */
  const offers = table?.offers.map((offer) => [offer.label, () => takeOffer(app, offer)]) ?? [];
  /** @type {[string, () => void][]} */
  const tournaments = app.tournaments.current
    .filter(({ entered, organising }) => entered || organising)
    .map(({ id, row }) => [row.name, () => app.attempt(app.tournaments.open(id))]);
  /** @type {[string, () => unknown][]} */
  const learning = [
    [_("Learn Mariáš"), () => app.attempt(app.learning.begin())],
    [_("Practice"), () => app.attempt(app.learning.open())],
    [_("Glossary"), openGlossary],
  ];
  const actions = actionList([
    ...offers,
    ...(table ? tournaments : []),
    table && [_("Score sheet"), () => openScoreSheet(app)],
    table &&
      !table.is_reserved && [
        _("Invite a friend"),
        () => openDialog(_("Invite a friend"), invitationView(app, table.id)),
      ],
    table && [_("Rules of this table"), () => openTableRules(app, table.game, table.options)],
    ...learning,
    [_("My deals"), () => openDeals(app, name)],
    [_("My matches"), () => openMatches(app, name)],
    [_("Past tournaments"), () => openPastTournaments(app)],
    [_("My statistics"), () => openStatistics(app, name)],
    [_("Leaderboard"), () => openLeaderboard(app)],
    [_("Fair deals"), () => openFairness(app)],
    [_("Alerts"), () => openAlerts(app)],
    !registered && [_("Register…"), () => openRegistration(app)],
    registered && [_("Change password…"), () => openPasswordChange(app)],
    registered && [_("Delete account…"), () => openDeletion(app)],
    !table && [_("Log out"), () => app.attempt(app.session.quit())],
  ]);
  if (state === "out") openDialog(_("Menu"), actionList(learning), settings(app));
  else openDialog(name, actions, settings(app));
}

/** @type {(app: App, table: Picture) => unknown} */
export function leaveTable(app, table) {
  const leave = () => app.attempt(app.seat.leave());
  if (table.daily) return leaveDaily(app, table);
  if (table.me && !table.result && (table.in_deal || table.bill || table.tournament))
    return confirm(_("Leave the table"), leavingWarning(table), leave);
  return leave();
}

/** @param {App} app */
function settings(app) {
  /** @type {(key: "deck" | "pace", label: string, options: Record<string, string>) => HTMLElement} */
  const setting = (key, label, options) => {
    const choose = (/** @type {string} */ value) => {
      remember(key, value);
      app.changed();
    };
    return selector(label, Object.entries(options), recall(key), whenChosen(choose));
  };
  const speak = async (/** @type {string} */ code) => {
    await app.changeLanguage(code);
    openMenu(app);
  };
  return [
    selector(_("Language"), Object.entries(LANGUAGES), language, whenChosen(speak)),
    setting("deck", _("Deck"), {
      "": _("Each game's own deck"),
      czech: _("Czech suits"),
      french: _("French suits (Skat)"),
    }),
    selector(
      _("Tips from the guide"),
      Object.entries({ "": _("no"), on: _("yes") }),
      recall("guide"),
      whenChosen((value) => app.learning.switchGuide(Boolean(value))),
    ),
    setting("pace", _("Pause after each move"), { 0: _("no pause"), 1: _("short"), 2: _("long") }),
  ];
}
