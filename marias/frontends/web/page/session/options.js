/** A table's options in the player's words. Their keys are for programs. */

import { _, pgettext } from "../i18n.js";

/** @import { Option } from "./lobby.js" */

/** @type {(option: Option, value: string) => string} */
export function valueName({ allowed, names }, value) {
  if (value === "none" && allowed.includes("..")) return pgettext("no limit", "none");
  return _(names.get(value) ?? value);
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
