/** Tournaments in the lobby, and finished ones in the history. */

import { button, h, update } from "../dom.js";
import { _ } from "../i18n.js";
import {
  closeDialog,
  complaintOf,
  openDialog,
  selector,
  setAddress,
  whenChosen,
} from "../screens/dialog.js";
import { openTournamentSetup } from "./setup.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Tournament } from "./picture.js" */

/** @type {(app: App) => Content} */
export function tournamentsSection(app) {
  const { current } = app.tournaments;
  return [
    h(
      "div.heading",
      { "data-key": "tournaments" },
      h("h2", {}, _("Tournaments")),
      button(_("New tournament"), () => openTournamentSetup(app), { class: "quiet" }),
    ),
    current.length > 0 && listView(current, (id) => app.attempt(app.tournaments.open(id))),
  ];
}

/** @param {App} app */
export function openPastTournaments(app) {
  const [problem, list] = [h("p.problem", { role: "alert" }), h("div")];
  const attempt = async (/** @type {Promise<unknown>} */ work) =>
    update(problem, await complaintOf(work));
  const open = (/** @type {string} */ id) => attempt(app.tournaments.open(id).then(closeDialog));
  const view = (/** @type {Tournament[]} */ past) =>
    past.length ? listView(past, open) : h("p", {}, _("No tournament has finished yet."));
  const show = (/** @type {string} */ name) =>
    attempt(app.tournaments.past(name).then((past) => update(list, view(past))));
  /** @type {[string, string][]} */
  const whose = [
    ["", _("everyone's")],
    [app.session.name, _("mine")],
  ];
  const choice = selector(_("Tournaments"), whose, "", whenChosen(show));
  openDialog(_("Past tournaments"), choice, problem, list);
  setAddress("tournaments");
  show("");
}

/** @type {(tournaments: Tournament[], open: (id: string) => unknown) => Content} */
function listView(tournaments, open) {
  const rowView = (/** @type {Tournament} */ { id, row }) => {
    const details = [row.game, row.status, row.entrants, row.role].filter(Boolean).join(" · ");
    const content = [h("bdi", {}, row.name), h("span.small", {}, details)];
    return h(
      "li",
      { "data-key": id },
      button(content, () => open(id)),
    );
  };
  return h("ul.tournaments", {}, tournaments.map(rowView));
}
