/** The list of lessons, with the ways to practice and to a first game. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { linked } from "../links.js";
import { closeDialog, form, openDialog } from "../screens/dialog.js";
import { openGlossary } from "../screens/rules.js";
import { nameField } from "../screens/welcome.js";
import { LESSONS } from "../served.js";
import { isDone, nextLesson } from "./bookmarks.js";
import { tutorHeading, tutorScreen } from "./tutor-screen.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Screen } from "../screens/stack.js" */
/** @import { Lesson } from "./tutored-table.js" */

/** @type {(app: App) => (Screen | undefined)[]} from the top down */
export function learningScreens(app) {
  const { learning } = app;
  const { table, isOpen } = learning;
  const finish = async () => {
    const wasLast = table?.lesson === LESSONS.at(-1);
    await learning.finish();
    if (wasLast) offerGuidedGame(app);
  };
  const course = {
    title: _("Learn Mariáš"),
    address: "learn",
    view: () => courseScreen(app),
    close: () => learning.follow(""),
  };
  return [
    table && {
      title: table.picture.tutor.title,
      address: learning.address,
      heading: tutorHeading(table),
      view: () => tutorScreen(app, table, finish),
      close: () => learning.closeTable(),
    },
    isOpen ? course : undefined,
  ];
}

/** @param {App} app */
function courseScreen(app) {
  const { learning, session } = app;
  const search = () => app.attempt(learning.searchForMistakes());
  return h(
    "div.lobby.course",
    { "data-key": "course" },
    h(
      "ol.lessons",
      {},
      LESSONS.map((lesson, at) => lessonRow(app, lesson, at + 1)),
    ),
    h(
      "div.ways",
      {},
      button(_("Play with the guide"), () => offerGuidedGame(app), {
        class: !nextLesson() && "primary",
      }),
      button(_("Glossary"), openGlossary),
    ),
    h("div.heading", {}, h("h2", {}, _("Practice"))),
    h("p.nothing", {}, _("Find the best answer in positions from real deals.")),
    h(
      "div.ways",
      { "data-key": "practice" },
      button(_("Practise"), () => app.attempt(learning.open())),
      session.state !== "out" &&
        button(
          learning.isSearching
            ? _("The coach is going through your recent deals…")
            : _("Look for mistakes in my recent deals"),
          search,
          { disabled: learning.isSearching },
        ),
    ),
  );
}

/** @type {(app: App, lesson: Lesson, number: number) => Content} */
function lessonRow(app, lesson, number) {
  const isNext = lesson === nextLesson();
  const content = [
    isDone(lesson)
      ? h("span.number.done", { role: "img", "aria-label": _("done") }, "✓")
      : h("span.number", {}, number),
    h("span", {}, h("b", {}, _(lesson.title)), h("span.summary", {}, _(lesson.summary))),
  ];
  const its = { class: isNext && "primary", "aria-current": isNext && "step" };
  return h(
    "li",
    {},
    button(content, () => app.attempt(app.learning.open(lesson)), its),
  );
}

/** @param {App} app */
function offerGuidedGame(app) {
  const { session, learning } = app;
  const isOut = session.state === "out";
  // Whoever came by an invitation has a table to go to.
  const link = `#${history.state?.awaited}`;
  const isInvited = isOut && Boolean(linked("join", link) ?? linked("tournament", link));
  const play = async (/** @type {Record<string, string>} */ { name }) => {
    if (isInvited) learning.switchGuide(true);
    if (isOut) await session.enter(name, "");
    await (isInvited ? learning.follow("") : learning.playGuided());
    closeDialog();
  };
  openDialog(
    _("Play with the guide"),
    h("p", {}, _("In a real game, the guide gives you a tip whenever it is your turn.")),
    form(
      isInvited || app.live?.table.me ? _("Play") : _("Play against bots"),
      play,
      isOut && nameField(),
    ),
  );
}
