// A whole program, with a package line, imports and a main.

//go:build ignore

package main

import (
	"strconv"
	"strings"
)

func main() { report() }

func report() { panic("main ran") }

func isValidSudoku(board [][]byte) bool {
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
