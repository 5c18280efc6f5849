// `gridlint/full` gives what the command does. The Python package is tested on the same table.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { zipSync } from "fflate";

import { WEB, appFile, library } from "./installed.js";

const full = await import(pathToFileURL(appFile("full.js", 'export * from "gridlint/full";')));
const ROOT = join(WEB, "..");
const COMMAND = process.env.GRIDLINT ?? join(ROOT, "target/debug/gridlint");
const FLAGS = { rules: "variant", ignore_rules: "ignore-rule" };
const KILLER = {
  size: 4,
  grid: Array(4).fill(Array(4).fill({})),
  killercage: [{ cells: ["R1C1", "R1C2"], value: "6" }],
};

const textOf = (path) => readFileSync(join(ROOT, path), "utf8");

/** Without what names a file or a processor, or a setting in a front end's own words. */
const comparable = (value) =>
  JSON.parse(JSON.stringify(value), (key, own) => {
    if (key === "file" || key === "kernel") return undefined;
    return key === "message" ? own.split(";")[0] : own;
  });

const withoutPlace = (found) =>
  Object.fromEntries(Object.entries(found).filter(([key]) => key !== "line"));

function printed({ job, inputs, settings }, ...more) {
  const flags = Object.entries(settings).flatMap(([name, value]) => {
    const flag = `--${FLAGS[name] ?? name.replaceAll("_", "-")}`;
    const values = name === "box" ? [value.join("x")] : [value].flat();
    return values.map((own) => (own === true ? flag : `${flag}=${own}`));
  });
  const named = job === "audit" && inputs[1] ? [inputs[0], "--against", inputs[1]] : inputs;
  const args = [job, ...named, ...flags, "--output", "json", ...more];
  const { stdout } = spawnSync(COMMAND, args, { cwd: ROOT, encoding: "utf8" });
  return comparable(stdout.split("\n").filter(Boolean).map(JSON.parse));
}

for (const line of textOf("crates/gridlint-run/tests/front_ends.jsonl").trim().split("\n")) {
  test(`as the command: ${line}`, () => {
    const row = JSON.parse(line);
    const [first, second] = row.inputs.map(textOf);
    const options = Object.fromEntries(
      Object.entries(row.settings).map(([name, value]) => [
        name.replace(/_./g, (pair) => pair[1].toUpperCase()),
        value,
      ]),
    );
    if (row.job === "solve" || row.job === "rate") {
      const boards = full.check(first).findings.map((found) => found.board);
      const solved = printed(row).filter(({ status }) => status !== "malformed");
      const own = (first.startsWith("{") ? [first] : boards.filter(Boolean)).map((board) =>
        full[row.job](board, options),
      );
      assert.deepEqual(comparable(own), solved.map(withoutPlace));
      return;
    }
    const { findings, summary } = {
      check: () => full.check(first, options),
      score: () => full.score(first, second, options),
      audit: () => full.audit(first, { ...options, against: second }),
    }[row.job]();
    assert.deepEqual(comparable(findings), printed(row));
    assert.deepEqual([comparable(summary)], printed(row, "--summary"));
  });
}

test("it has all that the plain entry has, with the same results", () => {
  const board = [[1, 0, 0, 0], "..1.", "....", [1, null, 0, 0]];
  for (const name of Object.keys(library)) {
    const args = name === "candidates" ? [board, "r1c2"] : [board];
    assert.deepEqual(full[name](...args), library[name](...args));
  }
  assert.deepEqual(library.candidates(board, "r1c2"), [2, 3, 4]);
  assert.throws(() => library.candidates(board, "r5c1"), /r5c1/);
});

test("explain gives the command's steps, reasons and hint", () => {
  const [puzzle, attempt] = ["2..4.4..4.3....1", "21.4.4..4.3.3..1"];
  const wanted = (...inputs) => withoutPlace(printed({ job: "explain", inputs, settings: {} })[0]);
  assert.deepEqual(full.explain(puzzle), wanted(puzzle));
  assert.deepEqual(full.explain(puzzle, attempt), wanted(puzzle, attempt));
  assert.deepEqual(
    full.score(puzzle, attempt, { reasons: true }).findings[0].reasons,
    wanted(puzzle, attempt).mistakes,
  );

  const { rating, mistakes } = full.explain(KILLER, "1... .... .... ....");
  assert.deepEqual([rating, mistakes[0].steps[0].technique], [null, "clue"]);
  assert.equal(full.explain(puzzle, null, { workLimit: 1 }).status, "undecided");
  assert.throws(() => full.explain(puzzle, attempt.slice(1)), /the attempt/);
});

test("a variant is checked, however it is given", () => {
  const board = "43.. .... .... ....";
  assert.deepEqual(full.violations(board, { rules: KILLER }), [
    { rule: "killercage", cells: ["r1c1", "r1c2"], message: "the cage at r1c1 sums to 7, not 6" },
  ]);
  assert.equal(full.isValid(board, { rules: "non-consecutive" }), false);
  assert.deepEqual(full.candidates(KILLER, "r1c1"), [2, 4]);
  assert.equal(full.solve(JSON.stringify(KILLER)).status, "ambiguous");
  assert.throws(() => library.isValid(JSON.stringify(KILLER)), /gridlint\/full/);
});

test("only the full entry reads the other formats of variants", () => {
  const links = readFileSync(join(ROOT, "examples/variants/published.txt"), "utf8")
    .trim()
    .split("\n");
  const text = readFileSync(join(ROOT, "examples/variants/thermometers.iss"), "utf8");
  for (const puzzle of [...links, text]) {
    assert.equal(full.solve(puzzle).status, "unique");
    assert.equal(full.isValid("1234341221434321", { rules: puzzle }), false);
  }
  for (const puzzle of [...links, text, "3<C<<U<<<".repeat(9), "1234341221434321\n\n.AntiKing"]) {
    assert.throws(() => library.isValid(puzzle), /gridlint\/full/);
  }
});

test("a rule that is not checked is no valid, and messages name options", () => {
  const solved = "Killer Sudoku: 1234341221434321";
  assert.throws(() => full.isValid(solved), /undecided.*ignoreRules: \["prompt"\]/);
  assert.equal(full.isValid(solved, { ignoreRules: "prompt" }), true);
  assert.throws(() => full.isValid({ ...KILLER, fog: [1] }), /ignoreRules: \["fog"\]/);
  assert.throws(() => full.check("nothing here"), /no board found; format or the option symbols/);
  assert.throws(() => full.check(solved, { feild: "a" }), /no option "feild"/);
  assert.throws(() => full.check(solved, { field: 1 }), /the option field must be a string/);
  assert.throws(() => full.score(solved, { groupBy: "id" }), /answers must be what a file holds/);
  assert.throws(() => full.isValid(solved, { rules: "knight" }), /with a name are anti-knight/);
});

test("no job needs a disk", () => {
  const zip = zipSync({ "a.txt": new TextEncoder().encode("12..34..........") });
  assert.throws(() => full.check(zip), /an archive.*needs a disk/);
  // So many answers to one puzzle would be noted in a temporary file.
  const log = "puzzle,answer\n" + "12..34..........,1234341221434321\n".repeat(2000);
  assert.equal(full.score(log, null, { answerField: "answer" }).summary.solved, 2000);
});
