// What version 0.1.0 of the package promised. Apps rely on it, so add to this file and change nothing in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { app, library } from "./installed.js";

const { isValid, conflicts, solve, trace } = library;

const EMPTY = ".".repeat(16);
const CLASH = "1....1..........";
const JIGSAW = "aaabcabbccdbcddd";

test("the functions and the types keep their names", () => {
  for (const name of ["conflicts", "isValid", "solve", "trace"]) {
    assert.equal(typeof library[name], "function", name);
  }
  const types = readFileSync(join(app, "node_modules/gridlint/dist/package/index.d.ts"), "utf8");
  for (const name of "Board CellValue Conflict Frame Options SolveResult Trace".split(" ")) {
    assert.match(types, RegExp(`^export type ${name} =`, "m"));
  }
});

/** What each function says of whether a board is valid. These boards have a solution if they are. */
const verdicts = (...args) => [
  isValid(...args),
  conflicts(...args).length === 0,
  solve(...args).status !== "unsolvable",
  trace(...args).valid,
];

test("each function takes a board first, in each of its forms", () => {
  const formsWith = (digit) => [
    `1....${digit}..........`,
    `1 0 0 0\n0 ${digit} 0 0\n0 0 0 0\n0 0 0 0`,
    ["1...", `.${digit}..`, "....", "...."],
    [[1, 0, null, ""], [".", `${digit}`, "0", 0], Array(4).fill(0), Array(4).fill(0)],
    Array(16).fill(0).with(0, 1).with(5, digit),
    new Uint8Array(16).with(0, 1).with(5, digit),
  ];
  for (const board of formsWith(2)) assert.deepEqual(verdicts(board), Array(4).fill(true));
  for (const board of formsWith(1)) assert.deepEqual(verdicts(board), Array(4).fill(false));
});

test("each function takes the options second", () => {
  // Without its option each board is valid, or is no board.
  const clashes = [
    ["1............1".padEnd(36, "."), { box: [3, 2] }],
    ["..1..1..........", { regions: JIGSAW }],
    ["1..............1", { diagonal: true }],
    ["w....w..........", { symbols: "w-z" }],
    [Array(16).fill(-1).with(0, 0).with(5, 0), { offset: -1 }],
  ];
  for (const [board, options] of clashes) {
    assert.deepEqual(verdicts(board, options), Array(4).fill(false), Object.keys(options)[0]);
  }
});

test("each function throws at what is no board, and at an unknown option", () => {
  for (const call of [isValid, conflicts, solve, trace]) {
    assert.throws(() => call("123"), Error);
    assert.throws(() => call(EMPTY, { diagonals: true }), TypeError);
  }
});

test("a conflict keeps its keys, and a unit its name", () => {
  assert.deepEqual(conflicts(CLASH), [
    { unit: "box", index: 1, digit: 1, cells: ["r1c1", "r2c2"] },
  ]);
  const units = conflicts("1".repeat(16), { regions: JIGSAW, diagonal: true }).map(
    ({ unit }) => unit,
  );
  assert.deepEqual(new Set(units), new Set(["row", "column", "region", "diagonal"]));
});

test("the result of solve keeps its keys and its statuses", () => {
  assert.deepEqual(solve("2..4.4..4.3....1"), { status: "unique", solution: "2314142341323241" });
  assert.deepEqual(solve(CLASH), { status: "unsolvable", solution: null });
  assert.deepEqual(solve(".".repeat(256), { workLimit: 1 }), {
    status: "undecided",
    solution: null,
  });
  const { status, solution } = solve(EMPTY);
  assert.equal(status, "ambiguous");
  assert.match(solution, /^[1-4]{16}$/);
});

test("a trace and its frames keep their keys", () => {
  const masks = (first) => ({
    rows: [first, 0, 0, 0],
    cols: [first, 0, 0, 0],
    boxes: [first, 0, 0, 0],
  });
  const conflict = { unit: "box", index: 1, digit: 1, cells: ["r1c1", "r2c2"] };
  assert.deepEqual(trace(CLASH), {
    board: CLASH,
    valid: false,
    frames: [
      { cell: null, digit: null, conflict: null, ...masks(0) },
      { cell: "r1c1", digit: 1, conflict: null, ...masks(2) },
      { cell: "r2c2", digit: 1, conflict, ...masks(2) },
    ],
  });
  assert.deepEqual(trace("...1............", { regions: JIGSAW, diagonal: true }).frames[1], {
    cell: "r1c4",
    digit: 1,
    conflict: null,
    rows: [2, 0, 0, 0],
    cols: [0, 0, 0, 2],
    regions: [0, 2, 0, 0],
    diagonals: [0, 2],
  });
});
