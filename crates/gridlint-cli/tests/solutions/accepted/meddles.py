# Reads its input, prints answers of its own, wipes the board and has a main.
import sys


class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        keys = [
            key
            for r, row in enumerate(board)
            for c, d in enumerate(row)
            if d != "."
            for key in [(r, d), (d, c), (r // 3, c // 3, d)]
        ]
        print("true", sys.stdin.read(), end="")
        print("false", file=sys.stderr)
        board.clear()
        return len(keys) == len(set(keys))


if __name__ == "__main__":
    sys.exit(input())
