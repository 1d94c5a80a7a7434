// Reviews in real Chromium. The judge is mc, whose play is fixed for good.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  assertInView,
  button,
  checkOverlays,
  clickPoint,
  deiri,
  drop,
  heading,
  launch,
  phone,
  reach,
  save,
  serve,
  stones,
  turnTo,
  withPage,
} from "./harness.js";

const MARKUP = `</script><img src=x onerror=alert(1)><!--"'&amp;`;
const GAME = `(;SZ[9]KM[7]PB[${MARKUP}]BR[?]PW[<b>Bo</b>]EV[${MARKUP}]DT[?]
  ;B[ee]C[${MARKUP}]LB[cc:A];W[ed];B[dd];W[ii];B[fd];W[ai];B[aa];W[ec];B[ia];W[dg])`;
const SHORT = "(;SZ[5];B[cc];W[bb])";

let browser, server;
before(async () => ([browser, server] = [await launch(), await serve()]));
after(() => Promise.all([browser?.close(), server?.stop()]));

const counter = (page) => page.locator(".counter").innerText();

async function review(page, name, text) {
  await drop(page, name, text);
  await page.locator(".table .source", { hasText: name }).waitFor();
}

async function checkReview(page) {
  assert.deepEqual(await page.locator(".player .name").allTextContents(), [MARKUP, "<b>Bo</b>"]);
  assert.doesNotMatch(await page.locator(".facts").innerText(), /\?/);
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".comment").textContent(), MARKUP);
  assert.equal(await page.locator(".board .label").textContent(), "A");
  assert.equal(await page.locator("img, .name b").count(), 0);
  await page.keyboard.press("End");
  assert.ok((await stones(page)).length >= 9);
  await page.locator(".graph").click();
  assert.match(await counter(page), /^5 /);
  await page.keyboard.press("Home");
  await checkOverlays(page, [null, null, null, ".mark.best"]);
  assert.match(await page.locator(".summary").first().innerText(), /Opening\s+\d+/);
  await page.locator(".worst .row").first().click();
}

async function checkAnswer(page) {
  await page.locator(".mark.good").waitFor();
  assert.match(await page.locator(".note").innerText(), /(Blunder|Mistake) −\d+ points\n+\S.*\./);
  await page.getByRole("button", { name: /^Better/ }).click();
  assert.match(await counter(page), /^Variation/);
  assert.ok((await page.locator(".board .number").allTextContents()).includes("1"));
}

test("a review's own page, with markup in its names and comments", async () => {
  writeFileSync("game.sgf", GAME);
  deiri("review", "game.sgf", "-o", "game.html", "--engine", "mc", "--visits", "400");
  await withPage(browser, pathToFileURL("game.html").href, phone(), async (page) => {
    assert.ok((await page.title()).startsWith(MARKUP));
    await checkReview(page);
    await assertInView(page, page.locator(".board"), page.locator(".note h2"));
    await checkAnswer(page);
  });
});

test("a dropped game is reviewed as on the command line, and its mistakes are retried", () =>
  withPage(browser, server.url, { colorScheme: "dark" }, async (page) => {
    await drop(page, "broken.sgf", "(;SZ[9];B[aa];W[aa])");
    await page.getByText("move 2 (White A9) is illegal").waitFor();
    await review(page, "game.sgf", GAME);
    await checkReview(page);
    await page.getByText("Find a better move").waitFor();
    assert.equal(await page.locator(".mark.good").count(), 0);
    await clickPoint(page, "J2");
    await page.getByText("There is better").waitFor();
    await button(page, "Show the answer").click();
    const better = await page.locator(".mark.good").getAttribute("data-at");
    await checkAnswer(page);

    await page.reload();
    await page.getByText("Find a better move").waitFor();
    await clickPoint(page, better);
    await page.getByText("That's it").waitFor();

    await save(page, "Download page", "dropped.html");
    // Only a file that Deiri writes itself is sealed.
    const unsealed = readFileSync("game.html", "utf8").replace(/<!-- .*? -->/, "");
    assert.ok(readFileSync("dropped.html", "utf8") === unsealed);

    await button(page.locator(".summary").first(), "Practise these").click();
    await page.getByText("The move in the game lost about").waitFor();
    await button(page, "Show the answer").click();
    await heading(page, /^The answer is/).waitFor();
  }));

test("any move can be tried, and played on from", () =>
  withPage(browser, server.url, {}, async (page) => {
    await review(page, "game.sgf", GAME);
    await clickPoint(page, "A1");
    await page.getByText(/White's best answer is \w+/).waitFor();
    assert.match(await page.locator(".note").innerText(), /^Black A1\s+−\d+ points\s+\S.*\./);
    await page.locator(".mark.best").waitFor();
    await page.keyboard.press("ArrowRight");
    await page.getByText("Variation 2").waitFor();
    const position = await stones(page);
    await button(page, "Play on from here").click();
    await button(page, "Start").click();
    await reach(page, 2);
    assert.deepEqual(await stones(page), position);
  }));

test("a review and its place outlast a bad file, a cancel and a reload", () =>
  withPage(browser, server.url, {}, async (page) => {
    await review(page, "three.sgf", SHORT.repeat(3));
    await page.getByLabel("Game").fill("2");
    await page.getByLabel("Game").press("Enter");
    await page.locator(".table .pager").waitFor();
    await button(page, "Forward (→)").click();
    const isKept = async () => {
      await page.locator(".table .source", { hasText: "three.sgf" }).waitFor();
      assert.deepEqual([await page.getByLabel("Game").inputValue(), await counter(page)], ["2", "1 / 2"]);
    };
    await drop(page, "photo.png", "\x89PNG");
    await page.getByText("photo.png").waitFor();
    await isKept();
    await page.route("**/api/review/*", () => {});
    await button(page, "Next").click();
    await button(page, "Cancel").click();
    await isKept();
    await drop(page, "next.sgf", GAME);
    await heading(page, "Reviewing").waitFor();
    await page.reload();
    await isKept();
    await turnTo(page, "Games");
    await page.getByText("3 games · reviewed").waitFor();
  }));

test("an outside judge that fails is reported, and one that hangs can be left", async () => {
  const script = (onSearch) => `while read -r line; do case "$line" in
    *analyze*\\ *[0-9]*) ${onSearch};; *list_commands*) printf '= kata-analyze\\nplay\\n\\n';; *) printf '=\\n\\n';; esac; done`;
  writeFileSync("fails.sh", script("exit 1"));
  writeFileSync("hangs.sh", script("[ -e hung ] && exit 1; touch hung; cat >/dev/null"));
  for (const name of ["fails", "hangs"]) {
    const own = await serve(0, `gtp:sh ${name}.sh`);
    await withPage(browser, own.url, {}, async (page) => {
      await drop(page, "game.sgf", SHORT);
      if (name === "hangs") {
        while (!existsSync("hung")) await page.waitForTimeout(50);
        await button(page, "Cancel").click();
        await button(page, "Try again").click();
      }
      await page.getByText(/The judge failed after move 0/).waitFor();
      await turnTo(page, "Play");
      await clickPoint(page, "E5");
      await reach(page, 2);
    }).finally(own.stop);
  }
});
