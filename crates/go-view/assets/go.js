// Points, and just enough of the rules to show a variation. The server is the referee.
// A point is an index into a grid: a string with a character for each, in rows from the top.

/** @typedef {"black" | "white"} Color */

export const COLUMNS = "ABCDEFGHJKLMNOPQRST";

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opponent = (color) => (color === "black" ? "white" : "black");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * @param {string} name such as `D4`
 * @param {number} size
 * @returns {number} -1 for a pass
 */
export function pointAt(name, size) {
  const [column, row] = [COLUMNS.indexOf(name.charAt(0)), Number(name.slice(1))];
  return column < 0 || !row ? -1 : (size - row) * size + column;
}

/**
 * @param {number} point
 * @param {number} size
 */
export const pointName = (point, size) => COLUMNS[point % size] + (size - Math.floor(point / size));

/**
 * @param {string} stones
 * @param {number} point
 * @returns {Color | undefined}
 */
export const stoneAt = (stones, point) => COLORS["XO".indexOf(stones[point])];

/**
 * Such as `B+3.5`.
 * @param {number} lead Black's
 */
export const marginText = (lead) => (lead ? `${lead > 0 ? "B" : "W"}+${Math.abs(lead).toFixed(1)}` : "Even");

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {number} point
 * @param {number} size
 */
function neighbours(point, size) {
  const column = point % size;
  const all = [point - size, point + size, column > 0 ? point - 1 : -1, column < size - 1 ? point + 1 : -1];
  return all.filter((it) => it >= 0 && it < size * size);
}

/**
 * @param {string[]} grid
 * @param {number} start
 * @param {number} size
 */
function liftIfSurrounded(grid, start, size) {
  const chain = new Set([start]);
  for (const stone of chain) {
    for (const next of neighbours(stone, size)) {
      if (grid[next] === ".") return;
      if (grid[next] === grid[start]) chain.add(next);
    }
  }
  for (const stone of chain) grid[stone] = ".";
}

/**
 * The position after some moves, with the number of each that is still on the board, and the
 * others told as in a book.
 * @param {string} stones
 * @param {Color} first
 * @param {string[]} line
 * @returns {{stones: string, numbers: Map<number, number>, notes: string}}
 */
export function playLine(stones, first, line) {
  const [grid, size] = [[...stones], Math.sqrt(stones.length)];
  /** @type {Map<number, number>} */
  const played = new Map();
  line.forEach((move, index) => {
    const point = pointAt(move, size);
    if (grid[point] !== ".") return;
    const [own, enemy] = (index % 2 === 0) === (first === "black") ? "XO" : "OX";
    grid[point] = own;
    played.set(point, index + 1);
    for (const next of neighbours(point, size)) {
      if (grid[next] === enemy) liftIfSurrounded(grid, next, size);
    }
    liftIfSurrounded(grid, point, size);
  });
  const numbers = new Map([...played].filter(([point]) => grid[point] !== "."));
  const notes = line.flatMap((move, index) => {
    const standing = numbers.get(pointAt(move, size));
    return standing === index + 1
      ? []
      : `${index + 1} ${move === "pass" ? "elsewhere" : `at ${standing ?? move}`}`;
  });
  return { stones: grid.join(""), numbers, notes: notes.join(", ") };
}
