# Prints without end, and without a newline.
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        while True:
            print("still here", end="")
