// What the pages for reviews and problems share: a file on the shelf, its parts, and waiting.

import { LARGEST_FILE, call, complaint } from "./client.js";
import { button, fill, html } from "./dom.js";
import { actions } from "./parts.js";
import * as shelf from "./shelf.js";

/** @typedef {{isProblem: boolean, games: number, problems: number, digest: string}} Contents */
/** @typedef {{element: HTMLElement, panel: HTMLElement, press(event: KeyboardEvent): void, close(): void}} View */

/**
 * @typedef {object} Task one game or problem to be shown
 * @property {shelf.Entry} entry
 * @property {number} index
 * @property {Blob} file
 * @property {AbortSignal} signal
 * @property {(share: number) => void} onProgress
 * @property {(element: HTMLElement) => void} offer something to do while waiting
 * @property {() => void} onChange after the view has changed the entry
 */

/**
 * @typedef {object} Subject
 * @property {"games" | "problems"} kind
 * @property {string} noun
 * @property {string} invitation
 * @property {string} help
 * @property {string} activity
 * @property {string} stranger what is said of a file that belongs on the other page
 * @property {string} elsewhere
 * @property {(entry: shelf.Entry, index: number) => string} standing
 * @property {(task: Task) => Promise<View>} load
 */

/**
 * @param {File} file
 * @returns {Promise<Contents>}
 */
export async function identify(file) {
  if (file.size > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE >> 20} MiB`);
  return call("identify", file);
}

export class Study {
  #subject;
  #onStranger;
  #bookmark;
  /** @type {{entry: shelf.Entry, index: number, view: View} | null} the last that was shown */
  #shown = null;
  /** @type {{entry: shelf.Entry, index: number} | null} where the pager stands */
  #place = null;
  #requests = new AbortController();
  // No filter on names: phones grey out the files of a type that they do not know.
  #picker = html("input", { type: "file", hidden: "" });
  #alert = html("div", { class: "card alert", role: "alert", hidden: "" });
  #name = html("p", { class: "source" });
  #number = html("input", { type: "number", min: 1, required: "" });
  #total = html("span");
  #turns = [button("Previous", () => this.#turn(-1)), button("Next", () => this.#turn(1))];
  #pager;
  #footer = button("Open another file", () => this.#picker.click());
  element = html("div");

  /**
   * @param {Subject} subject
   * @param {(file: File) => void} onStranger takes a file that belongs on the other page
   */
  constructor(subject, onStranger) {
    this.#subject = subject;
    this.#onStranger = onStranger;
    this.#bookmark = new shelf.Bookmark(subject.kind);
    const place = html("label", {}, `${subject.noun} `, this.#number, this.#total);
    this.#pager = html("div", { class: "pager" }, this.#turns[0], place, this.#turns[1]);
    this.#number.addEventListener("change", () =>
      this.#turn(Number(this.#number.value) - 1 - (this.#place?.index ?? 0)),
    );
    this.#picker.addEventListener("change", () => {
      const file = this.#picker.files?.[0];
      if (file) this.receive(file);
      this.#picker.value = "";
    });
    this.#draw();
  }

  /** Shows what was last open, unless something is. */
  async restore() {
    const { signal } = this.#requests;
    if (this.#place && (await shelf.entry(this.#place.entry.id))) return;
    const entry = await this.#bookmark.entry();
    if (signal.aborted) return;
    [this.#shown, this.#place] = [null, null];
    if (entry) this.open(entry);
    else this.#draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#shown?.view.element.isConnected) this.#shown.view.press(event);
  }

  /**
   * Puts a file on the shelf and opens it. What was open stays if that fails.
   * @param {File} file
   * @param {boolean} insists even if it seems to belong on the other page
   */
  async receive(file, insists = false) {
    const { kind, stranger, elsewhere } = this.#subject;
    try {
      const contents = await identify(file);
      if (!insists && contents.isProblem !== (kind === "problems")) {
        const move = () => {
          this.#say();
          this.#onStranger(file);
        };
        const choices = actions(
          button(elsewhere, move, { class: "primary" }),
          button("Open it here", () => this.receive(file, true)),
        );
        return this.#say(html("p", {}, html("bdi", {}, file.name), ` ${stranger}`), choices);
      }
      const [id, bytes] = [`${kind}-${contents.digest}`, await file.arrayBuffer()];
      await shelf.write(`file/${id}`, () => bytes);
      await shelf.update(id, { kind, title: file.name, count: contents[kind], updated: Date.now() });
      const entry = await shelf.entry(id);
      if (entry) this.open(entry);
    } catch (error) {
      this.#complain(file.name, error);
    }
  }

  /**
   * @param {shelf.Entry} entry
   * @param {number} index which of its games or problems
   */
  async open(entry, index = entry.index ?? 0) {
    this.#requests.abort();
    const { signal } = (this.#requests = new AbortController());
    const { activity, load } = this.#subject;
    const [bar, offers] = [html("progress", { "aria-label": activity }), html("div")];
    this.#place = { entry, index };
    this.#say();
    this.#draw(
      html("h2", { class: "busy" }, activity),
      bar,
      offers,
      button("Cancel", () => this.#cancel()),
    );
    if (!this.#shown) this.#bookmark.set(entry.id);
    try {
      const view = await load({
        entry,
        index,
        signal,
        file: await shelf.contents(entry),
        onProgress: (share) => (bar.value = Math.max(bar.value, share)),
        offer: (element) => fill(offers, element),
        onChange: () => this.#refresh(),
      });
      if (signal.aborted) return view.close();
      this.#shown?.view.close();
      this.#shown = { entry, index, view };
      this.#bookmark.set(entry.id);
      shelf.update(entry.id, { index });
      this.#draw();
    } catch (error) {
      if (signal.aborted) return;
      // The pager stays on a part that fails, so that it can be passed.
      if (this.#shown && (entry.count ?? 1) === 1) this.#cancel();
      else this.#draw(...this.#retry(), offers);
      this.#complain(entry.title, error);
    }
  }

  #retry() {
    return [
      actions(
        button("Try again", () => this.#turn(0), { class: "primary" }),
        this.#footer,
      ),
    ];
  }

  #cancel() {
    this.#requests.abort();
    if (!this.#shown) return this.#draw(html("h2", {}, "Cancelled"), ...this.#retry());
    this.#place = { entry: this.#shown.entry, index: this.#shown.index };
    this.#draw();
  }

  /** @param {number} steps */
  async #turn(steps) {
    const place = this.#place;
    if (!place) return;
    const index = Math.max(0, Math.min((place.entry.count ?? 1) - 1, Math.round(place.index + steps)));
    if (index !== place.index || steps === 0)
      this.open((await shelf.entry(place.entry.id)) ?? place.entry, index);
    else this.#drawPlace();
  }

  async #refresh() {
    const place = this.#place;
    if (place) place.entry = (await shelf.entry(place.entry.id)) ?? place.entry;
    this.#drawPlace();
  }

  /**
   * @param {string} name
   * @param {unknown} error
   */
  #complain(name, error) {
    this.#say(html("p", { class: "problem" }, html("bdi", {}, name), `: ${complaint(error)}`));
  }

  /** @param {import("./dom.js").Child[]} children */
  #say(...children) {
    fill(this.#alert, ...children).hidden = children.length === 0;
    this.#alert.scrollIntoView({ block: "nearest" });
  }

  #drawPlace() {
    const { entry, index = 0 } = this.#place ?? {};
    const count = entry?.count ?? 1;
    fill(
      this.#name,
      entry && html("bdi", {}, entry.title),
      entry && html("span", { class: "muted" }, this.#subject.standing(entry, index)),
    );
    [this.#number.value, this.#number.max, this.#pager.hidden] = [
      String(index + 1),
      String(count),
      count < 2,
    ];
    fill(this.#total, ` of ${count}`);
    // A button that is really disabled would drop the keyboard's focus.
    this.#turns.forEach((it, side) => it.setAttribute("aria-disabled", String(index === side * (count - 1))));
  }

  /** @param {import("./dom.js").Child[]} notice in place of the view */
  #draw(...notice) {
    const [focused, { invitation, help }] = [document.activeElement, this.#subject];
    this.#drawPlace();
    if (this.#shown && notice.length === 0) {
      const { element, panel } = this.#shown.view;
      panel.prepend(this.#alert, this.#name, this.#pager);
      panel.append(this.#footer);
      fill(this.element, element, this.#picker);
    } else {
      const invite = [
        html(
          "div",
          { class: "pair" },
          html("i", { class: "bead black" }),
          html("i", { class: "bead white" }),
        ),
        html("h2", {}, invitation),
        html("p", { class: "muted" }, help),
        button("Choose an SGF file", () => this.#picker.click(), { class: "primary" }),
      ];
      const content = notice.length > 0 ? [this.#name, ...notice, this.#pager] : invite;
      fill(this.element, html("section", { class: "dropzone" }, ...content, this.#alert), this.#picker);
    }
    if (focused instanceof HTMLElement && focused.isConnected) focused.focus({ preventScroll: true });
  }
}
