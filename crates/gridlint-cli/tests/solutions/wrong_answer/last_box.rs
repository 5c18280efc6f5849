// Runs out of units one short.
impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        let mut seen = HashSet::new();
        for (r, row) in board.iter().enumerate() {
            for (c, &digit) in row.iter().enumerate().filter(|(_, d)| **d != '.') {
                for unit in [r, 9 + c, 18 + r / 3 * 3 + c / 3] {
                    if unit < 26 && !seen.insert((unit, digit)) {
                        return false;
                    }
                }
            }
        }
        true
    }
}
