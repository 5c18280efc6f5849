// diagnosis: all rows, columns or boxes share one set
var isValidSudoku = function (board) {
  const rows = Array(9).fill(new Set());
  const columns = Array(9).fill(new Set());
  const boxes = Array(9).fill(new Set());
  for (let r = 0; r < 9; r++) {
    for (let c = 0; c < 9; c++) {
      const digit = board[r][c];
      if (digit === ".") continue;
      const units = [rows[r], columns[c], boxes[Math.floor(r / 3) * 3 + Math.floor(c / 3)]];
      if (units.some((unit) => unit.has(digit))) return false;
      units.forEach((unit) => unit.add(digit));
    }
  }
  return true;
};
