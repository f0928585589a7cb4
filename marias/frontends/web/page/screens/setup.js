/** Setting up a table. The form follows from the options that the game declares. */

import { h } from "../dom.js";
import { _, N_ } from "../i18n.js";
import { Refusal } from "../session/connection.js";
import { optionLabel, valueName } from "../session/options.js";
import { closeDialog, field, form, openDialog, selector, whenChosen } from "./dialog.js";

/** @import { App } from "../app.js" */
/** @import { Offer, Option } from "../session/lobby.js" */
/** @import { Values } from "./dialog.js" */

const LEVELS = { easy: N_("easy"), normal: N_("normal"), strong: N_("strong") };
/** The others are folded away. */
const MAIN_OPTIONS = ["seats", "private"];
const LONGEST_CHOICE = 12;

/** @type {(app: App, game: string, withBots: boolean) => void} */
export function openSetup(app, game, withBots) {
  const offer = /** @type {Offer} */ (app.lobby.offers.get(game));
  const presets = offer.options.find(({ key }) => key === "preset");
  const options = offer.options.filter(
    (option) => option !== presets && (option.key !== "hints" || offer.coached),
  );
  const isMain = (/** @type {Option} */ { key }) =>
    MAIN_OPTIONS.includes(key) && !(withBots && key === "private");
  /** What the player has set stays, whichever rule set is chosen. @type {Map<string, string>} */
  const chosen = new Map(Object.entries(withBots ? { private: "yes", hints: "yes" } : {}));
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    void chosen.set(target.name, target.value);
  const [main, folded] = [h("div.options", { oninput }), h("div.options", { oninput })];
  const more = h("details", {}, h("summary", {}, _("More options")), folded);
  let usual = new Map();
  const showPreset = (preset = presets?.initial ?? "") => {
    const changes = (preset !== presets?.initial && offer.presets.get(preset)) || [];
    usual = new Map([
      ...offer.options.map(({ key, initial }) => /** @type {const} */ ([key, initial])),
      ...changes,
    ]);
    usual.set("preset", presets?.initial);
    const row = (/** @type {Option} */ option) =>
      optionRow(option, chosen.get(option.key) ?? usual.get(option.key));
    main.replaceChildren(...options.filter(isMain).map(row));
    folded.replaceChildren(...options.filter((option) => !isMain(option)).map(row));
  };
  const start = async (/** @type {Values} */ { " level": level, ...values }) => {
    const settings = Object.entries(values)
      .map(([key, value]) => [key, value.replace(/\s/g, "") || "none"])
      .filter(([key, value]) => value !== usual.get(key))
      .map((setting) => setting.join("="));
    try {
      await app.openTable(game, settings, level);
    } catch (error) {
      if (error instanceof Refusal && reword(error, options)) more.setAttribute("open", "");
      throw error;
    }
    closeDialog();
  };
  showPreset();
  const levels = Object.entries(LEVELS)
    .filter(([level]) => offer.levels?.includes(level))
    .map(([level, name]) => /** @type {[string, string]} */ ([level, _(name)]));
  const fields = [
    // No option's key can have a space.
    withBots && selector(_("How well the bots play"), levels, "normal", { name: " level" }),
    presets && optionRow(presets, presets.initial, whenChosen(showPreset)),
    main,
    more,
  ];
  openDialog(app.lobby.title(game), form(_("Start"), start, fields));
}

/**
 * Names the options at fault by their labels, in place of the server's keys. Returns whether any is.
 * @type {(refusal: Refusal, options: Option[]) => boolean}
 */
function reword(refusal, options) {
  if (!["badValue", "impossibleMix"].includes(refusal.code)) return false;
  const words = refusal.details.split(/[^\w]+/);
  const named = refusal.code === "badValue" ? words.slice(0, 1) : words;
  const labels = options
    .filter(({ key }) => named.includes(key))
    .map((option) => (fewValues(option.allowed) ? _(option.description) : optionLabel(option)));
  if (labels.length) refusal.message = `${refusal.message.split(": ")[0]}: ${labels.join(" · ")}.`;
  return labels.length > 0;
}

/** @type {(option: Option, value: string, more?: import("../dom.js").Attributes) => HTMLElement} */
function optionRow(option, value, more = {}) {
  const { key, allowed, description } = option;
  const words = fewValues(allowed);
  if (words)
    return selector(
      _(description),
      words.map((word) => [word, valueName(option, word)]),
      value,
      { name: key, ...more },
    );
  return field(optionLabel(option), {
    name: key,
    value: value === "none" ? "" : value,
    placeholder: allowed.split(",").includes("none") && valueName(option, "none"),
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
