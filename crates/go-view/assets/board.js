// The board. One unit of its picture is the distance between two lines.

import { assign, fill, html, svg } from "./dom.js";
import { COLUMNS, pointAt, pointName, stoneAt } from "./go.js";

/**
 * @typedef {object} Mark
 * @property {string} at
 * @property {"good" | "bad" | "candidate" | "best" | "label" | keyof typeof SHAPES} kind
 * @property {string} [text]
 * @property {string} [detail] a second line
 */

/**
 * @typedef {object} Scene
 * @property {string} stones
 * @property {string} [last] the last move
 * @property {import("./go.js").Color} [ghost] the stone that a click would play
 * @property {Map<number, number>} [numbers]
 * @property {string} [notes] on numbered stones that have left the board, such as `2 at 5`
 * @property {string[]} [region] points to shade
 * @property {string[]} [dead]
 * @property {string | null} [ownership] a grid from `a` for White's to `u` for Black's
 * @property {string | null} [influence] likewise
 * @property {string | null} [groups] a grid of the letters in `STATUSES`
 * @property {Mark[]} [marks]
 */

/** A group's status, and the sign that shows it without the help of colour. */
export const STATUSES = [
  { letter: "a", name: "alive", sign: "" },
  { letter: "w", name: "weak", sign: "?" },
  { letter: "c", name: "critical", sign: "!" },
  { letter: "d", name: "dead", sign: "×" },
];

/** Outlines around the origin. A subject is a stone that a reason is about. */
const SHAPES = {
  subject: "m0 -.26l.23 .4h-.46z",
  triangle: "m0 -.26l.23 .4h-.46z",
  square: "m-.2 -.2h.4v.4h-.4z",
  circle: "m-.22 0a.22 .22 0 100-.001z",
  cross: "m-.2 -.2l.4 .4m0 -.4l-.4 .4",
};

const STONE_RADIUS = 0.485;
/** With lines closer than this many pixels, a finger aims first and plays second. */
const FINGER_PIXELS = 30;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let boardCount = 0;

/** @param {number} size */
function starPoints(size) {
  const [edge, middle] = [size >= 12 ? 3 : 2, (size - 1) / 2];
  const lines = size < 7 ? [] : [edge, size - 1 - edge];
  if (size >= 15 && size % 2) lines.push(middle);
  const stars = lines.flatMap((x) => lines.map((y) => [x, y]));
  return size % 2 && size >= 5 && size < 15 ? [...stars, [middle, middle]] : stars;
}

/**
 * @param {string} id
 * @param {[number, string][]} stops
 */
const sheen = (id, stops) =>
  svg(
    "radialGradient",
    { id, cx: 0.36, cy: 0.3, r: 0.75 },
    ...stops.map(([offset, color]) => svg("stop", { offset, "stop-color": color })),
  );

/**
 * Browsers round a font of under a pixel badly, so it is set large and scaled down.
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
const label = (x, y, text, kind = "") =>
  svg("text", { class: kind, transform: `translate(${x} ${y}) scale(0.01)` }, text);

export class Board {
  #id = `board${boardCount++}`;
  #size = 0;
  /** The square that is shown: its first column and row, and its lines each way. */
  #window = { left: 0, top: 0, lines: 0 };
  /** @type {Scene} */
  #scene = { stones: "" };
  /** The point under the pointer, the finger or the keyboard's cursor; -1 for none. */
  #aim = -1;
  #grid = svg("g");
  #layers = svg("g");
  #cursor = svg("g", { class: "cursor" });
  #voice = html("span", { class: "hidden-text", "aria-live": "polite" });
  #picture = svg("svg", { "aria-hidden": "true" });
  element = html(
    "div",
    { class: "board", role: "img", "aria-label": "Go board" },
    this.#picture,
    this.#voice,
  );

  /**
   * @param {(point: string) => void} onPoint
   * @param {boolean} hasCursor whether the arrow keys move over the board
   */
  constructor(onPoint, hasCursor) {
    const shadow = svg(
      "radialGradient",
      { id: `${this.#id}shadow` },
      svg("stop", { offset: 0.72, "stop-opacity": 0.42 }),
      svg("stop", { offset: 1, "stop-opacity": 0 }),
    );
    const black = sheen(`${this.#id}black`, [
      [0, "#62666b"],
      [0.35, "#26282c"],
      [1, "#08090a"],
    ]);
    const white = sheen(`${this.#id}white`, [
      [0, "#fff"],
      [0.55, "#f1efe9"],
      [1, "#c4c1b8"],
    ]);
    const haze = svg("filter", { id: `${this.#id}haze` }, svg("feGaussianBlur", { stdDeviation: 0.28 }));
    fill(this.#picture, svg("defs", {}, shadow, black, white, haze), this.#grid, this.#layers, this.#cursor);

    let byFinger = false;
    this.element.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
    this.element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#aimAt(this.#pointUnder(event));
    });
    this.element.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#aimAt(-1);
    });
    this.element.addEventListener("click", (event) => {
      const point = this.#pointUnder(event);
      const isTight = this.element.clientWidth / (this.#window.lines + 1) < FINGER_PIXELS;
      const onlyAims = byFinger && isTight && this.#scene.ghost && point !== this.#aim;
      if (byFinger) this.#aimAt(onlyAims ? point : -1);
      if (point >= 0 && !onlyAims) onPoint(pointName(point, this.#size));
    });
    if (hasCursor) {
      const help = "Go board. The arrow keys move, and Enter chooses the point.";
      assign(this.element, { tabindex: 0, role: "application", "aria-label": help });
      this.element.addEventListener("keydown", (event) => this.#press(event, onPoint));
    }
  }

  /** @param {Scene} scene */
  show(scene) {
    const size = Math.sqrt(scene.stones.length);
    if (size !== this.#size) this.#drawGrid(size, { left: 0, top: 0, lines: size });
    this.#scene = scene;
    const points = [...scene.stones].map((_, point) => point);
    const dead = new Set(scene.dead?.map((name) => pointAt(name, size)));
    const stones = points.filter((point) => stoneAt(scene.stones, point));
    const living = stones.filter((point) => !dead.has(point));
    const last =
      scene.last && !scene.numbers && !scene.marks?.some(({ at }) => at === scene.last)
        ? pointAt(scene.last, size)
        : -1;
    fill(
      this.#layers,
      scene.influence &&
        svg("g", { filter: `url(#${this.#id}haze)` }, ...points.map((point) => this.#influence(point))),
      ...(scene.region ?? []).map((name) => this.#square(pointAt(name, size), 1, "region")),
      ...living.map((point) => this.#shadow(point)),
      ...stones.map((point) =>
        this.#stone(point, stoneAt(scene.stones, point), dead.has(point) ? "dead" : ""),
      ),
      ...points.map((point) => this.#owner(point)),
      ...stones.map((point) => this.#status(point)),
      last >= 0 && this.#disc(last, 0.24, `last on-${stoneAt(scene.stones, last)}`),
      ...[...(scene.numbers ?? [])].map(([point, number]) => this.#text(point, String(number), "number")),
      ...(scene.marks ?? []).map((mark) => this.#mark(mark)),
    );
    this.#aimAt(this.#aim);
  }

  /**
   * Shows only the corner that holds these points, with room around them.
   * @param {number[]} points
   * @param {number} size
   */
  crop(points, size) {
    const [across, down] = [points.map((it) => it % size), points.map((it) => Math.floor(it / size))].map(
      (all) => {
        const [fromStart, fromEnd] = [Math.max(...all) + 1, size - Math.min(...all)];
        return { reach: Math.min(fromStart, fromEnd), atStart: fromStart <= fromEnd };
      },
    );
    const wanted = Math.max(9, across.reach + 2, down.reach + 2);
    const lines = wanted + 2 < size ? wanted : size;
    this.#drawGrid(size, {
      left: across.atStart ? 0 : size - lines,
      top: down.atStart ? 0 : size - lines,
      lines,
    });
  }

  /**
   * @param {number} size
   * @param {{left: number, top: number, lines: number}} shown
   */
  #drawGrid(size, shown) {
    [this.#size, this.#window, this.#aim] = [size, shown, -1];
    // Coordinates keep about the same height on the screen on any board.
    const letter = Math.min(0.42, 0.1 + shown.lines * 0.018);
    const [end, margin, gap] = [size - 1, 0.55 + 1.75 * letter, 0.52 + 0.8 * letter];
    // A side where the board goes on has no margin.
    const side = shown.lines - 1 + margin + (shown.lines < size ? 0.5 : margin);
    const [x, y] = [shown.left, shown.top].map((first) => (first ? first - 0.5 : -margin));
    assign(this.#picture, { viewBox: `${x} ${y} ${side} ${side}` });
    const lines = Array.from({ length: size }, (_, line) => line);
    const coordinates = lines.flatMap((line) =>
      [-gap, end + gap].flatMap((edge) => [
        label(line, edge, COLUMNS[line]),
        label(edge, line, String(size - line)),
      ]),
    );
    fill(
      this.#grid,
      svg("path", { class: "lines", d: lines.map((line) => `M0 ${line}H${end}M${line} 0V${end}`).join("") }),
      svg("rect", { class: "lines edge", width: end, height: end }),
      ...starPoints(size).map(([cx, cy]) => svg("circle", { class: "star", cx, cy, r: 0.05 + size * 0.003 })),
      svg("g", { class: "coordinates", "font-size": 100 * letter }, ...coordinates),
    );
  }

  /** @param {number} point */
  #place(point) {
    return { x: point % this.#size, y: Math.floor(point / this.#size) };
  }

  /**
   * @param {number} point
   * @param {number} r
   * @param {string} kind
   */
  #disc(point, r, kind) {
    const { x, y } = this.#place(point);
    return svg("circle", { class: kind, cx: x, cy: y, r });
  }

  /**
   * @param {number} point
   * @param {number} side
   * @param {string} kind
   */
  #square(point, side, kind) {
    const { x, y } = this.#place(point);
    return svg("rect", { class: kind, x: x - side / 2, y: y - side / 2, width: side, height: side });
  }

  /**
   * @param {number} point
   * @param {string} text
   * @param {string} kind
   */
  #text(point, text, kind, down = 0) {
    const { x, y } = this.#place(point);
    return label(x, y + down, text, `${kind} on-${stoneAt(this.#scene.stones, point) ?? "wood"}`);
  }

  /** @param {number} point */
  #shadow(point) {
    const { x, y } = this.#place(point);
    return svg("circle", { cx: x + 0.04, cy: y + 0.07, r: 0.55, fill: `url(#${this.#id}shadow)` });
  }

  /**
   * @param {number} point
   * @param {string | undefined} color
   * @param {string} kind
   */
  #stone(point, color, kind) {
    const stone = this.#disc(point, STONE_RADIUS, `stone ${color} ${kind}`);
    return assign(stone, { fill: `url(#${this.#id}${color})`, "data-at": pointName(point, this.#size) });
  }

  /**
   * @param {string | null | undefined} grid
   * @param {number} point
   * @returns {{color: string, strength: number}}
   */
  #share(grid, point) {
    const share = grid ? (grid.charCodeAt(point) - "k".charCodeAt(0)) / 10 : 0;
    return { color: share > 0 ? "black" : "white", strength: Math.abs(share) };
  }

  /** @param {number} point */
  #influence(point) {
    const { color, strength } = this.#share(this.#scene.influence, point);
    return strength > 0 && assign(this.#square(point, 1, `influence ${color}`), { opacity: 0.58 * strength });
  }

  /** @param {number} point */
  #owner(point) {
    const { color, strength } = this.#share(this.#scene.ownership, point);
    const isNews = strength > 0.15 && color !== stoneAt(this.#scene.stones, point);
    return isNews && this.#square(point, 0.34 * strength, `owner ${color}`);
  }

  /** @param {number} point */
  #status(point) {
    const status = STATUSES.find(({ letter }) => letter === this.#scene.groups?.[point]);
    const ring = status && this.#disc(point, 0.42, `status ${status.name}`);
    return ring && svg("g", {}, ring, this.#text(point, status.sign, "number"));
  }

  /** @param {Mark} mark */
  #mark({ at, kind, text, detail }) {
    const point = pointAt(at, this.#size);
    if (point < 0) return null;
    const { x, y } = this.#place(point);
    const stone = stoneAt(this.#scene.stones, point);
    if (kind === "label") {
      const ground = !stone && this.#disc(point, 0.36, "ground");
      return svg(
        "g",
        { class: "label", "data-at": at },
        ground,
        this.#text(point, text ?? "", text && text.length > 2 ? "figure" : "number"),
      );
    }
    if (kind in SHAPES) {
      // It would hide the sign of the group's status, or a move's number.
      if (stone && (this.#scene.groups || this.#scene.numbers?.has(point))) return null;
      const outline = SHAPES[/** @type {keyof typeof SHAPES} */ (kind)];
      return svg("path", {
        class: `shape ${kind} on-${stone ?? "wood"}`,
        "data-at": at,
        d: `M${x} ${y}${outline}`,
      });
    }
    return svg(
      "g",
      { class: `mark ${kind}`, "data-at": at },
      this.#disc(point, 0.45, ""),
      text && this.#text(point, text, detail ? "figure" : "number", detail ? -0.12 : 0),
      detail && this.#text(point, detail, "figure detail", 0.2),
    );
  }

  /** @param {MouseEvent} event */
  #pointUnder(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    const [x, y] = [Math.round(at.x), Math.round(at.y)];
    return Math.min(x, y) >= 0 && Math.max(x, y) < this.#size ? y * this.#size + x : -1;
  }

  /** @param {number} point */
  #aimAt(point) {
    this.#aim = point;
    const { ghost, stones } = this.#scene;
    fill(
      this.#cursor,
      ghost && stones[point] === "." && this.#stone(point, ghost, "ghost"),
      point >= 0 && this.#square(point, 1, "frame"),
    );
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(point: string) => void} onPoint
   */
  #press(event, onPoint) {
    const size = this.#size;
    if (event.key in ARROWS) {
      const [[right, down], { x, y }] = [ARROWS[event.key], this.#place(this.#aim)];
      const { left, top, lines } = this.#window;
      const within = (/** @type {number} */ line, /** @type {number} */ first) =>
        this.#aim < 0 ? first + Math.floor(lines / 2) : Math.max(first, Math.min(first + lines - 1, line));
      this.#aimAt(within(y + down, top) * size + within(x + right, left));
      fill(
        this.#voice,
        `${pointName(this.#aim, size)}, ${stoneAt(this.#scene.stones, this.#aim) ?? "empty"}`,
      );
    } else if ((event.key === "Enter" || event.key === " ") && this.#aim >= 0) {
      onPoint(pointName(this.#aim, size));
    } else {
      return;
    }
    event.preventDefault();
  }
}
