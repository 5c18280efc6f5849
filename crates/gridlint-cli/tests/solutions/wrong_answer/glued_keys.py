# Joins numbers with no separator, so row 1 with a 2 looks like column 2 with a 1.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        keys = [
            key
            for r, row in enumerate(board)
            for c, d in enumerate(row)
            if d != "."
            for key in [f"{r}{d}", f"{d}{c}", f"box {r // 3}{c // 3}{d}"]
        ]
        return len(keys) == len(set(keys))
