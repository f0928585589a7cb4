/** Siebzehn und Vier and Oko bere. */

import { cardView } from "../cards/faces.js";
import { RANKS, rankOf } from "../cards/pack.js";
import { signs } from "../cards/signs.js";
import { h } from "../dom.js";
import { _, N_, ngettext } from "../i18n.js";
import { amounts, signed } from "../words.js";
import { Deal } from "./deal.js";

/** Only to add up our own hand for us, in the order of `RANKS`. */
const VALUES = { classic: [7, 8, 9, 10, 2, 3, 4, 11], oko: [7, 8, 9, 10, 1, 1, 2, 11] };
const BEST = 21;
const OUTCOMES = new Map([
  ["won", N_("won")],
  ["lost", N_("lost")],
  ["push", N_("tie")],
  ["bust", N_("bust")],
  ["aces", N_("two aces")],
  ["forfeit", N_("forfeit")],
]);

export class Siebzehn extends Deal {
  /** @override */
  knowsHand = true;
  /** @type {Map<string, number>} */
  chips = new Map();
  banker = "";
  bank = 0;
  round = "";
  /** @type {Map<string, number>} */
  sizes = new Map();
  /** Those that are still waiting. @type {Map<string, number>} */
  stakes = new Map();
  /** @type {Map<string, {total: string, cards: string[]}>} */
  shown = new Map();
  /** What became of the banker and the bank. @type {string[]} */
  news = [];
  matchOver = false;

  get #isOko() {
    return this.table.rules.get("preset") === "oko";
  }

  get #total() {
    const values = VALUES[this.#isOko ? "oko" : "classic"];
    return this.hand.reduce((sum, card) => sum + values[RANKS.indexOf(rankOf(card))], 0);
  }

  /** @override @type {Deal["customaryDeck"]} */
  customaryDeck() {
    return this.#isOko ? "czech" : "french";
  }

  /** @override */
  headline() {
    const { banker: name, round, table } = this;
    const rounds = table.rules.get("bank_rounds") ?? "";
    return name && _("{name} holds the bank · round {round} of {rounds}", { name, round, rounds });
  }

  /** @override */
  begun() {
    return _("A new round begins.");
  }

  /** @override */
  ready() {
    return this.matchOver ? _("Ready for a new match?") : _("Ready for the next round?");
  }

  /** @override */
  outcome() {
    return this.matchOver ? _("The match is over.") : _("The round is over.");
  }

  /** @override @type {Deal["hearDealer"]} */
  hearDealer(verb, words) {
    if (verb === "chips") this.chips = amounts(words);
    this.matchOver ||= verb === "matchOver";
    if (verb === "matchOver") return this.outcome();
    return verb === "newMatch" ? _("A new match begins.") : undefined;
  }

  /** @override @type {Deal["hearPlayer"]} */
  hearPlayer(verb, name, [what, ...rest]) {
    switch (verb) {
      case "bank":
        [this.banker, this.bank, this.round] = [name, Number(what), rest[0]];
        return _("{name} holds a bank of {chips}.", { name, chips: what });
      case "draw":
        this.sizes.set(name, (this.sizes.get(name) ?? 0) + 1);
        return name === this.table.me ? undefined : _("{name} draws a card.", { name });
      case "stake":
        this.stakes.set(name, Number(what));
        return _("{name} stakes {chips}.", { name, chips: what });
      case "sitsOut":
        this.remarks.set(name, _("sits out"));
        return _("{name} sits out: the bank is spoken for.", { name });
      case "stand":
        this.remarks.set(name, _("stands"));
        return _("{name} stands.", { name });
      case "shows":
        return this.#hearShown(name, what, rest);
      case "settles":
        this.stakes.delete(name);
        this.#pay(name, Number(rest[0]));
        this.remarks.set(name, `${_(OUTCOMES.get(what) ?? what)} ${signed(Number(rest[0]))}`);
        return `${name}: ${this.remarks.get(name)}`;
      case "keeps":
        this.#pay(name, Number(what));
        return this.#report(_("{name} closes the bank and keeps {chips}.", { name, chips: what }));
      case "leaves":
        for (const known of [this.chips, this.sizes, this.shown, this.remarks]) known.delete(name);
        return _("{name} leaves the deal.", { name });
    }
  }

  /** @type {(name: string, total: string, cards: string[]) => string} */
  #hearShown(name, total, cards) {
    this.shown.set(name, { total, cards });
    const said = { name, cards: signs(cards), total };
    const twoAces = cards.length === 2 && cards.every((card) => rankOf(card) === "eso");
    if (Number(total) <= BEST || twoAces) return _("{name} shows {cards}: {total}.", said);
    const bust = _("{name} shows {cards}: {total}, bust.", said);
    this.remarks.set(name, _("bust"));
    return name === this.banker ? this.#report(bust) : bust;
  }

  /** @type {(name: string, chips: number) => void} */
  #pay(name, chips) {
    this.chips.set(name, (this.chips.get(name) ?? 0) + chips);
    this.bank -= chips;
  }

  /** @param {string} sentence */
  #report(sentence) {
    this.news.push(sentence);
    return sentence;
  }

  /** @override @param {string} verb */
  pauseAfter(verb) {
    return { draw: 250, stake: 300, stand: 300, shows: 700, settles: 500 }[verb] ?? 0;
  }

  /** @override @type {Deal["prompt"]} */
  prompt(question) {
    const [total, most] = [this.#total, question.answers.length];
    if (question.word !== "stake") return _("You have {total}. Another card?", { total });
    return _("You have {total}. What do you stake, from 1 to {most}?", { total, most });
  }

  /** @override @type {Deal["label"]} */
  label(answer) {
    const [verb, chips] = answer;
    if (verb === "stake") return ngettext("Stake {count} chip", "Stake {count} chips", +chips);
    return { draw: _("Draw"), stand: _("Stand") }[verb] ?? super.label(answer);
  }

  /** @override @type {Deal["paths"]} */
  paths(answer) {
    return [[answer[1] ?? this.label(answer)]];
  }

  /** @override @type {Deal["plate"]} */
  plate(name) {
    const [chips, stake] = [this.chips.get(name), this.stakes.get(name)];
    if (chips === undefined) return {};
    const notes = [`${_("chips")} ${chips}`, stake && `${_("stake")} ${stake}`];
    const total = name === this.table.me && this.hand.length ? this.#total : this.#shownTotal(name);
    const role = [name === this.banker && _("banker"), total && `Σ ${total}`];
    return {
      role: role.filter(Boolean).join(" · "),
      note: notes.filter(Boolean).join(" · "),
      cards: name === this.banker && this.table.inDeal ? [] : this.#cards(name),
    };
  }

  /** @param {string} name */
  #shownTotal(name) {
    return this.#cards(name).includes(null) ? undefined : this.shown.get(name)?.total;
  }

  /** @type {(name: string) => (string | null)[]} */
  #cards(name) {
    const known = this.shown.get(name)?.cards ?? [];
    return Array.from({ length: this.sizes.get(name) ?? 0 }, (_card, at) => known[at] ?? null);
  }

  /** @override */
  felt() {
    const free = [...this.stakes.values()].reduce((left, stake) => left - stake, this.bank);
    const cards = this.banker === this.table.me ? [] : this.#cards(this.banker);
    return [
      h(
        "div.bankers-cards",
        {},
        cards.map((card) => cardView(card, this.table.deck)),
      ),
      h(
        "p.bank",
        { "data-source": "" },
        _("bank {chips}, free {free}", { chips: this.bank, free }),
      ),
    ];
  }

  /** @override @type {Deal["bill"]} */
  bill() {
    const bank = this.bank ? [_("The bank holds {chips}.", { chips: this.bank })] : [];
    return [...this.news, ...bank].map((sentence) => [sentence, ""]);
  }
}
