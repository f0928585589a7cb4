/** The link that leads to a tournament, its QR code, and the pages for everyone. */

import { h, svg, update } from "../dom.js";
import { _ } from "../i18n.js";
import { linkTo } from "../links.js";
import { complaintOf, openDialog } from "../screens/dialog.js";
import { linkView } from "../screens/invitation.js";

/** @import { App } from "../app.js" */

/** @type {(app: App, id: string) => Promise<void>} */
export async function openSharing(app, id) {
  const [url, place] = [linkTo("tournament", id), h("div.qr")];
  openDialog(_("Invite players"), place, linkView(app, url, _("Scan the code, or send this link")));
  const complaint = await complaintOf(
    app.tournaments.qrCode(url).then((code) => update(place, code && qrView(code))),
  );
  if (complaint) update(place, h("p.problem", { role: "alert" }, complaint));
}

/** @param {string} id */
export function publicLinks(id) {
  return h(
    "p.links",
    {},
    h("a", { href: `tournament/${id}`, target: "_blank" }, _("Page for a projector or a printer")),
    h("a", { href: `tournament/${id}.csv`, download: "" }, _("Standings as CSV")),
  );
}

/** @param {[size: number, path: string]} code */
function qrView([size, d]) {
  const its = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": _("QR code") };
  return svg("svg", its, svg("path", { d }));
}
