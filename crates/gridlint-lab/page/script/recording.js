// What gridlint recorded. The page looks things up in it, and decides nothing about a board.

import { byId } from "./dom.js";

/** @typedef {"row" | "column" | "box" | "region" | "diagonal"} Kind */

/** @typedef {[kind: Kind, index: number]} Unit Its index counts from 0. */

/** @typedef {{ name: string, units: Unit[] }} Square Row, column, box or region, then diagonals. */

/** @typedef {{ unit: Kind, index: number, digit: number, cells: string[] }} Conflict Its index counts from 1. */

/** @typedef {{ bit: number, seen: number, overlap: number }} BitTest */

/**
 * @typedef {object} Frame As in `gridlint trace --output json`.
 * @property {string | null} cell
 * @property {number | null} digit
 * @property {Conflict | null} conflict
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {number[]} [boxes]
 * @property {number[]} [regions]
 * @property {number[]} [diagonals]
 */

/**
 * @typedef {object} Scene One board, and the scan of it.
 * @property {string} label
 * @property {number} size
 * @property {[rows: number, columns: number] | null} boxShape
 * @property {boolean} classic
 * @property {string} board
 * @property {Square[]} cells
 * @property {Frame[]} frames
 * @property {BitTest[]} tests One for each frame after the start.
 * @property {boolean} valid
 * @property {Conflict[]} reached
 * @property {Conflict[]} unreached
 */

/** @typedef {"start" | "bit" | "box" | "test" | "reject" | "mark" | "accept"} Part */

/** @typedef {{ id: string, name: string, lines: { text: string, part: Part | null }[] }} Listing */

/** @typedef {Square & BitTest & { digit: number, before: Frame }} Visit */

/**
 * @typedef {object} Moment One frame, with what it takes to draw it.
 * @property {Scene} scene
 * @property {number} step Counts from 1, which is the start.
 * @property {Frame} frame
 * @property {Visit | null} visit The cell being checked. The start has none.
 * @property {boolean} isLast
 */

/** @type {{ scenes: Scene[], more: boolean, listings: Listing[] }} */
export const recording = JSON.parse(byId("recording").textContent);

/** The array that holds the masks of each kind, in a frame and in the code alike. */
export const ARRAYS = /** @type {const} */ ({
  row: "rows",
  column: "cols",
  box: "boxes",
  region: "regions",
  diagonal: "diagonals",
});

/**
 * @param {Scene} scene
 * @param {number} step
 * @returns {Moment}
 */
export function momentOf(scene, step) {
  const { frames, tests, cells } = scene;
  const frame = frames[step - 1];
  const square = cells.find(({ name }) => name === frame.cell);
  const visit =
    square && frame.digit
      ? { ...square, ...tests[step - 2], digit: frame.digit, before: frames[step - 2] }
      : null;
  return { scene, step, frame, visit, isLast: step === frames.length };
}

/**
 * @param {Frame} frame
 * @param {Kind} kind
 */
export function masksOf(frame, kind) {
  return frame[ARRAYS[kind]] ?? [];
}

/**
 * The kinds of unit that the board's rules have.
 * @param {Scene} scene
 */
export function kindsOf({ frames }) {
  const kinds = /** @type {Kind[]} */ (Object.keys(ARRAYS));
  return kinds.filter((kind) => masksOf(frames[0], kind).length > 0);
}

/** @param {Scene} scene */
export function maskCount(scene) {
  return kindsOf(scene).flatMap((kind) => masksOf(scene.frames[0], kind)).length;
}

/**
 * @param {Square | null} square
 * @param {Unit} unit
 */
export function isIn(square, [kind, index]) {
  return square?.units.some((unit) => unit[0] === kind && unit[1] === index) ?? false;
}

/**
 * The character for a digit: 1 to 9, and then A to P.
 * @param {number} digit
 */
export function symbolOf(digit) {
  return digit.toString(36).toUpperCase();
}
