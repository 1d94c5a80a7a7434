// Moving through a game: the buttons, the wheel and a swipe.

import { html, iconButton } from "./dom.js";

const SWIPE_PIXELS = 40;
const WHEEL_PIXELS = 40;

/**
 * @typedef {object} Stepper
 * @property {(move: number) => void} go
 * @property {(moves: number) => void} step
 * @property {(direction: number) => void} toMistake
 */

/**
 * @param {Stepper} view
 * @param {HTMLElement} counter
 */
export const stepButtons = (view, counter) =>
  html(
    "div",
    { class: "steps" },
    iconButton("Start (Home)", "M2 3h2v10H2zM14 3v10L5 8z", () => view.go(0)),
    iconButton("Previous mistake (P)", "M8 3v10L1 8zM15 3v10L8 8z", () => view.toMistake(-1)),
    iconButton("Back (←)", "M12 3v10L3 8z", () => view.step(-1)),
    counter,
    iconButton("Forward (→)", "M4 3v10l9-5z", () => view.step(1)),
    iconButton("Next mistake (N)", "M1 3v10l7-5zM8 3v10l7-5z", () => view.toMistake(1)),
    iconButton("End (End)", "M12 3h2v10h-2zM2 3v10l9-5z", () => view.go(Infinity)),
  );

/**
 * @param {Stepper} view
 * @param {HTMLElement} board
 */
export function stepByGestures(view, board) {
  let [start, turned] = [0, 0];
  board.addEventListener("pointerdown", (event) => (start = event.clientX));
  board.addEventListener("pointerup", (event) => {
    const moved = event.clientX - start;
    if (event.pointerType === "touch" && Math.abs(moved) > SWIPE_PIXELS) view.step(-Math.sign(moved));
  });
  const turn = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    turned += event.deltaMode ? event.deltaY * WHEEL_PIXELS : event.deltaY;
    if (Math.abs(turned) < WHEEL_PIXELS) return;
    view.step(Math.sign(turned));
    turned = 0;
  };
  board.addEventListener("wheel", turn, { passive: false });
}
