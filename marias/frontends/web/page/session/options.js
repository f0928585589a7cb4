/** A table's options in the player's words. Their keys are for programs. */

import { _, language, ngettext, pgettext } from "../i18n.js";

/** @import { Offer, Option } from "./lobby.js" */

export const STAKE = "match.stake";

/**
 * What an option is if a table of that preset does not name it.
 * @type {(offer: Offer, preset: string | undefined, option: Option) => string}
 */
export function usualValue({ options, presets }, preset = "", { key, initial }) {
  const isOwn = options.some((it) => it.key === "preset" && it.initial === preset);
  return isOwn || key === "preset" ? initial : (presets.get(preset)?.get(key) ?? initial);
}

/** @type {(option: Option, value: string) => string} */
export function valueName({ key, allowed, names }, value) {
  if (key === STAKE) return value === "none" ? _("no stake") : withDecimalMark(value);
  if (value === "none" && allowed.includes("..")) return pgettext("no limit", "none");
  return _(names.get(value) ?? value);
}

/** @type {(option: Option, value: string) => string} */
export function settingText(option, value) {
  if (option.key === "clock" && value !== "none")
    return _("{seconds} s a move", { seconds: value });
  if (option.key === "hints" && value === "yes") return _("with hints");
  if (option.key === "match.deals") return ngettext("{count} deal", "{count} deals", Number(value));
  if (option.key === STAKE) return `${_("Stake")}: ${valueName(option, value)}`;
  const name = valueName(option, value);
  return option.key === "preset" ? name : `${_(option.description)}: ${name}`;
}

/** @param {Option} option */
export function optionLabel({ description, allowed }) {
  const ranges = allowed.split(",").filter((part) => part !== "none");
  const shown = ranges
    .join(", ")
    .replaceAll("..", "–")
    .replace(/\[.*\]/, "");
  return `${_(description)} (${withDecimalMark(shown)})`;
}

/** @type {(text: string) => string} as the language writes it */
function withDecimalMark(text) {
  return text.replace(/(\d)\.(\d)/g, `$1${(0.5).toLocaleString(language)[1]}$2`);
}
