// Gives each test a page of its own, and fails the test if that page complains or asks for anything.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, trace } from "./browser.js";

export const scratch = mkdtempSync(join(tmpdir(), "gridlint-"));

const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** The JSON of each board. Files are named from the scratch folder. */
export function recorded(args) {
  const lines = trace(args, "json", scratch).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/**
 * Opens the page for `args` from disk. `edit` may rewrite its text first, and any other option goes
 * to Playwright.
 */
export async function open(t, args, { hash = "", edit = (html) => html, ...options } = {}) {
  const file = join(mkdtempSync(join(scratch, "page-")), "trace.html");
  writeFileSync(file, edit(trace(args, "html", scratch)));
  const address = pathToFileURL(file).href;

  const viewport = { width: 1280, height: 900 };
  const page = await browser.newPage({ locale: "en-US", viewport, ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.stack}`));
  page.on("request", (request) => {
    if (request.url().split("#")[0] !== address) complaints.push(`request: ${request.url()}`);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(address + hash);
  return page;
}

/** Stops the page's timers, so that only `page.clock.runFor` moves them. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(new Date("2000-01-01"));
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function assertStep(page, step, steps = 10) {
  assert.equal(await page.textContent("#position"), `Step ${step} of ${steps}`);
}
