/** Who has won a deal of Mariáš by its money, and who pays. */
import { _, N_ } from "../../i18n.js";

/** @typedef {{part: string, amount: number}[]} Items */

const ADJUSTMENTS = ["cervene", "limit"];
/** For one declarer and for a pair: won, lost, and the same with parts that went both ways. */
const OUTCOMES = [
  [
    N_("{name} has won the game"),
    N_("{name} has lost the game"),
    N_("{name} wins on balance"),
    N_("{name} loses on balance"),
  ],
  [
    N_("{name} and {partner} have won the game"),
    N_("{name} and {partner} have lost the game"),
    N_("{name} and {partner} win on balance"),
    N_("{name} and {partner} lose on balance"),
  ],
];

/** @type {(items: Items, declarers: string[]) => string} */
export function outcomeOf(items, [name, partner]) {
  const net = netOf(items);
  if (!net) return _("The parts of the bill cancel out");
  const mixed = items.some(({ part, amount }) => !ADJUSTMENTS.includes(part) && amount * net < 0);
  return _(OUTCOMES[partner ? 1 : 0][(mixed ? 2 : 0) + (net < 0 ? 1 : 0)], { name, partner });
}

/** @type {(items: Items, declarers: string[], leaver: string) => [string, string]} */
export function totalOf(items, declarers, leaver) {
  const net = netOf(items);
  const amount = String(Math.abs(net));
  if (!net) return [_("Nobody pays"), amount];
  if (leaver) return [_("{name} pays each of the others", { name: leaver }), amount];
  if (net > 0) return [_("Each defender pays"), amount];
  return [declarers.length > 1 ? _("Each of the pair pays") : _("Each defender gets"), amount];
}

/** @param {Items} items */
function netOf(items) {
  return items.reduce((sum, item) => sum + item.amount, 0);
}
