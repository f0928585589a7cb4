/** What can be done about a player. */

import { _ } from "../i18n.js";
import { sameName } from "../session/names.js";
import { actionList, openDialog } from "./dialog.js";
import { openDeals, openStatistics } from "./history.js";
import { focusComposer } from "./panel.js";

/** @type {(app: import("../app.js").App, name: string) => void} */
export function openPlayer(app, name) {
  const table = app.live?.table;
  const isBot = table?.players.some((player) => player.name === name && player.level);
  const isOther = !isBot && name !== app.session.name;
  const muted = app.conversation.chat.muted.some((other) => sameName(other, name));
  const mayDismiss = isBot && table?.may_host && !table.in_deal;
  const write = () => {
    app.conversation.chat.partners.add(name);
    app.conversation.chat.recipient = name;
    app.conversation.showPanel(true);
    requestAnimationFrame(focusComposer);
  };
  openDialog(
    name,
    actionList([
      isOther && [_("Message"), write],
      isOther && [
        muted ? _("Unmute") : _("Mute"),
        () => app.send(`chat ${muted ? "unmute" : "mute"} ${name}`),
      ],
      [_("Deals"), () => openDeals(app, name)],
      [_("Statistics"), () => openStatistics(app, name)],
      mayDismiss && [_("Dismiss {name}", { name }), () => app.send(`lobby dismiss ${name}`)],
    ]),
  );
}
