// The Review page: a game on the shelf, its review, and what can be done with them.

import { call, download } from "./client.js";
import { button } from "./dom.js";
import { COLORS } from "./go.js";
import { actions } from "./parts.js";
import * as shelf from "./shelf.js";
import { TutoredReview } from "./tutor.js";

/** @typedef {{review: import("./review.js").ReviewData, html: string, sgf: string, problems: string[]}} Reviewed */
/** @typedef {{sgf: string, title: string, size: number, moves: number, toPlay: string, isFinished: boolean, isOwn: boolean}} Recorded */

/**
 * @typedef {object} Doors to the other pages
 * @property {(from: import("./setup.js").Place, color: string) => void} playOn
 * @property {(entry: shelf.Entry) => void} resume
 * @property {(file: File) => void} practise
 */

/**
 * @param {import("./study.js").Task} task
 * @param {Doors} doors
 * @returns {Promise<import("./study.js").View>}
 */
async function load({ entry, index, file, signal, onProgress, offer }, doors) {
  const key = `review/${entry.id}/${index}`;
  /** @type {{record: Recorded, answer: Reviewed, source?: string} | undefined} */
  let kept = await shelf.read(key);
  // A played game may have gone on since.
  if (!kept || kept.source !== entry.sgf) {
    /** @type {Recorded} */
    const record = await call(`record/${index}`, file, signal);
    if (entry.count === 1) {
      const detail = `${record.title} · ${record.size} × ${record.size}${record.isFinished ? "" : ` · unfinished at move ${record.moves}`}`;
      shelf.update(entry.id, { detail, isFinished: record.isFinished });
    }
    if (!record.isFinished) offer(button("Resume this game", () => doors.resume({ ...entry, index })));
    const fresh = {
      record,
      source: entry.sgf,
      answer: await call(`review/${index}`, file, signal, onProgress),
    };
    await shelf.write(key, () => fresh);
    kept = fresh;
  }
  const [{ record, answer }, stem] = [kept, fileStem(entry)];
  const onMove = (/** @type {number} */ move) => shelf.update(entry.id, { move });
  const view = new TutoredReview(answer.review, record.sgf, onMove, doors.playOn);
  COLORS.forEach((color, seat) => {
    const [name, text] = [`${stem}-${color}-problems.sgf`, answer.problems[seat]];
    const buttons = actions(
      button("Practise these", () => doors.practise(new File([text], name))),
      button("Download problems", () => download(name, text)),
    );
    view.panel.querySelector(`.summary.${color}`)?.append(buttons || "");
  });
  const files = actions(
    !record.isFinished && button("Resume this game", () => doors.resume({ ...entry, index })),
    button("Download page", () => download(`${stem}.html`, answer.html)),
    button("Download SGF", () => download(`${stem}-reviewed.sgf`, answer.sgf)),
  );
  view.panel.append(files || "");
  view.go(index === (entry.index ?? 0) ? (entry.move ?? 0) : 0);
  return view;
}

/** @param {shelf.Entry} entry */
export const fileStem = ({ kind, title }) =>
  kind === "played" ? "deiri" : title.replace(/(\.(sgf|gib|ngf|ug[fi]|zip))?(\.gz)?$/i, "");

/**
 * @param {Doors} doors
 * @returns {import("./study.js").Subject}
 */
export const reviews = (doors) => ({
  kind: "games",
  noun: "Game",
  invitation: "Drop a game here",
  help: "Retry each player's worst moves, try your own, and see why. A full game takes up to a minute.",
  activity: "Reviewing",
  stranger: "looks like a problem, and not a game.",
  elsewhere: "Solve it",
  standing: () => "",
  load: (task) => load(task, doors),
});
