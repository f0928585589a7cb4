/** The screen of a table that the player sits at or watches. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { centreView } from "../table/centre.js";
import { controlsView, hasManyAnswers } from "../table/controls.js";
import { billView, feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { invitationView } from "./invitation.js";
import { openPlayer } from "./player.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveTable } from "../table/live.js" */
/** @import { Picture } from "../table/picture.js" */

const NEW_BOTS = { normal: N_("Add a bot"), easy: N_("Easy bot"), strong: N_("Strong bot") };

/** @type {(app: App, live: LiveTable) => Content} */
export function tableScreen(app, live) {
  const { table } = live;
  const choosePlayer = (/** @type {string} */ name) => openPlayer(app, name);
  return h(
    "div.table",
    { "data-key": table.id, class: hasManyAnswers(live) && "many-answers" },
    feltView(table, { middle: middleView(app, live), choosePlayer }),
    controlsView(app, live, !table.in_deal && actionsBetweenDeals(app, table)),
    table.me && handView(table, live),
  );
}

/** @type {(app: App, live: LiveTable) => Content} */
function middleView(app, live) {
  const { table } = live;
  if (table.in_deal) return centreView(table, live);
  if (table.bill) return billView(table, table.bill);
  return (
    table.seats.includes(null) && h("section.gathering.sheet", {}, invitationView(app, table.id))
  );
}

/** @type {(app: App, table: Picture) => Content} */
function actionsBetweenDeals(app, table) {
  const { paid } = table;
  const mayFill = table.may_host && table.seats.includes(null);
  const levels = app.lobby.offers.get(table.game)?.levels ?? [];
  /** @type {(label: string, act: () => unknown) => Content} */
  const action = (label, act) => button(label, act, { class: "action", "data-key": label });
  return [
    paid && action(_("Replay"), () => app.attempt(app.openReplay(paid))),
    mayFill && [
      Object.entries(NEW_BOTS)
        .filter(([level]) => levels.includes(level))
        .map(([level, label]) => action(_(label), () => app.send(`lobby bot ${level}`))),
      table.may_start && action(_("Start now"), () => app.send("lobby start")),
    ],
  ];
}
