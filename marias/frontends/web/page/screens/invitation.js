/** The link that seats a friend at a table. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";

/** @type {(app: import("../app.js").App, table: string) => import("../dom.js").Content} */
export function invitationView(app, table) {
  const url = `${location.origin}${location.pathname}#join=${table}`;
  const field = /** @type {HTMLInputElement} */ (h("input", { readonly: true, value: url }));
  const copy = (/** @type {{currentTarget: Element}} */ { currentTarget }) => {
    currentTarget.parentElement?.querySelector("input")?.select();
    // The newer clipboard interface is missing on plain HTTP, as on a local network.
    if (document.execCommand("copy")) app.say(_("The link is copied."));
  };
  const share = () => navigator.share({ url }).catch(() => {});
  return h(
    "div.invitation",
    {},
    h("label", {}, _("Send this link to your friends"), field),
    h("button.primary", { type: "button", onclick: copy }, _("Copy")),
    "share" in navigator && button(_("Share"), share),
  );
}
