/** What a player may do beside answering: lay down, give up, or steer the match. */

import { leaveDaily } from "./daily.js";
import { confirm } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { TableOffer } from "../table/picture.js" */

/** @type {(app: App, offer: TableOffer) => void} */
export function takeOffer(app, { kind, label, line, confirm: question }) {
  if (kind === "daily" && app.live) leaveDaily(app, app.live.table);
  else if (question) confirm(label, question, () => app.send(line));
  else app.send(line);
}
