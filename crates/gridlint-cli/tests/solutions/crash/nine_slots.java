// Has no slot for a 9.
class Solution {
    public boolean isValidSudoku(char[][] board) {
        int[] count = new int[9];
        for (char[] row : board) {
            for (char d : row) if (d != '.') count[d - '0']++; // fails here
        }
        Set<Pair<String, Character>> seen = new HashSet<>();
        for (int i = 0; i < 81; i++) {
            char d = board[i / 9][i % 9];
            if (d == '.') continue;
            for (String unit : List.of("r" + i / 9, "c" + i % 9, "b" + i / 27 + i % 9 / 3)) {
                if (!seen.add(new Pair<>(unit, d))) return false;
            }
        }
        return true;
    }
}
