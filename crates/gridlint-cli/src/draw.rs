//! Boards and conflicts, for people.

use std::fmt::{self, Display};

use anstream::adapter::strip_str;
use gridlint::{Board, Cell, Conflict, Rules};
use gridlint_run::Spelling;
use unicode_width::UnicodeWidthStr;

use crate::terminal::{BAD, FAINT};

/// A board in its frame. Marked cells stand in brackets, so they show without colour too.
pub struct Drawing<'a> {
    board: &'a Board,
    marked: Vec<Cell>,
    spelling: Spelling,
}

impl<'a> Drawing<'a> {
    pub fn new(board: &'a Board, marked: impl IntoIterator<Item = Cell>) -> Self {
        let marked = marked.into_iter().collect();
        let spelling = Spelling::default();
        Self {
            board,
            marked,
            spelling,
        }
    }

    /// With the digits as the board's file writes them.
    pub fn spelled(self, spelling: &Spelling) -> Self {
        let spelling = spelling.clone();
        Self { spelling, ..self }
    }

    /// With every cell that clashes marked.
    pub fn of_conflicts(board: &'a Board) -> Self {
        Self::new(board, board.conflicts().into_iter().flat_map(|c| c.cells))
    }

    fn cell(&self, cell: Cell, width: usize) -> String {
        let symbol = self
            .board
            .get(cell)
            .map_or(".".into(), |digit| self.spelling.spell(digit));
        if self.marked.contains(&cell) {
            format!("{BAD}[{symbol:>width$}]{BAD:#}")
        } else {
            format!(" {symbol:>width$} ")
        }
    }
}

pub fn side_by_side(left: &Drawing<'_>, right: &Drawing<'_>) -> String {
    let (left, right) = (left.to_string(), right.to_string());
    let column = left.lines().map(width).max().unwrap_or(0) + 3;
    let (mut left, mut right, mut text) = (left.lines(), right.lines(), String::new());
    while let pair @ ((Some(_), _) | (_, Some(_))) = (left.next(), right.next()) {
        let first = pair.0.unwrap_or_default();
        let gap = pair.1.map_or(0, |_| column - width(first));
        text += &format!("{first}{:gap$}{}\n", "", pair.1.unwrap_or_default());
    }
    text
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.board.rules();
        let width = symbol_width(rules, &self.spelling);
        f.write_str(&framed(rules, width, |cell| self.cell(cell, width)))
    }
}

/// That of the longest digit.
pub fn symbol_width(rules: &Rules, spelling: &Spelling) -> usize {
    let widths = rules.digits().map(|digit| spelling.spell(digit).len());
    widths.max().unwrap_or(1)
}

/// The text of each cell, between the walls of a board. Each starts with one column of room for a sign.
pub fn framed(rules: &Rules, symbol_width: usize, text_of: impl Fn(Cell) -> String) -> String {
    let (walls, size) = (Walls(rules), rules.size());
    let cells = Vec::from_iter(rules.cells().map(text_of));
    let widest = |column: usize| {
        cells[column..]
            .iter()
            .step_by(size)
            .map(|cell| width(cell))
            .max()
    };
    let widths = Vec::from_iter((0..size).filter_map(widest));
    let has_wall = Vec::from_iter((0..size).map(|column| walls.on_line(column)));
    let mut header = String::from("   ");
    for column in 0..size {
        let gap = if has_wall[column] { " " } else { "" };
        let number = format!("{:>1$}", column + 1, symbol_width + 1);
        header += &format!("{gap}{number:<0$}", widths[column]);
    }
    let mut text = format!("{FAINT}{}{FAINT:#}\n", header.trim_end());
    for row in 0..=size {
        if (0..size).any(|column| walls.above(row, column)) {
            text += &format!("   {FAINT}{}{FAINT:#}\n", walls.line_above(row, &widths));
        }
        if row == size {
            break;
        }
        text += &format!("{FAINT}{:>2}{FAINT:#} ", row + 1);
        for (column, cell) in cells[row * size..][..size].iter().enumerate() {
            match (walls.left_of(row, column), has_wall[column]) {
                (true, _) => text += &format!("{FAINT}│{FAINT:#}"),
                (false, true) => text += " ",
                (false, false) => {}
            }
            text += &format!("{cell}{:1$}", "", widths[column] - width(cell));
        }
        text += &format!("{FAINT}│{FAINT:#}\n");
    }
    text
}

/// The columns that some text takes, without its styles.
fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// The borders between boxes or regions. Off the board counts as one more region.
struct Walls<'a>(&'a Rules);

impl Walls<'_> {
    fn differ(&self, a: Cell, b: Cell) -> bool {
        let tile = |cell| self.0.units_of(cell).nth(2);
        tile(a) != tile(b)
    }

    fn above(&self, row: usize, column: usize) -> bool {
        let cell = Cell::new(row, column);
        self.differ(Cell::new(row.wrapping_sub(1), column), cell)
    }

    fn left_of(&self, row: usize, column: usize) -> bool {
        let cell = Cell::new(row, column);
        self.differ(Cell::new(row, column.wrapping_sub(1)), cell)
    }

    /// Whether any row has a wall left of `column`.
    fn on_line(&self, column: usize) -> bool {
        (0..self.0.size()).any(|row| self.left_of(row, column))
    }

    fn line_above(&self, row: usize, widths: &[usize]) -> String {
        // Indexed by the arms that meet: up 1, down 2, left 4, right 8.
        const JOINTS: [char; 16] = [
            ' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼',
        ];
        let mut line = String::new();
        for column in 0..=self.0.size() {
            let right = self.above(row, column);
            if self.on_line(column) {
                let up = self.left_of(row.wrapping_sub(1), column);
                let left = self.above(row, column.wrapping_sub(1));
                let arms = [right, left, self.left_of(row, column), up];
                line.push(JOINTS[arms.iter().fold(0, |sum, &arm| 2 * sum + usize::from(arm))]);
            }
            line +=
                &if right { "─" } else { " " }.repeat(widths.get(column).map_or(0, |&width| width));
        }
        line.trim_end().to_owned()
    }
}

/// The first few conflicts as one sentence.
pub fn describe(conflicts: &[Conflict]) -> String {
    Conflict::describe_all(conflicts, |digit| digit.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(board: &Board) -> String {
        let styled = Drawing::of_conflicts(board).to_string();
        strip_str(&styled).to_string()
    }

    #[test]
    fn boxes_are_framed_and_clashes_marked() {
        let board: Board = "1... .1.. .... 1..4".parse().unwrap();
        let lines = [
            "     1  2   3  4",
            "   ┌──────┬──────┐",
            " 1 │[1] . │ .  . │",
            " 2 │ . [1]│ .  . │",
            "   ├──────┼──────┤",
            " 3 │ .  . │ .  . │",
            " 4 │[1] . │ .  4 │",
            "   └──────┴──────┘",
        ];
        assert_eq!(drawn(&board).lines().collect::<Vec<_>>(), lines);
        assert_eq!(
            describe(&board.conflicts()),
            "1 appears twice in box 1 (r1c1, r2c2) and twice in column 1 (r1c1, r4c1)"
        );
    }

    #[test]
    fn jigsaw_walls_follow_the_regions() {
        let rules = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
        let lines = [
            "   ┌───────────┬───┐",
            " 1 │ .   .   . │ . │",
            "   ├───┐   ┌───┘   │",
            " 2 │ . │ . │ .   . │",
        ];
        assert!(drawn(&Board::empty(&rules)).contains(&lines.join("\n")));
    }
}
