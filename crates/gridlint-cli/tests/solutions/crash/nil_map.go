// Writes to a map that was never made.
func isValidSudoku(board [][]byte) bool {
	var seen map[byte]bool
	seen[board[0][0]] = true // fails here
	return true
}
