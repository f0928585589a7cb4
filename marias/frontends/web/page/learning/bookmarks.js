/** What the device keeps of the course and of practice. What cannot be read counts as nothing. */

import { LESSONS } from "../served.js";
import { recall, remember } from "../storage.js";

/**
 * @typedef {object} Bookmark how the server gets to where the learner is
 * @property {string[]} kept the practice schedule as the round began
 * @property {string[]} commands each as it follows `page learn`
 *
 * @typedef {"course" | "lesson" | "practice" | "drill" | "mistakes"} Key
 */

/** Of the lines that reviews add until practice next opens. */
const MOST_NEW_LINES = 60;
/** What Python's `date.toordinal` makes of 1 January 1970. */
const EPOCH_DAY = 719_163;
const DAY_MS = 86_400_000;

/** @type {(key: Key) => string[]} */
function read(key) {
  return recall(key).split("\n").filter(Boolean);
}

/** @type {(key: Key, lines: string[]) => void} */
function write(key, lines) {
  remember(key, lines.join("\n"));
}

/** @param {{key: string}} lesson */
export function isDone({ key }) {
  return read("course").includes(key);
}

/** @param {{key: string}} lesson */
export function markDone({ key }) {
  write("course", [...new Set([...read("course"), key])]);
}

export function nextLesson() {
  return LESSONS.find((lesson) => !isDone(lesson));
}

/** @type {(lesson: {key: string}) => Bookmark} */
export function lessonBookmark({ key }) {
  const commands = read("lesson");
  const isBegun = commands[0]?.startsWith(`lesson ${key} `);
  return { kept: [], commands: isBegun ? commands : [`lesson ${key} 1`] };
}

/** @returns {Bookmark} today's round goes on, unless a review has found something since */
export function practiceBookmark() {
  const now = new Date();
  const day = EPOCH_DAY + Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
  const [opening, drill] = [`practice ${day}`, read("drill")];
  const at = drill.indexOf(opening);
  if (at >= 0 && !read("mistakes").length)
    return { kept: drill.slice(0, at), commands: drill.slice(at) };
  return { kept: schedule(), commands: [opening] };
}

/** @type {(key: "lesson" | "drill", bookmark?: Bookmark) => void} */
export function keepBookmark(key, bookmark) {
  write(key, bookmark ? [...bookmark.kept, ...bookmark.commands] : []);
}

/** The lines of learning/practice/schedule.py. */
export function schedule() {
  return [...read("practice"), ...read("mistakes")];
}

/** Whether reviews have found any since practice was last opened. */
export function hasOwnMistakes() {
  return read("mistakes").some((line) => line.startsWith("mistake "));
}

/** @type {(lines: string[], from: string[]) => void} `from` went into the `lines` */
export function keepSchedule(lines, from) {
  write("practice", lines);
  write(
    "mistakes",
    read("mistakes").filter((line) => !from.includes(line)),
  );
}

/** @type {(lines: string[]) => number} from a review; returns how many mistakes were new */
export function addToSchedule(lines) {
  const known = schedule();
  const fresh = lines.filter((line) => !known.includes(line));
  write("mistakes", [...read("mistakes"), ...fresh].slice(-MOST_NEW_LINES));
  return fresh.filter((line) => line.startsWith("mistake ")).length;
}
