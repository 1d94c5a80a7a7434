// Small things that stand beside a board on more than one page.

import { fill, html } from "./dom.js";
import { percent, pointAt, stoneAt } from "./go.js";

/** @typedef {{cause: string, text: string, stones: string[]}} Reason */
/** @typedef {{points_lost: number | null, win_rate_lost: number | null}} Loss */

/**
 * A player's stone, name and prisoners.
 * @param {import("./go.js").Color} color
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

/**
 * Such as `9`, or `24%` from a judge without scores.
 * @param {Loss} loss
 */
export const lossFigure = ({ points_lost, win_rate_lost }) =>
  points_lost === null ? percent(win_rate_lost ?? 0) : String(Math.round(points_lost));

/** @param {Loss} loss */
export function lossText(loss) {
  const figure = lossFigure(loss);
  return loss.points_lost === null ? `${figure} in win rate` : `${figure} point${figure === "1" ? "" : "s"}`;
}

/** @param {Reason[]} reasons */
export const sentences = (reasons) => reasons.map(({ text }) => html("p", {}, text));

/**
 * A triangle on each stone that the reasons are about, if it is on this board.
 * @param {Reason[]} reasons
 * @param {string} stones
 * @returns {import("./board.js").Mark[]}
 */
export const subjects = (reasons, stones) =>
  reasons
    .flatMap((reason) => reason.stones)
    .filter((at) => stoneAt(stones, pointAt(at, Math.sqrt(stones.length))))
    .map((at) => ({ at, kind: "subject" }));

/** @param {import("./dom.js").Child[]} buttons */
export const actions = (...buttons) =>
  buttons.some(Boolean) && html("div", { class: "actions even" }, ...buttons);

/**
 * Fills an element anew, and leaves the keyboard on the same button or else the first.
 * @param {HTMLElement} element
 * @param {import("./dom.js").Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement?.textContent : null;
  fill(element, ...children);
  if (focused === null) return;
  const buttons = [...element.querySelectorAll("button")];
  (buttons.find((it) => it.textContent === focused) ?? buttons[0])?.focus({ preventScroll: true });
}

/**
 * Scrolls the panel, and never the board, until this part of it shows.
 * @param {HTMLElement} element
 */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });
