// Problems in real Chromium.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import {
  assertInView,
  button,
  clickPoint,
  drop,
  heading,
  launch,
  phone,
  pixel,
  serve,
  stones,
  turnTo,
  withPage,
} from "./harness.js";

/** Three in a row in the corner, which B1 kills. */
const STONES = "SZ[9]AW[ah][bh][ch][dh][di]AB[ag][bg][cg][dg][eg][eh][ei]";
const BARE = `(;${STONES})`;
const AUTHORED = `(;${STONES}LB[dh:A]C[Can you kill the <b>stones</b> at A?]
  (;B[ai];W[bi]C[White has two eyes.])(;B[bi];W[ai];B[ci]C[Correct. A snapback.]))`;
const MISTAKEN = `(;${STONES};B[ci]C[Correct])`;

let browser, server;
before(async () => ([browser, server] = [await launch(), await serve()]));
after(() => Promise.all([browser?.close(), server?.stop()]));

const solve = (text, use, options = {}) =>
  withPage(browser, server.url, options, async (page) => {
    await drop(page, "problem.sgf", text);
    await page.locator(".question").waitFor();
    await use(page);
  });

test("a bare diagram is answered by the solver, with what it supposes", () =>
  solve(
    BARE,
    async (page) => {
      await heading(page, "Black to kill the marked group").waitFor();
      await page.mouse.dblclick(...(await pixel(page, "A1")));
      await heading(page, "A1 is wrong").waitFor();
      await page.getByText("White answers B1, and White lives").waitFor();
      await page.getByText("proved, if Black's wall stands").waitFor();
      await assertInView(page, page.locator(".board"), heading(page, "A1 is wrong"));
      await button(page, "Show the answer").click();
      await heading(page, "The answer is B1").waitFor();
      await button(page, "Start again").click();
      assert.equal(await page.locator(".row, .number").count(), 0);
      await clickPoint(page, "B1");
      await heading(page, "Solved").waitFor();
    },
    phone(),
  ));

test("the author's question, marks and lines are played move by move", () =>
  solve(AUTHORED, async (page) => {
    await page.getByText("Can you kill the <b>stones</b> at A?").waitFor();
    assert.equal(await page.locator(".board .label").getAttribute("data-at"), "D2");
    await clickPoint(page, "A1");
    await page.getByText("White has two eyes.").waitFor();
    await page.keyboard.press("Escape");
    await clickPoint(page, "C1");
    await heading(page, "C1 is wrong").waitFor();
    await page.getByText("White answers B1").waitFor();
    await page.keyboard.press("Escape");
    await clickPoint(page, "B1");
    await heading(page, "B1 is right. Go on").waitFor();
    assert.ok((await stones(page, ".white")).includes("A1"));
    await clickPoint(page, "C1");
    await heading(page, "Solved").waitFor();
    await page.getByText("2 at A1").waitFor();
  }));

test("the author decides, and a disagreement is shown as one", () =>
  solve(MISTAKEN, async (page) => {
    await clickPoint(page, "B1");
    await heading(page, "B1 is not in the author's answer").waitFor();
    await page.getByText("The solver disagrees with the author").waitFor();
    await button(page, "Start again").click();
    await clickPoint(page, "C1");
    await heading(page, "Solved").waitFor();
  }));

test("a collection keeps its place, its progress and the keyboard", () =>
  solve(BARE + AUTHORED + MISTAKEN + BARE, async (page) => {
    await button(page, "Next").focus();
    await page.keyboard.press("Enter");
    await page.getByText("Can you kill").waitFor();
    await page.keyboard.press("Enter");
    await page.getByText("Can you kill").waitFor({ state: "detached" });
    await page.locator(".question").waitFor();
    await clickPoint(page, "C1");
    await page.getByText("Solved · 1 of 4 solved").waitFor();
    await page.reload();
    await page.getByText("Solved · 1 of 4 solved").waitFor();
    assert.equal(await page.getByLabel("Problem").inputValue(), "3");
  }));

test("a file on the wrong page is offered to the right one", () =>
  solve(BARE, async (page) => {
    await drop(page, "game.sgf", "(;SZ[5];B[cc];W[bb])");
    await button(page, "Review it").click();
    await page.locator(".graph").waitFor();
    await drop(page, "other.sgf", AUTHORED);
    await button(page, "Solve it").click();
    await page.getByText("Can you kill").waitFor();
    await turnTo(page, "Review");
    await page.locator(".graph").waitFor();
  }));
