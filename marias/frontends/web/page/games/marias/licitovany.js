/** What licitovaný adds to Mariáš: the auction, and contracts by their rungs. */

import { sign } from "../../cards/signs.js";
import { _, N_ } from "../../i18n.js";
import { capital } from "../../words.js";
import { asAnnounced, Contract } from "./contract.js";
import { Marias } from "./marias.js";

/** @import { Words } from "../../words.js" */

/** From rung 1 up: the name, and the parts that can be doubled. */
const LADDER = [
  [N_("sedma"), "hra", "sedma"],
  [N_("red sedma"), "hra", "sedma"],
  [N_("sto"), "sto"],
  [N_("sto and sedma"), "sto", "sedma"],
  [N_("red sto"), "sto"],
  [N_("red sto and sedma"), "sto", "sedma"],
  [N_("betl"), "betl"],
  [N_("durch"), "durch"],
  [N_("dvě sedmy"), "dveSedmy"],
  [N_("dvě sedmy and sto"), "sto", "dveSedmy"],
  [N_("red dvě sedmy"), "dveSedmy"],
  [N_("red dvě sedmy and sto"), "sto", "dveSedmy"],
];

export class Licitovany extends Marias {
  /** The name of the highest bid. */
  standing = "";
  helper = "";
  /** Who held too many helpers, in a sentence. */
  spoiler = "";

  /** @override */
  reasons() {
    if (!this.items.some(({ part, amount }) => part === "dveSedmy" && amount < 0)) {
      return super.reasons();
    }
    const failure = this.tricks.taken.length
      ? _("The sevens do not win the last two tricks.")
      : _("{name} lacks one of the two sevens.", { name: this.contract?.declarers[0] ?? "" });
    return [...super.reasons(), this.spoiler || failure];
  }

  /** @override */
  headline() {
    const helper = this.helper && _("helper {suit}", { suit: sign(this.helper) });
    return [super.headline(), helper].filter(Boolean).join(" · ");
  }

  /** @override @type {Marias["hearOwn"]} */
  hearOwn(topic, words, kind) {
    if (topic === "announced") this.#bind(this.table.me, words);
    return super.hearOwn(topic, words, kind);
  }

  /** @override @type {Marias["hearPlayer"]} */
  hearPlayer(verb, name, words) {
    const game = rungName(words[0] ?? verb);
    switch (verb) {
      case "bid":
        this.standing = game;
        this.remarks.set(name, game);
        return _("{name} bids {game}.", { name, game: asAnnounced(game) });
      case "hold":
        this.remarks.set(name, _("I hold it"));
        return _("{name} holds {game}.", { name, game: asAnnounced(game) });
      case "declares":
        this.standing = game;
        return _("{name} wins the auction at {game}.", { name, game });
      case "announce":
        this.#bind(name, words);
        this.remarks.clear();
        return this.announce(name, game);
      case "omyl":
        this.leader = name;
        this.ending = _("{name} folds: omyl.", { name });
        return this.ending;
      case "fourHelpers":
        this.spoiler = _("{name} held four cards of the helper suit.", { name });
        return this.spoiler;
    }
    return super.hearPlayer(verb, name, words);
  }

  /** @type {(name: string, words: Words) => void} */
  #bind(name, [rung, trumps = "", helper = ""]) {
    this.contract = new Contract(name, LADDER[Number(rung) - 1].slice(1));
    [this.trumps, this.helper] = [trumps, helper];
  }

  /** @override @type {Marias["prompt"]} */
  prompt(question, picked) {
    const game = picked.join(" ") || this.standing;
    if (question.word === "bid") return _("Do you bid? Pick a rung, or pass.");
    if (question.word === "hold") return _("The bid is {game}. Do you hold it?", { game });
    if (question.word !== "announce") return super.prompt(question, picked);
    if (!picked.length) return _("You must play {game} or higher. What do you play?", { game });
    if (picked.length === 1) return _("{game}: which suit is trumps?", { game });
    return _("{game}: which is the helper suit?", { game });
  }

  /** @override @type {Marias["label"]} */
  label(answer) {
    if (answer[0] === "hold") return _("I hold it");
    if (answer[0] === "omyl") return _("Fold (omyl)");
    return rungPath(answer)?.join(" ") ?? super.label(answer);
  }

  /** @override @type {Marias["paths"]} */
  paths(answer, question) {
    const path = rungPath(answer);
    return path ? [path] : super.paths(answer, question);
  }
}

/** @param {string} rung */
function rungName(rung) {
  const [name] = LADDER[Number(rung) - 1] ?? [rung];
  return _(name);
}

/** @param {Words} answer */
function rungPath([verb, rung, ...suits]) {
  if (!["bid", "announce", "raise"].includes(verb)) return undefined;
  return [capital(rungName(rung)), ...suits.map(sign)];
}
