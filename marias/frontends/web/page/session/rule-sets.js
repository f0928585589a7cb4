/** The sets of rules that the player has saved in this browser. */

import { _ } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { Refusal } from "./connection.js";
import { sameName } from "./names.js";

/** @typedef {{game: string, name: string, settings: string[]}} RuleSet */

const MOST_SETS_A_GAME = 20;
export const LONGEST_NAME = 30;

/** @param {string} game */
export function savedSets(game) {
  return everySet().filter((set) => set.game === game);
}

/**
 * Replaces a set of the same name. Returns the name as it is kept, or throws a `Refusal`.
 * @type {(game: string, typed: string, settings: string[]) => string}
 */
export function saveSet(game, typed, settings) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name)
    throw new Refusal(
      "noName",
      _("The name of a set of rules has 1 to {count} characters.", { count: LONGEST_NAME }),
    );
  if (savedSets(game).filter((set) => !sameName(set.name, name)).length >= MOST_SETS_A_GAME) {
    const text = _("At most {count} sets of rules can be saved. Delete one first.", {
      count: MOST_SETS_A_GAME,
    });
    throw new Refusal("tooMany", text);
  }
  remember("ruleSets", JSON.stringify([...without(game, name), { game, name, settings }]));
  return name;
}

/** @type {(game: string, name: string) => void} */
export function deleteSet(game, name) {
  remember("ruleSets", JSON.stringify(without(game, name)));
}

/** @type {(game: string, name: string) => RuleSet[]} */
function without(game, name) {
  return everySet().filter((set) => set.game !== game || !sameName(set.name, name));
}

/** @returns {RuleSet[]} */
function everySet() {
  try {
    return [...JSON.parse(recall("ruleSets"))];
  } catch {
    return [];
  }
}
