// Gives each test a page of its own, and fails the test if that page complains or asks for anything.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { gridlint, launch, records } from "./browser.js";

export const scratch = mkdtempSync(join(tmpdir(), "gridlint-"));

const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** The JSON of each board. Files are named from the scratch folder. */
export function recorded(args) {
  return records(["trace", ...args], { cwd: scratch });
}

/** Opens the page of `gridlint trace` from disk. It gets `input`, and `edit` may rewrite its text. */
export function open(t, args, { edit = (html) => html, input, ...options } = {}) {
  const file = join(mkdtempSync(join(scratch, "page-")), "trace.html");
  writeFileSync(
    file,
    edit(gridlint(["trace", ...args, "--output", "html"], { cwd: scratch, input })),
  );
  return visit(t, pathToFileURL(file).href, options);
}

/** Opens an address, which may ask for those that `allows` passes. Any other option goes to Playwright. */
export async function visit(t, address, { hash = "", allows = () => false, ...options } = {}) {
  const viewport = { width: 1280, height: 900 };
  const page = await browser.newPage({ locale: "en-US", viewport, ...options });
  const complaints = [];
  page.on("console", (message) => {
    // Vite reports that it has connected.
    if (message.type() !== "debug") complaints.push(`console: ${message.text()}`);
  });
  page.on("pageerror", (error) => complaints.push(`error: ${error.stack}`));
  page.on("request", (request) => {
    const [asked] = request.url().split("#");
    const isOwn = asked === address || asked.startsWith("blob:") || allows(asked);
    if (!isOwn) complaints.push(`request: ${asked}`);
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

/** What axe-core finds against accessibility. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return found.violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
}

/** Asks the page itself, because `page.url()` hears of a change a little later. */
export const hashOf = (page) => page.evaluate(() => location.hash);

/** The words in Latin letters that a reader or a screen reader gets, but for those under `skipped` or in `known`. */
export async function latinWords(page, skipped, known) {
  const text = await page.$eval(
    "#page",
    (root, skipped) => {
      const copy = root.cloneNode(true);
      copy.querySelectorAll(`[hidden], ${skipped}`).forEach((part) => part.remove());
      const parts = [...copy.querySelectorAll("*")].flatMap((part) => [
        part.ariaLabel,
        ...[...part.childNodes].map((node) => (node instanceof Text ? node.data : "")),
      ]);
      return [document.title, ...parts].join(" ");
    },
    skipped,
  );
  return [...new Set(text.match(/[A-Za-z]{3,}/g))].filter((word) => !known.includes(word));
}

/** Texts that lie on one another or past the right edge, but for those under `skipped`. */
export function overlaps(page, skipped) {
  return page.evaluate((skipped) => {
    const walker = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
    const boxes = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const isUnseen =
        !node.parentElement.checkVisibility() || node.parentElement.closest(`.unseen, ${skipped}`);
      if (isUnseen || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      boxes.push(...[...range.getClientRects()].map((box) => ({ ...box.toJSON(), node })));
    }
    // The box of a line is a little taller than its letters.
    const shares = (a, b) =>
      a.node !== b.node &&
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    const isFaulty = (box, at) =>
      box.right > innerWidth || boxes.slice(0, at).some((other) => shares(box, other));
    return boxes.filter(isFaulty).map(({ node }) => node.data);
  }, skipped);
}
