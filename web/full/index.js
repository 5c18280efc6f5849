// The entry `gridlint/full`. All that it exports is a promise, and its comments become its types.

import { checkInput } from "../package/input.js";
import { askOf, explanationOf, runJob } from "./wasm.js";

/** @import { Board as PlainBoard, Conflict, Options as PlainOptions, SolveResult, Trace } from "../package/index.js" */

/**
 * A plain board, or a puzzle with rules of its own: a link, its text or JSON, or that as an object.
 * @typedef {PlainBoard | { grid: unknown }} Board
 */

/**
 * @typedef {object} VariantOptions
 * @property {string | object | (string | object)[]} [rules] For plain boards, such a puzzle. For all boards, a name such as `"anti-knight"`. A list may have one puzzle and any names.
 * @property {string | string[]} [ignoreRules] Keys and fields that hold no rule to check.
 * @property {number} [workLimit] The steps that a search may take before it is undecided.
 * @typedef {PlainOptions & VariantOptions} Options
 */

/**
 * A clue of a variant rule that the filled cells already break.
 * @typedef {object} Violation
 * @property {string} rule Its key in the f-puzzles format, such as `"killercage"`.
 * @property {string[]} cells
 * @property {string} message
 */

/**
 * What a file holds, in any format of the command but Parquet, Arrow, zstd, zip, `.npz` and an `.npy` in column order.
 * @typedef {string | Uint8Array} Contents
 * @typedef {Options & { format?: string, mixedSizes?: boolean, coordinates?: "rc0" | "rc1" | "cr0" | "cr1" }} FileOptions
 * @typedef {FileOptions & { puzzleField?: string, solutionField?: string, solutions?: Contents }} PuzzleOptions
 */

/**
 * @typedef {object} Results
 * @property {Record<string, any>[]} findings What the command prints with `--output json`.
 * @property {Record<string, any>} summary What it prints with `--summary` too.
 * @property {string[]} notes What was guessed or left out.
 */

/**
 * One deduction.
 * @typedef {object} Step
 * @property {string} technique Its name, such as `"hidden single"` or `"X-wing"`.
 * @property {number | null} rating Null for a step from a variant's clue.
 * @property {{ cell: string, digit: number }[]} placed
 * @property {{ cell: string, digit: number }[]} removed
 * @property {string[]} cells Those of its pattern.
 * @property {string} text A sentence.
 */

/**
 * A wrong entry, and why.
 * @typedef {object} Mistake
 * @property {string} cell
 * @property {number} digit
 * @property {Step[]} steps Only those that it takes to rule the digit out.
 * @property {string} text The sentence that follows them.
 * @property {boolean} explained False if only the search shows that it is wrong.
 * @property {boolean} uses_entries The steps start from the right entries too, and not from the givens alone.
 * @property {string[]} clashes The right entries that it clashes with.
 */

/**
 * @typedef {object} Rated
 * @property {SolveResult["status"]} status
 * @property {number | null} rating That of the hardest step. It takes one solution, and no variant rules but units.
 * @property {boolean} at_least No technique finishes the puzzle, so it is this hard or harder.
 * @property {string} [message] Why it is undecided, or why the mistakes of an attempt cannot be told.
 * @typedef {Rated & { technique: string | null, guesses: number }} Difficulty
 * @typedef {Rated & { steps: Step[], ending?: string, unchecked?: string[], mistakes?: Mistake[] | null, next?: Step[] | null }} Explanation
 */

const FILES = ["format", "mixedSizes", "coordinates"];
const PUZZLES = [...FILES, "puzzleField", "solutionField", "solutions"];

/** @param {unknown} board */
const checked = (board) =>
  checkInput(board instanceof Object && "grid" in board ? JSON.stringify(board) : board);

/**
 * Whether the board breaks no rule. A valid board may be incomplete, or have no solution.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {boolean}
 * @throws {Error} If it is no board, an option is wrong, or it turns on a rule that is not checked.
 */
export function isValid(board, options) {
  return askOf("isValid", checked(board), options);
}

/**
 * Every digit that repeats in a unit.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {Conflict[]}
 */
export function conflicts(board, options) {
  return askOf("conflicts", checked(board), options);
}

/**
 * Every clue of a variant rule that is broken.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {Violation[]}
 */
export function violations(board, options) {
  return askOf("violations", checked(board), options);
}

/**
 * The digits that break no rule in a cell, in place of whatever is there.
 * @param {Board} board
 * @param {string} cell Its name, such as `"r1c4"`.
 * @param {Options} [options]
 * @returns {number[]}
 */
export function candidates(board, cell, options) {
  return askOf("candidates", checked(board), options, String(cell));
}

/**
 * Whether the board has no solution, one or several. Under a rule that is not checked, a `message` says why it is undecided.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {SolveResult & { unchecked?: string[], message?: string }}
 */
export function solve(board, options) {
  return askOf("solve", checked(board), options);
}

/**
 * Solves a puzzle as a person would. For an attempt, it also gives the `mistakes` with their reasons, and the `next` hint.
 * @param {Board} puzzle
 * @param {Board | null} [attempt]
 * @param {Options} [options]
 * @returns {Explanation}
 */
export function explain(puzzle, attempt, options) {
  const isGiven = attempt !== undefined && attempt !== null;
  return explanationOf(checked(puzzle), isGiven ? checked(attempt) : undefined, options);
}

/**
 * How hard a puzzle is for a person, from 1.0 to about 9.
 * @param {Board} puzzle
 * @param {Options} [options]
 * @returns {Difficulty}
 */
export function rate(puzzle, options) {
  return askOf("rate", checked(puzzle), options);
}

/**
 * The bitmask scan, step by step. It knows no variant rules.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {Trace}
 */
export function trace(board, options) {
  return askOf("trace", checked(board), options);
}

/**
 * Checks every board of a file, as `gridlint check` does.
 * @param {Contents} boards
 * @param {FileOptions & { field?: string }} [options]
 * @returns {Results}
 * @throws {Error} If the file cannot be read in full. A malformed board is a finding.
 */
export function check(boards, options) {
  return runJob("check", boards, undefined, options, [...FILES, "field"]);
}

/**
 * Scores answers to puzzles, whether grids or moves, as `gridlint score` does.
 * @param {Contents} puzzles
 * @param {Contents | null} [answers] None if they are in the records of the puzzles.
 * @param {PuzzleOptions & { answerField?: string, idField?: string, inOrder?: boolean, origin?: 0 | 1, groupBy?: string | string[], compare?: string, reward?: boolean, mistakes?: boolean, reasons?: boolean }} [options]
 * @returns {Results}
 * @throws {Error} If a puzzle is malformed, or the answers cannot be paired.
 */
export function score(puzzles, answers, options) {
  const reading = ["answerField", "idField", "inOrder", "origin"];
  const asked = ["groupBy", "compare", "reward", "mistakes", "reasons"];
  return runJob("score", puzzles, answers, options, [...PUZZLES, ...reading, ...asked]);
}

/**
 * Finds a data set's faulty puzzles, wrong solutions, repeats and leaks, as `gridlint audit` does.
 * @param {Contents} puzzles
 * @param {PuzzleOptions & { against?: Contents, againstField?: string, rate?: boolean }} [options]
 * @returns {Results}
 * @throws {Error} If a file cannot be read in full.
 */
export function audit(puzzles, options) {
  const own = ["against", "againstField", "rate"];
  return runJob("audit", puzzles, options?.against, options, [...PUZZLES, ...own]);
}
