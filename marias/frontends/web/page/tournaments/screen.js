/** A tournament's screen: how far it is, what the player can do, and its listings. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { actionList, listing, openDialog } from "../screens/dialog.js";
import { billView } from "../table/bill.js";
import { withMinus } from "../words.js";
import { takeAction } from "./actions.js";
import { comparisonView, entrantsView, seatingView, standingsView } from "./listings.js";
import { openSharing, publicLinks } from "./sharing.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Tab } from "../parts/tournaments.js" */
/** @import { Action, Tournament } from "./picture.js" */

/** @type {[Tab, string][]} */
const TABS = [
  ["standings", N_("Standings")],
  ["seating", N_("Seating")],
  ["comparison", N_("Your cards")],
  ["corrections", N_("Corrections")],
];
/** These stand on the screen. An organiser's other actions are in a dialog. */
const IN_SIGHT = ["result", "join", "start", "resume"];

/** @type {(app: App, tournament: Tournament) => Content} */
export function tournamentScreen(app, tournament) {
  const { id, round, messages } = tournament;
  return h(
    "div.tournament",
    { "data-key": id },
    statusView(tournament),
    h("div.ways", {}, mainButtons(app, tournament)),
    h("div.tools", {}, otherButtons(app, tournament)),
    h("section.board.sheet", {}, round ? listingsView(app, tournament) : entrantsView(tournament)),
    messages.length > 1 &&
      h("section", {}, h("h2", {}, _("From the organiser")), notesView(messages)),
    publicLinks(id),
  );
}

/** @type {(tournament: Tournament) => Content} */
function statusView({ row, headline, clock_form, time, notice, messages }) {
  const [before, after] = clock_form.split("{time}");
  return h(
    "section.status",
    {},
    h("p.small", {}, headline),
    h(
      "div.now",
      {},
      h("h2", {}, row.status),
      time && h("p", { role: "timer" }, before, h("b", {}, time), after),
    ),
    h(
      "div.news",
      { role: "status" },
      notice && h("p.notice", {}, notice),
      messages.length > 0 &&
        h("p.said", {}, h("b", {}, _("Organiser:")), " ", h("bdi", {}, messages.at(-1))),
    ),
  );
}

/** @type {(app: App, tournament: Tournament) => Content} */
function mainButtons(app, tournament) {
  const { id, actions, seated_in, real_cards, organising, round } = tournament;
  const isEmpty = !tournament.entrants.length;
  const isThere = app.tournaments.atTable === tournament && app.live?.table.me;
  const back = () => (isThere ? app.tournaments.close() : app.send(`tournament join ${id}`));
  const isMain = (/** @type {Action} */ { kind }) =>
    IN_SIGHT.includes(kind) && !(kind === "join" && organising && round);
  return [
    organising &&
      isEmpty &&
      !tournament.finished &&
      button(_("Invite players"), () => openSharing(app, id), { class: "primary" }),
    seated_in > 0 && !real_cards && button(_("To your table"), back, { class: "primary" }),
    actions.filter(isMain).map((action) =>
      button(action.label, () => takeAction(app, action), {
        class: !(organising && (action.kind === "join" || isEmpty)) && "primary",
        "data-key": action.kind,
      }),
    ),
  ];
}

/** @type {(app: App, tournament: Tournament) => Content} */
function otherButtons(app, tournament) {
  const { id, actions, organising, finished, entrants, terms } = tournament;
  const withdrawal = actions.find(({ kind }) => kind === "withdraw");
  const last = app.rounds.lastBillIn(tournament);
  const rules = () => openDialog(_("Rules"), listing([_("Options"), tournament.row.game], terms));
  /** @type {(label: string, act: () => unknown) => Content} */
  const tool = (label, act) => button(label, act, { "data-key": label });
  return [
    organising && actions.length > 0 && tool(_("Organise"), () => openOrganising(app, tournament)),
    !finished &&
      (entrants.length > 0 || !organising) &&
      tool(_("Invite"), () => openSharing(app, id)),
    tool(_("Rules"), rules),
    last && tool(_("Last bill"), () => openDialog(_("Last bill"), billView(last))),
    withdrawal && !organising && tool(withdrawal.label, () => takeAction(app, withdrawal)),
  ];
}

/** @type {(app: App, tournament: Tournament) => Content} */
function listingsView(app, tournament) {
  const shown = app.tournaments.opened?.tab;
  const { comparable, corrections } = tournament;
  const lacking = [!comparable && "comparison", !corrections.length && "corrections"];
  const tabs = TABS.filter(([tab]) => !lacking.includes(tab));
  return [
    h(
      "div.tabs",
      {},
      tabs.map(([tab, label]) =>
        button(_(label), () => app.attempt(app.tournaments.turnTo(tab)), {
          "aria-pressed": String(tab === shown),
        }),
      ),
    ),
    shown === "standings" && standingsView(tournament),
    shown === "seating" && seatingView(app, tournament),
    shown === "comparison" && comparisonView(app, tournament),
    shown === "corrections" && notesView(corrections.map(withMinus)),
  ];
}

/** @type {(app: App, tournament: Tournament) => void} */
function openOrganising(app, { id, actions }) {
  // On a phone, picking the table is easier than typing its names.
  const take = (/** @type {Action} */ action) =>
    action.kind === "correct"
      ? app.attempt(app.tournaments.turnTo("seating"))
      : takeAction(app, action);
  const isOwn = (/** @type {Action} */ { kind }) => Number(kind === "join" || kind === "withdraw");
  const ordered = [...actions].sort((one, other) => isOwn(one) - isOwn(other));
  openDialog(
    _("Organise"),
    actionList(ordered.map((it) => [it.label, () => take(it)])),
    publicLinks(id),
  );
}

/** @param {string[]} notes */
function notesView(notes) {
  return h(
    "ul.notes",
    {},
    notes.map((note) => h("li", {}, h("bdi", {}, note))),
  );
}
