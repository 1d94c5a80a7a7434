// Starts a review that stands alone in a file.

import { themeButton } from "./dom.js";
import { ReviewView } from "./review.js";

const view = new ReviewView(JSON.parse(document.querySelector("#data")?.textContent ?? ""));
document.querySelector(".masthead")?.append(themeButton());
document.querySelector("#review")?.append(view.element);
document.addEventListener("keydown", (event) => view.press(event));
view.go(0);
