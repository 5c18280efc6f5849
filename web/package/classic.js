// The short way in, for the forms in which apps hold a classic board. Rust tells cells from other characters.

import { isList } from "./input.js";

const [ZERO, NO_CELL] = [48, 255];

/** @param {unknown} cell */
function codeOf(cell) {
  if (typeof cell === "string") return cell.length === 1 ? cell.charCodeAt(0) : NO_CELL;
  return typeof cell === "number" && cell >= 0 && Number.isInteger(cell) ? ZERO + cell : NO_CELL;
}

/**
 * Whether there are just `count` cells, whose characters are then in `symbols` from `start` on.
 * @param {unknown} cells
 * @param {number} count
 * @param {Uint8ClampedArray} symbols
 * @param {number} start
 */
function gather(cells, count, symbols, start) {
  if (typeof cells === "string" && cells.length === count) {
    for (let at = 0; at < count; at++) symbols[start + at] = cells.charCodeAt(at);
    return true;
  }
  if (!isList(cells) || cells.length !== count) return false;
  for (let at = 0; at < count; at++) symbols[start + at] = codeOf(cells[at]);
  return true;
}

/**
 * Whether `board` is 81 cells or nine rows of nine, whose characters are then in `symbols`.
 * @param {unknown} board
 * @param {Uint8ClampedArray} symbols
 */
export function gatherClassic(board, symbols) {
  if (!Array.isArray(board) || board.length !== 9) return gather(board, 81, symbols, 0);
  for (let row = 0; row < 9; row++) {
    if (!gather(board[row], 9, symbols, 9 * row)) return false;
  }
  return true;
}
