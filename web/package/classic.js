// The short way in, for the forms in which apps hold a classic board. Rust tells cells from other characters.

import { isList } from "./input.js";

const ZERO = 48;

/**
 * Whether there are just `count` cells, whose characters are then in `symbols` from `start` on.
 * @param {unknown} cells
 * @param {number} count
 * @param {Uint8Array} symbols
 * @param {number} start
 */
function gather(cells, count, symbols, start) {
  let bits = 0;
  if (typeof cells === "string" && cells.length === count) {
    for (let at = 0; at < count; at++) bits |= symbols[start + at] = cells.charCodeAt(at);
  } else if (isList(cells) && cells.length === count) {
    for (let at = 0; at < count; at++) {
      const cell = cells[at];
      if (typeof cell === "string" && cell.length === 1) {
        bits |= symbols[start + at] = cell.charCodeAt(0);
      } else if (typeof cell === "number" && cell === (cell & 0xf)) {
        symbols[start + at] = ZERO | cell;
      } else {
        return false;
      }
    }
  } else {
    return false;
  }
  // A larger code has wrapped round in its byte, perhaps to a digit.
  return bits < 256;
}

/**
 * Whether `board` is 81 cells or nine rows of nine, whose characters are then in `symbols`.
 * @param {unknown} board
 * @param {Uint8Array} symbols
 */
export function gatherClassic(board, symbols) {
  if (!Array.isArray(board) || board.length !== 9) return gather(board, 81, symbols, 0);
  for (let row = 0; row < 9; row++) {
    if (!gather(board[row], 9, symbols, 9 * row)) return false;
  }
  return true;
}
