/** Modal dialogs, and the forms in them. */

import { button, h, update } from "../dom.js";
import { _ } from "../i18n.js";
import { Refusal } from "../session/connection.js";

/** @import { Attributes, Content } from "../dom.js" */

/** @typedef {Record<string, string>} Values a form's, by the names of its fields */

/**
 * Takes the place of any other. Returns the element that holds the content.
 * @type {(title: string, ...content: Content[]) => HTMLElement}
 */
export function openDialog(title, ...content) {
  closeDialog();
  const body = h("div.body", {}, ...content);
  const close = button("×", closeDialog, { class: "icon", "aria-label": _("Close") });
  const top = h("div.top", {}, h("h2", {}, title), close);
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog.sheet", { "aria-label": title }, top, body)
  );
  dialog.onclose = () => dialog.remove();
  dialog.onmousedown = ({ target }) => target === dialog && dialog.close();
  document.body.append(dialog);
  dialog.showModal();
  return body;
}

/** The open dialog then outlasts a reload. addresses.js must know the address. @param {string} address */
export function setAddress(address) {
  document.querySelector("dialog[open]")?.setAttribute("data-address", address);
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A refusal is shown in the form, which keeps what was typed.
 * @type {(action: string, submit: (values: Values) => Promise<unknown>, ...fields: Content[]) => HTMLElement}
 */
export function form(action, submit, ...fields) {
  const problem = h("p.problem", { role: "alert" });
  const send = /** @type {HTMLButtonElement} */ (h("button.primary", {}, action));
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    send.disabled = true;
    const values = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
    update(problem, await complaintOf(submit(/** @type {Values} */ (values))));
    send.disabled = false;
    problem.scrollIntoView({ block: "nearest" });
  };
  return h("form", { onsubmit }, ...fields, problem, send);
}

/** @param {Promise<unknown>} work */
export async function complaintOf(work) {
  try {
    await work;
    return "";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** @type {(label: string, attributes: Attributes) => HTMLElement} */
export function field(label, attributes) {
  return h(
    "label.field",
    {},
    h("span", {}, label),
    h("input", { autocapitalize: "off", spellcheck: "false", ...attributes }),
  );
}

/** @type {(label: string, options: [value: string, label: string][], chosen: string, attributes: Attributes) => HTMLElement} */
export function selector(label, options, chosen, attributes) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("label.choice", {}, h("span", {}, label), h("select", attributes, items));
}

/** @type {(take: (value: string) => unknown) => Attributes} for a `selector` */
export function whenChosen(take) {
  return {
    onchange: (/** @type {{target: HTMLSelectElement}} */ { target }) => void take(target.value),
  };
}

/** @type {(headings: string[], rows: Content[][]) => HTMLElement} */
export function listing(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table.listing", {}, h("thead", {}, head), h("tbody", {}, body));
}

/** @type {(action: string, question: string, act: () => unknown, refusal?: string) => void} */
export function confirm(action, question, act, refusal = _("Cancel")) {
  const actions = actionList([
    [action, act],
    [refusal, () => {}],
  ]);
  openDialog(action, h("p", {}, question), actions);
}

/** @type {(actions: ([label: string, act: () => unknown] | false | undefined)[]) => HTMLElement} */
export function actionList(actions) {
  const choose = (/** @type {() => unknown} */ act) => () => {
    closeDialog();
    act();
  };
  return h(
    "div.action-list",
    {},
    actions.map((action) => action && button(action[0], choose(action[1]))),
  );
}
