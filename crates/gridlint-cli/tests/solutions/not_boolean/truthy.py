# Returns 1 and 0.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> object:
        keys = [
            key
            for r, row in enumerate(board)
            for c, d in enumerate(row)
            if d != "."
            for key in [(r, d), (d, c), (r // 3, c // 3, d)]
        ]
        return int(len(keys) == len(set(keys)))
