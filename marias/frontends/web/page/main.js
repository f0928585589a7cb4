import { App } from "./app.js";
import { loadLanguage } from "./i18n.js";
import { closeDialog } from "./screens/dialog.js";
import { Frame } from "./screens/frame.js";
import { offerToChangeTables } from "./screens/invitation.js";
import { ignoreDoubleTaps } from "./taps.js";

await loadLanguage();
ignoreDoubleTaps();
/** @type {App} */
const app = new App({
  changed: () => frame.drawSoon(),
  invitedAway: (from, to) => offerToChangeTables(app, from, to),
  clear: closeDialog,
});
const frame = new Frame(app);
app.start();
