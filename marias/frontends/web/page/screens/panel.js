/** The panel beside the table: its history, and the chat. */

import { button, h } from "../dom.js";
import { _ } from "../i18n.js";
import { senderOf } from "../session/chat.js";
import { whenChosen } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */

/** @type {(app: App) => Content} */
export function panelView(app) {
  const table = (app.replay ?? app.live)?.table;
  const events = table?.history.map(({ id, text }) =>
    h("p", { "data-key": id }, table.write(text)),
  );
  const messages = [
    ...app.conversation.chat.messages.map((message) =>
      h(
        "p",
        { "data-key": message.id, "data-kind": message.kind },
        h("b", {}, senderOf(message)),
        " ",
        h("bdi", {}, message.text),
      ),
    ),
    ...app.conversation.chat.unsent.map(({ text }) =>
      h("p", { "data-kind": "note" }, h("b", {}, _("[not sent yet]")), " ", h("bdi", {}, text)),
    ),
  ];
  return [
    button("×", () => app.conversation.showPanel(false), {
      class: "icon",
      "aria-label": _("Close"),
    }),
    events && log("history", _("History"), events, {}),
    log("chat", _("Chat"), messages, { role: "log" }),
    composer(app),
  ];
}

export function focusComposer() {
  document.querySelector("aside")?.querySelector("input")?.focus();
}

/** @type {(key: string, title: string, lines: Element[], more: import("../dom.js").Attributes) => Content} */
function log(key, title, lines, more) {
  // Laid out from the bottom, it follows new lines unless the reader has scrolled up.
  const scroller = h(
    "div.log",
    { tabindex: 0, role: "group", "aria-label": title, ...more },
    h("div", {}, lines),
  );
  return h("section", { class: key }, h("h2", {}, title), scroller);
}

/** @param {import("../table/picture.js").Picture} table */
export function watchersText({ watchers, watcher_names: names }) {
  const unnamed = watchers - names.split(", ").length;
  const more = unnamed > 0 ? ` +${unnamed}` : "";
  return _("Watching, and reading the chat: {names}", { names: names + more });
}

/** @param {App} app */
function composer(app) {
  const [{ chat }, { live }] = [app.conversation, app];
  const recipients = [["", live ? _("To the table:") : _("To the lobby:")]];
  for (const name of chat.partners) recipients.push([name, _("To {name} only:", { name })]);
  const options = recipients.map(([value, text]) =>
    h("option", { value, selected: value === chat.recipient }, text),
  );
  const choose = (/** @type {string} */ name) => {
    chat.recipient = name;
    app.changed();
  };
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLElement} */ (event.target).querySelector("input");
    if (input?.value.trim()) app.attempt(send(app, input));
  };
  return h(
    "form.composer",
    { onsubmit },
    live && live.table.watchers > 0 && h("p.watchers.small", {}, watchersText(live.table)),
    h(
      "select",
      { "aria-label": _("Recipient"), "data-key": chat.recipient, ...whenChosen(choose) },
      options,
    ),
    h("input", { "aria-label": _("Message"), autocomplete: "off", enterkeyhint: "send" }),
    h("button.primary", {}, _("Send")),
  );
}

/**
 * A refused message comes back into the field.
 * @type {(app: App, input: HTMLInputElement) => Promise<void>}
 */
async function send(app, input) {
  const typed = input.value.trim();
  input.value = "";
  try {
    await app.conversation.write(typed);
  } catch (error) {
    input.value ||= typed;
    throw error;
  }
}
