/** A finished deal, step by step with all cards open, and what the coach makes of it. */

import { _ } from "../i18n.js";
import { offline, Refusal } from "../session/connection.js";
import { sameName } from "../session/names.js";
import { Picture } from "./picture.js";

/** @import { Session } from "../session/session.js" */
/** @import { Words } from "../words.js" */

/**
 * @typedef {{deal: string, game: string, dealt_in: string[], position: number, steps: number, labels: string[]}} StepFacts
 *
 * @typedef {object} Verdict a cost is `NaN` where the coach cannot tell
 * @property {number} cost
 * @property {number} hindsight
 * @property {string} answers the one given, the better one, and the best in hindsight
 */

export class Replay {
  /** Of the step that shows, from our seat or else from the first. */
  table = new Picture("", "", "");
  /** How many steps have been taken in that picture. */
  position = 0;
  /** Where the player is headed, whose picture may be on its way. */
  wanted = 1;
  steps = Number.POSITIVE_INFINITY;
  played = false;
  /** The answers of this step's verdict, in words. @type {string[]} */
  labels = [];
  /** @type {"asked" | "done" | undefined} */
  review;
  /** By the step that each judges. @type {Map<number, Verdict>} */
  verdicts = new Map();
  /** @type {(refusal?: Refusal) => void} */
  #settle = () => {};
  #session;

  /**
   * @param {string} deal
   * @param {Session} session
   */
  constructor(deal, session) {
    this.deal = deal;
    this.#session = session;
  }

  /** Has the server open the deal, as each new connection must. Resolves with its first picture. */
  async load() {
    await this.#session.ask(`history show ${this.deal}`);
    this.goTo(this.wanted);
    await new Promise((resolve, reject) => {
      this.#settle = (refusal) => (refusal ? reject(refusal) : resolve(undefined));
    });
  }

  /** The connection is lost, and with it any picture that was on its way. */
  interrupt() {
    this.#settle(offline());
  }

  /** @param {number} step */
  goTo(step) {
    this.wanted = Math.min(Math.max(step, 1), this.steps);
    const answers = this.verdicts.get(this.wanted)?.answers ?? "";
    this.#session.tell(`page replay ${this.wanted} ${answers}`.trim());
  }

  /** @param {(Partial<Picture> & StepFacts) | null} picture */
  hear(picture) {
    if (!picture) return this.#settle(new Refusal("damaged", _("This deal cannot be replayed.")));
    const { deal, game, dealt_in, position, steps, labels, ...parts } = picture;
    if (deal !== this.deal) return;
    const own = dealt_in.find((name) => sameName(name, this.#session.name));
    this.table = new Picture(deal, game, own ?? dealt_in[0]);
    const hand = parts.open_hands?.find(({ label }) => label === this.table.me)?.cards ?? [];
    this.table.take({ ...parts, hand, lingering: true });
    Object.assign(this, { position, steps, labels, played: own !== undefined });
    this.#settle();
  }

  /** @param {Words} words without the leading `coach` */
  hearCoach([topic, step, cost, hindsight, ...answers]) {
    if (this.review !== "asked") return;
    if (topic === "verdict") {
      this.verdicts.set(+step, { cost: +cost, hindsight: +hindsight, answers: answers.join(" ") });
    } else {
      this.review = "done";
      this.goTo(this.wanted);
    }
  }
}
