/** The screen of a replay. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { billView } from "../table/bill.js";
import { centreView } from "../table/centre.js";
import { feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { withMinus } from "../words.js";
import { openReview, playOn } from "./review.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Decision, Replay } from "../table/replay.js" */

const REPEATS = { "data-repeats": "" };

/** @type {(app: App, replay: Replay) => Content} */
export function replayScreen(app, replay) {
  const { table, position, steps, review } = replay;
  const go = (/** @type {number} */ step) => replay.goTo(step);
  const middle = table.bill ? billView(table) : centreView(table);
  const decisions = typeof review === "object" ? review.decisions : [];
  const decision = decisions.find(({ step }) => step === position);
  const told = decision
    ? withMinus(`${decision.chosen} – ${decision.verdict.text}`)
    : (table.history.at(-1)?.text ?? "");
  const progress = _("Step {step} of {steps}", { step: position, steps });
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    const wanted = {
      ArrowLeft: replay.wanted - 1,
      ArrowRight: replay.wanted + 1,
      Home: 1,
      End: steps,
    }[key];
    if (wanted !== undefined) go(wanted);
  };
  return h(
    "div.replay.table",
    { onkeydown },
    feltView(table, { middle }),
    h(
      "div.controls",
      {},
      h("p.prompt", { role: "status", class: decision && "verdict" }, table.write(told)),
      h(
        "div.answers",
        {},
        button("«", () => go(1), { "aria-label": _("First step") }),
        button("‹", () => go(replay.wanted - 1), { "aria-label": _("Back"), ...REPEATS }),
        h("span.progress", {}, progress),
        button("›", () => go(replay.wanted + 1), {
          class: "answer",
          "aria-label": _("Forward"),
          ...REPEATS,
        }),
        button("»", () => go(steps), { "aria-label": _("Last step") }),
      ),
      replay.played &&
        app.lobby.offers.get(table.game)?.coached &&
        h("div.review", {}, reviewView(app, replay, decision)),
    ),
    handView(table),
  );
}

/** @type {(app: App, replay: Replay, decision?: Decision) => Content} */
function reviewView(app, replay, decision) {
  const { review } = replay;
  const ask = () => {
    replay.whenReviewed = (review) => openReview(app, replay, review);
    app.attempt(replay.askForReview());
    app.changed();
  };
  if (review === "asked") return h("span", {}, _("Thinking…"));
  if (!review) return button(_("Ask the coach"), ask);
  return [
    button(_("Review"), () => openReview(app, replay, review)),
    decision &&
      review.can_play_on &&
      button(_("Play on from here"), () => playOn(app, replay, decision.step)),
  ];
}
