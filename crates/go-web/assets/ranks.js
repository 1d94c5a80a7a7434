// Which rank to play next.

import { button, html } from "./dom.js";
import { actions } from "./parts.js";
import { entries } from "./shelf.js";

/** For someone who has no rank yet. */
export const FIRST_RANK = "20k";
const SELF_PORTRAITS = [
  ["New to Go", "28k"],
  ["I know the rules", FIRST_RANK],
  ["Club player", "10k"],
  ["Strong", "1d"],
];
/** A run of wins or losses moves the rank by its length, up to this. */
const LONGEST_STEP = 3;

/**
 * @param {string[]} ranks that the opponent offers, the weakest first
 * @returns {Promise<{rank: string, why: string} | null>} by the latest results
 */
export async function suggestRank(ranks) {
  const outcomes = (await entries()).flatMap(({ outcome }) => outcome ?? []).toSorted((a, b) => b.at - a.at);
  const [last] = outcomes;
  if (!last || !ranks.includes(last.rank)) return null;
  const run = [...outcomes, null].findIndex((it) => it?.isWon !== last.isWon);
  const place = ranks.indexOf(last.rank) + Math.min(run, LONGEST_STEP) * (last.isWon ? 1 : -1);
  const games = run > 1 ? `your last ${run} games, the latest` : "your last game";
  return {
    rank: ranks[Math.max(0, Math.min(ranks.length - 1, place))],
    why: `You ${last.isWon ? "won" : "lost"} ${games} against ${last.rank}.`,
  };
}

/**
 * The question of a first visit.
 * @param {(rank: string) => void} onRank
 */
export const welcome = (onRank) => [
  html("h2", { class: "welcome" }, "How well do you play?"),
  html("p", { class: "muted" }, "Deiri plays at your rank. New game offers every rank, board and rule."),
  actions(...SELF_PORTRAITS.map(([label, rank]) => button(`${label} · ${rank}`, () => onRank(rank)))),
];
