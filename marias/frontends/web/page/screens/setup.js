/** Setting up a table. The form follows from the options that the game declares. */

import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { closeDialog, field, form, openDialog, selector, whenChosen } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Offer, Option } from "../session/lobby.js" */
/** @import { Values } from "./dialog.js" */

const LEVELS = { easy: N_("easy"), normal: N_("normal"), strong: N_("strong") };
const AGAINST_BOTS = { private: "yes", hints: "yes" };
/** The others are folded away. */
const MAIN_OPTIONS = ["seats", "private"];
const LONGEST_CHOICE = 12;

/** @type {(app: App, game: string, withBots: boolean) => void} */
export function openSetup(app, game, withBots) {
  const offer = /** @type {Offer} */ (app.lobby.offers.get(game));
  const presets = offer.options.find(({ key }) => key === "preset");
  const options = offer.options.filter((option) => option !== presets);
  const isMain = (/** @type {Option} */ { key }) =>
    MAIN_OPTIONS.includes(key) && !(withBots && key in AGAINST_BOTS);
  const [main, folded] = [h("div.options"), h("div.options")];
  let usual = new Map();
  const showPreset = (preset = presets?.initial ?? "") => {
    const changes = (preset !== presets?.initial && offer.presets.get(preset)) || [];
    usual = new Map([
      ...offer.options.map(({ key, initial }) => /** @type {const} */ ([key, initial])),
      ...changes,
    ]);
    usual.set("preset", presets?.initial);
    const shown = new Map([...usual, ...Object.entries(withBots ? AGAINST_BOTS : {})]);
    const row = (/** @type {Option} */ option) => optionRow(option, shown.get(option.key));
    main.replaceChildren(...options.filter(isMain).map(row));
    folded.replaceChildren(...options.filter((option) => !isMain(option)).map(row));
  };
  const start = async (/** @type {Values} */ { " level": level, ...values }) => {
    const typed = Object.entries(values).map(([key, value]) => [key, value.replace(/\s/g, "")]);
    const settings = typed.filter(([key, value]) => value !== usual.get(key));
    await app.openTable(
      game,
      settings.map((setting) => setting.join("=")),
      level,
    );
    closeDialog();
  };
  showPreset();
  const levels = Object.entries(LEVELS).map(
    ([level, name]) => /** @type {[string, string]} */ ([level, _(name)]),
  );
  const fields = [
    // No option's key can have a space.
    withBots && selector(_("How well the bots play"), levels, "normal", { name: " level" }),
    presets && optionRow(presets, presets.initial, whenChosen(showPreset)),
    main,
    h("details", {}, h("summary", {}, _("More options")), folded),
  ];
  openDialog(app.lobby.title(game), form(_("Start"), start, fields));
}

/** @type {(option: Option, value: string, more?: import("../dom.js").Attributes) => HTMLElement} */
function optionRow({ key, allowed, description }, value, more = {}) {
  const words = fewValues(allowed);
  if (words)
    return selector(
      _(description),
      words.map((word) => [word, _(word)]),
      value,
      { name: key, ...more },
    );
  return field(`${_(description)} (${allowed.replaceAll(",", ", ")})`, {
    name: key,
    value,
    class: "short",
  });
}

/**
 * Every allowed value, unless they are too many to choose from.
 * @param {string} allowed
 */
function fewValues(allowed) {
  const words = [];
  for (const part of allowed.split(",")) {
    const [from, to] = part.split("..").map(Number);
    if (to === undefined) words.push(part);
    else if (to - from >= LONGEST_CHOICE) return undefined;
    else words.push(...Array.from({ length: to - from + 1 }, (_word, at) => String(from + at)));
  }
  return words;
}
