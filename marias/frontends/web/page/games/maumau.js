/** Mau-Mau and Prší. */

import { cardView } from "../cards/faces.js";
import { isCard } from "../cards/pack.js";
import { sign, signs } from "../cards/signs.js";
import { button, h } from "../dom.js";
import { _, N_, ngettext } from "../i18n.js";
import { cardCount } from "../words.js";
import { Deal } from "./deal.js";

const PILE_SHOWN = 4;
const POWERS = [
  ["wild_rank", N_("{rank} wishes")],
  ["skip_rank", N_("{rank} skips")],
  ["reverse_rank", N_("{rank} reverses")],
];

export class MauMau extends Deal {
  /** @override */
  knowsHand = true;
  /** @type {Map<string, number>} */
  sizes = new Map();
  /** @type {{card: string, by: string}[]} */
  pile = [];
  stock = 0;
  wish = "";
  debt = 0;
  skip = false;
  reversed = false;
  /** @type {Map<string, string>} */
  places = new Map();
  /** The hands that were counted at the end. @type {Map<string, {pips: string, cards: string[]}>} */
  counted = new Map();
  result = "";

  get #isPrsi() {
    return this.table.rules.get("preset") === "prsi";
  }

  /** @override @type {Deal["customaryDeck"]} */
  customaryDeck() {
    return this.#isPrsi ? "czech" : "french";
  }

  /** @override */
  headline() {
    const powers = POWERS.map(([key, text]) => [this.table.rules.get(key) ?? "none", text]);
    return [...powers, ["7", N_("{rank} draws two")]]
      .filter(([rank]) => rank !== "none")
      .map(([rank, text]) => _(text, { rank: sign(rank) }))
      .join(" · ");
  }

  /** @override */
  outcome() {
    return this.result || super.outcome();
  }

  /** @override @param {string} name */
  turn(name) {
    if (this.remarks.get(name) !== _("MAU!")) this.remarks.delete(name);
  }

  /** @override @type {Deal["hearDealer"]} */
  hearDealer(verb, [what, ...winners]) {
    if (verb === "stock") this.stock = Number(what);
    if (verb === "penalty") this.debt = Number(what);
    if (verb === "skip") this.skip = true;
    switch (verb) {
      case "pile":
        this.pile = [{ card: what, by: "" }];
        return _("{card} starts the pile.", { card: sign(what) });
      case "reverse":
        this.reversed = !this.reversed;
        return _("The direction turns.");
      case "reshuffle":
        this.pile = this.pile.slice(-1);
        return _("The pile is shuffled into a new stock.");
      case "over": {
        this.remarks.clear();
        const name = winners.join(" & ");
        this.result =
          name &&
          ngettext(
            "{name} won after {count} turn.",
            "{name} won after {count} turns.",
            Number(what),
            { name },
          );
        return this.outcome();
      }
    }
  }

  /** @override @type {Deal["hearPlayer"]} */
  hearPlayer(verb, name, [what, ...rest]) {
    switch (verb) {
      case "deals":
        this.sizes = new Map(rest.map((player) => [player, Number(what)]));
        return;
      case "put":
        return this.#hearCard(name, what, rest[0] ?? "");
      case "draw":
        this.#count(name, Number(what));
        this.remarks.set(name, _("drew {count}", { count: what }));
        return ngettext("{name} draws {count} card.", "{name} draws {count} cards.", +what, {
          name,
        });
      case "pass":
        return _("{name} passes.", { name });
      case "skipped":
        this.skip = false;
        this.remarks.set(name, _("skipped"));
        return _("{name} misses a turn.", { name });
      case "mau":
        this.remarks.set(name, _("MAU!"));
        return _("{name}: MAU!", { name });
      case "forgot":
        return _("{name} forgot to say Mau.", { name });
      case "out":
        this.places.set(name, what);
        return _("{name} is out of cards, in place {place}.", { name, place: what });
      case "joins":
        this.sizes.set(name, 0);
        return _("{name} joins the deal.", { name });
      case "leaves":
        for (const known of [this.sizes, this.places, this.remarks]) known.delete(name);
        if (name === this.table.me) this.hand = [];
        return _("{name} leaves the deal.", { name });
      case "pips":
        this.counted.set(name, { pips: what, cards: rest });
        return _("{name} is left with {cards}, worth {pips}.", {
          name,
          cards: signs(rest),
          pips: what,
        });
    }
  }

  /** @type {(name: string, card: string, wish: string) => string} */
  #hearCard(name, card, wish) {
    this.pile.push({ card, by: name });
    [this.wish, this.skip] = [wish, false];
    this.#count(name, -1);
    this.remarks.delete(name);
    this.lose([card]);
    if (!wish) return _("{name} plays {card}.", { name, card: sign(card) });
    return _("{name} plays {card} and wishes {wish}.", {
      name,
      card: sign(card),
      wish: sign(wish),
    });
  }

  /** @type {(name: string, change: number) => void} */
  #count(name, change) {
    this.sizes.set(name, (this.sizes.get(name) ?? 0) + change);
  }

  /** @override @param {string} verb */
  pauseAfter(verb) {
    return { put: 400, draw: 300, skipped: 400, out: 700 }[verb] ?? 0;
  }

  /** @override @type {Deal["prompt"]} */
  prompt(question, picked) {
    const offered = question.answers.map((answer) => answer.split(" "));
    if (picked.length) {
      const wishes =
        picked.length === 1 && offered.some(([, card, wish]) => card === picked[0] && wish);
      return wishes ? _("Which suit do you wish?") : _("One card will be left.");
    }
    if (!offered.some((words) => words.some(isCard))) {
      if (this.debt) return _("You must draw the penalty.");
      return this.skip ? _("You miss this turn.") : _("You have no card to play.");
    }
    if (question.word === "drawn") {
      return _("You drew {card}. Play a card or pass.", { card: signs(this.hand.slice(-1)) });
    }
    if (this.debt || this.skip) return _("Pass it on with the same rank, or take it.");
    if (this.wish) return _("Your turn: {suit} is wished for.", { suit: sign(this.wish) });
    return _("Your turn: play a card on {card}.", { card: sign(this.pile.at(-1)?.card ?? "") });
  }

  /** @override @type {Deal["label"]} */
  label(answer) {
    const [verb, ...rest] = answer;
    if (verb === "draw") return ngettext("Draw {count} card", "Draw {count} cards", this.debt || 1);
    if (verb === "pass") return this.skip ? _("Miss the turn") : _("Pass");
    return rest.length ? rest.map(sign).join(" ") : super.label(answer);
  }

  /** @override @type {Deal["paths"]} */
  paths(answer, question) {
    const [verb, card, wish] = answer;
    if (!card) return [[this.label(answer)]];
    const path = wish ? [card, sign(wish)] : [card];
    const mayCall =
      this.table.rules.get("mau") === "manual" &&
      question.answers.some((other) => other.startsWith("mau "));
    return [mayCall ? [...path, verb === "mau" ? _("Say Mau") : _("Keep quiet")] : path];
  }

  /** @override @type {Deal["attempt"]} */
  attempt(card, question) {
    return question.word === "start" ? undefined : `put ${card}`;
  }

  /** @override @type {Deal["plate"]} */
  plate(name) {
    const [size, place] = [this.sizes.get(name), this.places.get(name)];
    if (size === undefined) return { role: this.pile.length ? _("sits out") : "" };
    const note = place ? _("place {place}", { place }) : cardCount(size);
    return { note, cards: this.counted.get(name)?.cards ?? Array(size).fill(null) };
  }

  /** @override @type {Deal["felt"]} */
  felt(offer) {
    const { deck, rules } = this.table;
    const draw = offer("draw");
    const count = _("stock {count}", { count: this.stock });
    const stock = [cardView(null, deck, { class: !this.stock && "empty" }), h("span", {}, count)];
    const pile = this.pile.map(({ card, by }, at) => ({ card, by, tilt: ((at * 7) % 5) - 2 }));
    const demands = [
      this.wish && _("Wish: {suit}", { suit: sign(this.wish) }),
      this.debt > 0 && _("Penalty: {cards}", { cards: cardCount(this.debt) }),
      this.skip && _("Miss a turn"),
      rules.get("reverse_rank") !== "none" &&
        _("Play goes {arrow}", { arrow: this.reversed ? "↺" : "↻" }),
    ];
    return [
      h(
        "div.piles",
        {},
        button(stock, () => draw?.(), { class: "stock", disabled: !draw, "data-source": "" }),
        h(
          "div.pile",
          {},
          pile
            .slice(-PILE_SHOWN)
            .map(({ card, by, tilt }) =>
              cardView(card, deck, { "data-card": card, "data-from": by, "--tilt": tilt }),
            ),
        ),
      ),
      h(
        "p.demands",
        {},
        demands.map((text) => text && h("span", {}, this.write(text))),
      ),
    ];
  }

  /** @override @type {Deal["bill"]} */
  bill() {
    return [...this.counted].map(([name, { pips, cards }]) => [`${name} ${signs(cards)}`, pips]);
  }
}
