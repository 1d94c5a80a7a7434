// The dialog that starts a game.

import { Stored, call, complaint, sentence } from "./client.js";
import { button, fill, html } from "./dom.js";
import { COLORS, capital } from "./go.js";
import { FIRST_RANK, suggestRank } from "./ranks.js";

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {string} portrait
 * @property {number} levels how many
 * @property {number | null} level its usual one
 * @property {string[]} levelRanks
 * @property {string[]} ranks that it can play at, which then stand in for its levels
 */

/** @typedef {{sgf: string, moves: number, line: string[]}} Place */

/**
 * @typedef {object} Setup
 * @property {string} engine
 * @property {number | null} level
 * @property {string | null} rank
 * @property {number} size
 * @property {number} handicap
 * @property {string} rules
 * @property {number | null} komi
 * @property {string} color
 * @property {boolean} teaches
 * @property {Place} [from] a position to go on from, which brings its own board and rules
 */

const RULES = [
  ["chinese", "Chinese"],
  ["japanese", "Japanese"],
  ["aga", "AGA"],
  ["new-zealand", "New Zealand"],
  ["tromp-taylor", "Tromp-Taylor"],
];
const SIZES = [...new Set([9, 13, 19, ...Array.from({ length: 18 }, (_, index) => index + 2)])];

/** @type {Stored<Setup>} */
export const lastSetup = new Stored("deiri.setup.1");

/** @param {(string | number)[][]} choices each a value and its label */
const options = (choices) => choices.map(([value, label]) => html("option", { value }, String(label)));

/**
 * @param {string} id
 * @param {(string | number)[][]} choices
 * @param {string | number} value
 */
const select = (id, choices, value) => Object.assign(html("select", { id }, ...options(choices)), { value });

/**
 * @param {string | HTMLElement} label
 * @param {HTMLElement} control
 */
const field = (label, control, kind = "") =>
  html("div", { class: `field ${kind}` }, html("label", { for: control.id }, label), control);

/** @returns {Promise<{engines: Engine[]}>} */
export const fetchMenu = () => call("menu", {});

/**
 * The last setup, or else a gentle first game.
 * @param {Engine[]} engines
 * @returns {Setup}
 */
export function usualSetup(engines) {
  const last = lastSetup.read();
  const known = engines.find(({ name }) => name === last?.engine);
  const { name, levels, level, levelRanks, ranks } = known ?? engines[0];
  const wanted = known && last?.level && last.level <= levels ? last.level : null;
  const rank = [last?.rank, levelRanks[(wanted ?? 0) - 1], FIRST_RANK, ranks[0]].find(
    (it) => it && ranks.includes(it),
  );
  return {
    size: 9,
    handicap: 0,
    rules: "chinese",
    komi: null,
    color: "black",
    teaches: false,
    ...last,
    engine: name,
    level: rank ? null : (wanted ?? level),
    rank: rank ?? null,
  };
}

/** The opponent and its strength. Each engine remembers what was chosen for it. */
class OpponentFields {
  #engines;
  #engine;
  #strength = html("select", { id: "strength" });
  #label = html("span");
  #about = html("p", { class: "muted wide about" });
  /** @type {Map<string, string>} */
  #chosen;

  /**
   * @param {Engine[]} engines
   * @param {Setup} usual
   */
  constructor(engines, usual) {
    const names = engines.map(({ name, ranks }) => [name, ranks.length ? `Deiri (${name})` : name]);
    this.#engines = engines;
    this.#engine = select("engine", names, usual.engine);
    this.#chosen = new Map([[usual.engine, String(usual.rank ?? usual.level)]]);
    this.#engine.addEventListener("change", () => this.#list());
    this.#strength.addEventListener("change", () =>
      this.#chosen.set(this.#engine.value, this.#strength.value),
    );
    this.elements = [field("Opponent", this.#engine), field(this.#label, this.#strength), this.#about];
    this.#list();
  }

  #current() {
    return this.#engines[this.#engine.selectedIndex];
  }

  #list() {
    const { name, portrait, levels, level, levelRanks, ranks } = this.#current();
    const numbered = Array.from({ length: levels }, (_, index) => [
      index + 1,
      `${index + 1} of ${levels}${levelRanks[index] ? `, about ${levelRanks[index]}` : ""}`,
    ]);
    const ranked = ranks.map((rank) => [rank, rank.replace("k", " kyu").replace("d", " dan")]);
    fill(this.#strength, ...options(ranks.length ? ranked : numbered));
    this.#strength.value = this.#chosen.get(name) ?? (ranks.length ? FIRST_RANK : String(level));
    this.#strength.disabled = this.#strength.length === 0;
    fill(this.#label, ranks.length ? "Rank" : "Level");
    fill(this.#about, portrait && sentence(portrait));
  }

  read() {
    const [{ name, ranks }, value] = [this.#current(), this.#strength.value];
    return {
      engine: name,
      level: ranks.length ? null : Number(value) || null,
      rank: ranks.length ? value : null,
    };
  }
}

let isAsking = false;

/**
 * Asks for a game. The dialog stays open, with the cause, while `start` fails.
 * @param {(setup: Setup) => Promise<void>} start
 * @param {{from: Place, color: string}} [position] to play on from
 */
export async function askForGame(start, position) {
  if (isAsking) return;
  isAsking = true;
  try {
    const { engines } = await fetchMenu();
    const usual = usualSetup(engines);
    const suggestion = await suggestRank(engines.find(({ name }) => name === usual.engine)?.ranks ?? []);
    const advice = suggestion && `${suggestion.why} Try ${suggestion.rank}.`;
    const dialog = setupDialog(
      engines,
      { ...usual, rank: suggestion?.rank ?? usual.rank, ...position },
      advice,
      start,
    );
    document.body.append(dialog);
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.remove();
  } finally {
    isAsking = false;
  }
}

/**
 * @param {Engine[]} engines
 * @param {Setup} usual
 * @param {string | null} advice
 * @param {(setup: Setup) => Promise<void>} start
 */
function setupDialog(engines, usual, advice, start) {
  const opponent = new OpponentFields(engines, usual);
  const size = select(
    "size",
    SIZES.map((it) => [it, `${it} × ${it}`]),
    usual.size,
  );
  const color = select(
    "color",
    COLORS.map((it) => [it, capital(it)]),
    usual.color,
  );
  const rules = select("rules", RULES, usual.rules);
  const handicap = html("input", {
    id: "handicap",
    type: "number",
    min: 0,
    required: "",
    value: usual.handicap,
  });
  const komi = html("input", {
    id: "komi",
    type: "number",
    step: 0.5,
    placeholder: "Usual",
    value: usual.komi ?? "",
  });
  const teaches = Object.assign(html("input", { type: "checkbox" }), { checked: usual.teaches });
  const problem = html("p", { class: "problem wide", role: "alert" });
  const [heading, submit] = [
    usual.from ? "Play on from here" : "New game",
    html("button", { class: "primary" }, "Start"),
  ];
  const dialog = html("dialog", { "aria-label": heading });
  const terms = [
    field("Board", size),
    field("Handicap", handicap),
    field("Komi", komi),
    field("Rules", rules, "wide"),
  ];
  const form = html(
    "form",
    {},
    html("h2", { class: "wide" }, heading),
    ...opponent.elements,
    advice && html("p", { class: "wide suggestion" }, advice),
    field("Your colour", color, usual.from ? "wide" : ""),
    ...(usual.from ? [] : terms),
    html("label", { class: "wide check" }, teaches, "Teaching game: warn me when a move loses much"),
    html(
      "footer",
      { class: "wide" },
      problem,
      button("Cancel", () => dialog.close()),
      submit,
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const setup = {
      ...opponent.read(),
      size: Number(size.value),
      handicap: Number(handicap.value),
      rules: rules.value,
      komi: komi.value ? Number(komi.value) : null,
      color: color.value,
      teaches: teaches.checked,
    };
    submit.disabled = true;
    try {
      await start({ ...setup, from: usual.from });
      if (!usual.from) lastSetup.write(setup);
      dialog.close();
    } catch (error) {
      fill(problem, complaint(error));
      submit.disabled = false;
    }
  });
  return fill(dialog, form);
}
