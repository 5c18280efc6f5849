package solution

// GridlintCheck lets the driver, which is in another package, reach the solution.
func GridlintCheck(board [][]byte) bool {
	return isValidSudoku(board)
}
