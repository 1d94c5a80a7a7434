// A browser, a server, and pages that fail their test on any error or outside request.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const deiri = (...args) => execFileSync(process.env.DEIRI, args, { encoding: "utf8" });

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
    ],
  });

export async function serve(port = 0, judge = "mc") {
  const args = ["serve", "--port", String(port), "--judge", judge, "--visits", "400", "--threads", "1"];
  const child = spawn(process.env.DEIRI, args, { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  for await (const line of createInterface(child.stdout)) {
    const url = new URL(line.match(/http:\S+/)[0]);
    return { url: url.href, port: url.port, stop: () => (child.kill(), closed) };
  }
  throw new Error("the server printed no address");
}

export async function withPage(browser, url, options, use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => (faults.push(`a script ran: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => {
    const isOwn = [url, "data:", "blob:"].some((start) => request.url().startsWith(start));
    if (!isOwn) faults.push(`fetched ${request.url()}`);
  });
  try {
    await page.goto(url);
    await use(page);
  } catch (error) {
    error.message += `\nThe page says:\n${await page.locator("body").innerText()}`;
    throw error;
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const heading = (page, name) => page.getByRole("heading", { name }).first();

/** Where a point is on the screen, by the board's outer line. */
export async function pixel(page, name, size = 9) {
  await page.locator(".board").scrollIntoViewIfNeeded();
  const box = await page.locator(".board .edge").evaluate((edge) => edge.getBoundingClientRect().toJSON());
  const [column, row] = ["ABCDEFGHJKLMNOPQRST".indexOf(name[0]), size - Number(name.slice(1))];
  return [box.x + (box.width * column) / (size - 1), box.y + (box.height * row) / (size - 1)];
}

export const clickPoint = async (page, name, size) => page.mouse.click(...(await pixel(page, name, size)));

export const stones = (page, kind = "") =>
  page.locator(`.stone${kind}:not(.ghost)`).evaluateAll((all) => all.map((stone) => stone.dataset.at));

export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function save(page, label, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  await download.saveAs(path);
}

export const phone = (width = 360, height = 640) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

export const turnTo = (page, name) => page.getByRole("link", { name }).click();

export const reach = (page, move) => page.getByText(`Move ${move} ·`).waitFor();

/** Whether each of these starts on the screen, and the page needs no scrolling sideways. */
export async function assertInView(page, ...locators) {
  const { width, height } = page.viewportSize();
  assert.ok(await page.evaluate((most) => document.documentElement.scrollWidth <= most, width));
  for (const locator of locators) {
    const box = await locator.boundingBox();
    assert.ok(
      box.y >= 0 && box.y + box.height <= height + 1 && box.x + box.width <= width,
      `${locator} ${JSON.stringify(box)}`,
    );
  }
}

export async function checkOverlays(page, drawings) {
  for (const [index, name] of ["Ownership", "Influence", "Groups", "Candidates"].entries()) {
    if (!drawings[index]) continue;
    const drawing = page.locator(`.board ${drawings[index]}`).first();
    assert.equal(await drawing.count(), 0);
    await button(page, name).click();
    await drawing.waitFor();
    await button(page, name).click();
  }
}
