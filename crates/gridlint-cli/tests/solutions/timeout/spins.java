// Never moves on from a blank.
class Solution {
    public boolean isValidSudoku(char[][] board) {
        for (int c = 0; c < 9; ) if (board[0][c] != '.') c++; // fails here
        return true;
    }
}
