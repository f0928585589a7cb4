/** The screen of a table that the player sits at or watches. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { controlsView } from "../table/controls.js";
import { billView, feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { invitationView } from "./invitation.js";
import { openPlayer } from "./player.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Sitting } from "../table/sitting.js" */
/** @import { Table } from "../table/table.js" */

const NEW_BOTS = { normal: N_("Add a bot"), easy: N_("Easy bot"), strong: N_("Strong bot") };

/** @type {(app: App, sitting: Sitting) => Content} */
export function tableScreen(app, sitting) {
  const { table } = sitting;
  const choosePlayer = (/** @type {string} */ name) => openPlayer(app, name);
  return h(
    "div.table",
    { "data-key": table.id },
    feltView(table, { middle: middleView(app, sitting), choosePlayer }),
    controlsView(app, sitting),
    table.me && handView(table, sitting),
  );
}

/** @type {(app: App, sitting: Sitting) => Content} */
function middleView(app, sitting) {
  const { table, choice } = sitting;
  const { paid } = table;
  if (table.inDeal) {
    const isOpen = (/** @type {string} */ answer) =>
      !sitting.pending && choice?.question.answers.includes(answer);
    return table.deal.felt((answer) => (isOpen(answer) ? () => sitting.answer(answer) : undefined));
  }
  const hasRoom = table.seats.includes(null);
  if (paid) {
    const replay = button(_("Replay"), () => app.attempt(app.openReplay(paid.deal)));
    return billView(table, h("div.actions", {}, replay, hasRoom && seatingButtons(app, table)));
  }
  return (
    hasRoom &&
    h(
      "section.gathering.sheet",
      {},
      invitationView(app, table.id),
      h("div.actions", {}, seatingButtons(app, table)),
    )
  );
}

/** @type {(app: App, table: Table) => Content} */
function seatingButtons(app, table) {
  if (!table.mayHost) return [];
  const mayStart = table.gathering && table.players.length > 1 && table.deal.startsWithFewer;
  return [
    ...Object.entries(NEW_BOTS).map(([level, label]) =>
      button(_(label), () => app.send(`lobby bot ${level}`)),
    ),
    mayStart && button(_("Start now"), () => app.send("lobby start")),
  ];
}
