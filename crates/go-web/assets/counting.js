// Marking dead stones, and the count.

import { call } from "./client.js";
import { html } from "./dom.js";
import { outcome } from "./words.js";

/**
 * @typedef {object} Count
 * @property {string[]} dead
 * @property {string} territory a grid
 * @property {Record<string, number>[]} tallies
 * @property {string} result
 */

const COUNT_ROWS = ["Territory", "Stones", "Prisoners", "Handicap", "Komi", "Total"];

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

/**
 * @param {Count} a
 * @param {Count} b
 */
export const isSameMarks = (a, b) => a.dead.join() === b.dead.join();

/** The person's marks in one position. Clicks wait their turn, so that each one counts. */
export class Marks {
  /** @type {Count} */
  count;
  #sgf;
  #queue = Promise.resolve();

  /**
   * @param {string} sgf
   * @param {Count} count
   */
  constructor(sgf, count) {
    this.#sgf = sgf;
    this.count = count;
  }

  /** @param {string} point */
  toggle(point) {
    const done = this.#queue.then(async () => {
      this.count = await call("mark", { sgf: this.#sgf, dead: this.count.dead, toggle: point });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** The dead stones once every click so far has been counted. */
  async settled() {
    await this.#queue;
    return this.count.dead;
  }
}
