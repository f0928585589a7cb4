/** Taking an action in a tournament. Each is a form that the server describes. */

import { button, h, update } from "../dom.js";
import { _, language } from "../i18n.js";
import { closeDialog, confirm, field, form, openDialog, selector } from "../screens/dialog.js";
import { withMinus } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Content } from "../dom.js" */
/** @import { Values } from "../screens/dialog.js" */
/** @import { Action, Field } from "./picture.js" */

/** The actions that await their reply. On a slow line, people tap again. @type {Set<string>} */
const underWay = new Set();

/** @type {(app: App, action: Action) => void} */
export function takeAction(app, action) {
  const key = keyOf(action);
  const act = () => {
    if (underWay.has(key)) return;
    underWay.add(key);
    app.attempt(app.tournaments.act(action).finally(() => underWay.delete(key)));
  };
  if (action.fields.length) openForm(app, action);
  else if (action.confirm) confirm(action.label, action.confirm, act, _("Back"));
  else act();
}

/** @param {Action} action */
function keyOf({ tournament, kind, round, number }) {
  return [tournament, kind, round, number].join();
}

/** @type {(app: App, action: Action, done?: string) => void} */
function openForm(app, action, done) {
  const { tournaments } = app;
  const { kind, label, number, fields } = action;
  const draft = keyOf(action);
  const isAmount = (/** @type {Field} */ each) => each.numeric && number > 0;
  const typed = (/** @type {Field} */ each) =>
    tournaments.drafts[draft]?.[each.key] ?? each.default;
  const submit = async (/** @type {Values} */ values) => {
    await tournaments.act(action, values);
    delete tournaments.drafts[draft];
    closeDialog();
    // Players without a phone come in numbers.
    if (kind === "enter") openForm(app, action, _("{name} is entered.", { name: values.name }));
  };
  const sum = h("output.sum");
  const showSum = () => update(sum, sumText(fields.filter(isAmount).map(typed)));
  const sheet = /** @type {HTMLFormElement} */ (
    form(
      kind === "say" ? _("Send") : _("Confirm"),
      submit,
      fields.filter(isAmount).map((each) => amountRow(each, typed(each))),
      number > 0 && sum,
      fields.filter((each) => !isAmount(each)).map((each) => fieldRow(each, typed(each))),
    )
  );
  sheet.oninput = () => {
    tournaments.drafts[draft] = /** @type {Values} */ (Object.fromEntries(new FormData(sheet)));
    showSum();
  };
  showSum();
  openDialog(label, done && h("p", { role: "status" }, done), sheet)
    .querySelector("input")
    ?.focus();
}

/** @type {(its: Field, value: string) => Content} */
function fieldRow({ key: name, label, choices, numeric }, value) {
  if (choices.length) {
    const offered = ["", ...choices].map((it) => /** @type {[string, string]} */ ([it, it]));
    return selector(label, offered, value, { name, required: true });
  }
  const its = numeric ? { inputmode: "numeric", class: "short" } : { autocapitalize: "sentences" };
  return field(label, { name, value, required: true, autocomplete: "off", ...its });
}

/**
 * A phone's keypad for numbers may have no minus, so a button changes the sign.
 * @type {(its: Field, value: string) => Content}
 */
function amountRow({ key: name, label }, value) {
  const its = { name, value, required: true, inputmode: "decimal", autocomplete: "off" };
  const input = /** @type {HTMLInputElement} */ (h("input", { ...its, "aria-label": label }));
  const flip = () => {
    const [, sign, digits] = /^\s*([-−–+]?)(.*)$/.exec(input.value) ?? [];
    input.value = sign && sign !== "+" ? digits : `-${digits}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
  };
  const about = _("Change the sign for {name}", { name: label });
  return h(
    "div.amount",
    {},
    h("bdi", {}, label),
    button("±", flip, { "aria-label": about }),
    input,
  );
}

/** @param {string[]} amounts as typed so far */
function sumText(amounts) {
  const plain = amounts.map((it) => it.replace(/\s/g, "").replace(",", ".").replace(/[−–]/, "-"));
  const hundredths = plain.reduce((sum, it) => sum + Math.round(100 * (Number(it) || 0)), 0);
  const total = (hundredths / 100).toLocaleString(language, { signDisplay: "exceptZero" });
  return hundredths
    ? _("The sum is {total}, and must be zero.", { total: withMinus(total) })
    : _("The sum is zero.");
}
