/** What the page has found out about each shuffle. */

import { h, update } from "../dom.js";
import { isFault } from "../fairness/verdict.js";
import { _, N_ } from "../i18n.js";
import { openDialog } from "./dialog.js";

/** @import { App } from "../app.js" */

/** @type {Record<import("../fairness/verdict.js").Verdict, string>} */
const EXPLANATIONS = {
  fair: N_("The cards follow from a shuffle to which this browser added its own chance."),
  shared: N_(
    "The cards were fixed before the deal. Other tables play them too, so nobody added to the shuffle.",
  ),
  notOurs: N_(
    "The cards were fixed before the deal, but this browser added nothing to the shuffle.",
  ),
  prepared: N_("Not checked: the server says that these cards were prepared, not shuffled."),
  unknownGame: N_("Not checked: this page does not know how the game is dealt."),
  waiting: N_("Not checked: the server has not revealed the shuffle yet."),
  replaced: N_("The server changed its promise after this browser had added to the shuffle."),
  otherSecret: N_("The server's secret is not the one that it promised."),
  entropyDropped: N_("The server left out what this browser added to the shuffle."),
  otherCards: N_("The cards are not those of the shuffle."),
};

/**
 * For the header: beside a bill whose deal is checked, and for good after a fault.
 * @type {(app: App, paid?: string) => {name: "fair" | "unfair", label: string} | undefined}
 */
export function fairnessMark({ audit }, paid = "") {
  if (audit.hasFault) return { name: "unfair", label: _("! NOT FAIR") };
  const verdict = audit.checkOf(paid)?.verdict;
  return verdict === "fair" || verdict === "shared"
    ? { name: "fair", label: _("✓ fair") }
    : undefined;
}

/** @param {App} app */
export async function openFairness(app) {
  const { audit } = app;
  const body = openDialog(audit.hasFault ? _("! NOT FAIR") : _("Fair deals"), checksView(app));
  await audit.catchUp(() => true);
  update(body, checksView(app));
}

/** @param {App} app */
function checksView({ audit }) {
  const newest = [...audit.checks].reverse();
  newest.sort((one, other) => Number(isFault(other.verdict)) - Number(isFault(one.verdict)));
  const rows = newest.map(({ deal, verdict }) =>
    h(
      "li",
      { "data-key": deal, class: isFault(verdict) && "problem" },
      h("p", { role: isFault(verdict) && "alert" }, _(EXPLANATIONS[verdict])),
      h("p.small", {}, deal),
    ),
  );
  return [
    rows.length ? h("ul.checks", { tabindex: 0 }, rows) : h("p", {}, _("No deals yet.")),
    h(
      "p.small",
      {},
      _(
        "The server promises a secret before each deal, and this browser checks the cards afterwards. The page comes from the same server, so the terminal client is the stronger witness.",
      ),
    ),
  ];
}
