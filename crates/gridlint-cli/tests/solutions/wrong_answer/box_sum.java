// Adds the band to the stack.
class Solution {
    public boolean isValidSudoku(char[][] board) {
        Set<Pair<String, Character>> seen = new HashSet<>();
        for (int i = 0; i < 81; i++) {
            char d = board[i / 9][i % 9];
            if (d == '.') continue;
            for (String unit : List.of("r" + i / 9, "c" + i % 9, "b" + (i / 27 + i % 9 / 3))) {
                if (!seen.add(new Pair<>(unit, d))) return false;
            }
        }
        return true;
    }
}
