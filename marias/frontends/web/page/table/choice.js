/** An answer in the making. Each offered answer is reached by a short series of picks. */

import { isCard } from "../cards/pack.js";

/** @import { Deal } from "../games/deal.js" */
/** @import { Question } from "./table.js" */

/** @typedef {string[]} Path each pick is a card of the hand, a number, or a button's label */

export class Choice {
  /** @type {Path} */
  picked = [];
  /** Where the slider stands among the numbers on offer. @type {number | undefined} */
  slider;
  /** @type {[Path, string][]} */
  #paths;

  /**
   * @param {Question} question
   * @param {Deal} deal
   */
  constructor(question, deal) {
    this.question = question;
    this.#paths = question.answers.flatMap((answer) =>
      deal
        .paths(answer.split(" "), question)
        .map((path) => /** @type {[Path, string]} */ ([path, answer])),
    );
  }

  /** What can be picked now. */
  get next() {
    const picks = this.#ahead(this.picked).map(([path]) => path[this.picked.length]);
    return [...new Set(picks)].filter((pick) => pick !== undefined);
  }

  /** Whether any answer takes a card of the hand. */
  get takesCards() {
    return this.#paths.some(([path]) => path.some(isCard));
  }

  /**
   * The answer that this pick would complete.
   * @param {string} pick
   */
  answerAfter(pick) {
    const path = [...this.picked, pick];
    return this.#ahead(path).find(([whole]) => whole.length === path.length)?.[1];
  }

  /**
   * Returns the answer once it is complete. A picked card is put back, and another one can
   * take its place.
   * @param {string} pick
   */
  pick(pick) {
    if (isCard(pick) && this.picked.includes(pick)) {
      const rest = this.picked.filter((other) => other !== pick && isCard(other));
      this.picked = this.#ahead(rest).length ? rest : [];
      return undefined;
    }
    while (this.picked.length && !this.next.includes(pick)) this.picked.pop();
    const answer = this.answerAfter(pick);
    if (!answer && this.next.includes(pick)) this.picked.push(pick);
    return answer;
  }

  /** @param {string} card */
  allows(card) {
    const first = this.#paths.some(([path]) => path[0] === card);
    return first || this.picked.includes(card) || this.next.includes(card);
  }

  /** @param {Path} start */
  #ahead(start) {
    return this.#paths.filter(([path]) => start.every((pick, at) => path[at] === pick));
  }
}
