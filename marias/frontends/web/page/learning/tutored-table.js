/** The table of a lesson or of practice. It is played like a real one, but a tutor answers. */

import { _ } from "../i18n.js";
import { LiveTable } from "../table/live.js";
import { Picture } from "../table/picture.js";
import { keepBookmark, keepSchedule, markDone } from "./bookmarks.js";
import { TutorLine } from "./tutor-line.js";

/** @import { LESSONS } from "../served.js" */
/** @import { Bookmark } from "./bookmarks.js" */
/** @import { TutorReply } from "./tutor-line.js" */

/** @typedef {(typeof LESSONS)[number]} Lesson */

export class TutorPicture extends Picture {
  /** As `TutorDisplay` in learning/tutor.py. */
  tutor = {
    title: "",
    step: 0,
    steps: 0,
    text: "",
    judgement: "",
    onward: "",
    button: "",
    said: /** @type {string[]} */ ([]),
    seconds: 0,
  };
  /** Grows with each reply, so that even the same words are told again. */
  replies = 0;

  /**
   * @override
   * @param {Partial<TutorPicture>} change
   */
  take(change) {
    super.take(change);
    // A trick stays while the tutor speaks of it.
    this.lingering = !this.choices;
  }
}

export class TutoredTable extends LiveTable {
  #line = new TutorLine();
  #replies = 0;
  #bookmark;

  /**
   * @param {Lesson | undefined} lesson none for practice
   * @param {Bookmark} bookmark
   * @param {() => void} changed
   */
  constructor(lesson, bookmark, changed) {
    const picture = new TutorPicture("tutor", "voleny", _("Newcomer"));
    const ask = (/** @type {string} */ line) => this.#do(line.replace(/^game/, "answer"));
    super(picture, { ask, settled: async () => {} }, changed, () => {});
    this.picture = picture;
    this.lesson = lesson;
    this.#bookmark = bookmark;
  }

  /** @override */
  get mayChooseAhead() {
    return false;
  }

  /** Shows where the learner is, in the language of the moment. */
  async load() {
    this.#show(await this.#line.resume(this.#bookmark));
  }

  async goOn() {
    if (this.pending) return;
    this.pending = true;
    await this.#do("onward").catch((error) => {
      this.pending = false;
      throw error;
    });
  }

  close() {
    this.#line.close();
  }

  /** @param {string} command */
  async #do(command) {
    const reply = await this.#line.ask(this.#bookmark, command);
    this.#bookmark.commands.push(command);
    this.#show(reply);
    return [];
  }

  /** @param {TutorReply} reply */
  #show({ pictures, schedule }) {
    if (schedule) keepSchedule(schedule, this.#bookmark.kept);
    this.#note(pictures.at(-1)?.tutor ?? this.picture.tutor);
    this.picture.me = _("Newcomer");
    const replies = ++this.#replies;
    for (const picture of pictures) {
      const { said: log, seconds: pause } = picture.tutor ?? {};
      const change = { ...picture, replies, log, pause };
      this.hear(change);
    }
  }

  /** @param {TutorPicture["tutor"]} tutor */
  #note({ step, judgement, onward }) {
    const { lesson } = this;
    const bookmark = this.#bookmark;
    if (lesson) {
      const answer = judgement ? bookmark.commands.slice(-1) : [];
      bookmark.commands = [`lesson ${lesson.key} ${step}`, ...answer];
      if (onward === "finish") markDone(lesson);
    }
    keepBookmark(lesson ? "lesson" : "drill", bookmark);
  }
}
