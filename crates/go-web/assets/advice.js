// The cards beside a game: a hint, the reason for the engine's move, and a warning.

import { sentence } from "./client.js";
import { button, fill, html } from "./dom.js";
import { capital, opponent, percent } from "./go.js";
import { signed } from "./overlays.js";
import { actions, lossText, sentences } from "./parts.js";
import { outcome } from "./words.js";

/** @typedef {import("./parts.js").Reason} Reason */
/** @typedef {{analysis: import("./overlays.js").Analysis, hint: string, reasons: Reason[], adviser: string | null}} Hint */
/** @typedef {{move: string, reasons: Reason[], standing: string | null}} Why */
/** @typedef {{dead: string[], result: string}} Leftovers */

/**
 * @typedef {object} Appraisal
 * @property {string} move
 * @property {string} better
 * @property {boolean} isGood
 * @property {number | null} points_lost
 * @property {number | null} win_rate_lost
 * @property {string[]} variation
 * @property {string[]} refutation
 * @property {Reason[]} reasons
 */

/** @param {string | null | false} text */
export const aside = (text) => text && html("p", { class: "muted" }, text);

export const LOOKING = () => [html("h2", { class: "busy" }, "Looking")];

/**
 * @param {Hint} hint
 * @param {string | undefined} shown the move whose line is on the board
 * @param {(line: string[] | null) => void} onLine
 */
export function hintCard({ hint, reasons, analysis, adviser }, shown, onLine) {
  const rows = analysis.candidates.slice(0, 3).map(({ move, win, lead, line }) => {
    const isShown = shown === move;
    const figures = [win !== null && `wins ${percent(win)}`, lead !== null && `${signed(lead)} points`];
    return fill(
      button(null, () => onLine(isShown ? null : line.length ? line : [move]), {
        class: "row",
        "aria-pressed": String(isShown),
      }),
      html("b", {}, move),
      html("span", {}, figures.filter(Boolean).join(", ")),
      html("span", { class: "muted" }, isShown ? "Hide" : "Show"),
    );
  });
  const heading = html("h2", {}, hint === "pass" ? "Pass" : `Try ${hint}`);
  return [heading, ...sentences(reasons), ...rows, aside(adviser && `Judged by ${adviser}.`)];
}

/**
 * @param {Why} why
 * @param {string | null} words the engine's own
 */
export const whyCard = ({ move, reasons, standing }, words) => [
  html("h2", {}, `Why ${move}?`),
  ...sentences(reasons),
  aside(standing && `After it, ${standing}.`),
  aside(words && `In its own words: ${sentence(words)}`),
];

/**
 * @param {Appraisal} warning
 * @param {() => void} onUndo
 * @param {() => void} onKeep
 */
export const warningCard = (warning, onUndo, onKeep) => [
  html("h2", { class: "problem" }, `${capital(warning.move)} loses about ${lossText(warning)}`),
  actions(button("Take it back", onUndo, { class: "primary" }), button("Keep it", onKeep)),
  ...sentences(warning.reasons),
];

/**
 * @param {Leftovers} leftovers
 * @param {import("./go.js").Color} human
 * @param {() => void} onPass
 * @param {() => void} onPlay
 */
export const leftoversCard = ({ result }, human, onPass, onPlay) => [
  html("h2", { class: "problem" }, "Capture the dead stones first"),
  actions(button("Play on", onPlay, { class: "primary" }), button("Pass anyway", onPass)),
  html(
    "p",
    {},
    `The marked ${opponent(human)} stones are dead, but count as alive while they stand. If the game ended now: ${outcome(result, "would win")}.`,
  ),
];
