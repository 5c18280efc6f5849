# diagnosis: takes boxes side by side for one
class Solution:
    def isValidSudoku(self, board):
        rows = [set() for _ in range(9)]
        columns = [set() for _ in range(9)]
        boxes = [[set()] * 3 for _ in range(3)]
        for r in range(9):
            for c in range(9):
                d = board[r][c]
                if d == ".":
                    continue
                if d in rows[r] or d in columns[c] or d in boxes[r // 3][c // 3]:
                    return False
                rows[r].add(d)
                columns[c].add(d)
                boxes[r // 3][c // 3].add(d)
        return True
