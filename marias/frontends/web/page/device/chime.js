/** A short sound, made without a file. */

const PITCHES = [660, 880];
const NOTE_SECONDS = 0.18;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let a page begin to make sounds only during a tap. */
export function allowSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** Timed by the audio clock, since a hidden page's timers are slowed down. */
export function chime() {
  // A suspended context would keep the notes, and play them all at the next tap.
  if (audio?.state !== "running") return;
  for (const [at, frequency] of PITCHES.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain
      .setValueAtTime(0.25, start)
      .exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
