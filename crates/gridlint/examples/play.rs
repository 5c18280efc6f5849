//! The loop of a small app: read a move, refuse one that breaks a rule, give hints, and save.
//!
//! ```sh
//! cargo run -p gridlint --features serde --example play
//! ```

use std::error::Error;
use std::io::{self, BufRead, Write};

use gridlint::{Board, Cell, Digit, Solver};

const PUZZLE: &str = "1... ..2. .3.. ...4";
const HELP: &str =
    "r1c2 4 writes, r1c2 . erases, r1c2 ? lists candidates; or check, save, load TEXT";

struct Game {
    givens: Board,
    board: Board,
}

impl Game {
    fn answer(&mut self, line: &str) -> Result<String, Box<dyn Error>> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["check"] => {
                let wrong = Solver::new().mistakes(&self.givens, &self.board)?;
                Ok(format!("wrong entries: [{}]", names(&wrong)))
            }
            ["save"] => Ok(serde_json::to_string(&(&self.givens, &self.board))?),
            ["load", saved] => {
                let (givens, board): (Board, Board) = serde_json::from_str(saved)?;
                if givens
                    .filled()
                    .any(|(cell, digit)| board.get(cell) != Some(digit))
                {
                    return Err("the saved board does not keep its givens".into());
                }
                *self = Self { givens, board };
                Ok(self.drawing())
            }
            [cell, "?"] => Ok(format!(
                "candidates: {}",
                self.board.candidates(cell.parse()?)
            )),
            [cell, "."] => self.write(cell.parse()?, None),
            [cell, digit] => self.write(cell.parse()?, Some(digit.parse()?)),
            _ => Ok(HELP.into()),
        }
    }

    fn write(&mut self, cell: Cell, digit: Option<Digit>) -> Result<String, Box<dyn Error>> {
        if self.givens.get(cell).is_some() {
            return Ok(format!("{cell} is a given"));
        }
        let mut next = self.board.clone();
        next.set(cell, digit)?;
        if let Some(digit) = digit.filter(|&digit| !self.board.allows(cell, digit)) {
            let others = self.board.clashes(cell, digit);
            return Ok(format!("{digit} clashes with [{}]", names(&others)));
        }
        self.board = next;
        Ok(self.drawing())
    }

    fn is_won(&self) -> bool {
        self.board.is_complete() && self.board.is_valid()
    }

    fn drawing(&self) -> String {
        let (cells, size) = (self.board.to_string(), self.board.rules().size());
        Vec::from_iter((0..size).map(|row| &cells[row * size..][..size])).join("\n")
    }
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ")
}

fn play(moves: impl BufRead, mut screen: impl Write) -> Result<(), Box<dyn Error>> {
    let givens: Board = PUZZLE.parse()?;
    let board = givens.clone();
    let mut game = Game { givens, board };
    writeln!(screen, "{HELP}\n{}", game.drawing())?;
    for line in moves.lines() {
        let answer = game.answer(&line?).unwrap_or_else(|why| why.to_string());
        writeln!(screen, "{answer}")?;
        if game.is_won() {
            return Ok(writeln!(screen, "Solved!")?);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    play(io::stdin().lock(), io::stdout())
}

#[cfg(test)]
mod tests {
    fn screen_after(moves: &str) -> String {
        let mut screen = Vec::new();
        super::play(moves.as_bytes(), &mut screen).unwrap();
        String::from_utf8(screen).unwrap()
    }

    #[test]
    fn each_line_gets_its_answer() {
        for (moves, answer) in [
            ("r1c2 ?", "candidates: 24"),
            ("r1c2 1", "1 clashes with [r1c1]"),
            ("r1c1 .", "r1c1 is a given"),
            ("r1c2 4\ncheck", "wrong entries: [r1c2]"),
            ("r5c1 1", "r5c1 is not on the board"),
            ("a1 1", "\"a1\" names no cell; the first is r1c1"),
        ] {
            assert_eq!(screen_after(moves).lines().last(), Some(answer));
        }
    }

    #[test]
    fn a_saved_game_is_loaded_and_won() {
        let first = screen_after("r1c2 2\nr1c3 4\nr1c4 3\nr2c1 3\nr2c2 4\nr2c4 1\nsave");
        let saved = first.lines().last().unwrap();
        let rest = "r3c1 4\nr3c3 1\nr3c4 2\nr4c1 2\nr4c2 1\nr4c3 3";
        let second = screen_after(&format!("load {saved}\n{rest}"));
        assert!(
            second.ends_with("1243\n3421\n4312\n2134\nSolved!\n"),
            "{second}"
        );
    }
}
