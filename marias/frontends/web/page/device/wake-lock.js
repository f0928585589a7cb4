/** Keeps the screen on. Browsers offer that only over HTTPS, and end it when the page is hidden. */

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** Call it again when the page is hidden or shown. @param {boolean} isWanted */
export function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    // A phone that is saving its battery refuses.
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
