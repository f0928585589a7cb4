import { App } from "./app.js";
import { loadLanguage } from "./i18n.js";
import { Frame } from "./screens/frame.js";

await loadLanguage();
const app = new App(() => frame.drawSoon());
const frame = new Frame(app);
app.start();
