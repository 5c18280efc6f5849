func isValidSudoku(board [][]byte) bool {
	var rows, cols, boxes [9]int
	for r := 0; r < 9; r++ {
		for c := 0; c < 9; c++ {
			if board[r][c] == '.' {
				continue
			}
			bit := 1 << (board[r][c] - '0')
			b := r/3*3 + c/3
			if (rows[r]|cols[c]|boxes[b])&bit != 0 {
				return false
			}
			rows[r] |= bit
			cols[c] |= bit
			boxes[b] |= bit
		}
	}
	return true
}
