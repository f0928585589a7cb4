/** What each address opens. A screen names its own in stack.js, and a dialog with `setAddress`. */

import { h } from "../dom.js";
import { _ } from "../i18n.js";
import { linked } from "../links.js";
import { asName } from "../session/names.js";
import { openPastTournaments } from "../tournaments/lists.js";
import { openDaily } from "./daily.js";
import { closeDialog, complaintOf, openDialog } from "./dialog.js";
import { openDeals, openLeaderboard, openMatches, openStatistics } from "./history.js";
import { followInvitation } from "./invitation.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Place
 * @property {string} id
 * @property {string} word what follows the kind, with any spelling
 * @property {URLSearchParams} fields
 * @typedef {(app: App, place: Place) => Promise<unknown> | unknown} Opener
 */

/** @type {Record<string, Opener>} */
const FOR_ANYONE = { deal: openReplay };

/** @type {Record<string, Opener>} */
const FOR_PLAYERS = {
  join: (app, { id }) => id && followInvitation(app, id),
  table: (app, { id }) => app.live || app.seat.join(id),
  watch: (app, { id }) => app.live || app.session.ask(`lobby watch ${id}`),
  tournament: (app, { id }) => id && app.tournaments.opened?.id !== id && app.tournaments.open(id),
  tournaments: openPastTournaments,
  deals: (app, { word }) => openDeals(app, word || app.session.name),
  matches: (app, { word }) => openMatches(app, word || app.session.name),
  statistics: (app, { word }) => openStatistics(app, word || app.session.name),
  leaderboard: openLeaderboard,
  daily: (app, { id, fields }) => openDaily(app, id, asName(fields.get("day") ?? "")),
};

const UNDER_THE_LESSONS = ["deal", "join", "tournament"];

export class Addresses {
  /** One that is followed as soon as the visitor has given a name. */
  awaited = "";
  #underWay = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Whether the screens have yet to catch up with the address bar. */
  get isOpening() {
    return this.#underWay > 0 || (this.awaited !== "" && this.#app.session.state !== "out");
  }

  /** @param {string} address one that names nothing is ignored */
  async follow(address) {
    const [app, fields] = [this.#app, new URLSearchParams(address)];
    if (/^(learn|practice)\b/i.test(address)) {
      if (address.toLowerCase() !== app.learning.address) closeDialog();
      return this.during(app.attempt(app.learning.follow(address.toLowerCase())));
    }
    const [[key, value] = ["", ""]] = fields;
    const kind = key.toLowerCase();
    const isForAnyone = Object.hasOwn(FOR_ANYONE, kind);
    if (!isForAnyone && !Object.hasOwn(FOR_PLAYERS, kind)) return app.changed();
    if (app.session.state === "resuming" || (app.session.state === "out" && !isForAnyone)) {
      this.awaited = address;
      return app.changed();
    }
    if (UNDER_THE_LESSONS.includes(kind)) app.learning.follow("");
    const place = { id: linked(kind, `#${address}`) ?? "", word: asName(value), fields };
    const open = async () => (FOR_ANYONE[kind] ?? FOR_PLAYERS[kind])(app, place);
    await this.during(app.attempt(open()));
  }

  /** The session has begun, or has turned out to be over. */
  followAwaited() {
    const address = this.awaited;
    this.awaited = "";
    return this.follow(address);
  }

  /** @param {Promise<unknown>} work that opens or closes screens */
  async during(work) {
    this.#underWay += 1;
    try {
      await work;
    } finally {
      this.#underWay -= 1;
      this.#app.changed();
    }
  }
}

/** @type {(app: App, place: Place) => Promise<void>} */
async function openReplay(app, { id, fields }) {
  const step = Number(/^\d{1,6}/.exec(fields.get("step") ?? "")?.[0] ?? 1);
  closeDialog();
  if (app.replay?.deal === id) return app.replay.goTo(step);
  const complaint = await complaintOf(app.replays.open(id || "-", step));
  if (complaint) openDialog(_("This deal cannot be opened"), h("p", {}, complaint));
}
