/** What a deal of Mariáš is played for, and the names of its parts and fleks. */

import { _, N_, pgettext } from "../../i18n.js";

/** @typedef {{part: string, fleks: number}} Stake `part` is named as on a bill */

const FLEKS = [N_("flek"), N_("re"), N_("tutti"), N_("boty"), N_("kalhoty"), N_("kajzr")];
const PARTS = new Map([
  ["hra", N_("hra")],
  ["normal", N_("hra")],
  ["ticheSto", N_("quiet sto")],
  ["sto", N_("sto")],
  ["stoProti", N_("sto proti")],
  ["sedma", N_("sedma")],
  ["stoSedma", N_("sto and sedma")],
  ["stosedma", N_("sto and sedma")],
  ["sedmaProti", N_("sedma proti")],
  ["tichaSedma", N_("quiet sedma")],
  ["dveSedmy", N_("dvě sedmy")],
  ["dvesedmy", N_("dvě sedmy")],
  ["dvesedmysto", N_("dvě sedmy and sto")],
  ["betl", N_("betl")],
  ["durch", N_("durch")],
  ["omyl", N_("omyl")],
  ["cervene", N_("red trumps double")],
  ["limit", N_("cut to the limit")],
]);
/** Whole phrases, because Czech declines the part. @type {Record<string, string>} */
const DOUBLINGS = {
  hra: N_("{flek} on hra"),
  sto: N_("{flek} on sto"),
  stoProti: N_("{flek} on sto proti"),
  sedma: N_("{flek} on sedma"),
  sedmaProti: N_("{flek} on sedma proti"),
  dveSedmy: N_("{flek} on dvě sedmy"),
  betl: N_("{flek} on betl"),
  durch: N_("{flek} on durch"),
};

/** @param {string} part */
export function partName(part) {
  return _(PARTS.get(part) ?? part);
}

/** @param {string} name of a contract, to be the object of a sentence, which Czech declines */
export function asAnnounced(name) {
  const declined = new Map([
    [_("hra"), pgettext("announced", "hra")],
    [_("sedma"), pgettext("announced", "sedma")],
    [_("red sedma"), pgettext("announced", "red sedma")],
    [_("sedma proti"), pgettext("announced", "sedma proti")],
    [_("sto and sedma"), pgettext("announced", "sto and sedma")],
    [_("red sto and sedma"), pgettext("announced", "red sto and sedma")],
    [_("betl"), pgettext("announced", "betl")],
    [_("durch"), pgettext("announced", "durch")],
  ]);
  return declined.get(name) ?? name;
}

/** @param {Stake} stake */
export function stakeName({ part, fleks }) {
  return fleks ? `${partName(part)} ×${2 ** fleks} (${flekName(fleks)})` : partName(part);
}

/** @param {number} fleks from 1 */
function flekName(fleks) {
  return fleks <= FLEKS.length ? _(FLEKS[fleks - 1]) : _("double");
}

export class Contract {
  /** @type {Stake | undefined} */
  seven;

  /**
   * @param {string} declarer
   * @param {string[]} parts the main one, and perhaps one about sevens
   */
  constructor(declarer, [main, seven]) {
    /** The declarer, and the partner once known. */
    this.declarers = [declarer];
    /** @type {Stake} */
    this.main = { part: main, fleks: 0 };
    if (seven) this.seven = { part: seven, fleks: 0 };
  }

  toString() {
    const stakes = this.seven ? [this.main, this.seven] : [this.main];
    return `${this.declarers.join(" & ")}: ${stakes.map(stakeName).join(" + ")}`;
  }

  /** @param {string} part a sedma or sto announced during the doubling */
  add(part) {
    this[part.startsWith("sedma") ? "seven" : "main"] = { part, fleks: 0 };
  }

  /** @param {string} flek as after `vys` */
  double(flek) {
    for (const stake of this.#doubledBy(flek)) stake.fleks += 1;
  }

  /**
   * In words, before `double` has counted it.
   * @param {string} flek
   */
  call(flek) {
    const stakes = this.#doubledBy(flek);
    const calls = stakes.map(({ part, fleks }) => ({ flek: flekName(fleks + 1), part }));
    if (calls.length === 2 && calls[0].flek === calls[1].flek) return _("{flek} on both", calls[0]);
    return calls.map((call) => _(DOUBLINGS[call.part], call)).join(", ");
  }

  /** @param {string} flek */
  #doubledBy(flek) {
    const main = flek === "hra" || flek === "sedmaHra" ? [this.main] : [];
    return this.seven && flek.startsWith("sedma") ? [...main, this.seven] : main;
  }
}
