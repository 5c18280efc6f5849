// Included at the end of the solution.

/// What LeetCode declares. The solution's own declarations hide these.
mod gridlint_implicit {
    pub use std::collections::*;
    pub struct Solution;
}
use gridlint_implicit::*;

pub fn gridlint_check(board: Vec<Vec<char>>) -> bool {
    Solution::is_valid_sudoku(board)
}
