/** What the variants of Mariáš share. */

import { RANKS, suitOf } from "../../cards/pack.js";
import { sign, signs } from "../../cards/signs.js";
import { _, N_, ngettext, pgettext } from "../../i18n.js";
import { capital, signed } from "../../words.js";
import { Deal } from "../deal.js";
import { outcomeOf, totalOf } from "./bill.js";
import { asAnnounced, Contract, partName, stakeName } from "./contract.js";
import { Tricks } from "./tricks.js";

const TEN_HIGH = ["7", "8", "9", "spodek", "svrsek", "kral", "10", "eso"];
const PAUSES = new Map([
  ["put", 350],
  ["takes", 1000],
  ["endTrick", 0],
  ["newTrick", 0],
  ["bill", 0],
  ["players", 0],
]);
const PROMPTS = new Map([
  ["rotate", N_("Cut the pack. How many cards do you lift?")],
  ["trumf", N_("Pick a card. Its suit will be trumps.")],
  ["talon", N_("Pick two cards for the talon.")],
  ["gameType", N_("What do you play?")],
  ["betlType", N_("Will you take no trick (betl) or every trick (durch)?")],
  ["vys", N_("Do you double?")],
]);

export class Marias extends Deal {
  /** @override */
  knowsHand = true;
  /** @override */
  startsWithFewer = false;
  /** Who holds cards, from the forhont on. @type {string[]} */
  order = [];
  leader = "";
  trumps = "";
  /** @type {Contract | undefined} */
  contract;
  tricks = new Tricks();
  /** Who has forfeited the deal. */
  leaver = "";
  /** How the play ended, in a sentence. */
  ending = "";
  /** @type {{part: string, fleks: number, amount: number}[]} */
  items = [];
  /** The points of each player's. @type {Map<string, string[]>} */
  #marriages = new Map();
  #dealt = false;

  /** @override @type {Deal["customaryDeck"]} */
  customaryDeck() {
    return "czech";
  }

  /** @override */
  ranks() {
    return this.contract && !this.trumps ? RANKS : TEN_HIGH;
  }

  /** @override */
  headline() {
    const trumps = this.trumps && _("trumps {suit}", { suit: sign(this.trumps) });
    return [this.contract, trumps].filter(Boolean).join(" · ");
  }

  /** @override */
  outcome() {
    if (this.leaver) return _("{name} has forfeited the deal", { name: this.leaver });
    const declarers = this.contract?.declarers ?? [this.leader];
    return this.items.length ? outcomeOf(this.items, declarers) : super.outcome();
  }

  /** Why the bill is as it is. */
  reasons() {
    return this.ending ? [this.ending] : [];
  }

  /** @override @type {Deal["hearOwn"]} */
  hearOwn(topic, words, kind) {
    switch (topic) {
      case "leader":
        this.leader = words[0] ?? this.leader;
        return;
      case "picked":
        this.trumps = suitOf(words[0]);
        return _("You picked {card}.", { card: sign(words[0]) });
      case "trumf":
        this.trumps = words[0];
        return _("Trumps are {suit}.", { suit: sign(words[0]) });
      case "talon":
        this.hand.push(...words);
        return _("The talon held {cards}.", { cards: signs(words) });
      case "discarded":
        this.lose(words);
        return _("You laid {cards} aside.", { cards: signs(words) });
      case "result":
        return `${this.outcome()}.`;
    }
    return super.hearOwn(topic, words, kind);
  }

  /** @override @type {Deal["hearDealer"]} */
  hearDealer(verb, words) {
    const [first, second, third] = words;
    if (verb === "players") this.order = words;
    if (verb === "newTrick") this.remarks.clear();
    if (verb === "endTrick") this.tricks.clear();
    if (verb === "notPlayed") this.ending ||= _("The deal is not played out.");
    if (verb === "points")
      this.ending = _("Points: declarer {declarer}, defence {defence}.", {
        declarer: first,
        defence: second,
      });
    if (verb === "bill") {
      const fleks = first === "cervene" ? 0 : Math.log2(Math.max(Number(second), 1));
      this.items.push({ part: first, fleks, amount: Number(third) });
    }
    if (verb === "notPlayed") return _("The deal is not played out.");
    return verb === "points" ? this.ending : undefined;
  }

  /** @override @type {Deal["hearPlayer"]} */
  hearPlayer(verb, name, [what, points]) {
    switch (verb) {
      case "rotate":
        this.#dealt = true;
        return _("{name} cuts the pack.", { name });
      case "trumf":
        return _("{name} picks trumps.", { name });
      case "talon":
        return name === this.table.me ? undefined : _("{name} lays the talon aside.", { name });
      case "shows":
        this.remarks.set(name, sign(what));
        return _("{name} shows {card}.", { name, card: sign(what) });
      case "gameType":
      case "betlType":
        return this.announce(name, partName(this.#hearGame(verb, name, what)));
      case "pass":
        this.remarks.set(name, _("pass"));
        return _("{name} passes.", { name });
      case "vys":
        return this.#hearFlek(name, what);
      case "put":
        this.tricks.open.cards.set(name, what);
        this.lose([what]);
        return _("{name} plays {card}.", { name, card: sign(what) });
      case "marriage":
        this.remarks.set(name, `${points} ${sign(what)}`);
        this.#marriages.set(name, [...(this.#marriages.get(name) ?? []), points]);
        return _("{name} announces {points} in {suit}.", { name, points, suit: sign(what) });
      case "takes":
        this.tricks.take(name, Number(what));
        return Number(what)
          ? _("{name} takes {points} points.", { name, points: what })
          : _("{name} takes the trick.", { name });
      case "forfeits":
        this.leaver = name;
        return _("{name} forfeits the deal.", { name });
    }
  }

  /** @type {(name: string, game: string) => string} */
  announce(name, game) {
    this.remarks.set(name, game);
    return _("{name} announces {game}.", { name, game: asAnnounced(game) });
  }

  /** @type {(verb: string, name: string, game: string) => string} the part's name on a bill */
  #hearGame(verb, name, game) {
    const part = this.#partFrom(name, game);
    if (verb === "betlType") [this.contract, this.trumps] = [new Contract(name, [game]), ""];
    else if (this.contract) this.contract.add(part);
    else {
      const main = game.startsWith("sto") ? "sto" : "hra";
      this.contract = new Contract(name, /sedma/i.test(game) ? [main, "sedma"] : [main]);
    }
    return part;
  }

  /** @type {(name: string, game: string) => string} */
  #partFrom(name, game) {
    const proti = this.defends(name) && (game === "sedma" || game === "sto");
    return proti ? `${game}Proti` : game;
  }

  /** @type {(name: string, flek: string) => string} */
  #hearFlek(name, flek) {
    const call = this.contract?.call(flek);
    this.contract?.double(flek);
    this.remarks.set(name, call || pgettext("no flek", "pass"));
    return call
      ? _("{name}: {flek}!", { name, flek: call })
      : pgettext("no flek", "{name} passes.", { name });
  }

  /** @type {(name: string) => boolean | undefined} as far as we know */
  defends(name) {
    return this.contract && !this.contract.declarers.includes(name);
  }

  /** @override @param {string} verb */
  pauseAfter(verb) {
    return PAUSES.get(verb) ?? 450;
  }

  /** @override @type {Deal["prompt"]} */
  prompt(question, picked) {
    if (question.word === "put") {
      return this.tricks.open.cards.size
        ? _("Your turn: play a card.")
        : _("Your turn: lead a card.");
    }
    if (question.word === "talon" && picked.length) {
      return picked.length === 1 ? _("Pick one more card.") : _("Lay these two aside?");
    }
    const text = PROMPTS.get(question.word);
    return text ? _(text) : super.prompt(question, picked);
  }

  /** @override @type {Deal["label"]} */
  label(answer) {
    const [verb, ...rest] = answer;
    if (verb === "rotate") return ngettext("Cut {count} card", "Cut {count} cards", +rest[0]);
    if (verb === "put" || verb === "trumf") return signs(rest);
    if (verb === "talon") return _("Discard {cards}", { cards: signs(rest) });
    if (verb === "pass") return _("Pass");
    if (verb === "vys") return capital(this.contract?.call(rest[0]) || pgettext("no flek", "Pass"));
    if (["gameType", "betlType", "higher"].includes(verb)) {
      return capital(partName(this.#partFrom(this.table.me, rest[0])));
    }
    return super.label(answer);
  }

  /** @override @type {Deal["paths"]} */
  paths(answer) {
    const [verb, first, second] = answer;
    const label = this.label(answer);
    if (verb === "talon")
      return [
        [first, second, label],
        [second, first, label],
      ];
    return [[verb === "rotate" || this.hand.includes(first) ? first : label]];
  }

  /** @override @type {Deal["plate"]} */
  plate(name) {
    if (!this.order.includes(name)) return { role: this.order.length ? _("sits out") : "" };
    const { count, points } = this.tricks.takings(name);
    const tricks = ngettext("{count} trick", "{count} tricks", count);
    const scored = [points, ...(this.#marriages.get(name) ?? [])].join("+");
    const note = this.trumps ? _("{tricks}, {points} pts", { tricks, points: scored }) : tricks;
    const { taken, open } = this.tricks;
    const played = taken.length + Number(open.cards.has(name) && !open.winner);
    const cards = Array(this.#dealt && this.table.inDeal ? this.handSize() - played : 0).fill(null);
    return { role: this.#role(name), note: taken.length ? note : "", cards };
  }

  /** @override @param {number} count */
  suggestion(count) {
    return Math.floor(count / 2);
  }

  handSize() {
    return 10;
  }

  /** @param {string} name */
  #role(name) {
    if (!this.contract) return name === this.order[0] ? _("forhont") : "";
    if (name === this.contract.declarers[0]) return _("declarer");
    const defends = this.defends(name);
    if (defends === undefined) return _("side unknown");
    return defends ? _("defender") : _("partner");
  }

  /** @override @type {Deal["felt"]} */
  felt(offer) {
    const { open, taken } = this.tricks;
    return open.cards.size || taken.length ? this.tricks.view(this.table) : super.felt(offer);
  }

  /** @override @type {Deal["bill"]} */
  bill() {
    /** @type {(label: string, value?: string) => [string, string]} */
    const line = (label, value = "") => [label, value];
    return [
      ...this.reasons().map((reason) => line(reason)),
      ...this.items.map((item) => line(capital(stakeName(item)), signed(item.amount))),
      totalOf(this.items, this.contract?.declarers ?? [], this.leaver),
    ];
  }
}
