// Typing a board, and playing it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE } from "../browser.js";
import { press, visit } from "../harness.js";
import {
  PUZZLE,
  SOLUTION,
  cell,
  fillIn,
  gridText,
  marked,
  openSite,
  paste,
  report,
  solutionText,
} from "./site.js";

test("a conflict is marked and named as it is typed, and goes when it is erased", async (t) => {
  const page = await openSite(t);
  assert.equal((await report(page)).badge, "Empty");
  await fillIn(page, { r1c1: "8", r3c3: "8" });
  assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r1c1", "r3c3"]);
  assert.deepEqual(await report(page), {
    badge: "Invalid",
    faults: "8 appears twice in box 1 (r1c1, r3c3)",
    solutions: "It has no solution.",
  });
  for (const eraser of ["Delete", "Backspace", "0", ".", "Space"]) {
    await fillIn(page, { r3c3: "8" });
    await fillIn(page, { r3c3: eraser });
    assert.deepEqual(await marked(page, "[data-state=conflict]"), [], eraser);
  }
  assert.equal((await report(page)).badge, "Valid");
});

test("the keys move within the grid, and others write nothing", async (t) => {
  const page = await openSite(t, { hash: `#givens=${".".repeat(16)}` });
  await cell(page, "r1c1").click();
  const keys =
    "ArrowUp ArrowLeft 1 End ArrowRight 2 PageDown ArrowDown 3 Home ArrowUp 4 5 a Control+1 Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await gridText(page), "1..2....4......3");
  await page.getByRole("textbox").press("2");
  assert.equal(await gridText(page), "1..2....4......3");
});

test("a phone fills cells by touch", async (t) => {
  const page = await openSite(t, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 844 },
  });
  const key = (name) => page.locator("#keys").getByRole("button", { name });
  for (const name of ["r1c2", "r1c9"]) {
    await cell(page, name).tap();
    await key("7").tap();
  }
  assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r1c2", "r1c9"]);
  await key("Erase").tap();
  assert.equal(await gridText(page), ".7".padEnd(81, "."));
});

test("a board is typed in its own symbols", async (t) => {
  const page = await openSite(t);
  await paste(page, ["16", ...Array(255).fill("0")].join(","));
  await cell(page, "r1c2").click();
  await page.keyboard.type("16");
  assert.equal(
    (await report(page)).faults.split("\n")[0],
    "16 appears twice in row 1 (r1c1, r1c2)",
  );
  await page.keyboard.type("10");
  assert.equal(await cell(page, "r1c3").locator(".digit").textContent(), "10");

  await paste(page, "0123456789ABCDEF".padEnd(256, "."));
  await fillIn(page, { r2c1: "0", r9c9: "f" });
  await page.reload();
  assert.match((await report(page)).faults, /^0 appears twice in column 1/);
  assert.equal(await cell(page, "r9c9").locator(".digit").textContent(), "F");
});

test("it says how many solutions there are, and why none", async (t) => {
  const page = await openSite(t);
  const answers = {
    [PUZZLE]: "It has one solution.",
    ["5".padEnd(81, ".")]: "It has several solutions.",
    "123........4....": "It has no solution. No digit fits r1c4.",
  };
  for (const [board, solutions] of Object.entries(answers)) {
    await paste(page, board);
    assert.deepEqual(await report(page), {
      badge: solutions.includes("no solution") ? "Valid, but unsolvable" : "Valid",
      faults: "No filled cells clash.",
      solutions,
    });
  }
});

test("the page takes keys during a long search, and drops its answer for the next", async (t) => {
  const page = await openSite(t);
  // No search settles this one within its work limit.
  const grid = Array(16).fill(Array(16).fill({}));
  await paste(
    page,
    JSON.stringify({ size: 16, grid, antiknight: true, antiking: true, nonconsecutive: true }),
  );
  await fillIn(page, { r1c1: "5", r1c3: "5" });
  assert.deepEqual(await marked(page, "[data-state=conflict]"), ["r1c1", "r1c3"]);
  assert.equal(await page.textContent("#report-solutions [aria-busy]"), "Counting solutions…");
  await paste(page, PUZZLE);
  assert.equal((await report(page)).solutions, "It has one solution.");
});

test("locked givens stay, and entries that fit no solution are shown", async (t) => {
  const page = await openSite(t);
  await press(page, "Example");
  await press(page, "Lock the givens");
  await fillIn(page, { r1c1: "1", r1c3: "4" });
  assert.equal(await gridText(page), `534${PUZZLE.slice(3)}`);
  assert.equal((await report(page)).mistakes, "None of your entries is wrong.");

  await fillIn(page, { r1c4: "2" });
  assert.deepEqual(await report(page), {
    badge: "Valid, but with a wrong entry",
    faults: "No filled cells clash.",
    solutions: "The puzzle has one solution.",
    mistakes: "1 entry is wrong: r1c4.",
  });
  assert.deepEqual(await marked(page, ".wrong"), ["r1c4"]);

  await press(page, "Unlock the givens");
  assert.match((await report(page)).solutions, /no solution/);
  assert.deepEqual(await marked(page, ".wrong"), []);
});

test("with several solutions, an entry of any one of them is right", async (t) => {
  const page = await openSite(t, { hash: "#givens=12343412........" });
  for (const digit of ["2", "4"]) {
    await fillIn(page, { r3c1: digit });
    assert.equal((await report(page)).mistakes, "None of your entries is wrong.");
  }
  await fillIn(page, { r3c1: "1" });
  assert.match((await report(page)).mistakes, /^No solution has all your entries.*r3c1\.$/);
});

test("the solution shows only when it is asked for, and only for that puzzle", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}` });
  const shown = () => solutionText(page);
  await report(page);
  assert.equal(await shown(), "");
  await press(page, "Show the solution");
  assert.equal(await shown(), SOLUTION);
  assert.equal(await gridText(page), PUZZLE);
  await press(page, "Hide the solution");
  assert.equal(await shown(), "");

  await press(page, "Show the solution");
  await paste(page, "5".padEnd(81, "."));
  await report(page);
  assert.equal(await shown(), "");
});

test("the last right entry solves the puzzle", async (t) => {
  const page = await openSite(t, { hash: `#givens=${PUZZLE}&cells=53.${SOLUTION.slice(3)}` });
  await fillIn(page, { r1c3: "4" });
  assert.equal((await report(page)).badge, "Solved");
});

test("it is under 1 MB gzipped", () => {
  const { length } = gzipSync(readFileSync(SITE));
  assert.ok(length < 1_000_000, `${length} bytes`);
});

test("it works from a file, and with the network gone", async (t) => {
  const page = await visit(t, SITE.href);
  await page.context().setOffline(true);
  await press(page, "Example");
  assert.equal((await report(page)).solutions, "It has one solution.");
  await press(page, "Lock the givens");
  await press(page, "Hint");
  await page.getByText("Look at box 2.").waitFor();
  await press(page, "Watch the scan");
  assert.equal(await page.textContent("#position"), "Step 1 of 31");
});
