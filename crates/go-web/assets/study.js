// What the pages for reviews and problems share: a file, its parts, and waiting for the server.

import { LARGEST_FILE, Stored, call, complaint, download } from "./client.js";
import { button, fill, html } from "./dom.js";
import { ReviewView } from "./review.js";

/** @typedef {{isProblem: boolean, games: number, problems: number}} Contents */
/** @typedef {{element: HTMLElement, panel: HTMLElement, press(event: KeyboardEvent): void}} View */
/** @typedef {{review: import("./review.js").ReviewData, html: string, sgf: string}} Reviewed */

/**
 * @template T
 * @typedef {object} Subject
 * @property {string} route
 * @property {"games" | "problems"} parts
 * @property {string} noun
 * @property {string} invitation
 * @property {string} help
 * @property {string} activity
 * @property {(answer: T, name: string) => View} show
 */

/**
 * @param {File} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<Contents>}
 */
export async function identify(file, signal) {
  if (file.size > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE >> 20} MiB`);
  return call("identify", file, signal);
}

/** @template T */
export class Study {
  #subject;
  /** @type {Stored<{name: string, answer: T}>} */
  #saved;
  /** @type {View | null} */
  #view = null;
  #requests = new AbortController();
  // No filter on names: phones grey out the files of a type that they do not know.
  #picker = html("input", { type: "file", hidden: "" });
  element = html("div");

  /** @param {Subject<T>} subject */
  constructor(subject) {
    this.#subject = subject;
    this.#saved = new Stored(`deiri.${subject.route}.1`, "sessionStorage");
    this.#picker.addEventListener("change", () => {
      const file = this.#picker.files?.[0];
      if (file) this.open(file);
      this.#picker.value = "";
    });
    this.#restore();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#view?.press(event);
  }

  /**
   * @param {File} file
   * @param {number} index which of its games or problems
   */
  async open(file, index = 0) {
    this.#requests.abort();
    const { signal } = (this.#requests = new AbortController());
    const { route, parts, activity } = this.#subject;
    const bar = html("progress", { "aria-label": activity });
    const cancel = () => {
      this.#requests.abort();
      this.#restore();
    };
    this.#notice(
      html("h2", { class: "busy" }, activity),
      html("bdi", { class: "muted" }, file.name),
      bar,
      button("Cancel", cancel),
    );
    let pager = null;
    try {
      pager = this.#pager(file, index, (await identify(file, signal))[parts]);
      if (pager) bar.after(pager);
      /** @type {T} */
      const answer = await call(
        `${route}/${index}`,
        file,
        signal,
        (share) => (bar.value = Math.max(bar.value, share)),
      );
      if (!this.#saved.write({ name: file.name, answer })) this.#saved.write(null);
      this.#show(answer, file.name, pager);
    } catch (error) {
      if (!signal.aborted) this.#invite(`${file.name}: ${complaint(error)}`, pager);
    }
  }

  #restore() {
    const saved = this.#saved.read();
    if (saved) this.#show(saved.answer, saved.name, null);
    else this.#invite("", null);
  }

  /**
   * @param {File} file
   * @param {number} index
   * @param {number} count
   */
  #pager(file, index, count) {
    const [back, next] = [
      button("Previous", () => this.open(file, index - 1)),
      button("Next", () => this.open(file, index + 1)),
    ];
    [back.disabled, next.disabled] = [index === 0, index + 1 >= count];
    const place = html("span", {}, `${this.#subject.noun} ${index + 1} of ${count}`);
    return count > 1 ? html("div", { class: "pager" }, back, place, next) : null;
  }

  /** @param {import("./dom.js").Child[]} children */
  #notice(...children) {
    this.#view = null;
    fill(this.element, html("section", { class: "dropzone" }, ...children), this.#picker);
  }

  /**
   * @param {string} problem
   * @param {HTMLElement | null} pager
   */
  #invite(problem, pager) {
    this.#notice(
      html("div", { class: "pair" }, html("i", { class: "bead black" }), html("i", { class: "bead white" })),
      html("h2", {}, this.#subject.invitation),
      html("p", { class: "muted" }, this.#subject.help),
      button("Choose an SGF file", () => this.#picker.click(), { class: "primary" }),
      problem && html("p", { class: "problem", role: "alert" }, problem),
      pager,
    );
  }

  /**
   * @param {T} answer
   * @param {string} name
   * @param {HTMLElement | null} pager
   */
  #show(answer, name, pager) {
    this.#view = this.#subject.show(answer, name);
    this.#view.panel.append(
      pager ?? "",
      button("Open another file", () => this.#picker.click()),
    );
    fill(this.element, this.#view.element, this.#picker);
  }
}

/** @type {Subject<Reviewed>} */
export const REVIEWS = {
  route: "review",
  parts: "games",
  noun: "Game",
  invitation: "Drop a game here",
  help: "See each player's worst moves, what was better, and why. A full game takes about a minute.",
  activity: "Reviewing",
  show(answer, name) {
    const [view, stem] = [
      new ReviewView(answer.review),
      name.replace(/(\.(sgf|gib|ngf|ug[fi]|zip))?(\.gz)?$/i, ""),
    ];
    const savePage = button("Download page", () => download(`${stem}.html`, answer.html));
    const saveRecord = button("Download SGF", () => download(`${stem}-reviewed.sgf`, answer.sgf));
    view.panel.append(html("div", { class: "actions even" }, savePage, saveRecord));
    return view;
  },
};
