// diagnosis: reads memory that was never set
static bool ok(char** board, int r0, int c0, int h, int w) {
    bool seen[10];
    for (int r = r0; r < r0 + h; r++)
        for (int c = c0; c < c0 + w; c++) {
            if (board[r][c] == '.') continue;
            if (seen[board[r][c] - '0']) return false;  // fails here
            seen[board[r][c] - '0'] = true;
        }
    return true;
}
bool isValidSudoku(char** board, int boardSize, int* boardColSize) {
    for (int i = 0; i < 9; i++) {
        if (!ok(board, i, 0, 1, 9) || !ok(board, 0, i, 9, 1)) return false;
        if (!ok(board, i / 3 * 3, i % 3 * 3, 3, 3)) return false;
    }
    return true;
}
