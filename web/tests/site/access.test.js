// The site on a phone, by keyboard alone, through a screen reader, and in Chinese.

import assert from "node:assert/strict";
import { test } from "node:test";

import { latinWords, overlaps, press, violations } from "../harness.js";
import {
  PUZZLE,
  fileText,
  fillIn,
  gridText,
  openSite,
  paste,
  reading,
  report,
  solutionText,
} from "./site.js";

/** It has a conflict, a wrong entry and a right one. */
const GAME = `#givens=${PUZZLE}&cells=5342775${PUZZLE.slice(7)}`;

for (const colorScheme of ["light", "dark"]) {
  for (const [width, locale] of [
    [1280, "en-US"],
    [390, "zh-CN"],
  ]) {
    test(`axe-core finds nothing: ${colorScheme}, ${width} wide, ${locale}`, async (t) => {
      const page = await openSite(t, {
        colorScheme,
        locale,
        viewport: { width, height: 900 },
        hash: GAME,
      });
      const states = [
        () => page.click("#reveal").then(() => solutionText(page)),
        () => page.click("#why").then(() => page.waitForSelector("#grid .marks")),
        () => page.click("#draw-regions"),
        () => page.click("#regions-cancel").then(() => paste(page, "hello")),
        () => paste(page, "SYALPDROW".padEnd(81, ".")),
        () => paste(page, fileText("examples/variants/killer.json")),
        () => paste(page, `${PUZZLE}\n${PUZZLE}`),
        () => page.click("#watch").then(() => page.waitForSelector("#scan")),
      ];
      for (const reach of states) {
        await reach();
        await report(page);
        assert.deepEqual(await violations(page), []);
      }
    });
  }
}

test("boards of every size fit a phone, a tablet and a desktop", async (t) => {
  const page = await openSite(t);
  const large = ["1".repeat(81), "GG".padEnd(256, "."), "PP".padEnd(625, ".")];
  for (const text of ["1234341221434321", ...large, fileText("examples/variants/killer.json")]) {
    await paste(page, text);
    await report(page);
    for (const width of [390, 768, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      assert.equal(await page.$eval("html", (html) => html.scrollWidth), width);
      assert.deepEqual(
        await overlaps(page, "svg, details, th"),
        [],
        `${text.slice(0, 9)} at ${width}`,
      );
    }
  }
});

test("a keyboard alone reaches every control, and plays", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  const order =
    "language theme r1c1 1 2 3 4 5 6 7 8 9 skip erase undo redo lock reveal watch example new size text read " +
    "diagonal- diagonal+ antiknight antiking nonconsecutive disjointgroups draw-regions";
  for (const name of order.split(" ")) {
    await page.keyboard.press("Tab");
    const focus = await page.$eval(":focus", (e) => [
      e.id || e.dataset.cell || e.value,
      getComputedStyle(e).outlineStyle,
    ]);
    assert.deepEqual(focus, [name, "solid"]);
    const keys = { r1c1: ["ArrowRight", "ArrowRight", "4"], 6: ["Space"] }[name];
    for (const key of keys ?? []) await page.keyboard.press(key);
  }
  assert.equal(await gridText(page), `5346${PUZZLE.slice(4)}`);
});

test("a screen reader gets each cell's state, and the verdict as it changes", async (t) => {
  const page = await openSite(t, { hash: GAME });
  await report(page);
  const grid = await page.locator("#grid").ariaSnapshot();
  for (const cell of [
    "3 given",
    "4",
    "2 wrong",
    "7 given, in conflict",
    "7 in conflict, wrong",
    "blank",
  ]) {
    assert.ok(grid.includes(`gridcell "${cell}"`), cell);
  }
  assert.equal(await page.getAttribute("#report", "aria-live"), "polite");
  await fillIn(page, { r1c4: "6" });
  await report(page);
  assert.equal(await page.$eval(":focus", (focused) => focused.dataset.cell), "r1c4");
});

test("in Chinese only names are in Latin letters", async (t) => {
  const page = await openSite(t, { locale: "zh-CN", hash: GAME });
  const names = "gridlint English CSV JSON puzzles SudokuPad Delete Ctrl".split(" ");
  await report(page);
  assert.deepEqual(await latinWords(page, "textarea", names), []);
  await paste(page, fileText("examples/variants/killer.json"));
  await fillIn(page, { r1c2: "2", r1c3: "5" });
  await report(page);
  assert.deepEqual(await latinWords(page, "textarea", names), []);
  await press(page, "English");
  assert.equal((await report(page)).badge, "Invalid");
});

test("a real input method fills cells, and composes a board in the field", async (t) => {
  const page = await openSite(t, { hash: "#cells=................" });
  const input = await page.context().newCDPSession(page);
  await page.click("#grid [data-cell=r1c1]");
  for (const code of ["Digit2", "Period", "Numpad3"]) {
    const key = { type: "rawKeyDown", key: "Process", code, windowsVirtualKeyCode: 229 };
    await input.send("Input.dispatchKeyEvent", key);
  }
  assert.equal(await gridText(page), "2.3.............");

  const text = "４３２１。。。。。。。。。。。。";
  await page.click("#text");
  await input.send("Input.imeSetComposition", { text, selectionStart: 16, selectionEnd: 16 });
  assert.equal(await gridText(page), "2.3.............");
  await input.send("Input.insertText", { text });
  await press(page, "Read the text");
  await reading(page);
  assert.equal(await gridText(page), "4321............");
});

test("without JavaScript the site says what it needs", async (t) => {
  const page = await openSite(t, { javaScriptEnabled: false });
  await page.getByText("This page needs JavaScript").waitFor();
  assert.equal(await page.isVisible("#page"), false);
});

test("white and black dots keep their colours in both themes, with a number or without", async (t) => {
  const dots = (row, value) => [
    { cells: [`R${row}C1`, `R${row}C2`] },
    { cells: [`R${row}C3`, `R${row}C4`], value },
  ];
  const grid = Array(4).fill(Array(4).fill({}));
  const [white, black] = ["rgb(255, 255, 255)", "rgb(0, 0, 0)"];
  for (const colorScheme of ["light", "dark"]) {
    const page = await openSite(t, { colorScheme });
    await paste(
      page,
      JSON.stringify({ size: 4, grid, difference: dots(1, "2"), ratio: dots(2, "3") }),
    );
    const fills = (rule) =>
      page.$$eval(`#overlay [data-rule=${rule}] > *`, (parts) =>
        parts.map((part) => getComputedStyle(part).fill),
      );
    assert.deepEqual(await fills("difference"), [white, white, black]);
    assert.deepEqual(await fills("ratio"), [black, black, white]);
  }
});
