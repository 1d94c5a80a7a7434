// A game's state in sentences and tables.

import { html } from "./dom.js";
import { capital } from "./go.js";

/** @typedef {import("./go.js").Color} Color */

/**
 * @typedef {object} Count
 * @property {string[]} dead
 * @property {string} territory a grid
 * @property {Record<string, number>[]} tallies
 * @property {string} result
 */

/**
 * @typedef {object} State
 * @property {string} sgf
 * @property {string} stones
 * @property {Color} human
 * @property {string} opponent
 * @property {string | null} upgrade said once, when a later revision takes the opponent's seat
 * @property {"playing" | "proposing" | "answering" | "finished"} phase
 * @property {Color | null} toAct
 * @property {number} moves
 * @property {string | null} lastMove
 * @property {{color: Color, action: string} | null} lastTurn
 * @property {number[]} prisoners
 * @property {string[]} facts
 * @property {boolean} canUndo
 * @property {string | null} result
 * @property {Count | null} count
 */

const COUNT_ROWS = ["Territory", "Stones", "Prisoners", "Handicap", "Komi", "Total"];

/**
 * @param {string} result as in SGF
 * @param {string} verb
 */
function outcome(result, verb) {
  const [winner, margin] = result.split("+");
  if (!margin) return "It is a draw";
  return `${winner === "B" ? "Black" : "White"} ${verb} by ${margin === "R" ? "resignation" : margin}`;
}

/**
 * @param {State} state
 * @returns {string[]} a heading, and what to do
 */
export function status({ phase, toAct, human, lastTurn, result }) {
  if (phase === "finished") return [outcome(result ?? "", "wins"), "Review the game to see where it turned."];
  if (toAct !== human) return [phase === "playing" ? "Thinking" : "Reading the dead stones", ""];
  if (phase === "proposing")
    return ["Mark the dead stones", "Click a stone to change its mark, then propose the count."];
  if (phase === "answering")
    return ["Do you agree?", "The faded stones are marked dead. If you dispute that, play goes on."];
  if (!lastTurn || lastTurn.color === human) return ["Your move", `You play ${capital(human)}.`];
  const who = capital(lastTurn.color);
  /** @type {Record<string, string>} */
  const news = {
    pass: `${who} passed. Pass too to end the game.`,
    dispute: `${who} disagrees, so play goes on. Capture the stones that you think are dead.`,
  };
  return ["Your move", news[lastTurn.action] ?? `${who} played ${lastTurn.action}.`];
}

/**
 * @param {Count} count
 * @param {boolean} isFinal
 */
export function countTable({ tallies, result }, isFinal) {
  const rows = COUNT_ROWS.filter((row) => row === "Total" || tallies.some((tally) => tally[row]));
  const line = (/** @type {string} */ row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, row),
      ...tallies.map((it) => html("td", {}, String(it[row]))),
    );
  return html(
    "table",
    { class: "count" },
    !isFinal && html("caption", {}, outcome(result, "would win")),
    html("tr", {}, html("td"), html("th", { scope: "col" }, "Black"), html("th", { scope: "col" }, "White")),
    ...rows.map(line),
  );
}
