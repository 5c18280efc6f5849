// Compares a char with a string.
impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        board[0][0] == "." // fails here
    }
}
