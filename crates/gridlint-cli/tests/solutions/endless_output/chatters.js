// Prints without end.
function isValidSudoku(board) {
  for (;;) console.log(board.join().repeat(50));
}
