// Imports nothing, and has a variable with the name of a package.
func isValidSudoku(board [][]byte) bool {
	bytes := struct{ Count int }{len(board)}
	fmt.Print("false", bytes.Count)
	seen := map[string]bool{}
	for r, row := range board {
		for c, d := range row {
			for _, unit := range []int{r, 9 + c, 18 + r/3*3 + c/3} {
				key := strconv.Itoa(unit) + strings.ToUpper(":"+string(d))
				if d != '.' && seen[key] {
					return false
				}
				seen[key] = true
			}
		}
	}
	return true
}
