/** The coach's review of a deal: its chart, and each decision with its reasons. */

import { chartView } from "../chart.js";
import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { hasOwnMistakes } from "../learning/bookmarks.js";
import { withMinus } from "../words.js";
import { actionList, confirm, openDialog } from "./dialog.js";
import { leavingWarning } from "./invitation.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Decision, Replay, Review } from "../table/replay.js" */

/** @type {(app: App, replay: Replay, review: Review) => void} */
export function openReview(app, replay, { summary, chart, chart_text, decisions, can_play_on }) {
  const lines = [
    {
      name: _("On what you knew"),
      values: chart.map(({ known }) => known),
      marked: chart.flatMap(({ mistake }, at) => (mistake ? [at] : [])),
    },
    { name: _("With all cards open"), values: chart.map(({ hindsight }) => hindsight) },
  ];
  openDialog(
    _("Review"),
    chart.length > 0 && [
      h("p.small", {}, _("Expected money, move by move")),
      chartView(lines, withMinus(chart_text)),
    ],
    h("h3", { class: summary.tone }, summary.text),
    hasOwnMistakes() && actionList([[_("Practise"), () => app.attempt(app.learning.open())]]),
    h(
      "div.decisions",
      {},
      decisions.map((decision) => decisionView(app, replay, decision, can_play_on)),
    ),
  );
}

/** @type {(app: App, replay: Replay, step: number) => void} */
export function playOn(app, replay, step) {
  const table = app.live?.table;
  const adjourning = !table?.in_deal && table?.offers.find(({ kind }) => kind === "adjourn");
  const go = () =>
    app.attempt(
      app.replays.playOn(replay.deal, step, adjourning ? adjourning.line : "lobby leave"),
    );
  if (!table?.me || table.result) return void go();
  const kept = _("Your match is adjourned meanwhile, and you can continue it from the lobby.");
  const warning = `${_("For that you leave your table.")} ${adjourning ? kept : leavingWarning(table)}`;
  confirm(_("Play on from here"), warning, go);
}

/** @type {(app: App, replay: Replay, decision: Decision, canPlayOn: boolean) => Content} */
function decisionView(app, replay, decision, canPlayOn) {
  const { step, title, chosen, verdict, reasons, hindsight, mistake } = decision;
  const write = (/** @type {string} */ text) => replay.table.write(withMinus(text));
  return h(
    "details",
    { open: mistake },
    h(
      "summary",
      {},
      h("span.small", {}, title),
      h("span", {}, write(chosen)),
      h("span", { class: verdict.tone }, write(verdict.text)),
    ),
    h(
      "ul.reasons",
      {},
      reasons.map((reason) => h("li", {}, write(reason))),
    ),
    h("p.small", {}, write(hindsight.text)),
    actionList([
      [_("Show the cards"), () => replay.goTo(step)],
      canPlayOn && [_("Play on from here"), () => playOn(app, replay, step)],
    ]),
  );
}
