/** The screen of a table that the player sits at or watches. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { billView, laidDownView } from "../table/bill.js";
import { centreView } from "../table/centre.js";
import { controlsView, hasManyAnswers } from "../table/controls.js";
import { feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { withMinus } from "../words.js";
import { listing, openDialog } from "./dialog.js";
import { invitationView } from "./invitation.js";
import { takeOffer } from "./offers.js";
import { openPlayer } from "./player.js";
import { openScoreSheet } from "./score-sheet.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Hint, LiveTable } from "../table/live.js" */
/** @import { Picture } from "../table/picture.js" */

const NEW_BOTS = { normal: N_("Add a bot"), easy: N_("Easy bot"), strong: N_("Strong bot") };

/** @type {(app: App, live: LiveTable, onward?: Content) => Content} `onward` from a closed table */
export function tableScreen(app, live, onward) {
  const { table } = live;
  const choosePlayer = (/** @type {string} */ name) => openPlayer(app, name);
  const picking = live.choice?.picked.length ? "picking" : false;
  return h(
    "div.table",
    { "data-key": table.id, class: hasManyAnswers(live) ? "many-answers" : picking },
    feltView(table, { middle: middleView(app, live), choosePlayer }),
    controlsView(
      app,
      live,
      onward ?? (table.in_deal ? actionsInDeal(app, live) : actionsBetweenDeals(app, table)),
    ),
    table.me && !table.result && handView(table, live),
  );
}

/** @type {(app: App, live: LiveTable) => Content} */
function middleView(app, live) {
  const { table } = live;
  if (table.in_deal)
    return table.laid_down ? laidDownView(table, table.laid_down) : centreView(table, live);
  if (table.bill || table.result) return billView(table);
  return table.hasRoom && h("section.gathering.sheet", {}, invitationView(app, table.id));
}

/** @type {(app: App, live: LiveTable) => Content} */
function actionsInDeal(app, live) {
  const { table, hint, choice, pending } = live;
  const isExplained = typeof hint === "object" && hint.rows.length > 0;
  return [
    isExplained && action(_("Why?"), () => openHint(table, hint)),
    choice && !pending && offerButtons(app, table, { claim: "primary" }),
    // The menu has it too.
    choice && !pending && !hasManyAnswers(live) && offerButtons(app, table, { give_up: "action" }),
  ];
}

/** @type {(table: Picture, hint: Hint) => void} */
function openHint(table, { headline, reasons, rows }) {
  const write = (/** @type {string} */ text) => table.write(withMinus(text));
  const cells = rows.map(({ label, money, chances }) => [
    [write(label), h("p.small", {}, write(chances))],
    withMinus(money),
  ]);
  openDialog(
    _("Hint"),
    h("p", {}, h("b", {}, write(headline))),
    h(
      "ul.reasons",
      {},
      reasons.map((reason) => h("li", {}, write(reason))),
    ),
    listing([_("Answer"), _("Expected gain")], cells),
  );
}

/** @type {(app: App, table: Picture, looks: Record<string, string>) => Content} a class by kind */
function offerButtons(app, { offers }, looks) {
  return offers
    .filter(({ kind }) => kind in looks)
    .map((offer) =>
      button(offer.label, () => takeOffer(app, offer), {
        class: looks[offer.kind],
        "data-key": offer.kind,
      }),
    );
}

/** @type {(label: string, act: () => unknown) => Content} */
function action(label, act) {
  return button(label, act, { class: "action", "data-key": label });
}

/** @type {(app: App, table: Picture) => Content} */
function actionsBetweenDeals(app, table) {
  const { paid } = table;
  const mayFill = table.may_host && table.hasRoom;
  const levels = app.lobby.offers.get(table.game)?.levels ?? [];
  return [
    offerButtons(app, table, { rematch: "answer", daily: "answer", end: "action" }),
    table.tournament &&
      table.result &&
      button(_("Standings"), () => app.attempt(app.tournaments.open(table.tournament)), {
        class: "answer",
        "data-key": "onward",
      }),
    paid && action(_("Replay"), () => app.attempt(app.replays.open(paid))),
    table.progress && (paid || table.result) && action(_("Score sheet"), () => openScoreSheet(app)),
    mayFill && [
      Object.entries(NEW_BOTS)
        .filter(([level]) => levels.includes(level))
        .map(([level, label]) => action(_(label), () => app.send(`lobby bot ${level}`))),
      table.may_start && action(_("Start now"), () => app.send("lobby start")),
    ],
  ];
}
