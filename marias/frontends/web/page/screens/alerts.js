/** The switches for the ways in which the page calls a player. */

import { allowSound, chime } from "../device/chime.js";
import { askToNotify, canNotify, mayNotify } from "../device/notifications.js";
import { h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { openDialog } from "./dialog.js";

/** @typedef {"title" | "sound" | "notification" | "vibration" | "awake"} Key */

/** @param {import("../app.js").App} app */
export function openAlerts(app) {
  const problem = h("p.problem", { role: "alert" });
  if (!mayNotify()) remember("notification", "");

  /** @type {(key: Key, box: HTMLInputElement) => Promise<void>} */
  const turn = async (key, box) => {
    update(problem);
    if (key === "sound" && box.checked) {
      allowSound();
      chime();
    }
    if (key === "notification" && box.checked && !(await askToNotify())) {
      box.checked = false;
      update(
        problem,
        _(
          "The browser does not allow notifications from this page. See its settings for this site.",
        ),
      );
    }
    remember(key, box.checked ? "on" : "");
    app.changed();
  };
  /** @type {(key: Key, label: string, isOffered?: boolean) => HTMLElement} */
  const toggle = (key, label, isOffered = true) =>
    h(
      "label.toggle",
      {},
      h("input", {
        type: "checkbox",
        checked: isOffered && Boolean(recall(key)),
        disabled: !isOffered,
        onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => void turn(key, target),
      }),
      label,
    );

  const canStayAwake = "wakeLock" in navigator;
  openDialog(
    _("Alerts"),
    h("p", {}, _("When it is your turn and this page is hidden:")),
    h(
      "div",
      {},
      toggle("title", _("Change the tab's title")),
      toggle("sound", _("Play a sound")),
      toggle("notification", _("Show a notification"), canNotify()),
      toggle("vibration", _("Vibrate with the notification"), canNotify()),
    ),
    problem,
    toggle("awake", _("Keep the screen on during a deal"), canStayAwake),
    !(canNotify() && canStayAwake) &&
      h(
        "p.small",
        {},
        _("What is greyed out needs HTTPS, and on an iPhone this page on the home screen."),
      ),
  );
}
