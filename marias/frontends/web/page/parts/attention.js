/** Calls a player who has looked away, and keeps the screen on for one who has not. */

import { allowSound, chime } from "../device/chime.js";
import { notify, withdrawNotifications } from "../device/notifications.js";
import { keepAwake } from "../device/wake-lock.js";
import { _ } from "../i18n.js";
import { recall } from "../storage.js";

/** @import { App } from "../app.js" */

export class Attention {
  /** The question that was open when we looked last. @type {unknown} */
  #choice;
  /** Whether a round has begun that the player has not seen. */
  #roundBegun = false;
  #hasNotified = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    document.addEventListener("visibilitychange", () => this.keepUp());
    addEventListener("click", () => recall("sound") && app.session.token && allowSound());
  }

  /** Call it on every change, and not from a frame: a hidden page gets none. */
  keepUp() {
    const { live } = this.#app;
    const choice = live?.choice;
    // A round's call stands for its first question too.
    const isCalled = this.#roundBegun && !live?.table.in_deal;
    if (choice && choice !== this.#choice && !isCalled)
      this.#call(_("Your turn"), live.table.title);
    this.#choice = choice;
    this.#roundBegun &&= document.hidden && !live?.table.in_deal;
    if (this.#hasNotified && !(document.hidden && (choice || this.#roundBegun))) {
      this.#hasNotified = false;
      withdrawNotifications();
    }
    const call = this.#roundBegun
      ? `${_("Your round begins")} – marias`
      : choice && _("Your turn – marias");
    const title = (recall("title") && call) || "marias";
    if (document.title !== title) document.title = title;
    keepAwake(Boolean(live?.table.in_deal && recall("awake")));
  }

  /** @param {string} tournament its name */
  beginRound(tournament) {
    this.#roundBegun = document.hidden;
    this.#call(_("Your round begins"), tournament);
    this.keepUp();
  }

  forget() {
    this.#roundBegun = false;
  }

  /** @type {(what: string, where: string) => void} */
  #call(what, where) {
    if (!document.hidden) return;
    if (recall("sound")) chime();
    if (!recall("notification")) return;
    this.#hasNotified = true;
    notify(what, where, Boolean(recall("vibration")));
  }
}
