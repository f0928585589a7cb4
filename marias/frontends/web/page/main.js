import { App } from "./app.js";
import { loadLanguage } from "./i18n.js";
import { closeDialog } from "./screens/dialog.js";
import { openFairness } from "./screens/fairness.js";
import { Frame } from "./screens/frame.js";
import { ignoreDoubleTaps } from "./taps.js";

await loadLanguage();
ignoreDoubleTaps();
/** @type {App} */
const app = new App({
  changed: () => frame.drawSoon(),
  followAddress: () => frame.addresses.followAwaited(),
  alarm: () => openFairness(app),
  clear: closeDialog,
});
const frame = new Frame(app);
app.start();
frame.start();
