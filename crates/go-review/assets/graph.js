// The course of a game: Black's win rate as an area, and Black's lead as a line.

import { assign, fill, html, svg } from "./dom.js";

const GRAPH_WIDTH = 400;
const GRAPH_HEIGHT = 130;

/**
 * Evens out the search's noise, but leaves the step at each mistake as it is.
 * @param {(number | null)[]} values
 * @param {{number: number}[]} mistakes
 */
function smoothed(values, mistakes) {
  const steps = new Set(mistakes.map(({ number }) => number));
  return values.map((value, move) => {
    if (value === null) return null;
    const [before, after] = [
      steps.has(move) ? null : values[move - 1],
      steps.has(move + 1) ? null : values[move + 1],
    ];
    return ((before ?? value) + 2 * value + (after ?? value)) / 4;
  });
}

export class Graph {
  #moves;
  #needle = svg("path", { class: "needle" });
  element = html("div", {
    class: "graph",
    role: "slider",
    tabindex: 0,
    "aria-label": "Move",
    "aria-valuemin": 0,
  });

  /**
   * @param {{win: number | null, lead: number | null}[]} values for each position
   * @param {{number: number, grade: string}[]} mistakes
   * @param {(move: number) => void} onSeek
   */
  constructor(values, mistakes, onSeek) {
    this.#moves = values.length - 1;
    const range = 10 * Math.ceil(Math.max(10, ...values.map(({ lead }) => Math.abs(lead ?? 0) * 1.05)) / 10);
    const wins = smoothed(
      values.map(({ win }) => (win === null ? null : (1 - win) * GRAPH_HEIGHT)),
      mistakes,
    );
    const leads = smoothed(
      values.map(({ lead }) => (lead === null ? null : (0.5 - lead / range / 2) * GRAPH_HEIGHT)),
      mistakes,
    );
    const corners = (/** @type {(number | null)[]} */ heights) =>
      heights
        .flatMap((y, move) => (y === null ? [] : [`${this.#x(move).toFixed(1)},${y.toFixed(1)}`]))
        .join(" ");
    const [area, line] = [corners(wins), corners(leads)];
    const dots = mistakes.map(({ number, grade }) =>
      svg("circle", { class: grade, cx: this.#x(number), cy: leads[number] ?? wins[number] ?? 0, r: 3.5 }),
    );
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`, "aria-hidden": "true" },
      area &&
        svg("polygon", { class: "win", points: `0,${GRAPH_HEIGHT} ${area} ${GRAPH_WIDTH},${GRAPH_HEIGHT}` }),
      svg("path", { class: "even", d: `M0 ${GRAPH_HEIGHT / 2}H${GRAPH_WIDTH}` }),
      line && svg("polyline", { class: "lead", points: line }),
      line && svg("text", { x: 5, y: 13 }, `B+${range}`),
      line && svg("text", { x: 5, y: GRAPH_HEIGHT - 6 }, `W+${range}`),
      this.#needle,
      ...dots,
    );
    fill(assign(this.element, { "aria-valuemax": this.#moves }), picture);

    const seek = (/** @type {PointerEvent} */ event) => {
      const box = picture.getBoundingClientRect();
      const move = ((event.clientX - box.left) / box.width) * this.#moves;
      // A press beside a mistake's dot means that mistake.
      const reach = event.type === "pointerdown" ? (5 / box.width) * this.#moves : 0;
      onSeek(mistakes.find(({ number }) => Math.abs(number - move) <= reach)?.number ?? Math.round(move));
    };
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      seek(event);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (this.element.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  /** @param {number} move */
  show(move) {
    assign(this.#needle, { d: `M${this.#x(move)} 0V${GRAPH_HEIGHT}` });
    assign(this.element, { "aria-valuenow": move });
  }

  /** @param {number} move */
  #x(move) {
    return (move / this.#moves) * GRAPH_WIDTH;
  }
}
