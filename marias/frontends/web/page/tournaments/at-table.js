/** What a tournament adds to its tables. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Tournament } from "./picture.js" */

/**
 * The round and its clock, which lead to the standings.
 * @type {(app: App, tournament: Tournament) => Content}
 */
export function roundButton(app, { id, phase, round_text, paused, time }) {
  const isBreak = phase === "break" && !paused;
  const first = isBreak ? _("next round in {time}", { time }) : round_text;
  const second = [paused ? _("paused") : !isBreak && time, _("Standings")].filter(Boolean);
  const content = [h("span", {}, first), h("span.small", {}, `${second.join(" · ")} ›`)];
  return button(content, () => app.attempt(app.tournaments.open(id)), { class: "round" });
}

/** @type {(app: App) => Content} from a table whose round is over */
export function onwardButton(app) {
  const label = app.live ? _("To your next table") : _("Standings");
  return button(label, () => app.rounds.moveOn(), { class: "answer", "data-key": "onward" });
}
