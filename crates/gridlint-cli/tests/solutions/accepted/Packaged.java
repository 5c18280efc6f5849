/* A whole program: package, imports, a public class of another name, and a main. */
package com.example.sudoku;

import java.util.HashSet;

public final class Packaged {
    public static void main(String[] args) {
        System.exit(3);
    }

    private static boolean isValidSudoku(char[][] board) {
        System.out.print("false }");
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
