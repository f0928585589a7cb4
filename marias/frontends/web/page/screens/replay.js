/** The screen of a replay. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { centreView } from "../table/centre.js";
import { billView, feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { signed } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Replay, Verdict } from "../table/replay.js" */

/** Less would be shown as no cost at all. */
const LEAST_COST = 0.05;
const REPEATS = { "data-repeats": "" };

/** @type {(app: App, replay: Replay) => Content} */
export function replayScreen(app, replay) {
  const { table, position, steps, labels } = replay;
  const go = (/** @type {number} */ step) => replay.goTo(step);
  const middle = table.bill ? billView(table, table.bill) : centreView(table);
  const verdict = labels.length > 0 && replay.verdicts.get(position);
  const told = verdict ? verdictText(labels, verdict) : (table.history.at(-1)?.text ?? "");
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
      h("p.prompt", { role: "status", class: verdict && "verdict" }, table.write(told)),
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
        h("div.review", {}, reviewView(app, replay, go)),
    ),
    handView(table),
  );
}

/** @type {(app: App, replay: Replay, go: (step: number) => void) => Content} */
function reviewView(app, replay, go) {
  if (replay.review === "asked") return h("span", {}, _("Thinking…"));
  if (!replay.review)
    return button(_("Ask the coach"), () => app.attempt(app.askForReview(replay)));
  const costly = [...replay.verdicts].filter(([, { cost }]) => cost >= LEAST_COST);
  if (!costly.length) return h("span", {}, _("The coach finds no mistake."));
  return costly.map(([step, { cost }]) =>
    button(_("Step {step}: {cost}", { step, cost: signed(-cost) }), () => go(step)),
  );
}

/** @type {(labels: string[], verdict: Verdict) => string} */
function verdictText([given, better, best], { cost, hindsight }) {
  const sentences = [
    _("You chose {answer}.", { answer: given }),
    cost >= LEAST_COST && _("Better: {answer} ({gain}).", { answer: better, gain: signed(cost) }),
    hindsight >= LEAST_COST &&
      _("With open cards: {answer} ({gain}).", { answer: best, gain: signed(hindsight) }),
  ];
  return sentences.filter(Boolean).join(" ");
}
