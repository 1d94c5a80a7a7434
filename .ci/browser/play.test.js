// Games in real Chromium. Where its moves matter the opponent is mc, whose play is fixed for good.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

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
  pixel,
  reach,
  save,
  serve,
  stones,
  turnTo,
  withPage,
} from "./harness.js";

const SEED = `XV[1]XS[test]XH[${createHash("sha256").update("test").digest("hex")}]`;
const record = (rest, { size = 9, rules = "Chinese", seat = "1:mc:level=2,resign=false" } = {}) =>
  `(;GM[1]FF[4]SZ[${size}]RU[${rules}]KM[7.5]${SEED}XW[${seat}]${rest})`;
/** Two living groups on 5x5, with a dead white stone in Black's. */
const WALLS = "AB[ca:ce][ab][bb]AW[da:de][eb][ed][ad]PL[B]";

let browser, server;
before(async () => ([browser, server] = [await launch(), await serve()]));
after(() => Promise.all([browser?.close(), server?.stop()]));

/** Opens a record as the first release kept it. */
async function load(page, sgf) {
  await heading(page, "Your move").waitFor();
  await page.evaluate(
    (text) => (localStorage["deiri.game.1"] = JSON.stringify({ sgf: text, thought: null })),
    sgf,
  );
  await page.reload();
}

const play = (use, options = {}) => withPage(browser, server.url, options, use);

test("a 9x9 game by clicks, through a restart and marking, to a record that verifies", () =>
  play(async (page) => {
    await load(page, record(""));
    await page.getByText("mc, level 2").waitFor();
    assert.equal(await page.evaluate(() => JSON.parse(localStorage["deiri.game.1"] ?? "null")), null);
    await page.mouse.move(...(await pixel(page, "E5")));
    assert.equal(await page.locator(".ghost.black").getAttribute("data-at"), "E5");
    await clickPoint(page, "E5");
    await reach(page, 2);
    await page.keyboard.press("Shift+W");
    await heading(page, /^Why \w+\?/).waitFor();
    assert.doesNotMatch(await page.locator(".advice").innerText(), /playout|node/);
    await page.keyboard.press("Shift+U");
    await reach(page, 0);

    await page.locator(".board").focus();
    await page.mouse.move(0, 0);
    for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await reach(page, 2);
    assert.deepEqual(await stones(page, ".black"), ["D5"]);

    await button(page, "Hint").click();
    const hinted = await page.locator(".mark.good").getAttribute("data-at");
    await heading(page, `Try ${hinted}`).waitFor();
    assert.equal(await page.locator(".advice .row b").first().innerText(), hinted);
    await checkOverlays(page, [".owner", ".influence", ".status", ".mark.best"]);

    const position = await stones(page);
    await server.stop();
    server = await serve(server.port);
    await page.reload();
    await reach(page, 2);
    assert.deepEqual(await stones(page), position);

    await button(page, "Pass").click();
    await page.waitForTimeout(150);
    await button(page, "Pass").click();
    await page.getByText("You passed. White played").waitFor();
    await reach(page, 4);

    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await heading(page, "White wins by resignation").waitFor();
    await save(page, "Download SGF", "played.sgf");
    assert.match(deiri("verify", "played.sgf"), /verified/);
    await button(page, "Undo").click();
    await heading(page, "Your move").waitFor();
    await reach(page, 4);
    assert.ok(await button(page, "Why?").isEnabled());
  }));

test("every click counts in marking, and an engine that gives way says so", () =>
  play(async (page) => {
    await load(page, record(`${WALLS};B[];W[];XA[B:propose];XA[W:dispute];B[];W[]`, { size: 5 }));
    await button(page, "Propose").waitFor();
    assert.deepEqual(await stones(page, ".dead"), ["A2"]);
    await page.route("**/api/mark", (route) => setTimeout(() => route.continue(), 400));
    for (let clicks = 0; clicks < 3; clicks++) await clickPoint(page, "A2", 5);
    await button(page, "Propose").click();
    await page.getByText("only gave way").waitFor();
    assert.deepEqual(await stones(page, ".dead"), []);
    await page.getByText("By its own count: White wins by 2.5").waitFor();
  }));

test("the engine's marks can be tried against one's own, and disputed", () =>
  play(async (page) => {
    await load(page, record(`${WALLS};B[be];W[];B[]`, { size: 5 }));
    await heading(page, "Do you agree?").waitFor();
    await clickPoint(page, "A2", 5);
    await page.getByText("These marks are yours").waitFor();
    await button(page, "Dispute").click();
    await page.getByText("You disputed the marks").waitFor();
  }));

test("a pass that would leave dead stones standing is questioned", () =>
  play(async (page) => {
    await load(page, record(`${WALLS};B[be];W[]`, { size: 5, rules: "Tromp-Taylor" }));
    await page.getByText("capture the dead ones before you pass").waitFor();
    await page.getByText("Tromp-Taylor rules").waitFor();
    await button(page, "Pass").click();
    await heading(page, "Capture the dead stones first").waitFor();
    assert.equal(await page.locator(".subject").getAttribute("data-at"), "A2");
  }));

test("a first visit asks for a rank, and results suggest the next", () =>
  play(async (page) => {
    await button(page, "Club player · 10k").click();
    await page.getByText("Deiri 10k").waitFor();
    for (let move = 2; move <= 12; move += 2) {
      const taken = await stones(page);
      await clickPoint(
        page,
        ["E5", "C3", "G7", "C7", "G3", "E3", "E7", "C5", "G5", "D4", "F6", "D6"].find(
          (it) => !taken.includes(it),
        ),
      );
      await reach(page, move);
    }
    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await button(page, "Next game: 11k").waitFor();

    await button(page, "New game").dblclick();
    await page.getByText("You lost your last game against 10k").waitFor();
    assert.equal(await page.locator("dialog").count(), 1);
    for (const engine of ["mc", "mcts"]) {
      await page.getByLabel("Opponent").selectOption(engine);
      assert.doesNotMatch(await page.locator("dialog").innerText(), /playout|node/);
    }
    assert.equal(await page.getByLabel("Rank").inputValue(), "11k");
    for (const [label, value, refusal] of [
      ["Komi", "1e9", "between -81 and 81"],
      ["Handicap", "1e30", "from 0 to 80"],
    ]) {
      await page.getByLabel(label).fill(value);
      await button(page, "Start").click();
      await page.getByText(refusal).waitFor();
      await page.getByLabel(label).fill("0");
    }
    await button(page, "Start").click();
    await page.getByText("Deiri 11k").waitFor();
  }));

test("a teaching game warns of a costly move and takes it back", () =>
  play(async (page) => {
    await button(page, "New game").click();
    await page.getByLabel("Teaching game").check();
    await button(page, "Start").click();
    await page.getByText("Teaching game").last().waitFor();
    await page.locator("dialog").waitFor({ state: "detached" });
    await clickPoint(page, "A1");
    await heading(page, /^A1 loses about \d+ points/).waitFor();
    await button(page, "Take it back").click();
    await reach(page, 0);
    await clickPoint(page, "A1");
    await button(page, "Keep it").click();
    await reach(page, 2);
  }));

test("no game is lost to a new one, in this tab or another", () =>
  play(async (page) => {
    await load(page, record(""));
    await page.getByText("mc, level 2").waitFor();
    const other = await page.context().newPage();
    await other.goto(server.url);
    await button(page, "New game").click();
    await reach(other, 0);
    await clickPoint(other, "E5");
    await reach(other, 2);
    await reach(page, 2);
    await button(page, "Start").click();
    await reach(page, 0);

    await turnTo(page, "Games");
    const kept = page.locator(".kept", { hasText: "You vs mc, level 2" });
    await kept.getByText("unfinished at move 2").waitFor();
    await save(page, "Download", "kept.sgf");
    await button(kept, "Resume").click();
    await reach(page, 2);
    await turnTo(page, "Games");
    await button(kept, "Delete").click();
    await button(kept, "Delete for good").click();
    await kept.waitFor({ state: "detached" });

    await drop(page, "kept.sgf", readFileSync("kept.sgf", "utf8"));
    await page.locator(".graph").waitFor();
    await button(page, "Resume this game").click();
    await reach(page, 2);
    assert.deepEqual(await stones(page, ".black"), ["E5"]);
  }));

test("a game that is resigned at once verifies", () =>
  play(async (page) => {
    await heading(page, "Your move").waitFor();
    await button(page, "Resign").click();
    await button(page, "Yes, resign").click();
    await heading(page, "White wins by resignation").waitFor();
    await save(page, "Download SGF", "resigned.sgf");
    assert.match(deiri("verify", "resigned.sgf"), /verified/);
  }));

test("on small screens the board and each answer are in view, and a finger aims first", async () => {
  for (const options of [phone(360, 640), phone(667, 375), phone(320, 568)]) {
    await play(async (page) => {
      await load(page, record("", { size: 19 }));
      await page.getByText("mc, level 2").waitFor();
      await page.touchscreen.tap(...(await pixel(page, "Q16", 19)));
      await page.locator(".ghost").waitFor();
      assert.deepEqual(await stones(page), []);
      await page.touchscreen.tap(...(await pixel(page, "Q16", 19)));
      await reach(page, 2);
      for (const [name, answer] of [
        ["Why?", /^Why/],
        ["Resign", "Resign this game?"],
      ]) {
        await button(page, name).click();
        await heading(page, answer).waitFor();
        await assertInView(page, page.locator(".board"), heading(page, answer));
      }
      await button(page, "New game").click();
      await assertInView(page, button(page, "Start"));
    }, options);
  }
});
