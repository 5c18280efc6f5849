// Takes every cell for a number.
impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        board[0][0].to_digit(10).unwrap() > 0 // fails here
    }
}
