// Each player's mistakes: the list, where the points went, and what to practise.

import { button, fill, html } from "./dom.js";
import { capital } from "./go.js";
import { lossFigure } from "./parts.js";

/** @typedef {import("./review.js").Mistake} Mistake */
/** @typedef {{name: string, mistakes: number, points_lost: number}} Tally */
/** @typedef {{color: import("./go.js").Color, phases: Tally[], kinds: Tally[], practise: string[]}} Summary */

/**
 * @param {import("./go.js").Color} color
 * @param {Mistake[]} mistakes
 * @param {(move: number) => void} onChoose
 */
export function worstMoves(color, mistakes, onChoose) {
  const row = (/** @type {Mistake} */ mistake) => {
    const times = 1 + mistakes.filter(({ repeats }) => repeats === mistake.number).length;
    return fill(
      button(null, () => onChoose(mistake.number), { class: "row", "data-move": mistake.number }),
      html("b", { class: `loss ${mistake.grade}`, title: mistake.grade }, `−${lossFigure(mistake)}`),
      html("span", {}, times > 1 ? `${mistake.kind} ×${times}` : mistake.kind),
      html("span", { class: "muted" }, String(mistake.number)),
    );
  };
  const rows = mistakes.filter((it) => it.color === color && it.repeats === null).map(row);
  return html(
    "div",
    {},
    html("h2", {}, html("i", { class: `bead ${color}` }), `${capital(color)}'s worst`),
    ...rows,
    !rows.length && html("p", { class: "muted" }, "No clear mistake."),
  );
}

/**
 * @param {Summary} summary
 * @param {string} name the player's
 */
export function summaryCard({ color, phases, kinds, practise }, name) {
  const total = phases.reduce((sum, it) => sum + it.points_lost, 0);
  const bar = (/** @type {Tally} */ tally) => [
    html("span", {}, capital(tally.name)),
    html("meter", { max: total, value: tally.points_lost, "aria-hidden": "true" }),
    html("span", {}, String(tally.points_lost)),
  ];
  return html(
    "section",
    { class: `card summary ${color}` },
    html(
      "h2",
      {},
      html("i", { class: `bead ${color}` }),
      html("bdi", {}, name),
      html("span", { class: "muted" }, "points lost"),
    ),
    html("div", { class: "bars" }, ...phases.flatMap(bar)),
    html("div", { class: "bars" }, ...kinds.filter((it) => it.points_lost > 0).flatMap(bar)),
    practise.length > 0 && html("h3", {}, "To practise"),
    ...practise.map((text) => html("p", {}, text)),
  );
}
