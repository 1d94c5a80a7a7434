// A life-and-death problem, to try or to be shown.

import { Board } from "./board.js";
import { button, fill, html, isShortcut } from "./dom.js";
import { capital, playLine, pointAt, stoneAt } from "./go.js";

/** @typedef {{line: string[], fate: string}} Line */

/**
 * @typedef {object} Solution
 * @property {string} stones
 * @property {import("./go.js").Color} first
 * @property {"live" | "kill"} goal
 * @property {string[]} target
 * @property {Line} main
 * @property {boolean} proved whether the list of right moves is complete
 * @property {Line[]} right
 * @property {Line[]} wrong
 */

class ProblemView {
  #solution;
  /** @type {{line: string[], shown: number} | null} */
  #variation = null;
  #board = new Board((point) => this.#try(point), true);
  #verdict = html("div", { class: "news", role: "status" });
  #lines = html("div", { class: "details" });
  panel = html("div", { class: "panel" });
  element = html("div", { class: "table solve" }, this.#board.element, this.panel);

  /** @param {Solution} solution */
  constructor(solution) {
    this.#solution = solution;
    const question = `${capital(solution.first)} to ${solution.goal === "live" ? "save" : "kill"} the marked group`;
    fill(
      this.panel,
      html("section", { class: "card" }, html("h2", { class: "question" }, question), this.#verdict),
      html(
        "div",
        { class: "actions even" },
        button("Show the answer", () => this.#reveal(), { class: "primary" }),
        button("Start again", () => this.#reset()),
      ),
      html(
        "div",
        { class: "actions even" },
        button("Back", () => this.#step(-1)),
        button("Forward", () => this.#step(1)),
      ),
      this.#lines,
    );
    const { stones, main, right, wrong } = solution;
    const size = Math.sqrt(stones.length);
    const moves = [main, ...right, ...wrong].flatMap(({ line }) => line.map((move) => pointAt(move, size)));
    const occupied = [...stones].map((symbol, point) => (symbol === "." ? -1 : point));
    this.#board.crop(
      [...occupied, ...moves].filter((point) => point >= 0),
      size,
    );
    this.#reset();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!isShortcut(event)) return;
    if (event.key === "Escape") this.#reset();
    else if (event.key === "ArrowLeft") this.#step(-1);
    else if (event.key === "ArrowRight") this.#step(1);
  }

  #reset() {
    const { stones, first, target } = this.#solution;
    this.#variation = null;
    this.#board.show({ stones, ghost: first, marks: target.map((at) => ({ at, kind: "subject" })) });
    fill(this.#verdict, html("p", { class: "muted" }, "Try a move on the board."));
  }

  /** @param {number} moves */
  #step(moves) {
    if (!this.#variation) return;
    const [{ stones, first }, { line, shown }] = [this.#solution, this.#variation];
    this.#variation.shown = Math.max(0, Math.min(line.length, shown + moves));
    this.#board.show(playLine(stones, first, line.slice(0, this.#variation.shown)));
  }

  /**
   * @param {Line} line
   * @param {string} heading
   * @param {string} kind
   */
  #play({ line, fate }, heading, kind) {
    this.#variation = { line, shown: line.length };
    this.#step(0);
    fill(this.#verdict, html("h2", { class: kind }, heading), html("p", {}, `${fate}.`));
  }

  /** @param {string} point */
  #try(point) {
    const { stones, right, wrong, proved } = this.#solution;
    if (this.#variation) return this.#reset();
    if (stoneAt(stones, pointAt(point, Math.sqrt(stones.length)))) return;
    const [good, bad] = [right, wrong].map((lines) => lines.find(({ line }) => line[0] === point));
    const fate = proved ? "It does no better than a pass" : "The search did not find that it helps";
    if (good) this.#play(good, `${point} is right`, "right");
    else if (bad || (proved && right.length))
      this.#play(bad ?? { line: [point], fate }, `${point} is wrong`, "problem");
    else this.#play({ line: [point], fate }, point, "");
  }

  #reveal() {
    const { main, right, wrong, proved } = this.#solution;
    const fate = `${main.fate} (${proved ? "proved" : "not proved"})`;
    const moves = right.map(({ line }) => line[0]).join(" or ");
    this.#play(
      { line: main.line, fate },
      moves ? `The answer is ${moves}` : "No move was found to change it",
      "right",
    );
    const row = (/** @type {Line} */ line, /** @type {string} */ word, /** @type {string} */ kind) =>
      fill(
        button(null, () => this.#play(line, `${line.line[0]} is ${word}`, kind), { class: "row" }),
        html("b", { class: kind }, line.line[0]),
        html("span", {}, line.fate),
        html("span", { class: "muted" }, word),
      );
    fill(
      this.#lines,
      ...right.map((it) => row(it, "right", "right")),
      ...wrong.map((it) => row(it, "wrong", "problem")),
    );
  }
}

/** @type {import("./study.js").Subject<Solution>} */
export const PROBLEMS = {
  route: "solve",
  parts: "problems",
  noun: "Problem",
  invitation: "Drop a problem here",
  help: "Try your move and see it answered, or ask for the solution. The file needs only the stones.",
  activity: "Reading it out",
  show: (solution) => new ProblemView(solution),
};
