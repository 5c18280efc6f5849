class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        seen: set[tuple[str, int, str]] = set()
        for r, row in enumerate(board):
            for c, digit in enumerate(row):
                if digit == ".":
                    continue
                b = r // 3 * 3 + c // 3
                keys = {("row", r, digit), ("col", c, digit), ("box", b, digit)}
                if keys & seen:
                    return False
                seen |= keys
        return True
