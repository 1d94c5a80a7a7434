// The dialog that starts a game.

import { Stored, call, complaint, sentence } from "./client.js";
import { button, fill, html } from "./dom.js";

/** @typedef {{name: string, summary: string, levels: string[], level: number | null}} Engine */

/**
 * @typedef {object} Setup
 * @property {string} engine
 * @property {number | null} level
 * @property {number} size
 * @property {number} handicap
 * @property {string} rules
 * @property {number | null} komi
 * @property {string} color
 */

const RULES = [
  ["chinese", "Chinese"],
  ["japanese", "Japanese"],
  ["aga", "AGA"],
  ["new-zealand", "New Zealand"],
  ["tromp-taylor", "Tromp-Taylor"],
];
const USUAL_SIZES = [9, 13, 19];

/** @type {Stored<Setup>} */
const lastSetup = new Stored("deiri.setup.1");

/** @param {(string | number)[][]} choices each a value and its label */
const options = (choices) => choices.map(([value, label]) => html("option", { value }, String(label)));

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const field = (label, control, kind = "") =>
  html("div", { class: `field ${kind}` }, html("label", { for: control.id }, label), control);

/**
 * The last setup, or else a gentle first game.
 * @param {Engine[]} engines
 * @returns {Setup}
 */
export function usualSetup(engines) {
  const last = lastSetup.read();
  const engine = engines.find(({ name }) => name === last?.engine);
  if (last && engine && (last.level ?? 0) <= engine.levels.length) return last;
  const level = Math.ceil(engines[0].levels.length / 2) || null;
  return {
    engine: engines[0].name,
    level,
    size: 9,
    handicap: 0,
    rules: "chinese",
    komi: null,
    color: "black",
  };
}

/** @returns {Promise<{engines: Engine[]}>} */
export const fetchMenu = () => call("menu", {});

/**
 * Asks for a game. The dialog stays open, with the cause, while `start` fails.
 * @param {Engine[]} engines
 * @param {boolean} endsGame whether an unfinished game would be replaced
 * @param {(setup: Setup) => Promise<void>} start
 */
export function askForGame(engines, endsGame, start) {
  const usual = usualSetup(engines);
  const otherSizes = Array.from({ length: 18 }, (_, index) => index + 2).filter(
    (it) => !USUAL_SIZES.includes(it),
  );
  const engine = html("select", { id: "engine" }, ...options(engines.map(({ name }) => [name, name])));
  const level = html("select", { id: "level" });
  const size = html(
    "select",
    { id: "size" },
    ...options([...USUAL_SIZES, ...otherSizes].map((n) => [n, `${n} × ${n}`])),
  );
  const color = html(
    "select",
    { id: "color" },
    ...options([
      ["black", "Black"],
      ["white", "White"],
    ]),
  );
  const rules = html("select", { id: "rules" }, ...options(RULES));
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
  const about = html("p", { class: "muted wide about" });
  const problem = html("p", { class: "problem wide", role: "alert" });

  const chosen = () => engines.find(({ name }) => name === engine.value) ?? engines[0];
  const describe = () => {
    const { summary, levels } = chosen();
    fill(about, [summary, levels[Number(level.value) - 1]].filter(Boolean).map(sentence).join(" "));
  };
  const listLevels = (/** @type {number | null} */ wanted) => {
    const { levels } = chosen();
    fill(level, ...options(levels.map((_, index) => [index + 1, `${index + 1} of ${levels.length}`])));
    [level.value, level.disabled] = [String(wanted), levels.length === 0];
    describe();
  };
  [engine.value, size.value, color.value, rules.value] = [
    usual.engine,
    String(usual.size),
    usual.color,
    usual.rules,
  ];
  listLevels(usual.level);
  engine.addEventListener("change", () => listLevels(chosen().level));
  level.addEventListener("change", describe);

  const dialog = html("dialog", { "aria-label": "New game" });
  const form = html(
    "form",
    {},
    html("h2", { class: "wide" }, "New game"),
    field("Opponent", engine),
    field("Level", level),
    about,
    field("Board", size),
    field("Your colour", color),
    field("Handicap", handicap),
    field("Komi", komi),
    field("Rules", rules, "wide"),
    endsGame && html("p", { class: "muted wide" }, "This replaces your unfinished game."),
    problem,
    button("Cancel", () => dialog.close()),
    html("button", { class: "primary" }, "Start"),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const setup = {
      engine: engine.value,
      level: Number(level.value) || null,
      size: Number(size.value),
      handicap: Number(handicap.value),
      rules: rules.value,
      komi: komi.value ? Number(komi.value) : null,
      color: color.value,
    };
    try {
      await start(setup);
      lastSetup.write(setup);
      dialog.close();
    } catch (error) {
      fill(problem, complaint(error));
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(fill(dialog, form));
  dialog.showModal();
}
