/** The lobby: the games, the open tables and who is here. */

import { cardView } from "../cards/faces.js";
import { button, h } from "../dom.js";
import { _, language, ngettext } from "../i18n.js";
import { settingText } from "../session/options.js";
import { remember } from "../storage.js";
import { tournamentsSection } from "../tournaments/lists.js";
import { dailyButton } from "./daily.js";
import { askForInvitation } from "./invitation.js";
import { openPlayer } from "./player.js";
import { openGameRules, openTableRules } from "./rules.js";
import { openSetup } from "./setup.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Adjourned, Listed } from "../session/lobby.js" */

/** @param {App} app */
export function lobbyScreen(app) {
  const { games, chosen: game, tables, adjourned, names, present } = app.lobby;
  if (!game) return h("p.connecting", {}, _("Connecting…"));
  const rows = [...tables].map(([id, table]) => tableRow(app, id, table));
  return h(
    "div.lobby",
    {},
    h(
      "div.games",
      { role: "group", "aria-label": _("Game") },
      games.map((each) => gameTile(app, each, each === game)),
    ),
    h(
      "div.ways",
      {},
      button(_("Play against bots"), () => openSetup(app, game, true), { class: "primary" }),
      button(_("New table"), () => openSetup(app, game, false)),
      button(_("Quick match"), () => app.send(`lobby quick ${game}`)),
      dailyButton(app),
      button(_("Rules"), () => openGameRules(app, game), { class: "quiet" }),
      button(_("Learn Mariáš"), () => app.attempt(app.learning.begin()), { class: "quiet" }),
    ),
    adjourned.size > 0 && [
      h("div.heading", { "data-key": "adjourned" }, h("h2", {}, _("Adjourned matches"))),
      h(
        "ul.tables",
        { "data-key": "adjourned" },
        [...adjourned].map(([id, match]) => adjournedRow(app, id, match)),
      ),
    ],
    tournamentsSection(app),
    h(
      "div.heading",
      {},
      h("h2", {}, _("Tables")),
      button(_("Join by invitation"), () => askForInvitation(app), { class: "quiet" }),
    ),
    rows.length ? h("ul.tables", {}, rows) : h("p.nothing", {}, _("No table is open yet.")),
    h(
      "div.heading",
      {},
      h("h2", {}, _("Who is here")),
      h("span", {}, ngettext("{count} player", "{count} players", present)),
    ),
    h(
      "div.present",
      {},
      names.map((name) => button(name, () => openPlayer(app, name), { "data-key": name })),
    ),
  );
}

/** @type {(app: App, game: string, chosen: boolean) => Content} */
function gameTile(app, game, chosen) {
  const [deck, left = null, right = null] = app.lobby.looks.get(game)?.emblem ?? [];
  const emblem = [left, right].map((card, at) =>
    cardView(card, deck === "czech" ? deck : "french", { "--tilt": 2 * at - 1 }),
  );
  const choose = () => {
    remember("game", game);
    app.changed();
  };
  const content = [h("span.showpiece", { "aria-hidden": true }, emblem), app.lobby.title(game)];
  return button(content, choose, {
    class: "game",
    "data-key": game,
    "aria-pressed": String(chosen),
  });
}

/** @type {(app: App, id: string, match: Adjourned) => Content} */
function adjournedRow(app, id, { game, played, until, names, settings }) {
  const time = new Date(until * 1000).toLocaleDateString(language);
  const details = _("played: {count}, kept until {time}", { count: played, time });
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      {},
      h("strong", {}, app.lobby.title(game, settings.get("preset"))),
      h("p", {}, names.join(", ")),
      h("p.small", {}, details),
    ),
    button(_("Continue"), () => app.attempt(app.seat.join(id)), { class: "primary" }),
  );
}

/** @type {(app: App, id: string, table: Listed) => Content} */
function tableRow(app, id, { game, playing, free, names, settings }) {
  const room = free ? ngettext("{count} free", "{count} free", free) : _("full");
  const options = app.lobby.optionsOf(game);
  const preset = settings.get("preset") ?? options.find(({ key }) => key === "preset")?.initial;
  // The title tells a named rule set, and the names and the room tell the seats.
  const told = [
    "seats",
    "match.laydown",
    app.lobby.namedPresets(game).has(preset ?? "") && "preset",
  ];
  const rules = options
    .filter(({ key }) => settings.has(key) && !told.includes(key))
    .map((option) => settingText(option, settings.get(option.key) ?? ""));
  const details = [playing && _("playing"), room, ...rules].filter(Boolean).join(" · ");
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      {},
      h("strong", {}, app.lobby.title(game, preset)),
      h("p", {}, names.join(", ")),
      h("p.small", {}, details),
    ),
    button(_("Rules"), () => openTableRules(app, game, settings), { class: "quiet" }),
    free > 0 && button(_("Join"), () => app.attempt(app.seat.join(id)), { class: "primary" }),
    button(_("Watch"), () => app.send(`lobby watch ${id}`)),
  );
}
