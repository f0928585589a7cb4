/** The screen of a table that the player sits at or watches. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { controlsView, hasManyAnswers } from "../table/controls.js";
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
    { "data-key": table.id, class: hasManyAnswers(sitting) && "many-answers" },
    feltView(table, { middle: middleView(app, sitting), choosePlayer }),
    controlsView(app, sitting, !table.inDeal && actionsBetweenDeals(app, table)),
    table.me && handView(table, sitting),
  );
}

/** @type {(app: App, sitting: Sitting) => Content} */
function middleView(app, sitting) {
  const { table, choice } = sitting;
  if (table.inDeal) {
    const isOpen = (/** @type {string} */ answer) =>
      !sitting.pending && choice?.question.answers.includes(answer);
    return table.deal.felt((answer) => (isOpen(answer) ? () => sitting.answer(answer) : undefined));
  }
  if (table.paid) return billView(table);
  return (
    table.seats.includes(null) && h("section.gathering.sheet", {}, invitationView(app, table.id))
  );
}

/** @type {(app: App, table: Table) => Content} */
function actionsBetweenDeals(app, table) {
  const { paid } = table;
  const mayFill = table.mayHost && table.seats.includes(null);
  const mayStart = table.gathering && table.players.length > 1 && table.deal.startsWithFewer;
  const levels = app.lobby.offers.get(table.game)?.levels ?? [];
  /** @type {(label: string, act: () => unknown) => Content} */
  const action = (label, act) => button(label, act, { class: "action", "data-key": label });
  return [
    paid && action(_("Replay"), () => app.attempt(app.openReplay(paid.deal))),
    mayFill && [
      Object.entries(NEW_BOTS)
        .filter(([level]) => levels.includes(level))
        .map(([level, label]) => action(_(label), () => app.send(`lobby bot ${level}`))),
      mayStart && action(_("Start now"), () => app.send("lobby start")),
    ],
  ];
}
