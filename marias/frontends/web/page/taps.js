/**
 * One tap is one act. A button often puts another under the finger, or under the focus, so the
 * second half of a double tap is dropped before anything sees it.
 */

const DOUBLE_TAP_MS = 400;
/** Less than the distance between two cards of a hand. */
const DOUBLE_TAP_PX = 20;

/** Buttons that are meant to be pressed in quick succession have `data-repeats`. */
export function ignoreDoubleTaps() {
  /** The last press of a button. One by a key counts as being at 0, 0. @type {MouseEvent | undefined} */
  let last;
  const repeats = (/** @type {MouseEvent} */ event) =>
    last &&
    event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
  const onMouse = (/** @type {MouseEvent} */ event) => {
    if (repeats(event)) drop(event);
    else if (event.type === "click") last = isGuarded(event) ? event : undefined;
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") last = undefined;
    else if (event.repeat && isGuarded(event)) drop(event);
  };
  addEventListener("mousedown", onMouse, true);
  addEventListener("click", onMouse, true);
  addEventListener("keydown", onKey, true);
}

/** @param {Event} event */
function isGuarded({ target }) {
  return target instanceof Element && target.closest("button[type=button]:not([data-repeats])");
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}
