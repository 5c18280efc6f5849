// Reads past the last row.
var isValidSudoku = function (board) {
  return board[9][0] === "."; // fails here
};
