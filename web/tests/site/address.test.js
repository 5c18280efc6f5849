// The address holds the board, and leads to its scan.

import assert from "node:assert/strict";
import { test } from "node:test";

import { EXAMPLE } from "../browser.js";
import { assertStep, hashOf, open, press, stopClock } from "../harness.js";
import { PUZZLE, fillIn, goTo, gridText, marked, openSite, report } from "./site.js";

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
  assert.match(await page.textContent("#bad-link"), /cannot be opened: 80 cells/);
  assert.equal((await report(page)).badge, "Empty");

  await press(page, "Example");
  assert.equal(await page.textContent("#bad-link"), "");
  assert.equal(await hashOf(page), `#cells=${zeroed(PUZZLE)}`);
  const causes = {
    "rules=AAMD": /"rules" is cut short/,
    "rules=AAMDAAA": /"rules" is cut short/,
    "rules=%3Cb%3E": /"rules" is cut short/,
    "diagonal=1": /unknown field "diagonal"/,
    "symbols=1.1.3.4.5.6.7.8.9": /symbols/,
    "givens=1234": /4 cells/,
  };
  for (const [field, cause] of Object.entries(causes)) {
    await goTo(page, `cells=${PUZZLE}&${field}`);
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
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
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

const EDITED = `#givens=${zeroed(PUZZLE)}&cells=534${zeroed(PUZZLE.slice(3))}`;

/** Types more than the address is written at once for, and ends on a 4 in r1c3. No timer runs. */
async function typeFast(page) {
  await stopClock(page);
  await fillIn(page, { r1c3: "1" });
  await page.keyboard.type(`${"21".repeat(20)}4`);
  assert.doesNotMatch(await hashOf(page), /cells=534/);
}

test("the last of many quick edits outlasts a reload, and a visit elsewhere", async (t) => {
  const interruptions = {
    reload: (page) => page.reload(),
    "another page": (page) => page.goto("about:blank").then(() => page.goBack()),
    "another board": (page) => goTo(page, `cells=${EXAMPLE}`).then(() => page.goBack()),
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
    await typeFast(page);
    await interrupt(page);
    await page.locator("#grid [data-cell=r1c3]", { hasText: "4" }).waitFor();
    assert.equal(await hashOf(page), EDITED, name);
  }
});

test("the last of many quick edits outlasts a reload from a slow host", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  await page.route("**/folder/", (route) => setTimeout(() => route.continue(), 1500));
  await fillIn(page, { r1c3: "1" });
  await page.evaluate(() => {
    for (const key of `${"21".repeat(20)}4`)
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await page.reload();
  assert.equal(await gridText(page), `534${PUZZLE.slice(3)}`);
});

test("the address is up to date by the time that it can be copied", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  await typeFast(page);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal(await hashOf(page), EDITED);
});

test("a link opens as it is written, whatever edits were waiting", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  await typeFast(page);
  const link = await hashOf(page);
  await goTo(page, `cells=${EXAMPLE}`);
  await goTo(page, link);
  await page.reload();
  assert.equal(zeroed(await gridText(page)), new URLSearchParams(link.slice(1)).get("cells"));
});

test("a lone diagonal is scanned with its own mask", async (t) => {
  const diagonals = [
    { rules: "AAICAQY", cells: "1000000000100000", index: 0 },
    { rules: "AAICAQc", cells: "0001000001000000", index: 1 },
  ];
  for (const { rules, cells, index } of diagonals) {
    const page = await openSite(t, { hash: `#cells=${cells}&rules=${rules}&step=2` });
    const lineIn = (part) => page.locator(part).locator("th, .value").allTextContents();
    assert.deepEqual(await lineIn("#masks [data-kind=diagonal] tbody [aria-current]"), [
      `[${index}] diagonal ${index + 1}`,
      "2",
    ]);
    await page.keyboard.press("End");
    assert.deepEqual(await lineIn("#working [data-kind=diagonal]"), [`| diagonals[${index}]`, "2"]);
    assert.match(await page.textContent("#verdict"), RegExp(`twice in diagonal ${index + 1}`));
    assert.match(await page.textContent("#scan"), /boxes and one diagonal\./);
  }
});

test("no change to a byte of the rules leaves the page dead", async (t) => {
  const page = await openSite(t);
  // A 4×4 with a rising diagonal, whose bytes make other tilings and other rules.
  const bytes = [...Buffer.from("AAICAQc", "base64url")];
  for (const at of bytes.keys()) {
    for (const byte of [0, 1, 3, 4, 6, 8, 255]) {
      const rules = Buffer.from(bytes.with(at, byte)).toString("base64url");
      await goTo(page, `cells=0001001000000000&rules=${rules}&step=${at + 2}`);
      assert.equal(await page.locator("#checker:visible, #scan:visible").count(), 1, rules);
    }
  }
});
