// The npm package. All that it exports is a promise, and its comments become the package's types.

import { checkOptions } from "./options.js";
import { checkInput } from "./input.js";
import { classicVerdict, withBoard } from "./wasm.js";

/**
 * A digit as a number or a string. A blank is `0`, `"."`, `"0"`, `""` or `null`.
 * @typedef {number | string | null} CellValue
 */

/**
 * A text with one board in it, a list of rows, or a list of all the cells row by row.
 * @typedef {string | ArrayLike<string | ArrayLike<CellValue>> | ArrayLike<CellValue>} Board
 */

/**
 * @typedef {object} Options
 * @property {readonly [rows: number, columns: number]} [box] The shape of a box. It is as square as can be, by default.
 * @property {string} [regions] A jigsaw in place of boxes: a label for each cell, row by row.
 * @property {boolean} [diagonal] Whether the two long diagonals may not repeat a digit either.
 * @property {string} [symbols] The characters for the digits from 1 up, such as `"0-F"` or `"a-p"`.
 * @property {number} [offset] What to subtract from cells that are numbers, to make a blank 0 and the least digit 1.
 */

/**
 * One digit in two or more cells of one unit.
 * @typedef {object} Conflict
 * @property {"row" | "column" | "box" | "region" | "diagonal"} unit
 * @property {number} index Which unit of that kind, counted from 1.
 * @property {number} digit
 * @property {string[]} cells Their names, such as `"r1c9"`, row by row.
 */

/**
 * `solution` is the cells row by row, in `1-9` and then `A-P`. It is one of several if the board is
 * `ambiguous`. `undecided` means that the search reached its work limit.
 * @typedef {{ status: "unique" | "ambiguous", solution: string }
 *   | { status: "unsolvable", solution: null }
 *   | { status: "undecided", solution: string | null }} SolveResult
 */

/**
 * The masks after one step. Bit `d` of a mask says that the digit `d` has been seen in its unit.
 * @typedef {object} Frame
 * @property {string | null} cell The cell that was checked, or null at the start.
 * @property {number | null} digit
 * @property {Conflict | null} conflict What stopped the scan here.
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {number[]} [boxes]
 * @property {number[]} [regions] In place of `boxes`, on a jigsaw.
 * @property {number[]} [diagonals] Where they are units.
 */

/**
 * @typedef {object} Trace
 * @property {string} board The cells row by row, with `.` for a blank.
 * @property {boolean} valid
 * @property {Frame[]} frames The start, and then each filled cell that the scan came to.
 */

/**
 * Whether no digit repeats in a row, column or box. A valid board may be incomplete, or have no solution.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {boolean}
 * @throws {Error} If it is no board, or an option is wrong.
 */
export function isValid(board, options) {
  const verdict = options === undefined ? classicVerdict(board) : undefined;
  return verdict ?? withBoard(checkInput(board), checkOptions(options), (read) => read.isValid());
}

/**
 * Every conflict, in the order in which a reader going row by row would meet them.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {Conflict[]}
 * @throws {Error} If it is no board, or an option is wrong.
 */
export function conflicts(board, options) {
  return JSON.parse(
    withBoard(checkInput(board), checkOptions(options), (read) => read.conflicts()),
  );
}

/**
 * The digits that break no rule in a cell, in place of whatever is there: its pencil marks.
 * @param {Board} board
 * @param {string} cell Its name, such as `"r1c4"`.
 * @param {Options} [options]
 * @returns {number[]}
 * @throws {Error} If it is no board or no cell of it, or an option is wrong.
 */
export function candidates(board, cell, options) {
  return JSON.parse(
    withBoard(checkInput(board), checkOptions(options), (read) => read.candidates(String(cell))),
  );
}

/**
 * Whether the board has no solution, one or several. A large board may take seconds, so in a page
 * use a worker or a lower `workLimit`. It counts steps of about a microsecond, and is ten million by default.
 * @param {Board} board
 * @param {Options & { workLimit?: number }} [options]
 * @returns {SolveResult}
 * @throws {Error} If it is no board, or an option is wrong.
 */
export function solve(board, options) {
  const checked = checkOptions(options, ["workLimit"]);
  return JSON.parse(withBoard(checkInput(board), checked, (read) => read.solve(checked.workLimit)));
}

/**
 * The bitmask scan, step by step.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {Trace}
 * @throws {Error} If it is no board, or an option is wrong.
 */
export function trace(board, options) {
  return JSON.parse(withBoard(checkInput(board), checkOptions(options), (read) => read.trace()));
}
