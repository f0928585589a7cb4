/** What the player is asked, and the buttons that answer it. */

import { isCard } from "../cards/pack.js";
import { sign } from "../cards/signs.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { guideView } from "../learning/guide.js";
import { withMinus } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Hint, LiveTable } from "./live.js" */

/** More numbers than these are picked with a slider. */
const MOST_NUMBER_BUTTONS = 3;
/** With more buttons than these, they are smaller and the felt gives up room. */
const MOST_LARGE_BUTTONS = 5;

/** @param {LiveTable} live */
export function promptText({ table, choice, ahead }) {
  const chosen = ahead && _("{card} is played when your turn comes.", { card: sign(ahead) ?? "" });
  return table.paused || choice?.prompt || chosen || table.waiting;
}

/** @param {LiveTable} live */
export function hasManyAnswers({ choice }) {
  const labels = choice?.next.filter((pick) => !isCard(pick) && !isNumber(pick)) ?? [];
  return labels.length > MOST_LARGE_BUTTONS;
}

/** @type {(app: App, live: LiveTable, actions: Content, tutor?: Content) => Content} */
export function controlsView(app, live, actions, tutor) {
  const { table, choice, refusal } = live;
  const coached = table.options.get("hints") === "yes" && app.lobby.offers.get(table.game)?.coached;
  const prompt = promptText(live);
  const hint = () => app.attempt(live.askForHint());
  const remark =
    (refusal && h("p.refusal", { role: "alert" }, refusal)) ||
    (typeof live.hint === "object" && hintView(live, live.hint)) ||
    (live.standInSaid && h("p.stand-in", {}, table.write(live.standInSaid))) ||
    guideView(app, live);
  return h(
    "div.controls",
    { class: choice && "asked" },
    tutor,
    h(
      "p.prompt",
      { "data-key": "prompt" },
      table.in_deal ? table.explain(prompt) : table.write(prompt),
    ),
    remark,
    h(
      "div.answers",
      {},
      choice && answerButtons(app, live, choice),
      choice?.picked.some((pick) => !isCard(pick) || choice.next.every((next) => !isCard(next))) &&
        button(_("Back"), () => live.back(), { class: "quiet", "data-key": "back" }),
      choice &&
        table.in_deal &&
        coached &&
        typeof live.hint !== "object" &&
        button(live.hint ? _("Thinking…") : _("Hint"), hint, {
          class: "ask-coach",
          disabled: Boolean(live.hint),
        }),
      live.ahead && button(_("Take back"), () => live.chooseAhead(""), { class: "action" }),
      actions,
      !table.me && h("span.watching", {}, _("You are watching.")),
    ),
  );
}

/** @param {string} pick */
function isNumber(pick) {
  return /^\d+$/.test(pick);
}

/** @type {(app: App, live: LiveTable, choice: Choice) => Content} */
function answerButtons(app, live, choice) {
  const picks = choice.next.filter((pick) => !isCard(pick));
  const numbers = picks.filter(isNumber);
  const answer = (/** @type {string} */ pick, key = pick) => {
    const complete = numbers.includes(pick) && choice.answerTo(pick, choice.picked);
    const label = live.table.write(complete ? complete.label : pick);
    return button(label, () => live.pick(pick), {
      class: "answer",
      "data-key": key,
      disabled: live.pending,
    });
  };
  if (numbers.length <= MOST_NUMBER_BUTTONS) return picks.map((pick) => answer(pick));
  choice.slider ??= Math.max(numbers.indexOf(choice.suggested), 0);
  const slider = h("input", {
    type: "range",
    max: numbers.length - 1,
    value: choice.slider,
    "aria-label": choice.prompt,
    "aria-valuetext": numbers[choice.slider],
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      choice.slider = target.valueAsNumber;
      app.changed();
    },
  });
  const others = picks.filter((pick) => !numbers.includes(pick));
  return [slider, answer(numbers[choice.slider], "number"), others.map((pick) => answer(pick))];
}

/** @type {(live: LiveTable, hint: Hint) => Content} */
function hintView({ table }, { headline, reasons: [weightiest = ""] }) {
  return h(
    "p.hint",
    { role: "status" },
    h("span", {}, table.write(withMinus(headline))),
    h("span.reason", {}, table.explain(withMinus(weightiest))),
  );
}
