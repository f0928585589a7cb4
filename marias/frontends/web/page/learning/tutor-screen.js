/** A lesson or a position to practise: the real felt and hand, and between them the tutor. */

import { button, h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { LESSONS } from "../served.js";
import { billView } from "../table/bill.js";
import { centreView } from "../table/centre.js";
import { controlsView, hasManyAnswers } from "../table/controls.js";
import { feltView } from "../table/felt.js";
import { handView } from "../table/hand.js";
import { withMinus } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { TutoredTable, TutorPicture } from "./tutored-table.js" */

/** A sign says what the colour says. @type {Record<string, [sign: string, name: string]>} */
const JUDGEMENTS = {
  right: ["✓", N_("right answer")],
  wrong: ["✗", N_("wrong answer")],
  forbidden: ["✗", N_("not allowed")],
};

/** @type {(live: TutoredTable) => Content} */
export function tutorHeading({ picture: { tutor } }) {
  if (!tutor.steps) return _("Learn Mariáš");
  return [h("span.step", {}, `${tutor.step}/${tutor.steps}`), " ", tutor.title];
}

/** @type {(app: App, live: TutoredTable, finish: () => Promise<unknown>) => Content} */
export function tutorScreen(app, live, finish) {
  const { picture: table, choice } = live;
  const { tutor } = table;
  if (!tutor.steps) return h("p.connecting", {}, _("Connecting…"));
  const goOn = () => app.attempt(tutor.onward === "finish" ? finish() : live.goOn());
  const hasNext = tutor.onward === "finish" && live.lesson && live.lesson !== LESSONS.at(-1);
  const isFirst = live.lesson === LESSONS[0] && tutor.step === 1;
  const onward =
    tutor.button &&
    button(hasNext ? _("Next lesson") : tutor.button, goOn, {
      class: "answer",
      "data-key": "onward",
      "data-focus": table.replies,
      "aria-describedby": "tutor",
    });
  return h(
    live.lesson ? "div.table.tutored.lesson" : "div.table.tutored",
    {
      "data-key": live.lesson?.key ?? "practice",
      class: hasManyAnswers(live) ? "many-answers" : choice?.picked.length && "picking",
    },
    feltView(table, { middle: isFirst ? tipView() : middleView(live) }),
    controlsView(app, live, onward, tutorView(table)),
    table.hand.length > 0 && handView(table, live),
  );
}

/** @param {TutoredTable} live */
function middleView(live) {
  return live.table.bill ? billView(live.table) : centreView(live.table, live);
}

function tipView() {
  return h("p.tip", {}, _("Tap an underlined word to see what it means."));
}

/**
 * While a question is open it has the focus, which on an answer would give a wrong idea.
 * @param {TutorPicture} table
 */
function tutorView(table) {
  const { text, judgement, button: label } = table.tutor;
  const [sign, name] = JUDGEMENTS[judgement] ?? [];
  return h(
    "p.tutor",
    {
      id: "tutor",
      class: judgement || false,
      tabindex: -1,
      "data-focus": Boolean(text) && !label && table.replies,
    },
    name && [h("b.judgement", { role: "img", "aria-label": _(name) }, sign), " "],
    table.explain(withMinus(text)),
  );
}
