// The pages in real Chromium. The opponent and judge is mc, whose play is fixed for good.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  button,
  clickPoint,
  deiri,
  drop,
  heading,
  launch,
  pixel,
  save,
  serve,
  stones,
  withPage,
} from "./harness.js";

const MARKUP = `</script><img src=x onerror=alert(1)><!--"'&amp;`;
const GAME = `(;SZ[9]KM[7]PB[${MARKUP}]PW[<b>Bo</b>]EV[${MARKUP}]
  ;B[ee]C[${MARKUP}];W[ed];B[dd];W[ii];B[fd];W[ai];B[aa];W[ec];B[ia];W[dg])`;
const PROBLEM = "(;SZ[9]AW[ah][bh][ch][dh][di]AB[ag][bg][cg][dg][eg][eh][ei])";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let browser, server;
before(async () => ([browser, server] = [await launch(), await serve()]));
after(() => Promise.all([browser?.close(), server?.stop()]));

/** Starts a game in the dialog, and then fixes its seed so that the test repeats. */
async function begin(page, size) {
  await heading(page, "Your move").waitFor();
  await button(page, "New game").click();
  await page.getByLabel("Opponent").selectOption("mc");
  await page.getByLabel("Level").selectOption("2");
  await page.getByLabel("Board", { exact: true }).selectOption(String(size));
  await button(page, "Start").click();
  await page.getByText("mc, level 2").waitFor();
  await page.evaluate((hash) => {
    const game = localStorage["deiri.game.1"];
    localStorage["deiri.game.1"] = game.replace(/XS\[\w+/, "XS[test").replace(/XH\[\w+/, `XH[${hash}`);
  }, createHash("sha256").update("test").digest("hex"));
  await page.reload();
  await reach(page, 0);
}

const reach = (page, move) => page.getByText(`Move ${move} ·`).waitFor();

const fitsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= 360);

test("a 9x9 game by clicks, through a restart and marking, to a record that verifies", () =>
  withPage(browser, server.url, {}, async (page) => {
    await begin(page, 9);
    await page.mouse.move(...(await pixel(page, "E5")));
    assert.equal(await page.locator(".ghost.black").getAttribute("data-at"), "E5");
    await clickPoint(page, "E5");
    await reach(page, 2);
    await button(page, "Why?").click();
    await page.locator(".advice .row").first().waitFor();
    await button(page, "Undo").click();
    await reach(page, 0);

    await page.locator(".board").focus();
    await page.mouse.move(0, 0);
    for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await reach(page, 2);
    assert.deepEqual(await stones(page, ".black"), ["D5"]);

    await button(page, "Hint").click();
    await page.locator(".mark.good").waitFor();
    await checkOverlays(page, [".owner", ".influence", ".status", ".mark.best"]);

    const position = await stones(page);
    await server.stop();
    server = await serve(server.port);
    await page.reload();
    await reach(page, 2);
    assert.deepEqual(await stones(page), position);

    for (let move = 4; !(await heading(page, "Mark the dead stones").isVisible()); move += 2) {
      await button(page, "Pass").click();
      await reach(page, move);
    }
    await button(page, "Propose").waitFor();
    assert.deepEqual(await stones(page, ".dead"), ["D5"]);
    const count = await page.locator(".count").innerText();
    await clickPoint(page, "D5");
    await page.locator(".stone.dead").waitFor({ state: "detached" });
    assert.notEqual(await page.locator(".count").innerText(), count);
    await clickPoint(page, "D5");
    await page.locator(".stone.dead").waitFor();
    await button(page, "Propose").click();
    await heading(page, "White wins by 88.5").waitFor();

    await save(page, "Download SGF", "played.sgf");
    assert.match(readFileSync("played.sgf", "utf8"), /RE\[W\+88\.5\]/);
    assert.match(deiri("verify", "played.sgf"), /verified/);
  }));

async function checkOverlays(page, drawings) {
  for (const [index, name] of ["Ownership", "Influence", "Groups", "Candidates"].entries()) {
    if (!drawings[index]) continue;
    const drawing = page.locator(`.board ${drawings[index]}`).first();
    assert.equal(await drawing.count(), 0);
    await button(page, name).click();
    await drawing.waitFor();
    await button(page, name).click();
  }
}

async function checkReview(page) {
  const counter = () => page.locator(".counter").innerText();
  assert.deepEqual(await page.locator(".player .name").allTextContents(), [MARKUP, "<b>Bo</b>"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator(".comment").textContent(), MARKUP);
  assert.equal(await page.locator("img, .name b").count(), 0);
  await page.keyboard.press("End");
  assert.equal((await stones(page)).length, 10);
  await page.locator(".graph").click();
  assert.match(await counter(), /^5 /);
  await checkOverlays(page, [null, ".influence", ".status", ".mark.best"]);

  await page.locator(".worst .row").first().click();
  await page.locator(".mark.good").waitFor();
  assert.match(await page.locator(".note").innerText(), /(Blunder|Mistake) −\d+ points\n+\S.*\./);
  await page.getByRole("button", { name: /^Better/ }).click();
  assert.match(await counter(), /^Variation/);
  assert.ok((await page.locator(".board .number").allTextContents()).includes("1"));
}

test("a review's own page, with markup in its names and comments", () => {
  writeFileSync("game.sgf", GAME);
  deiri("review", "game.sgf", "-o", "game.html", "--engine", "mc", "--visits", "400");
  return withPage(browser, pathToFileURL("game.html").href, {}, async (page) => {
    assert.ok((await page.title()).startsWith(MARKUP));
    await checkReview(page);
  });
});

test("a dropped game is reviewed as on the command line", () =>
  withPage(browser, server.url, { colorScheme: "dark" }, async (page) => {
    await drop(page, "broken.sgf", "(;SZ[9];B[aa];W[aa])");
    await page.getByText("move 2 (White A9) is illegal").waitFor();
    await drop(page, "game.sgf", GAME);
    await page.locator(".graph").waitFor();
    await checkReview(page);
    await save(page, "Download page", "dropped.html");
    // Only a file that Deiri writes itself is sealed.
    const unsealed = readFileSync("game.html", "utf8").replace(/<!-- .*? -->/, "");
    assert.ok(readFileSync("dropped.html", "utf8") === unsealed);
  }));

test("a dropped problem is tried and solved", () =>
  withPage(browser, server.url, {}, async (page) => {
    await drop(page, "problem.sgf", PROBLEM);
    await heading(page, "Black to kill the marked group").waitFor();
    await clickPoint(page, "A1");
    await heading(page, "A1 is wrong").waitFor();
    await button(page, "Show the answer").click();
    await heading(page, "The answer is B1").waitFor();
  }));

test("on a phone the pages fit, and a finger aims before it plays", async () => {
  await withPage(browser, server.url, PHONE, async (page) => {
    await begin(page, 19);
    await page.touchscreen.tap(...(await pixel(page, "Q16", 19)));
    await page.locator(".ghost").waitFor();
    assert.deepEqual(await stones(page), []);
    await page.touchscreen.tap(...(await pixel(page, "Q16", 19)));
    await reach(page, 2);
    assert.deepEqual(await stones(page, ".black"), ["Q16"]);
    assert.ok(await fitsWidth(page));
  });
  await withPage(browser, pathToFileURL("game.html").href, PHONE, async (page) => {
    assert.ok(await fitsWidth(page));
  });
});
