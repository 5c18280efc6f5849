// The address holds the board, and leads to its scan.

import assert from "node:assert/strict";
import { test } from "node:test";

import { EXAMPLE } from "../browser.js";
import { assertStep, hashOf, open, press } from "../harness.js";
import { PUZZLE, fillIn, gridText, marked, openSite, report } from "./site.js";

const zeroed = (cells) => cells.replaceAll(".", "0");

test("a shared address opens the same game", async (t) => {
  const page = await openSite(t);
  await press(page, "Example");
  assert.equal(await hashOf(page), `#cells=${zeroed(PUZZLE)}`);
  await press(page, "Lock the givens");
  await fillIn(page, { r1c4: "2" });
  await press(page, "简体中文");

  const other = await openSite(t, { hash: await hashOf(page) });
  assert.equal(await gridText(other), await gridText(page));
  assert.deepEqual(await report(other), await report(page));
  assert.deepEqual(await marked(other, ".wrong"), ["r1c4"]);
});

test("a broken address says why, and is not judged", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE.slice(1)}&step=1` });
  assert.match(await page.textContent("#bad-link"), /holds no board: 80 cells/);
  assert.equal((await report(page)).badge, "Empty");

  await press(page, "Example");
  assert.equal(await page.textContent("#bad-link"), "");
  assert.equal(await hashOf(page), `#cells=${zeroed(PUZZLE)}`);
  const causes = {
    "rules=AAMD": /rules are cut short/,
    "rules=AAMDAAA": /rules are cut short/,
    "rules=%3Cb%3E": /rules are cut short/,
    "diagonal=1": /unknown field "diagonal"/,
    "symbols=1.1.3.4.5.6.7.8.9": /symbols/,
    [`givens=${EXAMPLE}`]: /r1c1 does not hold its given/,
  };
  for (const [field, cause] of Object.entries(causes)) {
    await page.evaluate((hash) => {
      location.hash = hash;
      return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
    }, `cells=${PUZZLE}&${field}`);
    assert.match(await page.textContent("#bad-link"), cause);
    assert.equal(await gridText(page), PUZZLE);
  }
});

test("one click shows the very view that the command writes", async (t) => {
  const [site, page] = [await openSite(t, { hash: `#cells=${EXAMPLE}` }), await open(t, [EXAMPLE])];
  await press(site, "Watch the scan");
  await site.waitForSelector("#scan");
  for (const key of ["Home", "ArrowRight", "End"]) {
    for (const one of [site, page]) await one.keyboard.press(key);
    assert.equal(await site.innerHTML("#scan"), await page.innerHTML("#scan"));
  }
  assert.equal(await hashOf(site), `#cells=${zeroed(EXAMPLE)}&step=10`);
  await site.reload();
  await assertStep(site, 10);
});

test("both the button and Back leave the scan, and its keys and its timer with it", async (t) => {
  const page = await openSite(t, { hash: `#cells=${EXAMPLE}` });
  for (const leave of [() => page.goBack(), () => press(page, "← Back to the board")]) {
    await press(page, "Watch the scan");
    await page.getByLabel("Speed").selectOption("16×");
    await page.keyboard.press("1");
    await press(page, "Play");
    await leave();
    await page.waitForSelector("#checker");
    await page.keyboard.press("ArrowRight");
    await page.waitForTimeout(300);
    assert.equal(await hashOf(page), `#cells=${zeroed(EXAMPLE)}`);
    assert.equal(await page.title(), "gridlint: check a Sudoku");
  }
  await fillIn(page, { r1c1: "5" });
  await press(page, "Watch the scan");
  await page.waitForSelector("#scan");
  await assertStep(page, 1, 31);
});

test("the last of many quick edits outlasts a look at the scan", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  await fillIn(page, { r1c3: "1" });
  await page.evaluate(() => {
    for (const key of `${"12".repeat(40)}4`)
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    document.getElementById("watch").click();
  });
  await page.waitForSelector("#scan");
  await page.goBack();
  await page.waitForSelector("#checker");
  assert.equal(await gridText(page), `534${PUZZLE.slice(3)}`);
});
