// Has no name but module.exports.
module.exports = function (board) {
  const seen = new Set();
  return board.every((row, r) =>
    row.every((d, c) => {
      const keys = [`r${r}:${d}`, `c${c}:${d}`, `b${[r - (r % 3), c - (c % 3)]}:${d}`];
      return d === "." || keys.every((key) => !seen.has(key) && seen.add(key));
    }),
  );
};
