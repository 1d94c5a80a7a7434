// A game against an engine. The record in the browser's storage is the only copy.

import { Board } from "./board.js";
import { Stored, Unreachable, call, complaint, download, sentence } from "./client.js";
import { button, fill, html, isShortcut } from "./dom.js";
import { COLORS, capital, marginText, opponent, percent, playLine, pointAt, stoneAt } from "./go.js";
import { Overlays, signed } from "./overlays.js";
import { playerCard } from "./review.js";
import { askForGame, fetchMenu, usualSetup } from "./setup.js";
import { countTable, status } from "./words.js";

/** @typedef {import("./words.js").State} State */
/** @typedef {import("./words.js").Count} Count */
/** @typedef {import("./overlays.js").Candidate} Candidate */
/** @typedef {{text: string, stones: string[]}} Reason */
/**
 * @typedef {object} Thought
 * @property {string} stones
 * @property {string} move
 * @property {string} reason
 * @property {Candidate[]} candidates
 * @property {{win: number, lead: number} | null} [value] the position's worth to the engine
 */
/**
 * @typedef {object} Advice
 * @property {import("./overlays.js").Analysis} analysis
 * @property {string} hint
 * @property {Reason[]} reasons
 * @property {string | null} adviser
 */

const RETRY_MILLISECONDS = 2000;

/** @type {Stored<{sgf: string, thought: Thought | null, dead?: string[]}>} */
const savedGame = new Stored("deiri.game.1");

export class PlayView {
  /** @type {State | null} */
  #state = null;
  /** @type {Thought | null} the search behind the engine's last move */
  #thought = null;
  /** @type {Count | null} with the person's marks, before they are proposed */
  #marks = null;
  /** @type {Advice | null} */
  #advice = null;
  /** @type {Reason[] | null} for the engine's last move */
  #reasons = null;
  /** @type {"hint" | "why" | "resign" | null} the open card */
  #topic = null;
  /** @type {{stones: string, first: import("./go.js").Color, line: string[]} | null} */
  #variation = null;
  #problem = "";
  #upgrade = "";
  /** Ends every request about a position that is gone. */
  #requests = new AbortController();
  /** @type {Set<string>} the calls under way */
  #waiting = new Set();

  #board = new Board((point) => this.#choose(point), true);
  #overlays = new Overlays(() => this.#update());
  #players = html("div", { class: "card players" });
  #status = html("div", { class: "news", role: "status" });
  #details = html("div", { class: "details" });
  #card = html("section", { class: "card advice", "aria-live": "polite" });
  #facts = html("p", { class: "muted facts" });
  #buttons = {
    pass: button("Pass", () => this.#act("pass"), { title: "Pass (Shift+P)" }),
    undo: button("Undo", () => this.#act("undo"), { title: "Undo (U)" }),
    hint: button("Hint", () => this.#open("hint"), { title: "Hint (H)" }),
    why: button("Why?", () => this.#open("why"), { title: "Why did it play that? (W)" }),
    resign: button("Resign", () => this.#open("resign")),
  };
  #onReview;
  element = html("div", { class: "table play" });

  /** @param {(file: File) => void} onReview */
  constructor(onReview) {
    this.#onReview = onReview;
    const save = () => download("deiri.sgf", this.#state?.sgf ?? savedGame.read()?.sgf ?? "");
    const panel = html(
      "div",
      { class: "panel" },
      this.#players,
      html("section", { class: "card turn" }, this.#status, this.#details),
      html("div", { class: "actions even" }, ...Object.values(this.#buttons)),
      this.#card,
      this.#overlays.element,
      html(
        "div",
        { class: "actions even files" },
        button("New game", () => this.#newGame()),
        button("Review", () => this.#review()),
        button("Download SGF", save),
      ),
      this.#facts,
    );
    fill(this.element, this.#board.element, panel);
    this.#board.show({ stones: ".".repeat(81) });
    // Another tab has moved.
    addEventListener("storage", ({ key }) => key === savedGame.key && this.#resume());
    this.#resume();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { pass, undo, hint, why } = this.#buttons;
    /** @type {Record<string, HTMLButtonElement>} */
    const keys = { P: pass, u: undo, h: hint, w: why };
    if (!isShortcut(event) || event.repeat) return;
    if (event.key === "Escape") this.#open(null);
    else if (event.key in keys) keys[event.key].click();
    else this.#overlays.press(event.key);
  }

  /**
   * Makes a call about this position, unless it is already under way. One that the page
   * `needs` is repeated until the server is back.
   * @template T
   * @param {string} name
   * @param {object} body
   * @param {(answer: T) => void} take
   */
  async #ask(name, body, take, needs = true) {
    const [{ signal }, waiting] = [this.#requests, this.#waiting];
    if (waiting.has(name)) return;
    waiting.add(name);
    try {
      const answer = await call(name, body, signal);
      waiting.delete(name);
      this.#problem = "";
      take(answer);
    } catch (error) {
      waiting.delete(name);
      if (signal.aborted) return;
      this.#problem = complaint(error);
      if (needs && error instanceof Unreachable) {
        setTimeout(() => signal.aborted || this.#ask(name, body, take), RETRY_MILLISECONDS);
      }
    }
    this.#draw();
  }

  #abandon() {
    this.#requests.abort();
    [this.#requests, this.#waiting] = [new AbortController(), new Set()];
  }

  #resume() {
    const saved = savedGame.read();
    this.#abandon();
    if (saved) {
      const take = (/** @type {State} */ state) => this.#enter(state, saved.thought, saved.dead);
      this.#ask("act", { sgf: saved.sgf }, take);
    } else {
      const begin = (/** @type {{engines: import("./setup.js").Engine[]}} */ { engines }) =>
        this.#ask("begin", usualSetup(engines), (/** @type {State} */ state) => this.#keep(state, null));
      this.#ask("menu", {}, begin);
    }
  }

  /**
   * @param {State} state
   * @param {Thought | null} thought
   */
  #keep(state, thought) {
    const isKept = savedGame.write({ sgf: state.sgf, thought });
    this.#enter(state, thought);
    if (!isKept) this.#problem = "This browser keeps nothing, so download the game before you leave.";
  }

  /**
   * @param {State} state
   * @param {Thought | null} thought
   * @param {string[]} [dead]
   */
  #enter(state, thought, dead) {
    this.#abandon();
    [this.#state, this.#thought, this.#problem] = [state, thought, ""];
    // It stays until the person has had a turn to read it in.
    this.#upgrade = state.upgrade ?? (thought ? this.#upgrade : "");
    this.#marks = this.#advice = this.#reasons = this.#topic = this.#variation = null;
    if (state.phase === "proposing" && state.toAct === state.human) this.#mark({ dead });
    this.#update();
  }

  /** Asks for whatever the position and the open cards still need. */
  #update() {
    if (!this.#state) return;
    const { sgf, toAct, human, phase } = this.#state;
    if (toAct === opponent(human)) {
      const take = (/** @type {{state: State, thought: Thought | null}} */ { state, thought }) =>
        this.#keep(state, thought);
      this.#ask("reply", { sgf }, take);
    } else if (
      !this.#advice &&
      (this.#topic === "hint" || !this.#overlays.isEmpty) &&
      !this.#isCounting(phase)
    ) {
      this.#ask("analyse", { sgf }, (/** @type {Advice} */ advice) => (this.#advice = advice));
    }
    if (this.#topic === "why" && !this.#reasons) {
      this.#ask(
        "why",
        { sgf },
        (/** @type {{reasons: Reason[]}} */ { reasons }) => (this.#reasons = reasons),
      );
    }
    this.#draw();
  }

  /** @param {string} phase */
  #isCounting(phase) {
    return phase === "proposing" || phase === "answering" || Boolean(this.#state?.count);
  }

  /** @param {string} action */
  #act(action) {
    if (!this.#state) return;
    const take = (/** @type {State} */ state) => this.#keep(state, null);
    this.#ask("act", { sgf: this.#state.sgf, action }, take, false);
  }

  /** @param {{dead?: string[], toggle?: string}} marks */
  #mark(marks) {
    const sgf = this.#state?.sgf ?? "";
    const take = (/** @type {Count} */ count) => {
      this.#marks = count;
      if (marks.toggle) savedGame.write({ sgf, thought: null, dead: count.dead });
    };
    this.#ask("mark", { sgf, ...marks }, take, !marks.toggle);
  }

  /** @param {string} point */
  #choose(point) {
    if (!this.#state) return;
    const { stones, phase, toAct, human } = this.#state;
    const stone = stoneAt(stones, pointAt(point, Math.sqrt(stones.length)));
    if (this.#variation) {
      this.#variation = null;
      this.#draw();
    } else if (this.#marks && stone) {
      this.#mark({ dead: this.#marks.dead, toggle: point });
    } else if (phase === "playing" && toAct === human && !stone) {
      this.#act(point);
    }
  }

  /** @param {"hint" | "why" | "resign" | null} topic */
  #open(topic) {
    [this.#topic, this.#variation] = [topic === this.#topic ? null : topic, null];
    this.#update();
  }

  async #newGame() {
    try {
      const endsGame = Boolean(this.#state?.canUndo && this.#state.toAct);
      askForGame((await fetchMenu()).engines, endsGame, async (setup) => {
        this.#keep(await call("begin", setup), null);
        this.#draw();
      });
    } catch (error) {
      this.#problem = complaint(error);
      this.#draw();
    }
  }

  #review() {
    if (this.#state) this.#onReview(new File([this.#state.sgf], "deiri.sgf"));
  }

  #draw() {
    const state = this.#state;
    const problem = this.#problem && html("p", { class: "problem" }, this.#problem);
    const isDue = state?.phase === "playing" && state.toAct === state.human;
    const { pass, undo, hint, why, resign } = this.#buttons;
    pass.disabled = hint.disabled = !isDue;
    [undo.disabled, why.disabled, resign.disabled] = [!state?.canUndo, !this.#thought, !state?.toAct];
    hint.setAttribute("aria-pressed", String(this.#topic === "hint"));
    why.setAttribute("aria-pressed", String(this.#topic === "why"));
    this.#card.hidden = !this.#topic;
    if (!state) {
      fill(this.#status, problem);
      return;
    }
    const [heading, text] = status(state);
    const value = this.#thought?.move === "resign" ? this.#thought.value : null;
    const view = value ? `It put its chances at ${percent(value.win)}, ${signed(value.lead)} points. ` : "";
    const isThinking = this.#waiting.has("reply");
    fill(
      this.#status,
      html("h2", { class: isThinking ? "busy" : "" }, heading),
      problem || html("p", { class: "muted" }, view + text),
      this.#upgrade && html("p", { class: "muted" }, this.#upgrade),
    );
    const name = (/** @type {string} */ color) => (color === state.human ? "You" : state.opponent);
    fill(
      this.#players,
      ...COLORS.map((it, seat) =>
        playerCard(it, name(it), `${state.prisoners[seat]} captured`, it === state.toAct),
      ),
    );
    fill(this.#facts, [`Move ${state.moves}`, ...state.facts.map(capital)].join(" · "));
    this.#board.show(this.#scene(state, isDue));
    this.#drawDetails(state, isThinking);
    this.#drawCard(state);
  }

  /**
   * @param {State} state
   * @param {boolean} isDue
   * @returns {import("./board.js").Scene}
   */
  #scene({ stones, lastMove, human, count }, isDue) {
    if (this.#variation) return playLine(this.#variation.stones, this.#variation.first, this.#variation.line);
    const counted = count ?? this.#marks;
    if (counted) return { stones, dead: counted.dead, ownership: counted.territory };
    const overlay = this.#overlays.scene(this.#advice?.analysis);
    const hint = this.#topic === "hint" ? this.#advice : null;
    const reasons = hint?.reasons ?? (this.#topic === "why" ? this.#reasons : null) ?? [];
    const standing = reasons
      .flatMap((it) => it.stones)
      .filter((at) => stoneAt(stones, pointAt(at, Math.sqrt(stones.length))));
    for (const at of standing) overlay.marks.push({ at, kind: "subject" });
    if (hint) overlay.marks.push({ at: hint.hint, kind: "good", text: "✓" });
    return { stones, last: lastMove ?? undefined, ghost: isDue ? human : undefined, ...overlay };
  }

  /**
   * @param {State} state
   * @param {boolean} isThinking
   */
  #drawDetails({ phase, toAct, human, count }, isThinking) {
    const [marks, primary] = [this.#marks, { class: "primary" }];
    const choices = [
      marks && button("Propose", () => this.#act(`propose ${marks.dead.join(" ")}`), primary),
      marks && button("Play on", () => this.#act("undo")),
      phase === "answering" && toAct === human && button("Agree", () => this.#act("accept"), primary),
      phase === "answering" && toAct === human && button("Dispute", () => this.#act("dispute")),
      toAct === opponent(human) && !isThinking && button("Try again", () => this.#update()),
    ];
    const [counted, analysis] = [count ?? marks, this.#overlays.isEmpty ? null : this.#advice?.analysis];
    const figures = [
      typeof analysis?.lead === "number" && marginText(analysis.lead),
      typeof analysis?.win === "number" && `Black wins ${percent(analysis.win)}`,
    ].filter(Boolean);
    fill(
      this.#details,
      counted && countTable(counted, phase === "finished"),
      choices.some(Boolean) && html("div", { class: "actions even" }, ...choices),
      figures.length > 0 && html("p", { class: "muted" }, `Estimate: ${figures.join(", ")}.`),
    );
  }

  /** @param {State} state */
  #drawCard({ stones, human }) {
    const [advice, thought] = [this.#advice, this.#thought];
    const focused = [...this.#card.querySelectorAll("button")].findIndex(
      (it) => it === document.activeElement,
    );
    const sentences = (/** @type {Reason[]} */ reasons) => reasons.map(({ text }) => html("p", {}, text));
    if (this.#topic === "resign") {
      const choices = [
        button("Yes, resign", () => this.#act("resign")),
        button("Play on", () => this.#open(null)),
      ];
      fill(
        this.#card,
        html("h2", {}, "Resign this game?"),
        html("div", { class: "actions even" }, ...choices),
      );
    } else if (this.#topic === "why" && thought) {
      const isMute = this.#reasons?.length === 0 && !thought.reason;
      fill(
        this.#card,
        html("h2", { class: this.#reasons ? "" : "busy" }, `Why ${thought.move}?`),
        ...sentences(this.#reasons ?? []),
        html(
          "p",
          { class: "muted" },
          isMute ? "This engine gives no reasons." : thought.reason && sentence(thought.reason),
        ),
        ...this.#lines(thought.candidates, thought.stones, opponent(human)),
      );
    } else if (advice) {
      fill(
        this.#card,
        html("h2", {}, advice.hint === "pass" ? "Pass" : `Try ${advice.hint}`),
        ...sentences(advice.reasons),
        ...this.#lines(advice.analysis.candidates.slice(0, 3), stones, human),
        advice.adviser && html("p", { class: "muted" }, `Judged by ${advice.adviser}.`),
      );
    } else {
      fill(this.#card, html("h2", { class: "busy" }, "Looking"));
    }
    this.#card.querySelectorAll("button")[focused]?.focus();
  }

  /**
   * A row for each candidate, which shows its line on the board.
   * @param {Candidate[]} candidates
   * @param {string} stones
   * @param {import("./go.js").Color} first
   */
  #lines(candidates, stones, first) {
    return candidates.map(({ move, win, lead, line }) => {
      const isShown = (this.#variation?.line[0] ?? null) === move;
      const show = () => {
        this.#variation = isShown ? null : { stones, first, line: line.length ? line : [move] };
        this.#draw();
      };
      const figures = [win !== null && `wins ${percent(win)}`, lead !== null && `${signed(lead)} points`];
      return fill(
        button(null, show, { class: "row", "aria-pressed": String(isShown) }),
        html("b", {}, move),
        html("span", {}, figures.filter(Boolean).join(", ")),
        html("span", { class: "muted" }, isShown ? "Hide" : "Show"),
      );
    });
  }
}
