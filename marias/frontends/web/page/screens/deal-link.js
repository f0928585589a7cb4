/** The link that opens a deal's replay at a move, for anyone. */

import { h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { linkTo } from "../links.js";
import { Passerby } from "../session/passerby.js";
import { complaintOf, openDialog } from "./dialog.js";
import { linkView } from "./invitation.js";

/** @type {(app: import("../app.js").App, replay: import("../table/replay.js").Replay) => Promise<void>} */
export async function shareDeal(app, { deal, position }) {
  const body = openDialog(_("Share this deal"));
  // The deal may be open only to us, so it is asked for as the link's reader would.
  const reader = new Passerby(() => {});
  const complaint = await complaintOf(reader.ask(`history show ${deal}`));
  reader.close();
  const link = linkTo("deal", deal, { step: position });
  update(
    body,
    complaint
      ? h("p.problem", { role: "alert" }, _("This deal cannot be shared."), " ", complaint)
      : linkView(app, link, _("This link opens the replay at this move")),
  );
}
