# Returns nothing for a valid board.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> object:
        keys = [
            key
            for r, row in enumerate(board)
            for c, d in enumerate(row)
            if d != "."
            for key in [(r, d), (d, c), (r // 3, c // 3, d)]
        ]
        if len(keys) != len(set(keys)):
            return False
