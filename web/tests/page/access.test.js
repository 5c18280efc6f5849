// The page on a phone, by keyboard alone, and through a screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOARDS } from "./boards.js";
import { EXAMPLE } from "../browser.js";
import { open, overlaps, press, stopClock, violations } from "../harness.js";

for (const colorScheme of ["light", "dark"]) {
  for (const [width, lang] of [
    [1280, "en"],
    [390, "zh"],
  ]) {
    test(`axe-core finds nothing: ${colorScheme}, ${width} wide, ${lang}`, async (t) => {
      const viewport = { width, height: 900 };
      const page = await open(t, [EXAMPLE], { colorScheme, viewport, hash: `#lang=${lang}` });
      for (const key of ["Home", "ArrowRight", "End"]) {
        await page.keyboard.press(key);
        assert.deepEqual(await violations(page), []);
      }
    });
  }
}

for (const name of ["a complete 4×4 board", "a board full of conflicts"]) {
  test(`axe-core finds nothing at the end of ${name}`, async (t) => {
    const page = await open(t, BOARDS[name], { hash: "#step=999" });
    assert.deepEqual(await violations(page), []);
  });
}

for (const [name, args] of Object.entries(BOARDS)) {
  test(`${name} fits a phone, a tablet and a desktop`, async (t) => {
    const page = await open(t, args, { hash: "#step=999" });
    for (const width of [320, 390, 768, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const overflowing = await page.$$eval("html, .panels > section, #player", (all) =>
        all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.tagName),
      );
      assert.deepEqual(overflowing, [], `${width} wide`);
    }
  });
}

test("Tab reaches every control, and shows where it is", async (t) => {
  const page = await open(t, [EXAMPLE]);
  const order = "language theme first back play next last seek speed tab-python listing";
  for (const id of order.split(" ")) {
    await page.keyboard.press("Tab");
    const focus = await page.$eval(":focus", (e) => [e.id, getComputedStyle(e).outlineStyle]);
    assert.deepEqual(focus, [id, "solid"]);
  }
});

test("a screen reader gets cells and masks in words", async (t) => {
  const page = await open(t, [EXAMPLE], { hash: "#step=10" });
  const board = await page.locator("#board").ariaSnapshot();
  for (const cell of ["8 in conflict", "3 checked, clear", "6 never reached", "blank"]) {
    assert.ok(board.includes(`cell "${cell}"`), cell);
  }
  assert.match(await page.locator("#masks").ariaSnapshot(), /box 1 has 3, 6, 8 and 9/);
  assert.equal(await page.getAttribute("#seek", "aria-valuetext"), "Step 10 of 10");
});

test("steps are announced, except while playing", async (t) => {
  const page = await open(t, [EXAMPLE]);
  await stopClock(page);
  const politeness = () => page.getAttribute("#sentence", "aria-live");
  assert.equal(await politeness(), "polite");
  await press(page, "Play");
  assert.equal(await politeness(), "off");
  await page.clock.runFor(60_000);
  assert.equal(await politeness(), "polite");
});

test("the states differ in shape, and the legend matches the board", async (t) => {
  const page = await open(t, [EXAMPLE]);
  const shapeOf = (selector) =>
    page.$eval(selector, (cell) => {
      const [own, mark] = [getComputedStyle(cell), getComputedStyle(cell, "::after")];
      return [own.outlineStyle, mark.content, mark.rotate, mark.clipPath].join();
    });
  const shapes = new Set();
  const steps = { current: "3", clear: "3", conflict: "10", skipped: "10", unreached: "10" };
  for (const [state, step] of Object.entries(steps)) {
    await page.getByRole("slider").fill(step);
    const shape = await shapeOf(`#board [data-state=${state}]`);
    assert.equal(await shapeOf(`#board-panel .legend [data-state=${state}]`), shape);
    shapes.add(shape);
  }
  assert.equal(shapes.size, 5);
});

test("without JavaScript the page says what to do", async (t) => {
  const page = await open(t, [EXAMPLE], { javaScriptEnabled: false });
  assert.match(await page.innerText("body"), /^This page needs JavaScript/);
});

test("on a phone all of the code shows, and no text lies on other text", async (t) => {
  const page = await open(t, [EXAMPLE], {
    hash: "#step=10",
    viewport: { width: 390, height: 844 },
  });
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const hidden = await page.$eval("#listing", (code) => code.scrollWidth - code.clientWidth);
    assert.equal(hidden, 0);
    assert.deepEqual(await overlaps(page, "#player"), []);
  }
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const [footer, player] = [
    await page.locator("footer").boundingBox(),
    await page.locator("#player").boundingBox(),
  ];
  assert.ok(footer.y + footer.height <= player.y);
});
