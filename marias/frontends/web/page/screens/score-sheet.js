/** The score sheet of the table, or of a finished match. */

import { chartView } from "../chart.js";
import { button, h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { resultView } from "../table/bill.js";
import { withMinus } from "../words.js";
import { closeDialog, complaintOf, openDialog } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Outcome } from "../table/picture.js" */

/**
 * As in presenters/sheet.py.
 * @typedef {{number: number, deal: string, declarer: string, contract: string, fleks: string, payments: string[], totals: string[]}} Row
 * @typedef {{names: string[], currency: string, rows: Row[], totals: string[], series: number[][]}} Sheet
 * @typedef {{sheet: Sheet, result?: Outcome}} Scores
 */

/** @type {(app: App, match?: string) => Promise<void>} without a match, the table's own */
export async function openScoreSheet(app, match) {
  const [problem, place] = [h("p.problem", { role: "alert" }), h("div.options")];
  const attempt = async (/** @type {Promise<unknown>} */ work) => {
    update(problem, await complaintOf(work));
    problem.scrollIntoView({ block: "nearest" });
  };
  const replay = (/** @type {string} */ deal) => attempt(app.replays.open(deal).then(closeDialog));
  openDialog(_("Score sheet"), problem, place);
  const fill = () => {
    const asked = app.session.ask(match ? `history sheet ${match}` : "page sheet");
    return attempt(asked.then(() => update(place, scoresView(app.seat.scores, replay))));
  };
  if (!match && app.live) app.live.whenBilled = () => place.isConnected && fill();
  await fill();
}

/** @type {(scores: Scores | null, replay: (deal: string) => unknown) => Content} */
function scoresView(scores, replay) {
  if (!scores) return h("p", {}, _("This score sheet cannot be shown."));
  const { names, currency, rows, totals, series } = scores.sheet;
  if (!rows.length) return h("p", {}, _("No deal has ended yet."));
  const standings = names.map((name, at) => `${name} ${totals[at]} ${currency}`.trim()).join("; ");
  const heads = names.map((name) => h("th", { scope: "col", title: name }, h("bdi", {}, name)));
  return [
    scores.result && h("section.bill", {}, resultView(scores.result)),
    chartView(
      names.map((name, at) => ({ name, values: series[at] })),
      _("Score: {totals}.", { totals: withMinus(standings) }),
    ),
    h(
      "div.scores",
      { tabindex: 0, role: "group", "aria-label": _("Score sheet") },
      h(
        "table.listing",
        {},
        h("thead", {}, h("tr", {}, h("td", {}, currency), heads)),
        h(
          "tbody",
          {},
          rows.map((row) => rowView(row, replay)),
        ),
      ),
    ),
  ];
}

/** @type {(row: Row, replay: (deal: string) => unknown) => Content} */
function rowView({ number, deal, declarer, contract, fleks, payments, totals }, replay) {
  const words = [
    h("span", {}, `${number}. ${contract}`),
    h("bdi.small", {}, declarer),
    h("span.small", {}, fleks),
    deal && h("span.unseen", {}, _("Replay")),
  ];
  const amounts = totals.map((total, at) =>
    h("td", {}, h("b", {}, withMinus(total)), h("p.small", {}, withMinus(payments[at]) || "·")),
  );
  const head = deal ? button(words, () => replay(deal)) : h("div", {}, words);
  return h("tr", {}, h("th", { scope: "row" }, head), amounts);
}
