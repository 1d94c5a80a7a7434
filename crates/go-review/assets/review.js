// A review: the board, the graph, and each player's worst moves.

import { Board } from "./board.js";
import { button, fill, html, isShortcut } from "./dom.js";
import { COLORS, capital, marginText, percent, playLine, pointAt, stoneAt } from "./go.js";
import { Graph } from "./graph.js";
import { Overlays } from "./overlays.js";
import { actions, lossText, playerCard, refill, reveal, sentences, subjects } from "./parts.js";
import { stepButtons, stepByGestures } from "./steps.js";
import { summaryCard, worstMoves } from "./summary.js";

/** @typedef {import("./go.js").Color} Color */

/**
 * @typedef {object} Mistake
 * @property {number} number
 * @property {Color} color
 * @property {string} move
 * @property {string} better
 * @property {string} grade
 * @property {string} kind
 * @property {number | null} repeats the worse mistake in which the same move was missed
 * @property {number | null} points_lost
 * @property {number | null} win_rate_lost
 * @property {string[]} variation
 * @property {string[]} refutation
 * @property {import("./parts.js").Reason[]} reasons
 */

/**
 * @typedef {object} Position
 * @property {string} stones
 * @property {Color} toPlay
 * @property {{color: Color, move: string} | null} last
 * @property {number[]} prisoners
 * @property {string} comment
 * @property {import("./board.js").Mark[]} markup the record's own
 * @property {import("./overlays.js").Analysis} analysis
 */

/**
 * @typedef {object} ReviewData
 * @property {number} size
 * @property {string[]} players
 * @property {string[]} facts
 * @property {string} judge
 * @property {Position[]} positions
 * @property {Mistake[]} mistakes
 * @property {import("./summary.js").Summary[]} summaries
 */

/** A page with a server behind it extends this, and overrides what it shows. */
export class ReviewView {
  move = 0;
  /**
   * The variation on the board: the position it leaves, and how many of its moves are shown.
   * @type {{from: number, line: string[], shown: number} | null}
   */
  variation = null;
  overlays = new Overlays(() => this.draw());
  #board = new Board((point) => this.choose(point), false);
  #graph;
  #players = html("div", { class: "players" });
  #figures = html("div", { class: "figures" });
  #counter = html("span", { class: "counter" });
  #note = html("section", { class: "card note", "aria-live": "polite" });
  panel = html("div", { class: "panel" });
  element = html("div", { class: "table review" });

  /**
   * Nothing shows until it is told where to `go`.
   * @param {ReviewData} data
   */
  constructor(data) {
    this.data = data;
    const values = data.positions.map(({ analysis }) => analysis);
    this.#graph = new Graph(values, data.mistakes, (move) => this.go(move));
    const summaries = data.summaries.map(
      (it, seat) => it.kinds.length > 0 && summaryCard(it, data.players[seat]),
    );
    const choose = (/** @type {number} */ move) => {
      this.go(move);
      this.revealNote();
    };
    fill(
      this.panel,
      stepButtons(this, this.#counter),
      this.#note,
      html("section", { class: "card course" }, this.#players, this.#graph.element, this.#figures),
      this.overlays.element,
      html("section", { class: "worst" }, ...COLORS.map((color) => worstMoves(color, data.mistakes, choose))),
      ...summaries,
      html("p", { class: "muted facts" }, [...data.facts, `judged by ${data.judge}`].join(" · ")),
    );
    fill(this.element, this.#board.element, this.panel);
    stepByGestures(this, this.#board.element);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.step(event.shiftKey ? -10 : -1),
      ArrowRight: () => this.step(event.shiftKey ? 10 : 1),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      Escape: () => this.go(this.move),
      n: () => this.toMistake(1),
      p: () => this.toMistake(-1),
      v: () => this.toggleLine(this.move - 1, this.mistake()?.variation ?? []),
    };
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!isShortcut(event) || !(action || this.overlays.press(event.key))) return;
    action?.();
    event.preventDefault();
  }

  mistake() {
    return this.data.mistakes.find(({ number }) => number === this.move);
  }

  /** @param {number} move */
  go(move) {
    this.move = Math.max(0, Math.min(this.data.positions.length - 1, move));
    this.variation = null;
    this.draw();
  }

  /** @param {number} moves */
  step(moves) {
    const variation = this.variation;
    if (!variation) return this.go(this.move + moves);
    variation.shown = Math.min(variation.line.length, variation.shown + moves);
    if (variation.shown < 1) this.variation = null;
    this.draw();
  }

  /** @param {number} direction */
  toMistake(direction) {
    const lessons = this.data.mistakes.filter(({ repeats }) => repeats === null);
    const distances = lessons.map(({ number }) => (number - this.move) * direction);
    const nearest = Math.min(...distances.filter((distance) => distance > 0));
    if (nearest < Infinity) this.go(this.move + nearest * direction);
  }

  /**
   * @param {number} from
   * @param {string[]} line
   */
  toggleLine(from, line) {
    const isNew = line.length > 0 && this.variation?.line !== line;
    this.variation = isNew ? { from, line, shown: line.length } : null;
    this.draw();
  }

  /**
   * A marked move opens its line, and a stone leads to the move that played it.
   * @param {string} point
   */
  choose(point) {
    const { positions, size } = this.data;
    const [{ analysis, stones }, mistake] = [positions[this.move], this.mistake()];
    const candidate =
      this.overlays.has("candidates") && analysis.candidates.find(({ move }) => move === point);
    const playedAt = positions.findLastIndex(({ last }, move) => move <= this.move && last?.move === point);
    if (this.variation) this.go(this.move);
    else if (point === mistake?.better) this.toggleLine(this.move - 1, mistake.variation);
    else if (candidate) this.toggleLine(this.move, candidate.line);
    else if (stoneAt(stones, pointAt(point, size)) && playedAt > 0) this.go(playedAt);
  }

  revealNote() {
    reveal(this.#note);
  }

  draw() {
    const { positions, players } = this.data;
    const [{ prisoners, toPlay }, { win, lead }] = [positions[this.move], this.figures()];
    this.#board.show(this.scene());
    this.#graph.show(this.move);
    fill(this.#counter, this.count());
    fill(
      this.#players,
      ...COLORS.map((color, seat) =>
        playerCard(color, players[seat], `${prisoners[seat]} captured`, color === toPlay),
      ),
    );
    fill(
      this.#figures,
      win !== null && html("span", {}, html("i", { class: "swatch win" }), `Black wins ${percent(win)}`),
      lead !== null && html("span", {}, html("i", { class: "swatch lead" }), `Score ${marginText(lead)}`),
    );
    for (const row of this.panel.querySelectorAll(".worst .row")) {
      row.setAttribute("aria-current", String(row.getAttribute("data-move") === String(this.move)));
    }
    refill(this.#note, ...this.note());
  }

  count() {
    return this.variation
      ? `Variation ${this.variation.shown}`
      : `${this.move} / ${this.data.positions.length - 1}`;
  }

  /** @returns {{win: number | null, lead: number | null}} */
  figures() {
    return this.data.positions[this.move].analysis;
  }

  /** @returns {import("./board.js").Scene} */
  scene() {
    if (this.variation) {
      const { stones, toPlay } = this.data.positions[this.variation.from];
      return playLine(stones, toPlay, this.variation.line.slice(0, this.variation.shown));
    }
    const [{ stones, last, analysis, markup }, mistake] = [this.data.positions[this.move], this.mistake()];
    const overlay = this.overlays.scene(analysis);
    overlay.marks = [...markup, ...overlay.marks.filter(({ at }) => at !== mistake?.better)];
    if (mistake) {
      overlay.marks.push(...subjects(mistake.reasons, stones));
      overlay.marks.push({ at: mistake.move, kind: "bad" }, { at: mistake.better, kind: "good", text: "✓" });
    }
    return { stones, last: mistake ? undefined : last?.move, ...overlay };
  }

  heading() {
    const [{ last }, mistake] = [this.data.positions[this.move], this.mistake()];
    return html(
      "h2",
      {},
      last ? `${this.move}. ${capital(last.color)} ${last.move}` : "The start of the game",
      mistake &&
        html("b", { class: `loss ${mistake.grade}` }, `${capital(mistake.grade)} −${lossText(mistake)}`),
    );
  }

  /** @returns {import("./dom.js").Child[]} */
  note() {
    const [{ last, comment }, mistake] = [this.data.positions[this.move], this.mistake()];
    const lineButton = (/** @type {string} */ label, /** @type {string[]} */ line) =>
      button(label, () => this.toggleLine(this.move - 1, line), {
        "aria-pressed": String(this.variation?.line === line),
      });
    const notes = this.variation && this.scene().notes;
    return [
      this.heading(),
      ...sentences(mistake?.reasons ?? []),
      mistake?.repeats
        ? html("p", { class: "muted" }, `The same move was missed at move ${mistake.repeats}.`)
        : null,
      mistake &&
        actions(
          lineButton(`Better: ${mistake.better}`, mistake.variation),
          lineButton(`After ${mistake.move}`, mistake.refutation),
        ),
      notes && html("p", { class: "muted" }, notes),
      !last &&
        html("p", { class: "muted" }, "Step with ← and →, the wheel or a swipe. N goes to the next mistake."),
      comment && html("p", { class: "comment", tabindex: 0 }, comment),
    ];
  }
}
