/** The page around every screen. It decides which one shows, and draws it once a frame at most. */

import { spelled } from "../cards/signs.js";
import { button, h, svg, update } from "../dom.js";
import { _, language } from "../i18n.js";
import { followFocus } from "../learning/guide.js";
import { senderOf } from "../session/chat.js";
import { recall } from "../storage.js";
import { promptText } from "../table/controls.js";
import { withMotion } from "../table/motion.js";
import { Addresses } from "./addresses.js";
import { BackButton } from "./back.js";
import { closeDialog, openDialog } from "./dialog.js";
import { fairnessMark, openFairness } from "./fairness.js";
import { lobbyScreen } from "./lobby.js";
import { openMenu } from "./menu.js";
import { panelView, watchersText } from "./panel.js";
import { openScreens } from "./stack.js";
import { welcomeScreen } from "./welcome.js";

/** @import { App } from "../app.js" */

const ICONS = {
  back: "M15 5l-7 7 7 7",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  eye: "M2 12c5-8 15-8 20 0c-5 8-15 8-20 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  fair: "M12 3l7 3v6c0 4-3 7-7 9c-4-2-7-5-7-9V6zM9 12l2 2 4-4",
  unfair: "M12 3l7 3v6c0 4-3 7-7 9c-4-2-7-5-7-9V6zM12 8v4M12 16v0",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  menu: "M4 6h16M4 12h16M4 18h16",
};
const SPOKEN_EVENTS = 8;

export class Frame {
  #header = h("header");
  #main = h("main");
  #panel = h("aside");
  #notices = h("div.notices", { role: "status" });
  #spokenLog = h("div.unseen", { role: "log" });
  #due = false;
  /** What the welcome screen was drawn for. Drawing it again would undo the player's input. */
  #welcomed = "";
  #back;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.addresses = new Addresses(app);
    this.#back = new BackButton(() => this.#layers(), this.addresses);
    document.body.append(this.#header, this.#main, this.#panel, this.#notices, this.#spokenLog);
    const isTimed = () => app.live?.table.deadlines.size || app.tournaments.hasRunningClock;
    setInterval(() => isTimed() && this.drawSoon(), 1000);
    // Dialogs come and go without a new frame.
    for (const changes of [
      { childList: true },
      { subtree: true, attributeFilter: ["data-address"] },
    ])
      new MutationObserver(() => this.#back.keepUp()).observe(document.body, changes);
  }

  start() {
    this.#back.start();
  }

  drawSoon() {
    if (!this.#due) requestAnimationFrame(() => this.#draw());
    this.#due = true;
  }

  #draw() {
    const app = this.#app;
    const out = app.session.state === "out";
    this.#due = false;
    document.body.classList.toggle("panel-open", app.conversation.panelOpen);
    document.body.style.setProperty("--pace", recall("pace"));
    update(this.#header, this.#headerView());
    this.#panel.hidden = out;
    update(this.#panel, !out && panelView(app));
    update(this.#notices, this.#noticesView());
    update(this.#spokenLog, this.#spoken());
    this.#back.keepUp();
    if (out && !openScreens(app).length) this.#welcome();
    else this.#drawScreen();
  }

  /** What lies over the lobby, from the top down. */
  #layers() {
    const app = this.#app;
    const panelCovers =
      app.conversation.panelOpen && getComputedStyle(this.#panel).position === "fixed";
    const dialogs = [...document.querySelectorAll("dialog")].filter(({ open }) => open);
    return [
      ...dialogs.map(({ dataset }) => ({ close: closeDialog, address: dataset.address })),
      ...(panelCovers ? [{ close: () => app.conversation.showPanel(false) }] : []),
      ...openScreens(app),
    ];
  }

  #welcome() {
    const occasion = [language, this.#app.session.farewell, this.addresses.awaited].join();
    if (this.#welcomed === occasion) return;
    const typed = new FormData(this.#main.querySelector("form") ?? undefined);
    this.#main.replaceChildren(welcomeScreen(this.#app, typed, `#${this.addresses.awaited}`));
    this.#welcomed = occasion;
  }

  #drawScreen() {
    const [app, main] = [this.#app, this.#main];
    this.#welcomed = "";
    const screen = openScreens(app)[0]?.view() ?? lobbyScreen(app);
    withMotion(main, () => update(main, screen));
    if (followFocus(main)) return;
    // The button that had the focus is gone with its question. Typing is never interrupted.
    const focused = document.activeElement;
    if (focused === document.body || focused?.matches(".hand [aria-disabled]:not(.dim)")) {
      const first = main.querySelector(".legal") ?? main.querySelector(".answer:enabled");
      if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    }
  }

  #headerView() {
    const app = this.#app;
    const [screen] = openScreens(app);
    const table = screen?.table;
    const out = app.session.state === "out";
    const mark = fairnessMark(app, screen?.share ? "" : table?.paid);
    const title = screen?.title || "marias";
    const unread = app.conversation.unread > 0 && h("span.badge", {}, app.conversation.unread);
    return [
      screen && icon("back", screen.closeLabel ?? _("Close"), screen.close),
      h("h1", {}, screen?.heading ?? h("bdi", {}, title)),
      table &&
        table.watchers > 0 &&
        icon(
          "eye",
          _("Spectators"),
          () => openDialog(_("Spectators"), h("p", {}, watchersText(table))),
          h("span.badge.calm", {}, table.watchers),
        ),
      mark && icon(mark.name, mark.label, () => openFairness(app)),
      screen?.share && icon("share", _("Share this deal"), screen.share),
      !out &&
        icon(
          "chat",
          _("Chat"),
          () => app.conversation.showPanel(!app.conversation.panelOpen),
          unread,
        ),
      icon("menu", _("Menu"), () => openMenu(app)),
    ];
  }

  /** One at a time, since more would cover the answers on a small screen. */
  #noticesView() {
    const { session, toast, live } = this.#app;
    const { bubble, panelOpen } = this.#app.conversation;
    const covered = openScreens(this.#app)[0]?.table !== live?.table;
    const waiting = session.stopAnnounced
      ? _("Waiting for the server to come back. Your seat is kept.")
      : _("Reconnecting…");
    const awaited = live?.choice && live.table.in_deal;
    return [
      toast && h("p.toast", {}, toast),
      session.state === "resuming" && h("p.offline", {}, waiting),
      (covered || panelOpen) &&
        awaited &&
        h(
          "p.turn",
          { class: !covered && "bubble" },
          _("It is your turn. Close this page to answer."),
        ),
      bubble &&
        h(
          "p.bubble",
          { "data-key": bubble.id },
          h("b", {}, senderOf(bubble)),
          " ",
          h("bdi", {}, bubble.text),
        ),
    ].find(Boolean);
  }

  /** For a screen reader: what has just happened, and what is asked of us. */
  #spoken() {
    const live = this.#app.learning.table ?? this.#app.live;
    if (!live) return [];
    const { history, shownDeck: deck } = live.table;
    const events = history.slice(-SPOKEN_EVENTS);
    const prompt = live.choice ? promptText(live) : "";
    return [...events, { id: `${events.at(-1)?.id} ${prompt}`, text: prompt }].map(({ id, text }) =>
      h("p", { "data-key": id }, spelled(text, deck)),
    );
  }
}

/** @type {(name: keyof typeof ICONS, label: string, act: () => unknown, badge?: Element | false) => HTMLElement} */
function icon(name, label, act, badge) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
  return button([picture, badge], act, {
    class: "icon",
    "data-key": name,
    "aria-label": badge ? `${label} ${badge.textContent}` : label,
    title: label,
  });
}
