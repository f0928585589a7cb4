/** A small chart of lines around zero. They differ by their dashes as well as by colour. */

import { h, svg } from "./dom.js";

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {(number | null)[]} values one for each step; `null` is not known
 * @property {number[]} [marked] the steps that get a dot
 */

const [WIDTH, HEIGHT, MARGIN] = [300, 100, 6];
const LOOKS = 6;

/** @type {(lines: Line[], alternative: string) => HTMLElement} */
export function chartView(lines, alternative) {
  const values = lines.flatMap((line) => line.values).filter((value) => value !== null);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const steps = Math.max(2, ...lines.map((line) => line.values.length)) - 1;
  const x = (/** @type {number} */ step) => MARGIN + (step * (WIDTH - 2 * MARGIN)) / steps;
  const y = (/** @type {number} */ value) =>
    high === low ? HEIGHT / 2 : MARGIN + ((high - value) * (HEIGHT - 2 * MARGIN)) / (high - low);
  const look = (/** @type {number} */ at) => `line-${at % LOOKS}`;
  const drawn = lines.map(({ values, marked = [] }, at) => {
    const points = values.flatMap((value, step) => (value === null ? [] : [x(step), y(value)]));
    return [
      svg("polyline", { class: look(at), points: points.join(" ") }),
      marked.map((step) => svg("circle", { cx: x(step), cy: y(values[step] ?? 0), r: 4 })),
    ];
  });
  const legend = lines.map(({ name }, at) => {
    const stroke = svg("polyline", { class: look(at), points: "0 3 24 3" });
    return h("li", {}, svg("svg", { viewBox: "0 0 24 6" }, stroke), h("bdi", {}, name));
  });
  return h(
    "figure.chart",
    { role: "img", "aria-label": alternative },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
      svg("text", { x: 0, y: y(0) + (y(0) < HEIGHT / 2 ? 11 : -3) }, "0"),
      drawn,
    ),
    h("ul", {}, legend),
  );
}
