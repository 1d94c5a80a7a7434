// The four pages, the doors between them, and files dropped on any.

import { call, complaint } from "./client.js";
import { fill, themeButton } from "./dom.js";
import { GamesView } from "./games.js";
import { PlayView } from "./play.js";
import { reviews } from "./reviews.js";
import * as shelf from "./shelf.js";
import { PROBLEMS } from "./solve.js";
import { Study, identify } from "./study.js";

/** @type {Study} */
const review = new Study(
  reviews({ playOn, resume, practise: (file) => turnTo(solve).receive(file, true) }),
  (file) => turnTo(solve).receive(file),
);
/** @type {Study} */
const solve = new Study(PROBLEMS, (file) => turnTo(review).receive(file));
const play = new PlayView(async (id) => {
  const entry = await shelf.entry(id);
  if (entry) study(entry);
});
const games = new GamesView({ resume, study, forget: (id) => play.forget(id) });
const pages = { "#play": play, "#review": review, "#solve": solve, "#games": games };

const pageName = () => /** @type {keyof typeof pages} */ (location.hash in pages ? location.hash : "#play");

function showPage() {
  const main = document.querySelector("main");
  if (main) fill(main, pages[pageName()].element);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === pageName() ? "page" : "false");
  }
}

/** Shows the page that the person has turned to, with what it last held. */
function visit() {
  const page = pages[pageName()];
  showPage();
  if (page !== play) page.restore();
}

/**
 * Shows a page that is about to be given something.
 * @template {object} Page
 * @param {Page} page
 */
function turnTo(page) {
  const name = Object.entries(pages).find((it) => it[1] === page)?.[0];
  if (name !== location.hash) history.pushState(null, "", name);
  showPage();
  return page;
}

/** @param {shelf.Entry} entry */
function study(entry) {
  turnTo(entry.kind === "problems" ? solve : review).open(entry);
}

/**
 * @param {import("./setup.js").Place} from
 * @param {string} color
 */
async function playOn(from, color) {
  if (await play.ask({ from, color })) turnTo(play);
}

/**
 * A dropped game goes on as a copy: with its own opponent if that is here, and else with a new one.
 * @param {shelf.Entry} entry
 */
async function resume(entry) {
  if (entry.kind === "played") return turnTo(play).resume((await shelf.entry(entry.id)) ?? entry);
  try {
    /** @type {import("./reviews.js").Recorded} */
    const { sgf, isOwn, moves, toPlay } = await call(
      `record/${entry.index ?? 0}`,
      await shelf.contents(entry),
    );
    const id = `${entry.id}-${entry.index ?? 0}`;
    if (isOwn) turnTo(play).resume((await shelf.entry(id)) ?? { id, sgf });
    else await playOn({ sgf, moves, line: [] }, toPlay);
  } catch (error) {
    await turnTo(games).restore();
    fill(games.problem, complaint(error));
  }
}

/** @param {File} file */
async function receive(file) {
  const page = pages[pageName()];
  if (page instanceof Study) return page.receive(file);
  // The page that takes an unreadable file says what is wrong with it.
  const contents = await identify(file).catch(() => null);
  const taker = turnTo(contents?.isProblem ? solve : review);
  if (!contents) await taker.restore();
  taker.receive(file);
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const file = event.dataTransfer?.files[0];
  if (file) receive(file);
});
addEventListener("hashchange", visit);
addEventListener("keydown", (event) => pages[pageName()].press(event));
document.querySelector(".masthead")?.append(themeButton());
visit();
