// The arguments of `gridlint trace` for each kind of board that the page must draw.

import { fileURLToPath } from "node:url";

import { CASES, EXAMPLE } from "../browser.js";

const REGIONS = fileURLToPath(new URL("../../../examples/regions.txt", import.meta.url));

/** A board with each digit once, down the diagonal, and the largest again in the bottom left. */
function large(size) {
  const cells = Array(size * size).fill(0);
  for (let digit = 1; digit <= size; digit++) cells[(digit - 1) * (size + 1)] = digit;
  cells[size * (size - 1)] = size;
  return cells.map((digit) => digit.toString(36).toUpperCase()).join("");
}

export const BOARDS = {
  "the example": [EXAMPLE],
  "a valid board": [CASES[0]],
  "an empty board": [".".repeat(81)],
  "a board full of conflicts": ["1".repeat(81)],
  "a complete 4×4 board": ["1234 3412 2143 4321"],
  "a 6×6 board": ["1..4.. .5...3 ..1.6. 6....2 .3.5.. ....5."],
  "a board with diagonals": [CASES[0], "--diagonal"],
  "a jigsaw": ["..1..1..........", "--regions", REGIONS],
  "a 16×16 board": [large(16)],
  "a 25×25 board": [large(25)],
};
