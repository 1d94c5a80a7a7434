// The Games page: all that is on the shelf.

import { aside } from "./advice.js";
import { download } from "./client.js";
import { button, fill, html } from "./dom.js";
import { actions, refill } from "./parts.js";
import * as shelf from "./shelf.js";
import { solvedCount } from "./solve.js";

/**
 * @typedef {object} Doors to the other pages
 * @property {(entry: shelf.Entry) => void} resume
 * @property {(entry: shelf.Entry) => void} study
 * @property {(id: string) => void} forget
 */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class GamesView {
  #doors;
  /** The entry whose deletion waits for a yes. */
  #doomed = "";
  problem = html("p", { class: "problem", role: "alert" });
  #list = html("div", { class: "panel" });
  element = html("div", { class: "shelf" }, this.problem, this.#list);

  /** @param {Doors} doors */
  constructor(doors) {
    this.#doors = doors;
    shelf.onChange(() => this.element.isConnected && this.restore());
  }

  press() {}

  async restore() {
    const entries = (await shelf.entries()).filter(({ kind, isBlank }) => kind && !isBlank);
    const reviewed = await Promise.all(entries.map(({ id }) => shelf.hasReview(id)));
    const section = (/** @type {string} */ title, /** @type {boolean} */ hasProblems) => {
      const cards = entries.flatMap((it, index) =>
        (it.kind === "problems") === hasProblems ? this.#card(it, reviewed[index]) : [],
      );
      return cards.length ? [html("h2", {}, title), ...cards] : [];
    };
    const note = entries.length
      ? "These are kept in this browser alone. Download what you would miss if its data were cleared."
      : "The games that you play or drop here are kept on this page, with their reviews.";
    fill(this.problem);
    refill(this.#list, ...section("Games", false), ...section("Problems", true), aside(note));
  }

  /** @param {string} id */
  #ask(id) {
    this.#doomed = id;
    this.restore();
  }

  /**
   * @param {shelf.Entry} entry
   * @param {boolean} isReviewed
   */
  #card(entry, isReviewed) {
    const { id, kind, title, detail, count = 1, isFinished, updated } = entry;
    const parts =
      kind === "problems" ? `${solvedCount(entry)} of ${count} solved` : count > 1 && `${count} games`;
    const facts = [detail, parts, isReviewed && "reviewed", DATE.format(updated)];
    const remove = async () => {
      await shelf.remove(id);
      this.#doors.forget(id);
      this.#ask("");
    };
    const canResume = kind !== "problems" && count === 1 && !isFinished;
    const usual = actions(
      canResume && button("Resume", () => this.#doors.resume(entry), { class: "primary" }),
      kind === "played" && !canResume && button("Open", () => this.#doors.resume(entry)),
      button(kind === "problems" ? "Solve" : "Review", () => this.#doors.study(entry)),
      button("Download", async () =>
        download(kind === "played" ? "deiri.sgf" : title, await shelf.contents(entry)),
      ),
      button("Delete", () => this.#ask(id)),
    );
    return html(
      "section",
      { class: "card kept" },
      html(
        "div",
        {},
        html("h3", {}, html("bdi", {}, title)),
        html("p", { class: "muted facts" }, facts.filter(Boolean).join(" · ")),
      ),
      id === this.#doomed
        ? actions(
            button("Keep it", () => this.#ask("")),
            button("Delete for good", remove, { class: "problem" }),
          )
        : usual,
    );
  }
}
