/** A tournament's entrants, standings, seating and comparison of deals. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { selector, whenChosen } from "../screens/dialog.js";
import { withMinus } from "../words.js";
import { takeAction } from "./actions.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Tab } from "../parts/tournaments.js" */
/** @import { ComparedRow, RoundCell, SeatingRow, StandingRow, Tournament } from "./picture.js" */

/** @type {(tournament: Tournament) => Content} */
export function entrantsView({ entrants, row }) {
  const names = entrants.map((name) => h("li", { "data-key": name }, h("bdi", {}, name)));
  return [
    h("h2", {}, row.entrants),
    names.length ? h("ul.entrants", {}, names) : h("p.small", {}, _("Nobody has entered yet.")),
  ];
}

/** @type {(tournament: Tournament) => Content} */
export function standingsView({ standings: { columns, rows } }) {
  const [place, name, ...others] = columns;
  const heads = [[h("span.unseen", {}, `${place}, `), name], ...others];
  return h(
    "div.scores.ranking",
    { tabindex: 0, role: "group", "aria-label": _("Standings") },
    h(
      "table.listing",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", {}, rows.map(standingView)),
    ),
  );
}

/** @type {(row: StandingRow) => Content} */
function standingView({ place, name, total, money, rounds, state, mine }) {
  return h(
    "tr",
    { "data-key": name, "aria-current": mine },
    h(
      "th",
      { scope: "row", title: name },
      h("p.entrant", {}, h("span.place", {}, `${place}.`), h("bdi", {}, name)),
      state && h("p.small", {}, state),
    ),
    h("td", {}, h("b", {}, withMinus(total))),
    money && h("td", {}, withMinus(money)),
    rounds.map(roundView),
  );
}

/** @type {(cell: RoundCell) => Content} */
function roundView({ text, dropped, money }) {
  const score = withMinus(text);
  return h(
    "td",
    {},
    dropped ? [h("s", {}, score), h("span.unseen", {}, _("dropped"))] : score,
    money && h("p.small", {}, withMinus(money)),
  );
}

/** @type {(app: App, tab: Tab, latest: number) => Content} */
function roundChoice(app, tab, latest) {
  /** @type {[string, string][]} */
  const rounds = Array.from({ length: latest }, (_round, at) => [`${at + 1}`, `${at + 1}`]);
  const shown = String(app.tournaments.opened?.round ?? latest);
  const choose = (/** @type {string} */ round) =>
    app.attempt(app.tournaments.turnTo(tab, +round === latest ? undefined : +round));
  const its = { "data-key": `${tab} ${shown}`, ...whenChosen(choose) };
  return latest > 1 && selector(_("Round"), rounds, shown, its);
}

/** @type {(app: App, tournament: Tournament) => Content} */
export function seatingView(app, { seating, round }) {
  const mineFirst = [...seating].sort((one, other) => Number(other.mine) - Number(one.mine));
  return [
    roundChoice(app, "seating", round),
    h(
      "ul.seating",
      {},
      mineFirst.map((row) => tableView(app, row)),
    ),
  ];
}

/** @type {(app: App, row: SeatingRow) => Content} */
function tableView(app, { number, table, names, mine, result, action }) {
  const mayWatch = table && !result && !mine && !(app.live?.table.me && !app.live.table.result);
  const watch = async () => {
    await app.seat.leave();
    await app.session.ask(`lobby watch ${table}`);
  };
  return h(
    "li",
    { "data-key": number, "aria-current": mine },
    h("b.number", {}, h("span.unseen", {}, `${_("Table")} `), number),
    h(
      "div",
      {},
      !result.includes(names[0]) && h("p", {}, h("bdi", {}, names.join(", "))),
      result.split("; ").map((each) => h("p", {}, h("bdi", {}, withMinus(each)))),
    ),
    mayWatch && button(_("Watch"), () => app.attempt(watch())),
    action &&
      button(
        [
          action.kind === "result" ? _("Fill in") : _("Correct"),
          h("span.unseen", {}, ` (${_("Table")} ${number})`),
        ],
        () => takeAction(app, action),
      ),
  );
}

/** @type {(app: App, tournament: Tournament) => Content} */
export function comparisonView(app, { compared, compared_round, roundsPlayed }) {
  if (!roundsPlayed) return h("p", {}, _("Deals are compared once every table has played them."));
  const isTold = compared_round === (app.tournaments.opened?.round ?? roundsPlayed);
  const rowView = (/** @type {ComparedRow} */ { name, contract, result, against, deal, mine }) =>
    h(
      "tr",
      { "aria-current": mine },
      h("td", {}, h("bdi", {}, name), h("p.small", {}, contract)),
      h("td", {}, h("b", {}, withMinus(result)), h("p.small", {}, withMinus(against))),
      h("td", {}, deal && button(_("Replay"), () => app.attempt(app.replays.open(deal)))),
    );
  return [
    h(
      "p.small",
      {},
      _("What each table made of your cards, and how far that is from the average."),
    ),
    roundChoice(app, "comparison", roundsPlayed),
    isTold &&
      compared.map(({ title, rows }) =>
        h("table.compared.listing", {}, h("caption", {}, title), h("tbody", {}, rows.map(rowView))),
      ),
  ];
}
