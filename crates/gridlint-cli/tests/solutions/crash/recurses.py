# Calls itself without end.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        return self.isValidSudoku(board)  # fails here
