// A game against an engine. Its record on the shelf is the only copy.

import { LOOKING, aside, hintCard, leftoversCard, warningCard, whyCard } from "./advice.js";
import { Board } from "./board.js";
import { Calls, call, complaint, download } from "./client.js";
import { Marks, countTable, isSameMarks } from "./counting.js";
import { button, fill, html, isShortcut } from "./dom.js";
import { COLORS, capital, marginText, opponent, percent, playLine, pointAt, stoneAt } from "./go.js";
import { Overlays } from "./overlays.js";
import { actions, playerCard, refill, reveal, subjects } from "./parts.js";
import { suggestRank, welcome } from "./ranks.js";
import { askForGame, fetchMenu, lastSetup, usualSetup } from "./setup.js";
import * as shelf from "./shelf.js";
import { describe, outcome, status } from "./words.js";

/** @typedef {import("./words.js").State} State */
/** @typedef {import("./counting.js").Count} Count */
/** @typedef {import("./setup.js").Setup} Setup */

/**
 * @typedef {object} Moment what is known of one position, and is forgotten with it
 * @property {"hint" | "why" | "resign" | "pass" | "warning"} [topic] the open card
 * @property {import("./advice.js").Hint} [hint]
 * @property {import("./advice.js").Why} [why]
 * @property {import("./advice.js").Leftovers} [leftovers]
 * @property {import("./advice.js").Appraisal} [warning]
 * @property {boolean} [isChecked] the person's move needs no warning, or has had it
 * @property {string[] | null} [line] of a hint, on the board
 * @property {Marks} [marks]
 * @property {Count} [reading] the engine's own count
 * @property {{rank: string, why: string} | null} [suggestion]
 */

/** A second pass this soon is a double click. */
const PASS_MILLISECONDS = 700;

export class PlayView {
  /** @type {Partial<shelf.Entry> & {id: string}} */
  #entry = { id: "" };
  /** @type {State | null} */
  #state = null;
  /** @type {Moment} */
  #now = {};
  #notice = "";
  #passed = -Infinity;
  #calls = new Calls(() => this.#draw());
  #bookmark = new shelf.Bookmark("play");

  #board = new Board((point) => this.#choose(point), true);
  #overlays = new Overlays(() => this.#update());
  #players = html("div", { class: "card players" });
  #status = html("div", { class: "news", role: "status" });
  #details = html("div", { class: "details" });
  #turn = html("section", { class: "card turn" }, this.#status, this.#details);
  #card = html("section", { class: "card advice", "aria-live": "polite" });
  #facts = html("p", { class: "muted facts" });
  #buttons = {
    pass: button("Pass", () => this.#pass(), { title: "Pass (Shift+P)" }),
    undo: button("Undo", () => this.#act("undo"), { title: "Undo (U)" }),
    hint: button("Hint", () => this.#open("hint"), { title: "Hint (H)" }),
    why: button("Why?", () => this.#open("why"), { title: "Why did it play that? (W)" }),
    resign: button("Resign", () => this.#open("resign")),
  };
  element = html("div", { class: "table play" });

  /** @param {(id: string) => void} onReview */
  constructor(onReview) {
    const files = actions(
      button("New game", () => this.ask()),
      button("Review", () => onReview(this.#entry.id)),
      button("Download SGF", () => download("deiri.sgf", this.#entry.sgf ?? "")),
    );
    const panel = [
      this.#turn,
      actions(...Object.values(this.#buttons)),
      this.#card,
      this.#players,
      this.#overlays.element,
    ];
    fill(
      this.element,
      this.#board.element,
      html("div", { class: "panel" }, ...panel, html("div", { class: "files" }, files), this.#facts),
    );
    this.#board.show({ stones: ".".repeat(81) });
    this.#draw();
    shelf.onChange(async (id) => {
      const kept = id === this.#entry.id && (await shelf.entry(id));
      if (kept && kept.sgf !== this.#entry.sgf) this.resume(kept);
    });
    this.restore();
  }

  /** Opens the game that was last open, or else a new one. */
  async restore() {
    const adopted = await shelf.adoptSavedGame();
    const kept = await (adopted ? shelf.entry(adopted) : this.#bookmark.entry());
    if (kept) return this.resume(kept);
    this.#calls.abandon();
    this.#calls.ask("menu", {}, ({ engines }) =>
      this.#begin(usualSetup(engines)).catch((it) => this.#calls.fail(it)),
    );
  }

  /** @param {string} id of an entry that has been deleted */
  forget(id) {
    if (id === this.#entry.id) this.restore();
  }

  /** @param {Partial<shelf.Entry> & {id: string}} kept */
  resume(kept) {
    [this.#entry, this.#state, this.#notice] = [kept, null, ""];
    this.#bookmark.set(kept.id);
    this.#calls.abandon();
    this.#calls.ask("act", { sgf: kept.sgf }, (state) => this.#enter(state, {}));
  }

  /**
   * Asks for a new game, and says whether one began.
   * @param {{from: import("./setup.js").Place, color: string}} [position] to play on from
   */
  async ask(position) {
    const before = this.#entry.id;
    await askForGame((setup) => this.#begin(setup), position).catch((it) => this.#calls.fail(it));
    return this.#entry.id !== before;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { pass, undo, hint, why } = this.#buttons;
    const key = event.key.toLowerCase();
    const chosen = { p: event.shiftKey ? pass : undefined, u: undo, h: hint, w: why }[key];
    if (!isShortcut(event) || event.repeat) return;
    if (key === "escape" && this.#now.topic !== "warning") this.#open(undefined);
    else if (chosen) chosen.click();
    else this.#overlays.press(key);
  }

  /** @param {Setup} setup */
  async #begin({ teaches, ...setup }) {
    /** @type {State} */
    const state = await call("begin", setup);
    // Another tab may have played in it.
    if ((await shelf.entry(this.#entry.id))?.isBlank) await shelf.remove(this.#entry.id);
    const fields = { id: shelf.newId(), teaches, isBorrowed: Boolean(setup.from) };
    [this.#entry, this.#notice] = [fields, ""];
    this.#bookmark.set(fields.id);
    this.#enter(state, fields);
  }

  /** @param {string} rank */
  async #beginAt(rank) {
    try {
      const setup = { ...usualSetup((await fetchMenu()).engines), rank };
      lastSetup.write(setup);
      await this.#begin(setup);
    } catch (error) {
      this.#calls.fail(error);
    }
  }

  /** @param {Partial<shelf.Entry>} fields */
  async #keep(fields) {
    Object.assign(this.#entry, fields);
    // All of it, in case another tab has deleted it meanwhile.
    const { move: _, index: __, ...own } = this.#entry;
    if (await shelf.update(own.id, own)) return;
    this.#notice = "This browser keeps nothing, so download the game before you leave.";
    this.#draw();
  }

  /**
   * @param {State} state
   * @param {Partial<shelf.Entry>} fields
   */
  #enter(state, fields) {
    const { sgf, phase, toAct, human, canUndo, count } = state;
    const isNew = sgf !== this.#entry.sgf;
    this.#calls.abandon();
    // It stays until the person has had a turn to read it in.
    this.#notice = state.upgrade ?? (toAct === human ? this.#notice : "");
    [this.#state, this.#now] = [state, {}];
    const isBlank = !canUndo && (this.#entry.isBlank ?? !this.#entry.sgf);
    const changes = isNew ? { sgf, dead: null, words: null, outcome: null, updated: Date.now() } : {};
    this.#keep({ kind: "played", ...describe(state), isBlank, ...changes, ...fields });
    if (phase === "answering" && toAct === human && count) this.#now.marks = new Marks(sgf, count);
    if (phase === "proposing" && toAct === human) {
      this.#calls.ask(
        "mark",
        { sgf, dead: this.#entry.dead },
        (it) => (this.#now.marks = new Marks(sgf, it)),
      );
    }
    if (phase === "finished") this.#conclude(state).catch(() => {});
    this.#update();
    reveal(this.#turn);
  }

  /**
   * Notes what a finished game says of the person's rank.
   * @param {State} state
   */
  async #conclude({ sgf, rank, result, human, count, mayHaveYielded, moves, stones }) {
    const now = this.#now;
    /** @type {Count | null} */
    const reading = mayHaveYielded ? await call("mark", { sgf }) : null;
    if (reading && count && !isSameMarks(reading, count)) now.reading = reading;
    const winner = (now.reading?.result ?? result)?.match(/^([BW])\+/)?.[1];
    const isTelling = moves >= stones.length / 8 && !this.#entry.isBorrowed;
    if (now === this.#now && rank && winner && isTelling) {
      await this.#keep({
        outcome: { rank, isWon: winner === capital(human)[0], at: this.#entry.outcome?.at ?? Date.now() },
      });
      now.suggestion = await suggestRank(usualRanks((await fetchMenu()).engines));
    }
    this.#draw();
  }

  /** Asks for whatever the position and the open card still need. */
  #update() {
    if (!this.#state) return;
    const [{ sgf, toAct, human, phase, lastTurns }, now] = [this.#state, this.#now];
    const isOwnMove =
      phase === "playing" && lastTurns[0]?.color === human && lastTurns[0].action !== "dispute";
    if (toAct === opponent(human) && this.#entry.teaches && isOwnMove && !now.isChecked) {
      if (!now.warning) this.#calls.ask("warn", { sgf }, ({ warning }) => this.#warn(warning));
    } else if (toAct === opponent(human)) {
      this.#calls.ask("reply", { sgf }, ({ state, words }) => this.#enter(state, { words }));
    } else if (
      !now.hint &&
      (now.topic === "hint" || !this.#overlays.isEmpty) &&
      !this.#state.count &&
      phase !== "proposing"
    ) {
      this.#calls.ask("analyse", { sgf }, (hint) => this.#learn({ hint }));
    }
    if (now.topic === "why" && !now.why) this.#calls.ask("why", { sgf }, (why) => this.#learn({ why }));
    this.#draw();
  }

  /** @param {Moment} news for the card, which comes into view */
  #learn(news) {
    Object.assign(this.#now, news);
    this.#update();
    if (this.#now.topic) reveal(this.#card);
  }

  /** @param {import("./advice.js").Appraisal | null} warning */
  #warn(warning) {
    this.#learn(
      warning ? { warning, topic: "warning" } : { isChecked: true, warning: undefined, topic: undefined },
    );
  }

  /** @param {Moment["topic"]} topic */
  #open(topic) {
    this.#learn({ topic: topic === this.#now.topic ? undefined : topic, line: null });
  }

  /** @param {string} action */
  #act(action) {
    if (this.#state)
      this.#calls.ask("act", { sgf: this.#state.sgf, action }, (state) => this.#enter(state, {}), false);
  }

  #pass() {
    if (!this.#state || performance.now() < this.#passed + PASS_MILLISECONDS) return;
    this.#passed = performance.now();
    if (!this.#state.mustCapture) return this.#act("pass");
    const take = (/** @type {import("./advice.js").Leftovers} */ leftovers) =>
      leftovers.dead.length ? this.#learn({ leftovers, topic: "pass" }) : this.#act("pass");
    this.#calls.ask("leftovers", { sgf: this.#state.sgf }, take, false);
  }

  /** @param {string} point */
  async #choose(point) {
    if (!this.#state) return;
    const [{ stones, phase, toAct, human }, { line, marks }] = [this.#state, this.#now];
    const stone = stoneAt(stones, pointAt(point, Math.sqrt(stones.length)));
    if (line) {
      this.#learn({ line: null });
    } else if (marks && stone) {
      await marks.toggle(point).then(
        () => this.#calls.fail(null),
        (error) => this.#calls.fail(error),
      );
      if (marks === this.#now.marks && phase === "proposing") this.#keep({ dead: marks.count.dead });
    } else if (phase === "playing" && toAct === human && !stone) {
      this.#act(point);
    }
  }

  #draw() {
    const [state, { topic }] = [this.#state, this.#now];
    const problem =
      this.#calls.problem !== null && html("p", { class: "problem" }, complaint(this.#calls.problem));
    const isDue = state?.phase === "playing" && state.toAct === state.human;
    const { pass, undo, hint, why, resign } = this.#buttons;
    pass.disabled = hint.disabled = !isDue;
    undo.disabled = !state?.canUndo;
    [why.disabled, resign.disabled] = [
      !state?.canExplain || topic === "warning",
      !state?.toAct || topic === "warning",
    ];
    hint.setAttribute("aria-pressed", String(topic === "hint"));
    why.setAttribute("aria-pressed", String(topic === "why"));
    const card = state && this.#cardContent(state);
    refill(this.#card, ...(card ?? []));
    this.#card.hidden = !card;
    if (!state) return void fill(this.#status, problem);
    const [heading, text] = topic === "warning" ? ["Are you sure?", ""] : status(state);
    const isThinking = this.#calls.has("reply") || this.#calls.has("warn");
    fill(
      this.#status,
      html("h2", { class: isThinking ? "busy" : "" }, heading),
      problem || aside(text),
      aside(this.#notice),
    );
    const name = (/** @type {string} */ color) => (color === state.human ? "You" : state.opponent);
    fill(
      this.#players,
      ...COLORS.map((it, seat) =>
        playerCard(it, name(it), `${state.prisoners[seat]} captured`, it === state.toAct),
      ),
    );
    const facts = [`Move ${state.moves}`, ...state.facts, this.#entry.teaches ? "teaching game" : ""];
    fill(this.#facts, facts.filter(Boolean).map(capital).join(" · "));
    this.#board.show(this.#scene(state, isDue));
    refill(this.#details, ...this.#detailsContent(state, isThinking));
  }

  /**
   * @param {State} state
   * @param {boolean} isDue
   * @returns {import("./board.js").Scene}
   */
  #scene({ stones, lastMove, human, count }, isDue) {
    const { topic, hint, why, warning, leftovers, line, marks } = this.#now;
    if (line) return playLine(stones, human, line);
    const counted = marks?.count ?? count;
    if (counted) return { stones, dead: counted.dead, ownership: counted.territory };
    const overlay = this.#overlays.scene(hint?.analysis);
    const dead = [{ cause: "", text: "", stones: leftovers?.dead ?? [] }];
    const reasons =
      topic &&
      { hint: hint?.reasons, why: why?.reasons, warning: warning?.reasons, pass: dead, resign: [] }[topic];
    overlay.marks.push(...subjects(reasons || [], stones));
    if (topic === "hint" && hint) overlay.marks.push({ at: hint.hint, kind: "good", text: "✓" });
    if (warning)
      overlay.marks.push({ at: warning.move, kind: "bad" }, { at: warning.better, kind: "good", text: "✓" });
    return { stones, last: lastMove ?? undefined, ghost: isDue ? human : undefined, ...overlay };
  }

  /**
   * @param {State} state
   * @param {boolean} isThinking
   */
  #detailsContent({ phase, toAct, human, count }, isThinking) {
    const [{ marks, reading, suggestion, hint, topic }, primary] = [this.#now, { class: "primary" }];
    const isOwn = Boolean(marks && count && !isSameMarks(marks.count, count));
    const propose = async () => this.#act(`propose ${(await marks?.settled())?.join(" ")}`);
    const [counted, analysis] = [marks?.count ?? count, this.#overlays.isEmpty ? null : hint?.analysis];
    const figures = [
      typeof analysis?.lead === "number" && marginText(analysis.lead),
      typeof analysis?.win === "number" && `Black wins ${percent(analysis.win)}`,
    ].filter(Boolean);
    const yielded =
      reading &&
      `The engine only gave way: it disputes once in a game. By its own count: ${outcome(reading.result, "wins")}.`;
    return [
      yielded && html("p", { class: "problem" }, yielded),
      aside(
        isOwn &&
          "These marks are yours. It will not take them on trust: dispute, and settle those stones on the board.",
      ),
      actions(
        marks && phase === "proposing" && button("Propose", propose, primary),
        marks && phase === "proposing" && button("Play on", () => this.#act("undo")),
        marks &&
          phase === "answering" &&
          button(isOwn ? "Agree to its marks" : "Agree", () => this.#act("accept"), isOwn ? {} : primary),
        marks && phase === "answering" && button("Dispute", () => this.#act("dispute"), isOwn ? primary : {}),
        toAct === opponent(human) &&
          !isThinking &&
          topic !== "warning" &&
          button("Try again", () => this.#update()),
        suggestion &&
          button(`Next game: ${suggestion.rank}`, () => this.#beginAt(suggestion.rank), {
            ...primary,
            title: suggestion.why,
          }),
      ),
      counted && countTable(counted, phase === "finished"),
      aside(figures.length > 0 && `Estimate: ${figures.join(", ")}.`),
    ];
  }

  /**
   * @param {State} state
   * @returns {import("./dom.js").Child[] | null}
   */
  #cardContent({ human, rank, canUndo }) {
    const [{ topic, hint, why, warning, leftovers, line }, close] = [this.#now, () => this.#open(undefined)];
    if (topic === "hint")
      return hint ? hintCard(hint, line?.[0], (it) => this.#learn({ line: it })) : LOOKING();
    if (topic === "why") return why ? whyCard(why, this.#entry.words ?? null) : LOOKING();
    if (topic === "pass" && leftovers) return leftoversCard(leftovers, human, () => this.#act("pass"), close);
    if (warning)
      return warningCard(
        warning,
        () => this.#act("undo"),
        () => this.#warn(null),
      );
    if (topic === "resign") {
      return [
        html("h2", {}, "Resign this game?"),
        actions(
          button("Yes, resign", () => this.#act("resign")),
          button("Play on", close),
        ),
      ];
    }
    return rank && !canUndo && !lastSetup.read() ? welcome((it) => this.#beginAt(it)) : null;
  }
}

/** @param {import("./setup.js").Engine[]} engines */
const usualRanks = (engines) => engines.find(({ ranks }) => ranks.length > 0)?.ranks ?? [];
