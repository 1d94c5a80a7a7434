// The three pages, and files dropped on any of them.

import { fill, themeButton } from "./dom.js";
import { PlayView } from "./play.js";
import { PROBLEMS } from "./solve.js";
import { REVIEWS, Study, identify } from "./study.js";

const studies = { "#review": new Study(REVIEWS), "#solve": new Study(PROBLEMS) };
const play = new PlayView((file) => study("#review", file));

const pageName = () => (location.hash === "#review" || location.hash === "#solve" ? location.hash : "#play");

function page() {
  const name = pageName();
  return name === "#play" ? play : studies[name];
}

function showPage() {
  const main = document.querySelector("main");
  if (main) fill(main, page().element);
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === pageName() ? "page" : "false");
  }
}

/**
 * @param {"#review" | "#solve"} name
 * @param {File} file
 */
function study(name, file) {
  location.hash = name;
  studies[name].open(file);
}

/** @param {File} file */
async function receive(file) {
  const name = pageName();
  if (name !== "#play") return study(name, file);
  // The page that takes an unreadable file says what is wrong with it.
  const contents = await identify(file).catch(() => null);
  study(contents?.isProblem ? "#solve" : "#review", file);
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
addEventListener("hashchange", showPage);
addEventListener("keydown", (event) => page().press(event));
document.querySelector(".masthead")?.append(themeButton());
showPage();
