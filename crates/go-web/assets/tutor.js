// A review that can be questioned: retry a mistake, try any move, or play on.

import { aside } from "./advice.js";
import { Stored, call, complaint } from "./client.js";
import { button, html } from "./dom.js";
import { capital, marginText, opponent, playLine, pointAt, stoneAt } from "./go.js";
import { candidateMarks } from "./overlays.js";
import { actions, lossText, sentences, subjects } from "./parts.js";
import { ReviewView } from "./review.js";

/** @typedef {import("./go.js").Color} Color */

/**
 * @typedef {object} Explored
 * @property {string} stones
 * @property {Color} toPlay
 * @property {boolean} isOver
 * @property {import("./overlays.js").Analysis} [analysis]
 * @property {import("./advice.js").Appraisal | null} [appraisal] of the line's last move
 */

/**
 * @typedef {object} Trial the person's own moves from a position of the game
 * @property {number} from
 * @property {string[]} line
 * @property {Explored} seen
 * @property {boolean} isLive a deeper search is under way
 */

/** @type {Stored<boolean>} */
const showsAnswers = new Stored("deiri.answers.1");

export class TutoredReview extends ReviewView {
  #sgf;
  #onMove;
  #onPlayOn;
  /** @type {Trial | null} */
  #trial = null;
  /** @type {Set<number>} the mistakes whose answers have been seen */
  #answered = new Set();
  #problem = "";
  #requests = new AbortController();

  /**
   * @param {import("./review.js").ReviewData} data
   * @param {string} sgf
   * @param {(move: number) => void} onMove
   * @param {(from: import("./setup.js").Place, color: string) => void} onPlayOn
   */
  constructor(data, sgf, onMove, onPlayOn) {
    super(data);
    this.#sgf = sgf;
    this.#onMove = onMove;
    this.#onPlayOn = onPlayOn;
    const asks = Object.assign(html("input", { type: "checkbox" }), { checked: !showsAnswers.read() });
    asks.addEventListener("change", () => {
      showsAnswers.write(!asks.checked);
      this.go(this.move);
    });
    this.panel
      .querySelector(".worst")
      ?.after(
        html("label", { class: "check muted" }, asks, "Let me retry each mistake before its answer shows"),
      );
  }

  close() {
    this.#requests.abort();
  }

  /** The mistake here, while its answer is kept back. */
  #riddle() {
    const mistake = this.mistake();
    const isTold = !mistake || showsAnswers.read() || this.#answered.has(mistake.repeats ?? mistake.number);
    return isTold ? undefined : mistake;
  }

  #tell() {
    this.#answered.add(this.mistake()?.repeats ?? this.move);
  }

  /**
   * The position on the board, as a line from one of the game's.
   * @returns {{from: number, line: string[]}}
   */
  #here() {
    const { variation } = this;
    if (variation) return { from: variation.from, line: variation.line.slice(0, variation.shown) };
    return this.#trial ?? { from: this.move - (this.#riddle() ? 1 : 0), line: [] };
  }

  /** @returns {Color} */
  #toPlay() {
    const { from, line } = this.#here();
    const { toPlay } = this.data.positions[from];
    return this.#trial?.seen.toPlay ?? (line.length % 2 ? opponent(toPlay) : toPlay);
  }

  /** @param {number} move */
  go(move) {
    this.close();
    [this.#trial, this.#problem] = [null, ""];
    super.go(move);
    this.#onMove(this.move);
  }

  /** @param {number} moves */
  step(moves) {
    if (!this.#trial) return super.step(moves);
    const [{ from, line }, best] = [this.#trial, this.#trial.seen.analysis?.candidates[0]];
    if (moves < 0 && line.length + moves > 0) this.#explore(from, line.slice(0, moves));
    else if (moves < 0) this.go(this.move);
    else if (best && !this.#riddle()) this.#explore(from, [...line, best.move]);
  }

  /**
   * @param {number} from
   * @param {string[]} line
   */
  toggleLine(from, line) {
    this.close();
    this.#trial = null;
    this.#tell();
    super.toggleLine(from, line);
  }

  /** @param {string} point */
  choose(point) {
    const [{ from, line }, { stones }] = [this.#here(), this.scene()];
    const isEmpty = !stoneAt(stones, pointAt(point, this.data.size));
    const isPlain = !this.#trial && !this.variation && !this.#riddle();
    if (this.#riddle() && isEmpty) this.#explore(from, [point]);
    else if (isEmpty && !(isPlain && point === this.mistake()?.better)) this.#explore(from, [...line, point]);
    else if (isPlain) super.choose(point);
  }

  /**
   * @param {number} from
   * @param {string[]} line
   */
  async #explore(from, line) {
    this.close();
    const { signal } = (this.#requests = new AbortController());
    const show = (/** @type {Explored} */ seen, isLive = true) => {
      const isNew = this.#trial?.line !== line || (seen.analysis && !this.#trial.seen.analysis);
      [this.#trial, this.variation, this.#problem] = [{ from, line, seen, isLive }, null, ""];
      const riddle = this.#riddle();
      // The review's own move stands, and its own verdict on the game's, whatever a shorter search says.
      if (riddle && line[0] !== riddle.move && (line[0] === riddle.better || seen.appraisal?.isGood))
        this.#solved = line;
      if (this.#solved === line) this.#tell();
      this.draw();
      if (isNew) this.revealNote();
    };
    try {
      show(await call("explore", { sgf: this.#sgf, moves: from, line }, signal, show), false);
    } catch (error) {
      if (signal.aborted) return;
      if (this.#trial) this.#trial.isLive = false;
      this.#problem = complaint(error);
      this.draw();
    }
  }

  /** @type {string[] | null} the line that has just answered a mistake */
  #solved = null;

  count() {
    return this.#trial ? `Variation ${this.#trial.line.length}` : super.count();
  }

  figures() {
    return this.#trial?.seen.analysis ?? super.figures();
  }

  /** @returns {import("./board.js").Scene} */
  scene() {
    const [trial, riddle, ghost] = [this.#trial, this.#riddle(), this.#toPlay()];
    if (!trial && !riddle) return { ...super.scene(), ghost };
    const { stones, toPlay, last } = this.data.positions[this.#here().from];
    if (!trial) return { stones, ghost, last: last?.move, marks: [{ at: riddle?.move ?? "", kind: "bad" }] };
    const played = { ...playLine(stones, toPlay, trial.line), stones: trial.seen.stones };
    if (riddle) return { ...played, ghost: toPlay };
    const { analysis, appraisal } = trial.seen;
    const marks = [
      ...candidateMarks(analysis?.candidates ?? []),
      ...subjects(appraisal?.reasons ?? [], played.stones),
    ];
    return { ...played, ...this.overlays.scene(analysis), marks, ghost };
  }

  note() {
    const [trial, riddle, { from, line }] = [this.#trial, this.#riddle(), this.#here()];
    const problem = this.#problem && html("p", { class: "problem" }, this.#problem);
    const answer = button("Show the answer", () => {
      this.#tell();
      this.go(this.move);
    });
    if (riddle) {
      const task = `Find a better move for ${capital(riddle.color)}, and play it on the board.`;
      return [
        trial ? this.#trialHeading(trial) : this.heading(),
        problem || html("p", {}, trial ? retryVerdict(trial, riddle) : task),
        actions(answer),
      ];
    }
    const playOn = button("Play on from here", () =>
      this.#onPlayOn({ sgf: this.#sgf, moves: from, line }, this.#toPlay()),
    );
    if (!trial) {
      const hint =
        !this.mistake() && !this.variation && "Play any move on the board to see what it is worth.";
      return [
        ...super.note(),
        problem || aside(hint),
        actions(
          button("Analyse", () => this.#explore(from, line)),
          playOn,
        ),
      ];
    }
    const { analysis, appraisal, toPlay, isOver } = trial.seen;
    const best = analysis?.candidates[0]?.move;
    const score =
      typeof analysis?.lead === "number" &&
      `${isOver ? "The count" : "Score"}: ${marginText(analysis.lead)}.`;
    return [
      this.#trialHeading(trial),
      problem,
      ...sentences(this.#solved === line && !appraisal?.isGood ? [] : (appraisal?.reasons ?? [])),
      aside(
        [
          score,
          best && `${capital(toPlay)}'s best ${line.length ? "answer" : "move"} is ${best}.`,
          this.scene().notes,
        ]
          .filter(Boolean)
          .join(" "),
      ),
      actions(
        best && button(`Play ${best}`, () => this.step(1)),
        button("Back to the game", () => this.go(this.move)),
        playOn,
      ),
    ];
  }

  /** @param {Trial} trial */
  #trialHeading({ line, seen: { toPlay, appraisal }, isLive }) {
    const title = line.length ? `${capital(opponent(toPlay))} ${line.at(-1)}` : "Analysis";
    const riddle = this.#riddle();
    const loss = riddle && riddle.move === line[0] ? { ...riddle, isGood: false } : appraisal;
    const praise =
      this.#solved === line ? "That's it" : loss?.isGood && (loss.move === loss.better ? "Best" : "Good");
    const badge = praise
      ? html("b", { class: "loss good" }, praise)
      : loss && html("b", { class: "loss mistake" }, `−${lossText(loss)}`);
    return html("h2", {}, html("span", { class: isLive ? "busy" : "" }, title), badge);
  }
}

/**
 * What is said of a wrong try, without giving the answer away.
 * @param {Trial} trial
 * @param {import("./review.js").Mistake} mistake
 */
function retryVerdict({ line, seen: { appraisal, toPlay } }, mistake) {
  if (line[0] === mistake.move) return "That was the move in the game. Try another point.";
  if (!appraisal) return "";
  const reply = appraisal.refutation[1];
  return `There is better.${reply && reply !== mistake.better ? ` ${capital(toPlay)} answers ${reply}.` : ""} Try another point.`;
}
