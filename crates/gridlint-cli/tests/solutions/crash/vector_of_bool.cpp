// Overruns a vector<bool>, but stays inside its last word.
class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        vector<vector<bool>> seen(27, vector<bool>(9));
        for (int r = 0; r < 9; r++) {
            for (int c = 0; c < 9; c++) {
                if (board[r][c] == '.') continue;
                for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) {
                    if (seen[unit][board[r][c] - '0']) return false; // fails here
                    seen[unit][board[r][c] - '0'] = true;
                }
            }
        }
        return true;
    }
};
