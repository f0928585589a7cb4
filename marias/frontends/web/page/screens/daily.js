/** The daily deals: a day's results beside the strong bot's and the other players'. */

import { button, h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { addressOf } from "../links.js";
import { readValue } from "../table/picture.js";
import { only, withMinus } from "../words.js";
import {
  closeDialog,
  complaintOf,
  listing,
  openDialog,
  selector,
  setAddress,
  whenChosen,
} from "./dialog.js";
import { openReview } from "./review.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Picture } from "../table/picture.js" */

/**
 * As in presenters/daily.py.
 * @typedef {[label: string, line: string]} Link
 * @typedef {object} Report
 * @property {string} game
 * @property {string} day
 * @property {string} headline
 * @property {string} streak
 * @property {Link | null} play
 * @property {string[]} headings
 * @property {[label: string, deal: string, own: string, strong: string, difference: string][]} rows
 * @property {string} players
 * @property {[place: string, name: string, total: string, own: boolean][]} places
 * @property {Link[]} other_days
 *
 * @typedef {object} Actions
 * @property {(line: string) => unknown} show
 * @property {(line: string) => unknown} play
 * @property {(deal: string, report: Report) => unknown} review
 */

/** The lobby's way to them: those of the chosen game, if it has any. @param {App} app */
export function dailyButton(app) {
  const games = dailyGames(app);
  const game = games.includes(app.lobby.chosen) ? app.lobby.chosen : games[0];
  return game && button(_("Daily deals"), () => openDaily(app, game));
}

/** @type {(app: App, game: string, day?: string) => Promise<void>} */
export function openDaily(app, game, day = "") {
  const [problem, place] = [h("p.problem", { role: "alert" }), h("div.options")];
  const attempt = async (/** @type {Promise<unknown>} */ work) => {
    update(problem, await complaintOf(work));
    problem.scrollIntoView({ block: "nearest" });
  };
  const fill = async (/** @type {string} */ line) => {
    const [json] = only(await app.session.ask(line), "page daily");
    /** @type {Report} */
    const report = readValue(json);
    update(place, reportView(app, report, actions));
    if (place.isConnected) setAddress(addressOf("daily", report.game, { day: report.day }));
  };
  /** @type {Actions} */
  const actions = {
    show: (line) => attempt(fill(line)),
    play: (line) => attempt(app.session.ask(line).then(closeDialog)),
    review: (deal, report) => attempt(review(app, deal, report)),
  };
  openDialog(_("Daily deals"), problem, place);
  setAddress(addressOf("daily", game, { day }));
  return attempt(fill(`daily show ${game} ${day}`));
}

/** It costs nothing, as the table waits. @type {(app: App, table: Picture) => Promise<void>} */
export function leaveDaily(app, { game, daily }) {
  return app.attempt(app.session.ask("lobby leave").then(() => openDaily(app, game, daily)));
}

/** @param {App} app */
function dailyGames({ lobby }) {
  return lobby.games.filter((game) => lobby.offers.get(game)?.coached);
}

/** @type {(app: App, deal: string, report: Report) => Promise<void>} */
async function review(app, deal, { game, day }) {
  await app.replays.open(deal);
  closeDialog();
  const { replay } = app;
  if (!replay) return;
  replay.whenClosed = () => openDaily(app, game, day);
  replay.whenReviewed = (verdicts) => openReview(app, replay, verdicts);
  await app.attempt(replay.askForReview());
}

/** @type {(app: App, report: Report, actions: Actions) => Content} */
function reportView(app, report, actions) {
  const { game, day, headline, streak, play, players, places } = report;
  return [
    selector(
      _("Game"),
      dailyGames(app).map((each) => [each, app.lobby.title(each)]),
      game,
      whenChosen((chosen) => actions.show(`daily show ${chosen}`)),
    ),
    h("p.small", {}, [day, streak].filter(Boolean).join(" · ")),
    h("h3", { role: "status" }, headline),
    play && button(play[0], () => actions.play(play[1]), { class: "primary", "data-key": "play" }),
    report.rows.length > 0 && dealsView(report, actions),
    players && h("p", {}, players),
    places.length > 0 && listing(["#", _("Name"), _("Total")], places.map(placeCells)),
    report.other_days.map(([label, line]) => button(withMinus(label), () => actions.show(line))),
  ];
}

/** @type {(report: Report, actions: Actions) => Content} a phone has no room for the differences */
function dealsView(report, actions) {
  const rows = report.rows.map(([label, deal, own, strong]) => {
    const amounts = [own, strong].map(withMinus);
    if (!deal) return [label, ...amounts].map((text) => h("b", {}, text));
    const review = () => actions.review(deal, report);
    return [button(`${label}. ${_("Review")}`, review), ...amounts];
  });
  return listing(report.headings.slice(0, 3), rows);
}

/** @param {Report["places"][number]} row */
function placeCells([place, name, total, own]) {
  return [place, h("bdi", {}, name), withMinus(total)].map((cell) =>
    own ? h("b", {}, cell) : cell,
  );
}
