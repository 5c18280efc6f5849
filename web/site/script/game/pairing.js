// When a paste puts a board in the place of a puzzle, or the other way round, the two may belong together.

/** @import { Sheet } from "../binding/types.js" */
/** @import { Position, State } from "../state.js" */

/** @typedef {{ puzzle: Sheet, board: Sheet }} Pair */

/**
 * How much a sheet asks of a board. Variant rules count for most, then givens, then unchecked rules.
 * @param {Sheet} sheet
 */
const demandOf = ({ rules, givens, unchecked }) =>
  rules ? 4 : (givens ? 2 : 0) + (unchecked ? 1 : 0);

/** @param {Sheet} sheet */
const hasDigits = ({ cells }) => /[^.]/.test(cells);

/** @type {(board: Sheet, puzzle: Sheet) => boolean} */
const goesOnFrom = (board, puzzle) =>
  (board.rules ?? null) === (puzzle.rules ?? null) &&
  board.cells !== puzzle.cells &&
  (hasDigits(puzzle) || Boolean(puzzle.rules)) &&
  [...puzzle.cells].every((cell, place) => cell === "." || cell === board.cells[place]);

/**
 * Of two sheets of one size, the one that asks more is a puzzle, and the other may be an attempt at it.
 * Of two that ask the same, an attempt has all the digits of its puzzle, and more.
 * @param {Pick<Position, "sheet" | "replaced">} position
 * @returns {Pair | null}
 */
export function pairIn({ sheet, replaced }) {
  if (replaced?.cells.length !== sheet.cells.length) return null;
  const lead = demandOf(sheet) - demandOf(replaced);
  const isPuzzle = lead === 0 ? goesOnFrom(replaced, sheet) : lead > 0;
  const [puzzle, board] = isPuzzle ? [sheet, replaced] : [replaced, sheet];
  if (lead !== 0) return hasDigits(board) ? { puzzle, board } : null;
  const givens = puzzle.givens ?? puzzle.cells;
  return goesOnFrom(board, puzzle) ? { puzzle: { ...puzzle, givens }, board } : null;
}

/**
 * The board's digits, just as they are, under the givens and the rules of the puzzle.
 * @type {(pair: Pair) => Sheet}
 */
export const joined = ({ puzzle, board }) => ({
  ...puzzle,
  cells: board.cells,
  symbols: board.symbols,
  givens: puzzle.givens ?? board.givens,
  unchecked: puzzle.unchecked ?? board.unchecked,
  unlocked: null,
});

/**
 * Whether the board is solved by itself, but perhaps not as an answer to the puzzle that it has replaced.
 * @param {State} state
 */
export const isUnjudged = ({ examined, asAttempt }) =>
  examined.verdict === "solved" && asAttempt !== null && asAttempt.verdict !== "solved";
