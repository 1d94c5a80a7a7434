// A review: the board, the graph, and each player's worst moves.

import { Board } from "./board.js";
import { button, fill, html, iconButton, isShortcut } from "./dom.js";
import { COLORS, capital, marginText, percent, playLine, pointAt, stoneAt } from "./go.js";
import { Graph } from "./graph.js";
import { Overlays } from "./overlays.js";

/** @typedef {import("./go.js").Color} Color */

/**
 * @typedef {object} Mistake
 * @property {number} number
 * @property {Color} color
 * @property {string} move
 * @property {string} better
 * @property {string} grade
 * @property {number | null} points_lost
 * @property {number | null} win_rate_lost
 * @property {string[]} variation
 * @property {string[]} refutation
 * @property {{cause: string, text: string, stones: string[]}[]} reasons
 */

/**
 * @typedef {object} Position
 * @property {string} stones
 * @property {Color} toPlay
 * @property {{color: Color, move: string} | null} last
 * @property {number[]} prisoners
 * @property {string} comment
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
 */

/** @type {Record<string, string>} */
const CAUSES = {
  ladder: "Ladder",
  "could-live": "Could live",
  "could-kill": "Could kill",
  "missed-capture": "Missed capture",
  "lost-stones": "Lost stones",
  cut: "Gets cut",
  "missed-cut": "Missed cut",
  joseki: "Joseki",
  "small-move": "Small move",
  search: "Search only",
};
const SWIPE_PIXELS = 40;
const WHEEL_PIXELS = 40;

/** @param {Mistake} mistake */
const lossText = ({ points_lost, win_rate_lost }) =>
  `−${points_lost === null ? percent(win_rate_lost ?? 0) : points_lost.toFixed(0)}`;

/**
 * A player's stone, name and prisoners.
 * @param {Color} color
 * @param {string} name
 * @param {string} detail
 * @param {boolean} isDue
 */
export const playerCard = (color, name, detail, isDue) =>
  html(
    "div",
    { class: isDue ? "player due" : "player" },
    html("i", { class: `bead ${color}`, role: "img", "aria-label": color }),
    html(
      "div",
      {},
      html("bdi", { class: "name", title: name }, name),
      html("span", { class: "muted" }, detail),
    ),
  );

export class ReviewView {
  #data;
  #move = 0;
  /**
   * The variation on the board: the position it leaves, and how many of its moves are shown.
   * @type {{from: number, line: string[], shown: number} | null}
   */
  #variation = null;
  #board = new Board((point) => this.#choose(point), false);
  #overlays = new Overlays(() => this.#draw());
  #graph;
  #players = html("div", { class: "players" });
  #figures = html("div", { class: "figures" });
  #counter = html("span", { class: "counter" });
  #note = html("section", { class: "card note", "aria-live": "polite" });
  /** @type {Map<number, HTMLButtonElement>} */
  #rows = new Map();
  /** The side panel, to which a host page may add. */
  panel = html("div", { class: "panel" });
  element = html("div", { class: "table review" });

  /** @param {ReviewData} data */
  constructor(data) {
    this.#data = data;
    const values = data.positions.map(({ analysis }) => analysis);
    this.#graph = new Graph(values, data.mistakes, (move) => this.#go(move));
    const steps = html(
      "div",
      { class: "steps" },
      iconButton("Start (Home)", "M2 3h2v10H2zM14 3v10L5 8z", () => this.#go(0)),
      iconButton("Previous mistake (P)", "M8 3v10L1 8zM15 3v10L8 8z", () => this.#toMistake(-1)),
      iconButton("Back (←)", "M12 3v10L3 8z", () => this.#step(-1)),
      this.#counter,
      iconButton("Forward (→)", "M4 3v10l9-5z", () => this.#step(1)),
      iconButton("Next mistake (N)", "M1 3v10l7-5zM8 3v10l7-5z", () => this.#toMistake(1)),
      iconButton("End (End)", "M12 3h2v10h-2zM2 3v10l9-5z", () => this.#go(Infinity)),
    );
    fill(
      this.panel,
      steps,
      this.#note,
      html("section", { class: "card course" }, this.#players, this.#graph.element, this.#figures),
      this.#overlays.element,
      html("section", { class: "worst" }, ...COLORS.map((color) => this.#worstMoves(color))),
      html("p", { class: "muted facts" }, [...data.facts, `judged by ${data.judge}`].join(" · ")),
    );
    fill(this.element, this.#board.element, this.panel);
    this.#listen(this.#board.element);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#step(event.shiftKey ? -10 : -1),
      ArrowRight: () => this.#step(event.shiftKey ? 10 : 1),
      Home: () => this.#go(0),
      End: () => this.#go(Infinity),
      Escape: () => this.#go(this.#move),
      n: () => this.#toMistake(1),
      p: () => this.#toMistake(-1),
      v: () => this.#toggleLine(this.#move - 1, this.#mistake()?.variation ?? []),
    };
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!isShortcut(event) || !(action || this.#overlays.press(event.key))) return;
    action?.();
    event.preventDefault();
  }

  /** @param {HTMLElement} board */
  #listen(board) {
    let [start, turned] = [0, 0];
    board.addEventListener("pointerdown", (event) => (start = event.clientX));
    board.addEventListener("pointerup", (event) => {
      const moved = event.clientX - start;
      if (event.pointerType === "touch" && Math.abs(moved) > SWIPE_PIXELS) this.#step(-Math.sign(moved));
    });
    const turn = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      turned += event.deltaMode ? event.deltaY * WHEEL_PIXELS : event.deltaY;
      if (Math.abs(turned) < WHEEL_PIXELS) return;
      this.#step(Math.sign(turned));
      turned = 0;
    };
    board.addEventListener("wheel", turn, { passive: false });
  }

  /** @param {Color} color */
  #worstMoves(color) {
    const rows = this.#data.mistakes
      .filter((mistake) => mistake.color === color)
      .map((mistake) => {
        const row = button(null, () => this.#go(mistake.number), { class: "row" });
        this.#rows.set(mistake.number, row);
        return fill(
          row,
          html("b", { class: `loss ${mistake.grade}`, title: mistake.grade }, lossText(mistake)),
          html("span", {}, CAUSES[mistake.reasons[0].cause]),
          html("span", { class: "muted" }, String(mistake.number)),
        );
      });
    const heading = html("h2", {}, html("i", { class: `bead ${color}` }), `${capital(color)}'s worst`);
    return html(
      "div",
      {},
      heading,
      ...rows,
      !rows.length && html("p", { class: "muted" }, "No clear mistake."),
    );
  }

  #mistake() {
    return this.#data.mistakes.find(({ number }) => number === this.#move);
  }

  /** @param {number} move */
  #go(move) {
    this.#move = Math.max(0, Math.min(this.#data.positions.length - 1, move));
    this.#variation = null;
    this.#draw();
  }

  /** @param {number} moves */
  #step(moves) {
    const variation = this.#variation;
    if (!variation) return this.#go(this.#move + moves);
    variation.shown = Math.min(variation.line.length, variation.shown + moves);
    if (variation.shown < 1) this.#variation = null;
    this.#draw();
  }

  /** @param {number} direction */
  #toMistake(direction) {
    const distances = this.#data.mistakes.map(({ number }) => (number - this.#move) * direction);
    const nearest = Math.min(...distances.filter((distance) => distance > 0));
    if (nearest < Infinity) this.#go(this.#move + nearest * direction);
  }

  /**
   * @param {number} from
   * @param {string[]} line
   */
  #toggleLine(from, line) {
    const isNew = line.length > 0 && this.#variation?.line !== line;
    this.#variation = isNew ? { from, line, shown: line.length } : null;
    this.#draw();
  }

  /**
   * A marked move opens its line, and a stone leads to the move that played it.
   * @param {string} point
   */
  #choose(point) {
    const { positions, size } = this.#data;
    const [{ analysis, stones }, mistake] = [positions[this.#move], this.#mistake()];
    const candidate =
      this.#overlays.has("candidates") && analysis.candidates.find(({ move }) => move === point);
    const playedAt = positions.findLastIndex(({ last }, move) => move <= this.#move && last?.move === point);
    if (this.#variation) this.#go(this.#move);
    else if (point === mistake?.better) this.#toggleLine(this.#move - 1, mistake.variation);
    else if (candidate) this.#toggleLine(this.#move, candidate.line);
    else if (stoneAt(stones, pointAt(point, size)) && playedAt > 0) this.#go(playedAt);
  }

  #draw() {
    const { positions, players } = this.#data;
    const { analysis, prisoners, toPlay } = positions[this.#move];
    this.#board.show(this.#scene());
    this.#graph.show(this.#move);
    fill(
      this.#counter,
      this.#variation ? `Variation ${this.#variation.shown}` : `${this.#move} / ${positions.length - 1}`,
    );
    fill(
      this.#players,
      ...COLORS.map((color, seat) =>
        playerCard(color, players[seat], `${prisoners[seat]} captured`, color === toPlay),
      ),
    );
    fill(
      this.#figures,
      analysis.win !== null &&
        html("span", {}, html("i", { class: "swatch win" }), `Black wins ${percent(analysis.win)}`),
      analysis.lead !== null &&
        html("span", {}, html("i", { class: "swatch lead" }), `Score ${marginText(analysis.lead)}`),
    );
    for (const [number, row] of this.#rows) row.setAttribute("aria-current", String(number === this.#move));
    this.#drawNote();
  }

  /** @returns {import("./board.js").Scene} */
  #scene() {
    if (this.#variation) {
      const { stones, toPlay } = this.#data.positions[this.#variation.from];
      return playLine(stones, toPlay, this.#variation.line.slice(0, this.#variation.shown));
    }
    const [{ stones, last, analysis }, mistake] = [this.#data.positions[this.#move], this.#mistake()];
    const overlay = this.#overlays.scene(analysis);
    if (mistake) {
      overlay.marks = overlay.marks.filter(({ at }) => at !== mistake.better);
      for (const at of mistake.reasons.flatMap((reason) => reason.stones))
        overlay.marks.push({ at, kind: "subject" });
      overlay.marks.push({ at: mistake.move, kind: "bad" }, { at: mistake.better, kind: "good", text: "✓" });
    }
    return { stones, last: mistake ? undefined : last?.move, ...overlay };
  }

  #drawNote() {
    const [{ last, comment }, mistake] = [this.#data.positions[this.#move], this.#mistake()];
    const focused = this.#note.contains(document.activeElement) ? document.activeElement?.textContent : null;
    const lineButton = (/** @type {string} */ label, /** @type {string[]} */ line) =>
      button(label, () => this.#toggleLine(this.#move - 1, line), {
        "aria-pressed": String(this.#variation?.line === line),
      });
    const lines = mistake
      ? [
          lineButton(`Better: ${mistake.better}`, mistake.variation),
          lineButton(`After ${mistake.move}`, mistake.refutation),
        ]
      : [];
    const unit = mistake?.points_lost === null ? "" : " points";
    fill(
      this.#note,
      html(
        "h2",
        {},
        last ? `${this.#move}. ${capital(last.color)} ${last.move}` : "The start of the game",
        mistake &&
          html(
            "b",
            { class: `loss ${mistake.grade}` },
            `${capital(mistake.grade)} ${lossText(mistake)}${unit}`,
          ),
      ),
      ...(mistake?.reasons ?? []).map(({ text }) => html("p", {}, text)),
      mistake && html("div", { class: "actions" }, ...lines),
      !last &&
        html("p", { class: "muted" }, "Step with ← and →, the wheel or a swipe. N goes to the next mistake."),
      comment && html("p", { class: "comment", tabindex: 0 }, comment),
    );
    lines.find((line) => line.textContent === focused)?.focus();
  }
}
