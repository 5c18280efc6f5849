// Never moves on from a blank.
func isValidSudoku(board [][]byte) bool {
	for board[0][0] == '.' { // fails here
	}
	return true
}
