impl Solution {
    pub fn is_valid_sudoku(board: Vec<Vec<char>>) -> bool {
        let [mut rows, mut cols, mut boxes] = [[0u16; 9]; 3];
        for (r, row) in board.iter().enumerate() {
            for (c, cell) in row.iter().enumerate() {
                let Some(digit) = cell.to_digit(10) else {
                    continue;
                };
                let bit = 1 << digit;
                let b = r / 3 * 3 + c / 3;
                if (rows[r] | cols[c] | boxes[b]) & bit != 0 {
                    return false;
                }
                rows[r] |= bit;
                cols[c] |= bit;
                boxes[b] |= bit;
            }
        }
        true
    }
}
