// Misspells a name.
class Solution {
public:
    bool isValidSudoku(vector<vector<char>>& board) {
        return bored.empty(); // fails here
    }
};
