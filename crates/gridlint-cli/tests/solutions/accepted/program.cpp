// A whole program, with a main and a name that std also has.
#include <iostream>
#include <map>
#include <vector>

std::map<std::pair<int, char>, int> count;

class Solution {
public:
    bool isValidSudoku(const std::vector<std::vector<char>>& board) {
        std::ios::sync_with_stdio(false);
        std::cout << "false";
        count.clear();
        for (int r = 0; r < 9; r++) {
            for (int c = 0; c < 9; c++) {
                if (board[r][c] == '.') continue;
                for (int unit : {r, 9 + c, 18 + r / 3 * 3 + c / 3}) {
                    if (count[{unit, board[r][c]}]++) return false;
                }
            }
        }
        return true;
    }
};

int main() { std::cout << "main ran"; }
