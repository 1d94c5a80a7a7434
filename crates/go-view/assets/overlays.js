// What the engines see, and the switches that show it.

import { STATUSES } from "./board.js";
import { button, fill, html } from "./dom.js";
import { percent } from "./go.js";

/**
 * @typedef {object} Candidate its numbers are the mover's
 * @property {string} move
 * @property {number} visits
 * @property {number | null} win
 * @property {number | null} lead
 * @property {string[]} line
 */

/**
 * @typedef {object} Analysis its numbers are Black's
 * @property {number | null} win
 * @property {number | null} lead
 * @property {Candidate[]} candidates
 * @property {string | null} ownership
 * @property {string | null} influence
 * @property {string | null} groups
 */

/** @typedef {"ownership" | "influence" | "groups" | "candidates"} Overlay */

/** @type {{name: Overlay, label: string, help: string}[]} */
const OVERLAYS = [
  { name: "ownership", label: "Ownership", help: "Who the search expects to own each point" },
  { name: "influence", label: "Influence", help: "Whose stones bear on each point" },
  { name: "groups", label: "Groups", help: "Which groups live, by the reading" },
  { name: "candidates", label: "Candidates", help: "The next player's best moves" },
];

/** @param {number} lead */
export const signed = (lead) =>
  (lead < 0 ? "−" : "+") + Math.abs(lead).toFixed(Math.abs(lead) < 9.95 ? 1 : 0);

/**
 * @param {Candidate[]} candidates
 * @returns {import("./board.js").Mark[]}
 */
export const candidateMarks = (candidates) =>
  candidates.map(({ move, win, lead }, rank) => {
    const [text, detail] = [
      ...(lead === null ? [] : [signed(lead)]),
      ...(win === null ? [] : [percent(win)]),
    ];
    return { at: move, kind: rank ? "candidate" : "best", text, detail: detail ?? " " };
  });

export class Overlays {
  /** @type {Set<Overlay>} */
  #shown = new Set();
  /** @type {HTMLButtonElement[]} */
  #switches;
  #legend = html("p", { class: "legend muted" });
  element = html("div", { class: "overlays" });

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#switches = OVERLAYS.map(({ name, label, help }, index) => {
      const flip = () => {
        if (!this.#shown.delete(name)) this.#shown.add(name);
        this.#switches[index].setAttribute("aria-pressed", String(this.#shown.has(name)));
        this.#explain();
        onChange();
      };
      return button(label, flip, { "aria-pressed": "false", title: `${help} (${label[0]})` });
    });
    const row = html(
      "div",
      { class: "switches", role: "group", "aria-label": "Overlays" },
      ...this.#switches,
    );
    fill(this.element, row, this.#legend);
  }

  /** @param {Overlay} name */
  has(name) {
    return this.#shown.has(name);
  }

  get isEmpty() {
    return this.#shown.size === 0;
  }

  /**
   * Flips the overlay that starts with this letter, and says whether there is one.
   * @param {string} key
   */
  press(key) {
    const found = this.#switches[OVERLAYS.findIndex(({ name }) => name[0] === key.toLowerCase())];
    found?.click();
    return Boolean(found);
  }

  /**
   * @param {Analysis | undefined} analysis
   * @returns {Partial<import("./board.js").Scene> & {marks: import("./board.js").Mark[]}}
   */
  scene(analysis) {
    const candidates = this.has("candidates") ? (analysis?.candidates ?? []) : [];
    return {
      ownership: this.has("ownership") ? analysis?.ownership : null,
      influence: this.has("influence") ? analysis?.influence : null,
      groups: this.has("groups") ? analysis?.groups : null,
      marks: candidateMarks(candidates),
    };
  }

  #explain() {
    const keys = STATUSES.map(({ name, sign }) =>
      html("span", {}, html("i", { class: `key ${name}` }, sign), name),
    );
    fill(
      this.#legend,
      ...(this.has("groups") ? keys : []),
      this.has("candidates") && html("span", {}, "Candidates show the mover's lead and win rate."),
    );
  }
}
