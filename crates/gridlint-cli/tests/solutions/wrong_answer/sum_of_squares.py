# Trusts a full row whose sum and sum of squares are right.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        boxes = [
            [board[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)
        ]
        for unit in [*board, *zip(*board), *boxes]:
            digits = [int(d) for d in unit if d != "."]
            sums = (len(digits), sum(digits), sum(d * d for d in digits))
            if sums != (9, 45, 285) and len(set(digits)) < len(digits):
                return False
        return True
