# Takes every cell for a number.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        return all(int(d) for row in board for d in row)  # fails here
