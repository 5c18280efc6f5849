# diagnosis: never looks at box 1 or cell 1 of each box when it checks boxes
class Solution:
    def isValidSudoku(self, board):
        for i in range(1, 9):
            row = [board[i][j] for j in range(1, 9)]
            column = [board[j][i] for j in range(1, 9)]
            box = [board[i // 3 * 3 + j // 3][i % 3 * 3 + j % 3] for j in range(1, 9)]
            for unit in row, column, box:
                digits = [d for d in unit if d != "."]
                if len(set(digits)) < len(digits):
                    return False
        return True
