/** A table's options in the player's words. Their keys are for programs. */

import { _, N_, pgettext } from "../i18n.js";
import { optionValue } from "../words.js";

/** @import { Option } from "./lobby.js" */

/** These rule sets are games with names of their own. */
export const NAMED_PRESETS = new Map([
  ["prsi", N_("Prší")],
  ["oko", N_("Oko bere")],
]);

/** @type {(option: Option, value: string) => string} */
export function valueName({ key, allowed }, value) {
  if (value === "none" && allowed.includes("..")) return pgettext("no limit", "none");
  const named = key === "preset" && NAMED_PRESETS.get(value);
  return named ? _(named) : optionValue(key, value);
}

/** @type {(option: Option, value: string) => string} */
export function settingText(option, value) {
  if (option.key === "clock" && value !== "none")
    return _("{seconds} s a move", { seconds: value });
  if (option.key === "hints" && value === "yes") return _("with hints");
  const name = valueName(option, value);
  return option.key === "preset" ? name : `${_(option.description)}: ${name}`;
}

/** @param {Option} option */
export function optionLabel({ description, allowed }) {
  const ranges = allowed.split(",").filter((part) => part !== "none");
  return `${_(description)} (${ranges.join(", ").replaceAll("..", "–")})`;
}
