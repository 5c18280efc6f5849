// Undo and Redo never cost a board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hashOf, press } from "../harness.js";
import { PUZZLE, fillIn, goTo, gridText, openSite, paste } from "./site.js";

const SMALL = "1234341221434321";
const ENTERED = `534${PUZZLE.slice(3)}`;

test("Undo takes back an entry, a paste and a new board", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  await fillIn(page, { r1c3: "4" });
  await paste(page, SMALL);
  await page.getByLabel("Size of the new board").selectOption("6×6");
  await press(page, "New board");
  assert.equal(await gridText(page), ".".repeat(36));
  await press(page, "Undo");
  assert.equal(await gridText(page), SMALL);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await page.reload();
  assert.equal(await gridText(page), PUZZLE);
});

test("Undo stops at the board that was opened, however that was", async (t) => {
  const page = await openSite(t);
  const openings = [
    [() => goTo(page, `givens=${PUZZLE}`), PUZZLE],
    [() => page.reload(), PUZZLE],
    [() => goTo(page, "cells=123").then(() => goTo(page, `cells=${ENTERED}`)), ENTERED],
    [() => goTo(page, `cells=${PUZZLE}&step=2`).then(() => page.click("#leave")), PUZZLE],
  ];
  for (const [open, board] of openings) {
    await open();
    await fillIn(page, { r9c1: "3" });
    for (let count = 0; count < 3; count++) await page.keyboard.press("Control+z");
    assert.equal(await gridText(page), board);
    assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  }
});

test("Redo brings back what was undone, by its button and by its keys", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  await fillIn(page, { r1c3: "4" });
  const link = await hashOf(page);
  const ways = [
    () => press(page, "Redo"),
    ...["Control+Shift+Z", "Meta+Shift+Z", "Control+y"].map(
      (keys) => () => page.keyboard.press(keys),
    ),
  ];
  for (const redo of ways) {
    await press(page, "Undo");
    assert.equal(await gridText(page), PUZZLE);
    await redo();
    assert.deepEqual([await gridText(page), await hashOf(page)], [ENTERED, link]);
    assert.equal(await page.getAttribute("#redo", "aria-disabled"), "true");
  }
  await press(page, "简体中文");
  await press(page, "撤销");
  await press(page, "重做");
  assert.equal(await gridText(page), ENTERED);
});

test("a look at the scan leaves something to redo, and a new move does not", async (t) => {
  const page = await openSite(t, { hash: `#cells=${PUZZLE}` });
  await fillIn(page, { r1c3: "4", r1c4: "6" });
  await press(page, "Undo");
  await press(page, "Undo");
  await press(page, "Watch the scan");
  await press(page, "← Back to the board");
  await press(page, "Redo");
  assert.equal(await gridText(page), ENTERED);
  await fillIn(page, { r1c3: "1" });
  await page.keyboard.press("Control+y");
  assert.equal(await gridText(page), `531${PUZZLE.slice(3)}`);
});
