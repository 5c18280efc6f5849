# Written for LeetCode's Python 2, with its implicit imports.
# ruff: noqa: F821, UP004
class Solution(object):
    def isValidSudoku(self, board: List[List[str]]) -> bool:
        seen = collections.Counter()
        for r, c in product(xrange(9), repeat=2):
            if (d := board[r][c]) != ".":
                seen.update([(r, d), (d, c), (floor(r / 3), floor(c / 3), d)])
        return max(seen.values(), default=1) == 1
