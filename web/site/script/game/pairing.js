// When a paste puts a board in the place of a puzzle, or the other way round, the two may belong together.

import { lostGivens } from "./givens.js";

/** @import { Sheet } from "../binding/types.js" */
/** @import { Position } from "../state.js" */

/** @typedef {{ puzzle: Sheet, board: Sheet }} Pair */

/**
 * How much a sheet asks of a board. Variant rules count for most, then givens, then unchecked rules.
 * @param {Sheet} sheet
 */
const demandOf = ({ rules, givens, unchecked }) =>
  rules ? 4 : (givens ? 2 : 0) + (unchecked ? 1 : 0);

/**
 * Of two sheets of one size, the one that asks more is a puzzle, and the other may be an attempt at it.
 * @param {Position} position
 * @returns {Pair | null}
 */
export function pairIn({ sheet, replaced }) {
  if (replaced?.cells.length !== sheet.cells.length) return null;
  const lead = demandOf(sheet) - demandOf(replaced);
  const [puzzle, board] = lead > 0 ? [sheet, replaced] : [replaced, sheet];
  return lead !== 0 && /[^.]/.test(board.cells) ? { puzzle, board } : null;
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
 * Whether the board keeps its givens, and those of a puzzle that it has replaced. Only then may it be
 * called solved.
 * @param {Position} position
 */
export function keepsGivens(position) {
  const pair = pairIn(position);
  const sheets = pair?.board === position.sheet ? [pair.board, joined(pair)] : [position.sheet];
  return sheets.every((sheet) => lostGivens(sheet).length === 0);
}
