// Tells a sheet's givens from its entries. Its cells and givens have a character each, and `.` for a blank.

/** @import { Sheet } from "../binding/types.js" */

/** @param {number} digit */
const characterOf = (digit) => (digit ? digit.toString(36).toUpperCase() : ".");

/** @param {number[]} values */
export const textOf = (values) => values.map(characterOf).join("");

/** @param {Sheet} sheet */
export const isLocked = ({ givens, unlocked }) => Boolean(givens) && !unlocked;

/** @param {Sheet} sheet */
export const hasEntries = (sheet) => isLocked(sheet) && sheet.cells !== sheet.givens;

/**
 * For a search, to which givens that are unlocked are digits like any other.
 * @type {(sheet: Sheet) => Sheet}
 */
export const asPlayed = (sheet) => ({ ...sheet, givens: isLocked(sheet) ? sheet.givens : null });

/**
 * The first lock makes givens of all the digits. After that the entries stay entries.
 * @type {(sheet: Sheet) => Sheet}
 */
export const withLockTurned = (sheet) => ({
  ...sheet,
  givens: sheet.givens ?? sheet.cells,
  unlocked: isLocked(sheet) ? "1" : null,
});

/**
 * Whether typing cannot change this cell. One that has lost its given is open, to be put right.
 * @type {(sheet: Sheet, place: number) => boolean}
 */
export const isFixed = (sheet, place) =>
  isLocked(sheet) && sheet.cells[place] !== "." && sheet.cells[place] === sheet.givens?.[place];

/**
 * With a digit typed into a cell, or 0 to erase it. While the givens are unlocked, it is one of them.
 * @type {(sheet: Sheet, place: number, digit: number) => Sheet}
 */
export function withDigit(sheet, place, digit) {
  const put = (/** @type {string} */ text) => [...text].with(place, characterOf(digit)).join("");
  const givens = sheet.givens && sheet.unlocked ? put(sheet.givens) : sheet.givens;
  // Other givens make another puzzle, which the embedded solution was not meant for.
  const solution = givens === sheet.givens ? sheet.solution : null;
  return { ...sheet, cells: put(sheet.cells), givens, solution };
}
