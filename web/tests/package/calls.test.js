// The installed package, against the command.

import assert from "node:assert/strict";
import { test } from "node:test";

import { CASES, EXAMPLE, gridlint, records } from "../browser.js";
import { appFile, library } from "./installed.js";

const { isValid, conflicts, solve, trace } = library;

const rowsOf = (line) => line.match(new RegExp(`.{${Math.sqrt(line.length)}}`, "g"));
const numbersOf = (cells) => [...cells].map((cell) => parseInt(cell, 36) || 0);

const FORMS = {
  "a line": (line) => line,
  zeros: (line) => line.replaceAll(".", "0"),
  "lines of a text": (line) =>
    rowsOf(line)
      .map((row) => [...row].join(" "))
      .join("\r\n"),
  "strings for rows": rowsOf,
  "rows of characters": (line) => rowsOf(line).map((row) => [...row]),
  "rows of numbers": (line) => rowsOf(line).map(numbersOf),
  "rows with null": (line) => rowsOf(line).map((row) => numbersOf(row).map((cell) => cell || null)),
  "rows of a form's fields": (line) =>
    rowsOf(line).map((row) => [...row].map((cell) => cell.replace(".", ""))),
  "typed rows": (line) => rowsOf(line).map((row) => Int32Array.from(numbersOf(row))),
  "all the characters": (line) => [...line],
  "all the numbers": numbersOf,
  "a typed array": (line) => Uint8Array.from(numbersOf(line)),
};

test("it exports these and no more", () => {
  assert.deepEqual(Object.keys(library), ["candidates", "conflicts", "isValid", "solve", "trace"]);
});

test("it agrees with the command on 20,000 generated boards", () => {
  const text = gridlint(["generate", "--count", "20000", "--seed", "16"]);
  const [boards, file] = [text.trim().split("\n"), appFile("boards.txt", text)];
  const [checked, solved] = [records(["check", file]), records(["solve", file])];
  const forms = Object.values(FORMS);
  assert.equal(boards.length, 20_000);
  assert.equal(new Set(solved.map(({ status }) => status)).size, 3);
  boards.forEach((line, at) => {
    const board = forms[at % forms.length](line);
    assert.equal(isValid(board), checked[at].status === "valid", line);
    assert.equal(trace(board).valid, checked[at].status === "valid", line);
    assert.deepEqual(conflicts(board), checked[at].conflicts ?? [], line);
    assert.deepEqual(
      solve(board),
      { status: solved[at].status, solution: solved[at].solution },
      line,
    );
  });
  assert.deepEqual(
    boards.slice(0, 50).map((line) => trace(line)),
    records(["trace", file]),
  );
});

test("each form of a board is that board, at any size", () => {
  const large = ["1G".padEnd(256, "."), "1P".padEnd(625, ".")];
  const boards = [
    EXAMPLE,
    ".".repeat(81),
    "1....1..........",
    ".".repeat(16),
    "6".padEnd(36, "."),
    ...large,
  ];
  for (const line of boards) {
    for (const [name, form] of Object.entries(FORMS)) {
      assert.equal(trace(form(line)).board, line, name);
    }
  }
});

test("an array's shape gives its size, and its numbers say that digits count from 1", () => {
  for (const size of [4, 6, 8, 10, 12, 16]) {
    const line = "3".padEnd(size * size, ".");
    const mixed = rowsOf(line).map((row) =>
      [...row].map((cell, at) => (cell === "." ? [null, ""][at % 2] : cell)),
    );
    for (const board of [numbersOf(line), [...line], rowsOf(line), mixed])
      assert.equal(trace(board).board, line);
  }
  const typedIn = [5, "5", "F", "0", ...Array(252).fill(".")];
  assert.equal(trace(typedIn).board, "55F".padEnd(256, "."));
  assert.equal(trace([0, 3, ...Array(14).fill(-1)], { offset: -1 }).board, "14".padEnd(16, "."));
});

test("each option does what the command's does", () => {
  const regions = "aaabcabbccdbcddd";
  const cases = [
    [`1${".".repeat(79)}1`, { diagonal: true }, ["--diagonal"]],
    ["1............1".padEnd(36, "."), { box: [3, 2] }, ["--box", "3x2"]],
    ["..1..1..........", { regions }, ["--regions", appFile("regions.txt", regions)]],
    ["00".padEnd(256, "."), { symbols: "0-F" }, ["--symbols", "0-F"]],
    [JSON.stringify([2, 2, ...Array(14).fill(1)]), { offset: 1 }, ["--offset", "1"]],
  ];
  for (const [board, options, flags] of cases) {
    const [checked] = records(["check", "-", ...flags], { input: board });
    assert.deepEqual(conflicts(board, options), checked.conflicts);
    assert.equal(isValid(board, options), false);
    assert.deepEqual([trace(board, options)], records(["trace", "-", ...flags], { input: board }));
  }
  assert.equal(solve(".".repeat(81), { workLimit: 1 }).status, "undecided");
  assert.equal(solve(CASES[0], { workLimit: Infinity, diagonal: undefined }).status, "unique");
});

test("bad input throws an Error that names the cause", () => {
  const withCell = (cell) =>
    FORMS["rows of numbers"](CASES[0]).with(1, [6, cell, 0, 1, 9, 5, 0, 0, 0]);
  const puzzle = { size: 4, grid: Array(4).fill(Array(4).fill({})), antiknight: true };
  const cases = [
    [[CASES[0].slice(1)], /80 cells.*81/],
    [[`Z${CASES[0].slice(1)}`], /r1c1 holds "Z"/],
    [[`${CASES[0]}\n${EXAMPLE}`], /several boards/],
    [[[CASES[0], EXAMPLE]], /several boards/],
    [[rowsOf(CASES[0]).slice(1)], /8 rows/],
    [[[...rowsOf(CASES[0]), null]], /10 rows/],
    [[[...numbersOf(CASES[0]), null]], /82 cells/],
    [[rowsOf(CASES[0]).with(0, "53..7...").with(1, "6..195....")], /row 1 has 8 cells/],
    [[rowsOf(CASES[0]).with(2, ".98....6")], /row 3 has 8 cells/],
    [[withCell(10)], /r2c2 holds 10/],
    [[withCell(256)], /r2c2 holds 256/],
    [[withCell(17)], /r2c2 holds 17/],
    [[withCell(-2)], /r2c2 holds -2/],
    [[withCell("\u0131")], /r2c2 holds/],
    [[withCell(1.5)], /r2c2 holds "1.5"/],
    [[withCell("12")], /r2c2 holds/],
    [[withCell(NaN)], /board\[1\]\[1\] is NaN/],
    [[withCell(undefined)], /board\[1\]\[1\] is undefined/],
    [[withCell(true)], /board\[1\]\[1\] is a boolean/],
    [[withCell([1, 2])], /board\[1\]\[1\] is an array/],
    [[""], /nothing, where a board should be/],
    [[[]], /board/],
    [[], /not undefined/],
    [[{ length: 81 }], /not an object/],
    [[Array(1e9)], /1000000000 items/],
    [["1".repeat(2 ** 24 + 1)], /16 MiB/],
    [[JSON.stringify(puzzle)], /rules of their own/],
    [
      [JSON.stringify({ cells: CASES[0], rules: { tiling: {}, constraints: ["anti_king"] } })],
      /rules of their own/,
    ],
    [[`http://localhost/#cells=${CASES[0]}&rules=AAMDAQA`], /only gridlint\/full reads links/],
    [[[0, 0, 15, ...Array(253).fill(null)], { symbols: "0-F" }], /board has numbers/],
    [
      ["https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSS"],
      /only gridlint\/full reads links/,
    ],
    [[CASES[0], { diagonals: true }], /no option "diagonals"/],
    [[CASES[0], { diagonal: "yes" }], /diagonal must be true or false/],
    [[CASES[0], true], /object of options/],
    [[CASES[0], { box: [2, 3] }], /81 cells.*36/],
    [[CASES[0], { box: [3] }], /box must be/],
    [[CASES[0], { box: [3, 3], regions: "a" }], /not both/],
    [[CASES[0], { regions: "abc" }], /3 cells/],
  ];
  for (const [args, message] of cases) {
    for (const call of [isValid, conflicts, solve, trace]) {
      assert.throws(
        () => call(...args),
        (error) => error instanceof Error && message.test(error.message),
        `${message}`,
      );
    }
  }
  assert.equal(isValid(CASES[0]), true);
});

test("verdicts stay right after a long text has made the memory grow", () => {
  assert.equal(isValid(CASES[0]), true);
  assert.equal(isValid(EXAMPLE.padEnd(2 ** 23)), false);
  assert.deepEqual([isValid(EXAMPLE), isValid(CASES[0])], [false, true]);
});
