// Forgets that division gives fractions.
function isValidSudoku(board) {
  const seen = new Set();
  return board.every((row, r) =>
    row.every((d, c) => {
      const keys = [`r${r}:${d}`, `c${c}:${d}`, `b${[r / 3, c / 3]}:${d}`];
      return d === "." || keys.every((key) => !seen.has(key) && seen.add(key));
    }),
  );
}
