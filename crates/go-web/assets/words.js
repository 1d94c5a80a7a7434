// A game's state in sentences.

import { capital } from "./go.js";

/** @typedef {import("./go.js").Color} Color */

/**
 * @typedef {object} State
 * @property {string} sgf
 * @property {string} stones
 * @property {Color} human
 * @property {string} opponent
 * @property {string | null} rank the opponent's, if the person chose one
 * @property {string | null} upgrade said once, when a later revision takes the opponent's seat
 * @property {"playing" | "proposing" | "answering" | "finished"} phase
 * @property {Color | null} toAct
 * @property {number} moves
 * @property {string | null} lastMove
 * @property {{color: Color, action: string}[]} lastTurns the latest first
 * @property {number[]} prisoners
 * @property {string[]} facts
 * @property {boolean} canUndo
 * @property {boolean} canExplain
 * @property {boolean} mustCapture whether every stone that stands counts as alive
 * @property {number} disputes the person's
 * @property {boolean} mayHaveYielded the engine has accepted marks that it had no dispute left for
 * @property {string | null} result
 * @property {import("./counting.js").Count | null} count
 */

/**
 * @param {string} result as in SGF
 * @param {string} verb
 */
export function outcome(result, verb) {
  const [winner, margin] = result.split("+");
  if (!margin) return "It is a draw";
  return `${winner === "B" ? "Black" : "White"} ${verb} by ${margin === "R" ? "resignation" : margin}`;
}

const AFTER_DISPUTE =
  "Capture the stones that you think are dead, or make two eyes for those that you think live.";

/**
 * @param {State} state
 * @returns {string[]} a heading, and what to do
 */
export function status({ phase, toAct, human, lastTurns, result, mustCapture, disputes }) {
  const [last, before] = lastTurns;
  const own = last?.color === human ? last : before;
  const past =
    { pass: "You passed. ", dispute: "You disputed the marks, so play goes on. " }[own?.action] ?? "";
  if (phase === "finished") return [outcome(result ?? "", "wins"), "Review the game to see where it turned."];
  if (toAct !== human) return [phase === "playing" ? "Thinking" : "Reading the dead stones", past];
  if (phase === "proposing")
    return ["Mark the dead stones", "Click a stone to change its mark, then propose the count."];
  if (phase === "answering") {
    const again = `Its marks change only when the board does. To prove yours, dispute. ${AFTER_DISPUTE}`;
    return [
      "Do you agree?",
      disputes
        ? again
        : "The faded stones are marked dead. Click a stone to see the count with your own marks.",
    ];
  }
  if (!last || last.color === human) return ["Your move", `You play ${capital(human)}.`];
  const who = capital(last.color);
  if (last.action === "dispute")
    return ["Your move", `${who} disagrees, so play goes on. Capture the stones that you think are dead.`];
  if (last.action !== "pass") return ["Your move", `${past}${who} played ${last.action}.`];
  if (own?.action === "dispute") return ["Your move", `${past}${who} passed. ${AFTER_DISPUTE}`];
  const next = mustCapture
    ? "Every stone now counts as alive, so capture the dead ones before you pass."
    : "Pass too to end the game.";
  return ["Your move", `${who} passed. ${next}`];
}

/**
 * A played game as the shelf lists it.
 * @param {State} state
 */
export function describe({ human, opponent, stones, moves, result }) {
  const size = Math.sqrt(stones.length);
  return {
    title: human === "black" ? `You vs ${opponent}` : `${opponent} vs you`,
    detail: `${size} × ${size} · ${result ? outcome(result, "won") : `unfinished at move ${moves}`}`,
    isFinished: result !== null,
  };
}
