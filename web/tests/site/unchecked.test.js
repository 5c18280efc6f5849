// Where a puzzle states a rule that is not checked, a verdict goes no further than the check.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hashOf, latinWords, overlaps, press, violations } from "../harness.js";
import { fillIn, goTo, marked, openSite, paste, report, solutionText } from "./site.js";

const PROSE = "Column 1 holds no <b>2</b> in its **last** cell.";

/** Givens with one solution, and that solution. */
const [TIGHT, ONLY] = ["2..4.4..4.3....1", "2314142341323241"];

/** Givens with several solutions, the one that the prose leaves, and another. */
const [LOOSE, MEANT, OTHER] = ["12343412.1...3..", "1234341221434321", "1234341241232341"];

function puzzle(givens, more = {}) {
  const cells = [...givens].map((value) =>
    value === "." ? {} : { value: Number(value), given: true },
  );
  const grid = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  return JSON.stringify({ size: 4, grid, ruleset: PROSE, ...more });
}

const EMBEDDING = puzzle(LOOSE, { solution: [...MEANT].map(Number) });

async function opened(t, text, options) {
  const page = await openSite(t, options);
  await paste(page, text);
  await report(page);
  return page;
}

/** Puts these cells into the address, as a link from another player has them. */
async function played(page, cells, more = "") {
  await goTo(page, (await hashOf(page)).replace(/cells=\w+/, `cells=${cells}`) + more);
  return report(page);
}

const hueOf = (page) => page.getAttribute("#report-panel", "data-verdict");

const canReveal = async (page) => (await page.getAttribute("#reveal", "aria-disabled")) === "false";

async function revealed(page) {
  await press(page, "Show the solution");
  return solutionText(page);
}

test("a board that breaks a checked rule is invalid", async (t) => {
  const page = await opened(t, puzzle(LOOSE));
  await fillIn(page, { r3c1: "3" });
  const { badge, faults, unchecked } = await report(page);
  assert.deepEqual([badge, unchecked], ["Invalid", undefined]);
  assert.match(faults, /3 appears twice in column 1/);
});

test("an empty board has no warning", async (t) => {
  const { badge, faults, unchecked } = await report(await opened(t, puzzle(".".repeat(16))));
  assert.deepEqual([badge, faults, unchecked], ["Empty", "No cell is filled yet.", undefined]);
});

for (const [name, text, solution] of [
  ["the only solution of its givens", puzzle(TIGHT), ONLY],
  ["that, and not a stale one that is embedded", puzzle(TIGHT, { solution: MEANT }), ONLY],
  ["the embedded solution", EMBEDDING, MEANT],
]) {
  test(`a board is valid or solved, with no warning, by ${name}`, async (t) => {
    const page = await opened(t, text);
    assert.equal((await report(page)).badge, "Valid");
    assert.equal(await revealed(page), solution);
    assert.equal((await played(page, solution)).badge, "Solved");
    assert.equal(await hueOf(page), "valid");
    assert.equal(await page.locator(".warning:visible").count(), 0);
  });
}

test("a complete board that differs from the known solution is invalid, in those cells", async (t) => {
  const page = await opened(t, EMBEDDING);
  const { badge, faults, unchecked } = await played(page, OTHER);
  assert.equal(badge, "Invalid");
  assert.equal(faults, "It differs from the puzzle's known solution in 4 cells");
  assert.match(unchecked, /“ruleset” may hold a rule that is not checked/);
  assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r3c1", "r3c3", "r4c1", "r4c3"]);
});

test("a board with blanks that strays from the known solution is undecided", async (t) => {
  const page = await opened(t, EMBEDDING);
  await fillIn(page, { r3c1: "4" });
  const { badge, mistakes } = await report(page);
  assert.deepEqual([badge, mistakes], ["Undecided", "1 entry is wrong: r3c1."]);
});

test("with no known solution a board is undecided, and no solution or wrong entry is offered", async (t) => {
  const page = await opened(t, puzzle(LOOSE, { line: [{ lines: [["R1C1", "R2C2"]] }] }));
  const { badge, unchecked, solutions, mistakes } = await played(page, MEANT);
  assert.deepEqual([badge, await hueOf(page)], ["Undecided", "undecided"]);
  assert.match(unchecked, /^“line” and “ruleset” may hold a rule that is not checked/);
  assert.match(solutions, /number of solutions is not known/);
  assert.match(mistakes, /No solution is known/);
  assert.equal(await canReveal(page), false);
});

test("a puzzle with no blanks proves nothing about itself", async (t) => {
  assert.equal((await report(await opened(t, puzzle(MEANT)))).badge, "Undecided");
});

test("a plain board beside a rule is undecided, until its givens are locked", async (t) => {
  for (const [name, stated] of [
    ["thermometers", [["r1c1", "r1c2"]]],
    ["prompt", "Solve this killer sudoku."],
  ]) {
    const page = await opened(t, JSON.stringify({ puzzle: TIGHT, [name]: stated }));
    const { badge, unchecked } = await report(page);
    assert.equal(badge, "Undecided");
    assert.match(unchecked, new RegExp(`“${name}”.*Locking the givens`));
    assert.equal(await canReveal(page), false);
    await press(page, "Lock the givens");
    assert.equal((await report(page)).badge, "Valid");
  }
});

test("a board that is pasted over the puzzle is judged by its known solution", async (t) => {
  for (const [board, badge] of [
    [MEANT, "Solved"],
    [OTHER, "Invalid"],
  ]) {
    const page = await opened(t, EMBEDDING);
    await paste(page, board);
    await press(page, "Judge it by them");
    assert.equal((await report(page)).badge, badge);
  }
});

test("the player may say that there is no further rule, and take it back", async (t) => {
  const page = await opened(t, EMBEDDING);
  await played(page, OTHER);
  await press(page, "There is no further rule");
  const { badge, solutions } = await report(page);
  assert.deepEqual([badge, solutions], ["Solved", "The puzzle has several solutions."]);
  await press(page, "Undo");
  assert.equal((await report(page)).badge, "Invalid");

  await press(page, "Redo");
  await page.reload();
  assert.equal((await report(page)).badge, "Solved");
  assert.equal(await page.isVisible("#ignored"), true);
  await press(page, "There may be a further rule");
  assert.equal((await report(page)).badge, "Invalid");
});

test("a shared link has the prose as text, and the embedded solution out of sight", async (t) => {
  const hash = await hashOf(await opened(t, EMBEDDING));
  assert.ok(!hash.includes(MEANT), hash);
  const page = await openSite(t, { hash });
  assert.equal(await page.textContent("#prose p"), PROSE);
  assert.equal((await played(page, MEANT)).badge, "Solved");
});

test("prose past the limit is cut short, and a drawing is named but not quoted", async (t) => {
  const line = Array(500).fill({ lines: [["R1C1", "R2C2"]] });
  const page = await opened(t, puzzle(LOOSE, { ruleset: "word ".repeat(20_000), line }));
  assert.deepEqual(await page.locator("#prose p").allTextContents(), [`${"word ".repeat(4000)}…`]);
  assert.match(await page.textContent("#stated-names"), /“line”/);
  assert.ok((await hashOf(page)).length < 30_000);
});

test("a link whose unchecked rules or solution are cut short is refused", async (t) => {
  const page = await opened(t, EMBEDDING);
  const hash = await hashOf(page);
  for (const field of ["unchecked", "solution"]) {
    await goTo(page, hash.replace(new RegExp(`(${field}=.{8})[^&]*`), "$1"));
    assert.match(await page.textContent("#bad-link"), new RegExp(`${field}.* cut short`));
  }
});

test("changing a given leaves no stale solution", async (t) => {
  for (const text of [puzzle(TIGHT), EMBEDDING]) {
    const page = await opened(t, text);
    await press(page, "Unlock the givens");
    await fillIn(page, { r1c1: "Delete", r1c4: "Delete" });
    await press(page, "Lock the givens");
    assert.equal((await report(page)).badge, "Undecided");
    assert.equal(await canReveal(page), false);
    for (let moves = 0; moves < 4; moves++) await press(page, "Undo");
    assert.equal((await report(page)).badge, "Valid");
  }
});

test("no verdict shows until the search for the known solution ends", async (t) => {
  const page = await openSite(t);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order) {
      const send = () => postMessage.call(this, order);
      if (order.task === "search") window.release = send;
      else send();
    };
  });
  await paste(page, puzzle(TIGHT));
  await fillIn(page, { r1c2: "3" });
  assert.deepEqual(
    [await page.textContent("#report-badge"), await hueOf(page)],
    ["Checking…", null],
  );
  await page.evaluate(() => window.release());
  assert.equal((await report(page)).badge, "Valid");
});

test("the scan is only for a board whose verdict it ends in", async (t) => {
  for (const cells of [OTHER, "1234341241...3.."]) {
    const page = await opened(t, EMBEDDING);
    await played(page, cells, "&step=99");
    assert.deepEqual(
      [await page.isVisible("#scan"), await page.isVisible("#watch")],
      [false, false],
    );
  }
  const page = await opened(t, EMBEDDING);
  await press(page, "Watch the scan");
  await page.keyboard.press("End");
  await page.reload();
  await page.waitForSelector("#scan");
  assert.equal(await page.textContent("#verdict .badge"), "Valid");
});

test("an undecided board reads well in Chinese, on a phone, in both themes", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const options = { colorScheme, locale: "zh-CN", viewport: { width: 390, height: 900 } };
    const page = await opened(t, puzzle(LOOSE), options);
    assert.equal((await played(page, MEANT)).badge, "无法判定");
    const names = "gridlint English CSV JSON puzzles Delete Ctrl ruleset".split(" ");
    assert.deepEqual(await latinWords(page, "textarea, #prose", names), []);
    assert.deepEqual(await overlaps(page, "svg, th"), []);
    assert.deepEqual(await violations(page), []);
  }
});
