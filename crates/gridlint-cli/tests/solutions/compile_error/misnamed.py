# Has no method of the right name.
class Solution:
    def is_valid(self, board: list[list[str]]) -> bool:
        return not board
