// An ES module.
import assert from "node:assert";

export default function isValidSudoku(board) {
  assert.equal(board.length, 9);
  const seen = new Set();
  return board.every((row, r) =>
    row.every((d, c) => {
      const keys = [`r${r}:${d}`, `c${c}:${d}`, `b${[r - (r % 3), c - (c % 3)]}:${d}`];
      return d === "." || keys.every((key) => !seen.has(key) && seen.add(key));
    }),
  );
}
