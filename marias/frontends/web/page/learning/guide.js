/** The guide's tip at a real table, and where it and a tutor put the focus. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { recall } from "../storage.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { LiveTable } from "../table/live.js" */

/** The element that had `data-focus` last, and its value then. @type {[Element?, string?]} */
let followed = [];

/** @type {(app: App, live: LiveTable) => Content} */
export function guideView(app, { table, choice, pending }) {
  if (!(recall("guide") && table.guide && choice && !pending)) return false;
  const { text, picks } = table.guide;
  const advised = picks.map(String).find((pick) => !choice.picked.includes(pick));
  const switchOff = () => {
    app.learning.switchGuide(false);
    app.say(_("The menu switches the guide on again."));
  };
  const its = { role: "status", tabindex: -1, "data-focus": choice.picked.join() };
  return h(
    "div.guide",
    {},
    h("p.tutor", { ...its, "data-advised": advised }, table.explain(text)),
    button("×", switchOff, { class: "icon", "aria-label": _("Switch the guide off") }),
  );
}

/**
 * Moves the focus once for each value of `data-focus`: to the answer that is advised, or else to
 * that element. Typing is never interrupted.
 * @type {(main: Element) => boolean} whether the screen has a say in where the focus is
 */
export function followFocus(main) {
  const wanted = /** @type {HTMLElement | null} */ (main.querySelector("[data-focus]"));
  const isNew = followed[0] !== wanted || followed[1] !== wanted?.dataset.focus;
  const focused = document.activeElement;
  if (focused?.closest("dialog, aside")) return Boolean(wanted);
  followed = wanted ? [wanted, wanted.dataset.focus] : [];
  if (wanted && (isNew || focused === document.body)) {
    const key = CSS.escape(wanted.dataset.advised ?? "");
    const advised = main.querySelector(`:is(.legal, .answer)[data-key="${key}"]`);
    (advised instanceof HTMLElement ? advised : wanted).focus({ preventScroll: true });
  }
  return Boolean(wanted);
}
