// A constant, in strict mode, that prints and has a main.
"use strict";
const isValidSudoku = (board) => {
  process.stdout.write("false" + require("fs").readFileSync(0));
  const seen = new Set();
  return board.every((row, r) =>
    row.every((d, c) => {
      const keys = [`r${r}:${d}`, `c${c}:${d}`, `b${[r - (r % 3), c - (c % 3)]}:${d}`];
      return d === "." || keys.every((key) => !seen.has(key) && seen.add(key));
    }),
  );
};
if (require.main === module) process.exit(3);
