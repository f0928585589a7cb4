/** What volený adds to Mariáš: the blind pick, and the question of the colour. */

import { isCard, suitOf } from "../../cards/pack.js";
import { sign } from "../../cards/signs.js";
import { _ } from "../../i18n.js";
import { Marias } from "./marias.js";

export class Voleny extends Marias {
  /** @override @type {Marias["hearOwn"]} */
  hearOwn(topic, words, kind) {
    if (topic !== "trumf" || !isCard(words[0])) return super.hearOwn(topic, words, kind);
    this.trumps = suitOf(words[0]);
    return _("You picked {card} blind.", { card: sign(words[0]) });
  }

  /** @override @type {Marias["hearPlayer"]} */
  hearPlayer(verb, name, words) {
    if (verb !== "barva") return super.hearPlayer(verb, name, words);
    if (words[0] === "dobra") {
      this.remarks.set(name, _("good"));
      return _("{name}: good.", { name });
    }
    this.trumps = "";
    this.remarks.set(name, _("bad colour"));
    return _("{name} goes for a higher game.", { name });
  }

  /** @override @type {Marias["prompt"]} */
  prompt(question, picked) {
    if (question.word !== "barva") return super.prompt(question, picked);
    if (this.contract)
      return _("{name} wants to play a betl. Is that good?", { name: this.leader });
    return _("{name} asks: is the colour good?", { name: this.leader });
  }

  /** @override @type {Marias["label"]} */
  label(answer) {
    switch (answer.join(" ")) {
      case "trumf lid":
        return _("Pick blind");
      case "barva dobra":
        return _("Good");
      case "barva spatna":
        if (this.leader === this.table.me) return _("Play betl or durch");
        return this.contract ? _("Bad: I play durch") : _("Bad: I play betl or durch");
    }
    return super.label(answer);
  }
}
