// Givens stay givens and entries stay entries, and a board is judged by the givens of its puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";

import { press } from "../harness.js";
import { PUZZLE, SOLUTION, fillIn, gridText, marked, openSite, paste, report } from "./site.js";

/** Its givens are a 1 in r1c1 and a 4 in r1c4. */
const VARIANT = {
  size: 4,
  grid: ["1..4", "....", "....", "...."].map((row) =>
    [...row].map((value) => (value === "." ? {} : { value: Number(value), given: true })),
  ),
  killercage: [{ cells: ["R1C1", "R1C2"], value: "3" }],
};

const RIGHT = "1234341221434321";

/** It breaks no rule of the variant, but has a 2 in r1c1. */
const CHANGED = "2134342112434312";

const variant = JSON.stringify(VARIANT);

const ORDERS = {
  "a board pasted over a variant": (board) => [variant, board],
  "a variant pasted over a board": (board) => [board, variant],
  "a second board pasted over a variant": (board) => [variant, "4".padEnd(16, "."), board],
};

/** Pastes the texts, and takes the offer to judge the one by the other. */
async function judged(page, texts) {
  await press(page, "New board");
  for (const text of texts) await paste(page, text);
  await press(page, "Judge it by them");
  await page.reload();
  return report(page);
}

for (const [name, textsWith] of Object.entries(ORDERS)) {
  test(`${name} is solved only if it keeps the givens`, async (t) => {
    const page = await openSite(t);
    assert.equal((await judged(page, textsWith(RIGHT))).badge, "Solved");

    for (const board of [CHANGED, `.${RIGHT.slice(1)}`]) {
      const { badge, faults } = await judged(page, textsWith(board));
      assert.deepEqual([badge, faults], ["Invalid", "r1c1 does not hold its given, 1"]);
      assert.equal(await gridText(page), board);
      assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r1c1"]);
    }
    await fillIn(page, { r1c1: "1", r1c4: "2" });
    assert.equal((await report(page)).badge, "Solved");
  });
}

test("a board that was typed and locked can be judged by a variant", async (t) => {
  const page = await openSite(t, { hash: `#givens=2${".".repeat(15)}&cells=${CHANGED}` });
  await paste(page, variant);
  await press(page, "Judge it by them");
  assert.equal((await report(page)).faults, "r1c1 does not hold its given, 1");
});

test("a board in one record with its puzzle is held to its givens", async (t) => {
  const page = await openSite(t);
  await paste(page, JSON.stringify({ puzzle: VARIANT, answer: CHANGED }));
  await page.selectOption("#pasted", "1");
  assert.equal((await report(page)).faults, "r1c1 does not hold its given, 1");
});

test("a board that lacks the givens of the puzzle it replaced is at no point called solved", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  await paste(page, SOLUTION);
  assert.equal((await report(page)).badge, "Solved");

  const relabelled = SOLUTION.replace(/[12]/g, (digit) => 3 - digit);
  const steps = [
    () => paste(page, relabelled),
    () => fillIn(page, { r1c1: "Delete" }).then(() => fillIn(page, { r1c1: "5" })),
    () => press(page, "New board").then(() => press(page, "Undo")),
  ];
  for (const step of steps) {
    await step();
    assert.equal((await report(page)).badge, "Not yet judged");
    assert.equal(await page.isVisible("#lock"), false);
    assert.match(await page.innerText("#replaced"), /changes or lacks some of those givens/);
    assert.equal(await page.isVisible("#watch"), false);
  }
  await press(page, "Judge it by them");
  assert.equal((await report(page)).badge, "Invalid");
  await press(page, "Unlock the givens");
  assert.equal((await report(page)).badge, "Invalid");
});

test("nor is one that breaks the rules of that puzzle, or may do so", async (t) => {
  const page = await openSite(t);
  for (const [puzzle, board] of [
    [variant, "1324241331424231"],
    [JSON.stringify({ ...VARIANT, ruleset: "No 2 is in a corner." }), RIGHT],
  ]) {
    await press(page, "New board");
    await paste(page, puzzle);
    await paste(page, board);
    assert.equal((await report(page)).badge, "Not yet judged");
  }
});

test("a plain puzzle and an attempt at it are offered to be judged, in either order", async (t) => {
  const page = await openSite(t);
  const texts = [PUZZLE, `5342${PUZZLE.slice(4)}`];
  for (const order of [texts, texts.toReversed()]) {
    assert.equal((await judged(page, order)).mistakes, "1 entry is wrong: r1c4.");
  }
  await press(page, "New board");
  for (const text of [PUZZLE, `6${PUZZLE.slice(1)}`]) await paste(page, text);
  assert.equal(await page.isVisible("#replaced"), false);
});

test("a puzzle that is pasted again offers its entries back", async (t) => {
  const page = await openSite(t);
  await paste(page, variant);
  await fillIn(page, { r2c1: "3" });
  await paste(page, variant);
  await press(page, "Judge it by them");
  assert.equal(await gridText(page), "1..43...........");
});

test("the offer to judge an old board goes once the new puzzle is played", async (t) => {
  const page = await openSite(t, { hash: `#cells=${RIGHT}` });
  await paste(page, variant);
  assert.match(await page.innerText("#replaced"), /Your board has been replaced/);
  await fillIn(page, { r2c1: "3" });
  assert.equal(await page.isVisible("#replaced"), false);
});

test("entries stay entries when the givens are unlocked and locked again", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  await fillIn(page, { r1c3: "4", r1c4: "2" });
  const before = await report(page);
  for (const meanwhile of [() => {}, () => page.reload()]) {
    await press(page, "Unlock the givens");
    await meanwhile();
    await press(page, "Lock the givens");
    assert.deepEqual(await report(page), before);
    assert.deepEqual(await marked(page, ".entry:has(.digit:not(:empty))"), ["r1c3", "r1c4"]);
  }
});

test("what is typed while the givens are unlocked changes the givens", async (t) => {
  const page = await openSite(t, { hash: "#givens=1..4............&cells=12.4............" });
  await press(page, "Unlock the givens");
  await fillIn(page, { r1c1: "3", r1c4: "Delete", r4c4: "2" });
  await press(page, "Lock the givens");
  assert.equal(await gridText(page), "32.............2");
  assert.deepEqual(await marked(page, "[aria-readonly]"), ["r1c1", "r4c4"]);
});
