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
  if (typeof cells === "string" && cells.length === count) {
    for (let at = 0; at < count; at++) {
      if (!put(cells.charCodeAt(at), symbols, start + at)) return false;
    }
    return true;
  }
  if (!isList(cells) || cells.length !== count) return false;
  for (let at = 0; at < count; at++) {
    const cell = cells[at];
    if (typeof cell === "string") {
      if (cell.length !== 1 || !put(cell.charCodeAt(0), symbols, start + at)) return false;
    } else if (typeof cell === "number" && cell >= 0 && cell <= 9) {
      symbols[start + at] = ZERO + cell;
      // A fraction is lost in a byte.
      if (symbols[start + at] - ZERO !== cell) return false;
    } else {
      return false;
    }
  }
  return true;
}

/**
 * Whether a character's code fits its byte. A larger one wraps round, perhaps to a digit.
 * @param {number} code
 * @param {Uint8Array} symbols
 * @param {number} at
 */
function put(code, symbols, at) {
  symbols[at] = code;
  return code < 256;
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
