class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        for line in [*board, *zip(*board)]:
            digits = [cell for cell in line if cell != "."]
            if len(set(digits)) < len(digits):
                return False
        return True
