/** The screens that may lie over the lobby. A new one gets a row here. */

import { _ } from "../i18n.js";
import { learningScreens } from "../learning/screens.js";
import { addressOf } from "../links.js";
import { onwardButton, roundButton } from "../tournaments/at-table.js";
import { tournamentScreen } from "../tournaments/screen.js";
import { shareDeal } from "./deal-link.js";
import { leaveTable } from "./menu.js";
import { replayScreen } from "./replay.js";
import { tableScreen } from "./table.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} [address] which addresses.js opens again
 * @property {() => unknown} [share]
 * @property {import("../dom.js").Content} [heading] in place of the title
 * @property {() => import("../dom.js").Content} view
 * @property {() => unknown} close what the header's arrow and the browser's Back do
 * @property {string} [closeLabel]
 * @property {import("../table/picture.js").Picture} [table] that it shows
 */

/** @type {(app: App) => Screen[]} those that are open, from the top down */
export function openScreens(app) {
  const { replay, live } = app;
  const [{ ended }, { shown, atTable }] = [app.rounds, app.tournaments];
  return [
    ...learningScreens(app),
    replay && {
      title: replay.table.title,
      address: addressOf("deal", replay.deal, { step: replay.position }),
      share: () => shareDeal(app, replay),
      table: replay.table,
      view: () => replayScreen(app, replay),
      close: () => {
        app.replays.close();
        replay.whenClosed();
      },
    },
    ended && {
      title: ended.table.title,
      table: ended.table,
      view: () => tableScreen(app, ended, onwardButton(app)),
      close: () => app.rounds.moveOn(),
    },
    shown && {
      title: shown.row.name,
      address: addressOf("tournament", shown.id),
      view: () => tournamentScreen(app, shown),
      close: () => app.tournaments.close(),
    },
    live && {
      heading: atTable && roundButton(app, atTable),
      title: live.table.title,
      address: addressOf(live.table.me ? "table" : "watch", live.table.id),
      table: live.table,
      view: () => tableScreen(app, live),
      close: () => leaveTable(app, live.table),
      closeLabel: _("Leave the table"),
    },
  ].filter((screen) => screen !== undefined);
}
