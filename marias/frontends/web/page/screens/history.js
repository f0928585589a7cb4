/** Finished deals and matches, statistics and the leaderboard. */

import { button, h, update } from "../dom.js";
import { _, language, ngettext } from "../i18n.js";
import { addressOf } from "../links.js";
import { sameName } from "../session/names.js";
import { amounts, only, signed, withMinus } from "../words.js";
import {
  closeDialog,
  complaintOf,
  listing,
  openDialog,
  selector,
  setAddress,
  whenChosen,
} from "./dialog.js";
import { openScoreSheet } from "./score-sheet.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Words } from "../words.js" */

const ROWS_A_PAGE = 50;
const WHEN = /** @type {const} */ ({ dateStyle: "short", timeStyle: "short" });

/** @type {(app: App, name: string) => void} */
export function openDeals(app, name) {
  const problem = h("p.problem", { role: "alert" });
  const list = h("div");
  /** @type {Map<string, string>} */
  const presets = new Map();
  openDialog(_("Deals of {name}", { name }), problem, list);
  setAddress(addressOf("deals", name));
  const replay = async (/** @type {string} */ deal) => {
    update(problem, await complaintOf(app.replays.open(deal).then(closeDialog)));
    if (app.replay?.deal === deal) app.replay.whenClosed = () => openDeals(app, name);
    problem.scrollIntoView({ block: "nearest" });
  };
  const row = (/** @type {Words} */ [deal, ended, game, contract, ...payments]) => [
    [
      app.lobby.title(game, presets.get(deal)),
      h("p.small", {}, contractName(app, game, contract)),
      whenView(ended),
    ],
    signed([...amounts(payments)].find(([payee]) => sameName(payee, name))?.[1] ?? 0),
    button(_("Replay"), () => replay(deal)),
  ];
  /** @type {(known: Words[]) => Promise<void>} */
  const extend = (known) =>
    show(app, list, ["history deals", name, known.at(-1)?.[0]].join(" "), (lines) => {
      const page = only(lines, "history deal");
      for (const [deal, preset] of only(lines, "history preset")) presets.set(deal, preset);
      const deals = [...known, ...page];
      if (!deals.length) return _("No deals yet.");
      const older = page.length === ROWS_A_PAGE && button(_("Older deals"), () => extend(deals));
      return [listing([_("Game"), _("Result"), _("Replay")], deals.map(row)), older];
    });
  extend([]);
}

/** @type {(app: App, name: string) => void} */
export function openMatches(app, name) {
  const body = openDialog(_("Matches of {name}", { name }));
  setAddress(addressOf("matches", name));
  const row = (/** @type {Words} */ [match, ended, game, preset, deals]) => [
    [
      app.lobby.title(game, preset),
      h("p.totals", {}, withMinus(app.lobby.words.get(match) ?? "")),
      h("p.small", {}, ngettext("{count} deal", "{count} deals", Number(deals))),
      whenView(ended),
    ],
    button(_("Score sheet"), () => openScoreSheet(app, match)),
  ];
  /** @type {(known: Words[]) => Promise<void>} */
  const extend = (known) =>
    show(app, body, ["history matches", name, known.at(-1)?.[0]].join(" "), (lines) => {
      const page = only(lines, "history match");
      const matches = [...known, ...page];
      if (!matches.length) return h("p", {}, _("No matches yet."));
      const older =
        page.length === ROWS_A_PAGE && button(_("Older matches"), () => extend(matches));
      return [listing([_("Match"), _("Score sheet")], matches.map(row)), older];
    });
  extend([]);
}

/** @param {string} seconds since 1970 */
function whenView(seconds) {
  return h("p.small", {}, new Date(Number(seconds) * 1000).toLocaleString(language, WHEN));
}

/** @type {(app: App, name: string) => void} */
export function openStatistics(app, name) {
  const body = openDialog(_("Statistics of {name}", { name }));
  setAddress(addressOf("statistics", name));
  const row = (/** @type {Words} */ [game, contract, declared, deals, won, net]) => [
    [
      contractName(app, game, contract),
      contract !== "-" && h("p.small", {}, declared === "yes" ? _("declarer") : _("defender")),
    ],
    deals,
    won,
    signed(Number(net)),
  ];
  show(app, body, `history stats ${name}`, (lines) => {
    const [statistics, ratings] = [only(lines, "history stat"), only(lines, "history rating")];
    if (!statistics.length) return _("No deals yet.");
    return [...new Set(statistics.map(([game]) => game))].map((game) => {
      const [, , rating, deals] = ratings.find(([rated]) => rated === game) ?? [];
      const title = app.lobby.title(game);
      const rated = ngettext(
        "{game}: rated {rating} after {deals} deal",
        "{game}: rated {rating} after {deals} deals",
        Number(deals),
        { game: title, rating, deals },
      );
      const rows = statistics.filter(([played]) => played === game).map(row);
      return [
        h("h3", {}, rating ? rated : title),
        listing([_("Contract"), _("Deals"), _("Won"), _("Net")], rows),
      ];
    });
  });
}

/** @param {App} app */
export function openLeaderboard(app) {
  const list = h("div");
  const showGame = (/** @type {string} */ game) =>
    show(app, list, `history top ${game}`, (lines) => {
      const leaders = only(lines, "history rating");
      const rows = leaders.map(([, name, rating, deals]) => {
        const place = leaders.findIndex((other) => other[2] === rating) + 1;
        return [place, h("bdi", {}, name), rating, deals];
      });
      if (!rows.length) return _("Nobody is rated yet. Only deals among registered players count.");
      return listing(["#", _("Name"), _("Rating"), _("Deals")], rows);
    });
  const games = [...app.lobby.offers.keys()];
  const first = app.lobby.chosen;
  const choice = selector(
    _("Game"),
    games.map((game) => [game, app.lobby.title(game)]),
    first,
    whenChosen(showGame),
  );
  openDialog(_("Leaderboard"), choice, list);
  setAddress("leaderboard");
  showGame(first);
}

/** @type {(app: App, place: Element, command: string, view: (lines: Words[]) => Content) => Promise<void>} */
async function show(app, place, command, view) {
  const complaint = await complaintOf(
    app.session.ask(command).then((lines) => update(place, view(lines))),
  );
  if (complaint) update(place, h("p.problem", { role: "alert" }, complaint));
}

/** @type {(app: App, game: string, contract: string) => string | undefined} */
function contractName(app, game, contract) {
  return contract === "-" ? "" : app.lobby.words.get(`${game} ${contract}`);
}
