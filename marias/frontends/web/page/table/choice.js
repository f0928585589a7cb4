/** An answer in the making. Each offered answer is reached by a short series of picks. */

import { isCard } from "../cards/pack.js";

/** @import { Choices } from "./picture.js" */

export class Choice {
  /** Each is a card of the hand, a number, or a button's label. @type {string[]} */
  picked = [];
  /** Where the slider stands among the numbers on offer. @type {number | undefined} */
  slider;
  #choices;
  #paths;

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
    this.#paths = choices.paths.map((path) => ({ ...path, picks: path.picks.map(String) }));
    this.suggested = String(choices.suggested);
  }

  get prompt() {
    const { prompt, later_prompts } = this.#choices;
    return later_prompts.find(([picks]) => picks.join() === this.picked.join())?.[1] ?? prompt;
  }

  /** What can be picked now. */
  get next() {
    const next = this.#ahead(this.picked).map(({ picks }) => picks[this.picked.length]);
    return [...new Set(next)].filter((pick) => pick !== undefined);
  }

  /** Whether any answer takes a card of the hand. */
  get takesCards() {
    return this.#paths.some(({ picks }) => picks.some(isCard));
  }

  /**
   * The path that this pick would complete, after those picks.
   * @type {(pick: string, before?: string[]) => {answer: string, label: string} | undefined}
   */
  answerTo(pick, before = []) {
    return this.#ahead([...before, pick]).find(({ picks }) => picks.length === before.length + 1);
  }

  /**
   * An answer with a card that is not offered, so that the server says why not.
   * @param {string} card
   */
  attempt(card) {
    return new Map(this.#choices.attempts).get(card);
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
    const answer = this.answerTo(pick, this.picked)?.answer;
    if (!answer && this.next.includes(pick)) this.picked.push(pick);
    return answer;
  }

  /** @param {string} card */
  allows(card) {
    const first = this.#paths.some(({ picks }) => picks[0] === card);
    return first || this.picked.includes(card) || this.next.includes(card);
  }

  /** @param {string[]} start */
  #ahead(start) {
    return this.#paths.filter(({ picks }) => start.every((pick, at) => picks[at] === pick));
  }
}
