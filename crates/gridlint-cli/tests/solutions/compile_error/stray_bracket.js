// Has a bracket too many.
function isValidSudoku(board) {
  return board.length === 9); // fails here
}
