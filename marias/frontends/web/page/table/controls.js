/** What the player is asked, and the buttons that answer it. */

import { isCard } from "../cards/pack.js";
import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { signed } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Sitting } from "./sitting.js" */

/** More numbers than these are picked with a slider. */
const MOST_NUMBER_BUTTONS = 3;
/** With more buttons than these, they are smaller and the felt gives up room. */
const MOST_LARGE_BUTTONS = 5;
const HINTS_SHOWN = 3;

/** @param {Sitting} sitting */
export function promptText({ table, choice }) {
  if (table.paused) return table.paused;
  if (choice?.question.word === "start")
    return table.paid ? table.deal.ready() : _("Ready to play?");
  if (choice) return table.deal.prompt(choice.question, choice.picked);
  if (table.waiting) return table.waiting;
  if (table.gathering) return _("Waiting for more players.");
  const late = table.players.filter((player) => !(player.ready || player.level || table.inDeal));
  const name = table.turn || late.map((player) => player.name).join(", ");
  return name && name !== table.me ? _("Waiting for {name}…", { name }) : "";
}

/** @param {Sitting} sitting */
export function hasManyAnswers({ choice }) {
  const labels = choice?.next.filter((pick) => !isCard(pick) && !isNumber(pick)) ?? [];
  return labels.length > MOST_LARGE_BUTTONS;
}

/** @type {(app: App, sitting: Sitting, actions: Content) => Content} */
export function controlsView(app, sitting, actions) {
  const { table, choice, refusal } = sitting;
  const coached = table.terms.get("hints") === "yes" && app.lobby.offers.get(table.game)?.coached;
  const hint = () => app.attempt(sitting.askForHint());
  const remark =
    (refusal && h("p.refusal", { role: "alert" }, refusal)) ||
    (Array.isArray(sitting.hint) && hintView(sitting, sitting.hint)) ||
    (table.standInSaid && h("p.stand-in", {}, table.deal.write(table.standInSaid)));
  return h(
    "div.controls",
    { class: choice && "asked" },
    h("p.prompt", { "data-key": "prompt" }, table.deal.write(promptText(sitting))),
    remark,
    h(
      "div.answers",
      {},
      choice && answerButtons(app, sitting, choice),
      choice?.picked.some((pick) => !isCard(pick) || choice.next.every((next) => !isCard(next))) &&
        button(_("Back"), () => sitting.back(), { class: "quiet", "data-key": "back" }),
      choice &&
        table.inDeal &&
        coached &&
        !Array.isArray(sitting.hint) &&
        button(sitting.hint ? _("Thinking…") : _("Hint"), hint, {
          class: "ask-coach",
          disabled: Boolean(sitting.hint),
        }),
      actions,
      !table.me && h("span.watching", {}, _("You are watching.")),
    ),
  );
}

/** @param {string} pick */
function isNumber(pick) {
  return /^\d+$/.test(pick);
}

/** @type {(app: App, sitting: Sitting, choice: Choice) => Content} */
function answerButtons(app, sitting, choice) {
  const { deal } = sitting.table;
  const picks = choice.next.filter((pick) => !isCard(pick));
  const numbers = picks.filter(isNumber);
  const answer = (/** @type {string} */ pick, key = pick) => {
    const complete = numbers.includes(pick) && choice.answerAfter(pick);
    const label = deal.write(complete ? deal.label(complete.split(" ")) : pick);
    return button(label, () => sitting.pick(pick), {
      class: "answer",
      "data-key": key,
      disabled: sitting.pending,
    });
  };
  if (numbers.length <= MOST_NUMBER_BUTTONS) return picks.map((pick) => answer(pick));
  choice.slider ??= deal.suggestion(numbers.length);
  const slider = h("input", {
    type: "range",
    max: numbers.length - 1,
    value: choice.slider,
    "aria-label": deal.prompt(choice.question, choice.picked),
    "aria-valuetext": numbers[choice.slider],
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      choice.slider = target.valueAsNumber;
      app.changed();
    },
  });
  const others = picks.filter((pick) => !numbers.includes(pick));
  return [slider, answer(numbers[choice.slider], "number"), others.map((pick) => answer(pick))];
}

/** @type {(sitting: Sitting, values: {answer: string, money: number}[]) => Content} */
function hintView({ table: { deal } }, values) {
  const items = values
    .slice(0, HINTS_SHOWN)
    .map(({ answer, money }) =>
      h("span", {}, deal.write(deal.label(answer.split(" "))), " ", signed(money)),
    );
  return h(
    "p.hint",
    { role: "status" },
    items.length ? [_("Expected gain:"), items] : _("The coach cannot tell."),
  );
}
