/** What volený adds to Mariáš: the blind pick, and the question of the colour. */

import { isCard, RANKS, suitOf } from "../../cards/pack.js";
import { sign } from "../../cards/signs.js";
import { _, pgettext } from "../../i18n.js";
import { Marias } from "./marias.js";

export class Voleny extends Marias {
  /** Whether someone is bound to a betl or a durch. */
  bound = false;

  /** @override */
  ranks() {
    return this.bound ? RANKS : super.ranks();
  }

  /** @override @type {Marias["hearOwn"]} */
  hearOwn(topic, words, kind) {
    if (topic !== "trumf" || !isCard(words[0])) return super.hearOwn(topic, words, kind);
    this.trumps = suitOf(words[0]);
    return _("You picked {card} blind.", { card: sign(words[0]) });
  }

  /** @override @type {Marias["hearPlayer"]} */
  hearPlayer(verb, name, words) {
    if (verb !== "barva") return super.hearPlayer(verb, name, words);
    const good = words[0] === "dobra";
    this.bound ||= !good;
    if (!good) this.trumps = "";
    const [remark, sentence] = this.#verdict(good, name);
    this.remarks.set(name, remark);
    return sentence;
  }

  /** @type {(good: boolean, name: string) => [remark: string, sentence: string]} */
  #verdict(good, name) {
    if (!this.contract) {
      return good
        ? [_("good"), _("{name}: good.", { name })]
        : [_("bad colour"), _("{name} goes for a higher game.", { name })];
    }
    return good
      ? [pgettext("over a betl", "good"), pgettext("over a betl", "{name}: good.", { name })]
      : [
          pgettext("over a betl", "bad colour"),
          pgettext("over a betl", "{name} goes for a higher game.", { name }),
        ];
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
        return this.contract ? pgettext("over a betl", "Good") : _("Good");
      case "barva spatna":
        if (this.leader === this.table.me) return _("Play betl or durch");
        return this.contract ? _("Bad: I play durch") : _("Bad: I play betl or durch");
    }
    return super.label(answer);
  }
}
