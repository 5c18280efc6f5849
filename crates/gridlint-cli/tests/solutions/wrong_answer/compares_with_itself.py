# diagnosis: a cell is compared with itself
class Solution:
    def isValidSudoku(self, board):
        for r in range(9):
            for c in range(9):
                box = [board[r - r % 3 + k // 3][c - c % 3 + k % 3] for k in range(9)]
                if board[r][c] != "." and board[r][c] in board[r] + box + [row[c] for row in board]:
                    return False
        return True
