/** The rules in words, of a table or of a game, and the glossary. */

import { written } from "../cards/signs.js";
import { h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { explained, glossaryView } from "../learning/glossary.js";
import { MARIAS_GAMES } from "../served.js";
import { usualValue, valueName } from "../session/options.js";
import { Passerby } from "../session/passerby.js";
import { recall } from "../storage.js";
import { readValue } from "../table/picture.js";
import { complaintOf, listing, openDialog, selector, whenChosen } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Offer } from "../session/lobby.js" */

/** @typedef {Map<string, string>} Settings */
/** @typedef {(request: string) => Promise<any>} Asker it gives the value of the server's reply */

export function openGlossary() {
  openDialog(_("Glossary"), glossaryView());
}

/** @type {(app: App, game: string, settings: Settings) => void} */
export function openTableRules(app, game, settings) {
  const { lobby } = app;
  const [offer, preset] = [/** @type {Offer} */ (lobby.offers.get(game)), settings.get("preset")];
  const words = h("div.rules");
  const rows = lobby
    .optionsOf(game)
    .filter(({ key }) => settings.has(key) || !lobby.terms.has(key))
    .map((option) => [
      _(option.description),
      valueName(option, settings.get(option.key) ?? usualValue(offer, preset, option)),
    ]);
  const options = listing([_("Options"), lobby.title(game, preset)], rows);
  openDialog(_("Rules of this table"), words, options);
  showRules(askerOf(app), words, game, settings);
}

/** @type {(app: App, game: string) => void} in each of its presets */
export function openGameRules(app, game) {
  const words = h("div.rules");
  const show = (preset = "") =>
    showRules(askerOf(app), words, game, new Map(preset ? [["preset", preset]] : []));
  const option = app.lobby.optionsOf(game).find(({ key }) => key === "preset");
  const choice =
    option &&
    selector(
      _(option.description),
      option.allowed.split(",").map((preset) => [preset, valueName(option, preset)]),
      option.initial,
      whenChosen(show),
    );
  openDialog(app.lobby.title(game), choice, words);
  show();
}

/** Of any game, for a visitor who has no name and so no lobby. */
export async function openAnyRules() {
  /** @type {[string, string][]} */
  const titles = await askAsPasserby("titles");
  const words = h("div.rules");
  const show = (/** @type {string} */ game) => showRules(askAsPasserby, words, game, new Map());
  const [[first]] = titles;
  /** @type {[string, string][]} */
  const games = titles.map(([game, title]) => [game, _(title)]);
  openDialog(_("Rules"), selector(_("Game"), games, first, whenChosen(show)), words);
  show(first);
}

/** @type {(app: App) => Asker} */
function askerOf({ session, learning }) {
  return (request) => session.ask(`page ${request}`).then(() => learning.rules);
}

/** @type {Asker} */
async function askAsPasserby(request) {
  let reply;
  const passerby = new Passerby(([kind, , ...json]) => {
    if (kind === "page") reply = readValue(json);
  });
  await passerby.ask(`page ${request}`).finally(() => passerby.close());
  return reply;
}

/** @type {(ask: Asker, place: Element, game: string, settings: Settings) => Promise<void>} */
async function showRules(ask, place, game, settings) {
  const request = ["rules", game, ...[...settings].map((pair) => pair.join("="))];
  const write = MARIAS_GAMES.includes(game) ? explained : written;
  /** @param {App["learning"]["rules"]} rules */
  const show = ({ deck, sections }) => {
    const look = (recall("deck") || deck) === "czech" ? "czech" : "french";
    update(
      place,
      sections.map(([title, text]) => [
        h("h3", {}, written(title, look)),
        h("p", {}, write(text, look)),
      ]),
    );
  };
  const complaint = await complaintOf(ask(request.join(" ")).then(show));
  if (complaint) update(place, h("p.problem", { role: "alert" }, complaint));
}
