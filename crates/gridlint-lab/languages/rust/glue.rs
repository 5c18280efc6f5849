// Included at the end of the solution. What the solution declares itself hides these imports.
use crate::implicit::*;

pub(crate) fn gridlint_check(board: Vec<Vec<char>>) -> bool {
    Solution::is_valid_sudoku(board)
}
