/** A finished deal, step by step with all cards open, and what the coach makes of it. */

import { _ } from "../i18n.js";
import { offline, Refusal } from "../session/connection.js";
import { sameName } from "../session/names.js";
import { Picture } from "./picture.js";

/** @import { Session } from "../session/session.js" */
/** @import { Note } from "./picture.js" */

/**
 * @typedef {{deal: string, game: string, dealt_in: string[], position: number, steps: number, review?: Review}} StepFacts
 *
 * As in presenters/review.py:
 * @typedef {{step: number, title: string, chosen: string, verdict: Note, reasons: string[], hindsight: Note, mistake: boolean}} Decision
 * @typedef {{known: number | null, hindsight: number | null, mistake: boolean}} ChartPoint
 * @typedef {{summary: Note, chart: ChartPoint[], chart_text: string, decisions: Decision[],
 *   can_play_on: boolean}} Review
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
  /** @type {Review | "asked" | undefined} */
  review;
  /** Called when the review that was asked for has come. @type {(review: Review) => void} */
  whenReviewed = () => {};
  /** Called when the player closes it, to go back where it was opened. @type {() => void} */
  whenClosed = () => {};
  /** @type {(refusal?: Refusal) => void} */
  #settle = () => {};
  #session;

  /**
   * @param {string} deal
   * @param {Pick<Session, "name" | "ask" | "tell">} session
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
    this.#session.tell(`page replay ${this.wanted}`);
  }

  /** @param {(Partial<Picture> & StepFacts) | null} picture */
  hear(picture) {
    if (!picture) return this.#settle(new Refusal("damaged", _("This deal cannot be replayed.")));
    const { deal, game, dealt_in, position, steps, review, ...parts } = picture;
    if (deal !== this.deal) return;
    const own = dealt_in.find((name) => sameName(name, this.#session.name));
    this.table = new Picture(deal, game, own ?? dealt_in[0]);
    const hand = parts.open_hands?.find(({ label }) => label === this.table.me)?.cards ?? [];
    this.table.take({ ...parts, hand, lingering: true });
    Object.assign(this, { position, steps, played: own !== undefined });
    if (review && this.review === "asked") this.whenReviewed(review);
    this.review = review ?? this.review;
    this.#settle();
  }

  async askForReview() {
    this.review = "asked";
    try {
      await this.#session.ask(`coach review ${this.deal}`);
    } catch (error) {
      this.review = undefined;
      throw error;
    }
  }

  /** The coach is done, and the next picture brings the review. */
  hearCoach() {
    this.goTo(this.wanted);
  }
}
