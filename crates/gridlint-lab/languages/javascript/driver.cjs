// Calls the solution in solution.js on each board of boards.txt.
"use strict";

const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

const SOURCE = "solution.js";

// Evaluated in the solution's scope, to reach what it declares but does not export.
const DECLARED = `{
  isValidSudoku: typeof isValidSudoku === "undefined" ? undefined : isValidSudoku,
  Solution: typeof Solution === "undefined" ? undefined : Solution,
}`;

function report(message) {
  fs.writeSync(1, `\n\x01gridlint ${message}\n`);
}

function fail(reason) {
  fs.writeSync(1, `${reason}\n`);
  process.exit(1);
}

function refuse(reason) {
  report("unfit");
  fail(reason);
}

function runScript(source) {
  const module = { exports: {} };
  const scope = { module, exports: module.exports, require, __filename: SOURCE, __dirname: "." };
  const compile = (code) => vm.compileFunction(code, Object.keys(scope), { filename: SOURCE });
  try {
    compile(source);
  } catch (error) {
    if (/^\s*(import|export)\b/m.test(source)) return runModule(source);
    refuse(error.stack);
  }
  const declared = compile(`${source}\n;return ${DECLARED};`)(...Object.values(scope));
  return [declared, module.exports];
}

async function runModule(source) {
  fs.writeFileSync("solution.mjs", source);
  // Unlike a failed import, this says which line is wrong.
  const { spawnSync } = require("node:child_process");
  const syntax = spawnSync(process.execPath, ["--check", "solution.mjs"]);
  if (syntax.status !== 0) refuse(syntax.stderr);
  fs.appendFileSync("solution.mjs", `\n;export const gridlintDeclared = ${DECLARED};`);
  const exported = await import("./solution.mjs");
  return [exported.gridlintDeclared, exported, exported.default];
}

function findCheck(candidate) {
  if (typeof candidate?.prototype?.isValidSudoku === "function") {
    return (board) => new candidate().isValidSudoku(board);
  }
  if (typeof candidate?.isValidSudoku === "function") {
    return (board) => candidate.isValidSudoku(board);
  }
  if (typeof candidate === "function") return candidate;
  return candidate?.Solution && findCheck(candidate.Solution);
}

// LeetCode offers lodash as `_`.
function offerLodash() {
  try {
    globalThis._ = require("lodash");
  } catch {
    // A solution that needs it fails with "_ is not defined".
  }
}

async function serve() {
  // Otherwise prints queue up in memory, and arrive after the answers that they belong to.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);

  const lines = fs.readFileSync("boards.txt", "latin1").trimEnd().split("\n");
  const source = fs.readFileSync(SOURCE, "utf8");
  if (/\b_\./.test(source)) offerLodash();
  const check = (await runScript(source)).map(findCheck).find(Boolean);
  if (!check) refuse(`${SOURCE} has no function isValidSudoku`);

  report("ready");
  for (const line of lines) {
    const board = line.match(/.{9}/g).map((row) => [...row]);
    const started = process.hrtime.bigint();
    const answer = check(board);
    const elapsed = process.hrtime.bigint() - started;
    if (typeof answer === "boolean") {
      report(`${answer} ${elapsed}`);
    } else {
      report(`other ${util.inspect(answer).replace(/\s+/g, " ").slice(0, 200)}`);
    }
  }
}

serve().catch((error) => fail(error?.stack ?? `uncaught ${util.inspect(error)}`));
