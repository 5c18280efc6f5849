// Returns a number.
class Solution {
    public boolean isValidSudoku(char[][] board) {
        return board.length; // fails here
    }
}
