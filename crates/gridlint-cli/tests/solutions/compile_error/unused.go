// Declares a variable and never uses it.
func isValidSudoku(board [][]byte) bool {
	count := strings.Count(string(board[0]), ".") // fails here
	return true
}
