// Never moves on from a blank.
class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        for (volatile int c = 0; c < 9; c = c + (board[0][c] != '.')) {} // fails here
        return true;
    }
};
