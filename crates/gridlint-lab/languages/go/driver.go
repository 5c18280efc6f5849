// Calls the solution in solution.go on each board of boards.txt.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"time"

	"solution"
)

// The solution may replace os.Stdout.
var channel = os.Stdout

func report(message string) {
	fmt.Fprintf(channel, "\n\x01gridlint %s\n", message)
}

func main() {
	// With the default of 1 GB, endless recursion would look like an endless loop.
	debug.SetMaxStack(16 << 20)
	file, err := os.Open("boards.txt")
	if err != nil {
		log.Fatal(err)
	}
	report("ready")
	for lines := bufio.NewScanner(file); lines.Scan(); {
		board := make([][]byte, 9)
		for row := range board {
			board[row] = make([]byte, 9)
			copy(board[row], lines.Bytes()[row*9:])
		}
		started := time.Now()
		answer := solution.GridlintCheck(board)
		elapsed := time.Since(started)
		report(fmt.Sprint(answer, elapsed.Nanoseconds()))
	}
}
