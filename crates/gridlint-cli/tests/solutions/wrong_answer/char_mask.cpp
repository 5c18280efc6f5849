// Keeps each mask in a char.
class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        unsigned char masks[27] = {};
        for (int r = 0; r < 9; r++) {
            for (int c = 0; c < 9; c++) {
                if (board[r][c] == '.') continue;
                for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) {
                    int bit = 1 << (board[r][c] - '1');
                    if (masks[unit] & bit) return false;
                    masks[unit] |= bit;
                }
            }
        }
        return true;
    }
};
