# diagnosis: asks whether the board can be solved
class Solution:
    def isValidSudoku(self, board):
        def fits(r, c, d):
            return all(
                d not in (board[r][i], board[i][c], board[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3])
                for i in range(9)
            )

        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    for d in "123456789":
                        if fits(r, c, d):
                            board[r][c] = d
                            if self.isValidSudoku(board):
                                return True
                            board[r][c] = "."
                    return False
        return True
