/** What křížový adds to Mariáš: the called card, and sides that come out bit by bit. */

import { sign, signs } from "../../cards/signs.js";
import { _ } from "../../i18n.js";
import { Marias } from "./marias.js";

export class Krizovy extends Marias {
  calledRank = "";
  /** Whether each player defends, as far as our seat knows. @type {Map<string, boolean>} */
  #defends = new Map();
  /** The hands turned up in a betl. @type {Map<string, string[]>} */
  #open = new Map();

  /** @override */
  handSize() {
    return 8;
  }

  /** @override */
  headline() {
    const settled = this.contract && (this.contract.declarers.length > 1 || !this.trumps);
    if (!this.calledRank || settled) return super.headline();
    const called = _("called {card}", { card: sign(this.#card(this.calledRank)) });
    return [super.headline(), called].filter(Boolean).join(" · ");
  }

  /** @override @type {Marias["hearDealer"]} */
  hearDealer(verb, words) {
    if (verb !== "declarers") return super.hearDealer(verb, words);
    this.#knowDeclarers(words);
    const [name, partner] = words;
    return partner
      ? _("{partner} is the partner of {name}.", { partner, name })
      : _("{name} plays alone.", { name });
  }

  /** @override @type {Marias["hearPlayer"]} */
  hearPlayer(verb, name, words) {
    const [what] = words;
    switch (verb) {
      case "call":
        this.calledRank = what;
        this.remarks.set(name, sign(what));
        return _("{name} calls the {rank} of trumps.", { name, rank: sign(what) });
      case "side":
        this.#defends.set(name, what === "defence");
        return what === "defence" ? _("{name} is a defender.", { name }) : undefined;
      case "hand":
        this.#open.set(name, words);
        return _("{name} shows {cards}.", { name, cards: signs(words) });
    }
    const begins = verb === "gameType" && !this.contract;
    const sentence = super.hearPlayer(verb, name, words);
    if (begins) this.#knowOwnSide(name);
    return sentence;
  }

  /** @param {string} forhont */
  #knowOwnSide(forhont) {
    const { me } = this.table;
    this.#defends.set(me, true).set(forhont, false);
    if (this.hand.includes(this.#card(this.calledRank))) this.#knowDeclarers([forhont, me]);
  }

  /** @param {string[]} names */
  #knowDeclarers(names) {
    this.#defends = new Map(this.order.map((name) => [name, !names.includes(name)]));
    if (this.contract) this.contract.declarers = [...new Set(names)];
  }

  /**
   * The trump of this rank, or just the rank while trumps are a secret.
   * @param {string} rank
   */
  #card(rank) {
    return this.trumps ? `${this.trumps}:${rank}` : rank;
  }

  /** @override @param {string} name */
  defends(name) {
    return this.#defends.get(name);
  }

  /** @override @type {Marias["prompt"]} */
  prompt(question, picked) {
    if (question.word === "call") return _("Call a trump. Whoever holds it will be your partner.");
    if (question.word === "higher") return _("Do you play a higher game, alone against three?");
    return super.prompt(question, picked);
  }

  /** @override @type {Marias["label"]} */
  label(answer) {
    return answer[0] === "call" ? sign(this.#card(answer[1])) : super.label(answer);
  }

  /** @override @type {Marias["plate"]} */
  plate(name) {
    const { open, taken } = this.tricks;
    const played = [open, ...taken].map((trick) => trick.cards.get(name));
    const cards = this.#open.get(name)?.filter((card) => !played.includes(card));
    return { ...super.plate(name), ...(cards && { cards }) };
  }
}
