//! Boards that carry their own rules, and the plain boards beside them, which are judged by those too.

use std::sync::Arc;

use gridlint::Board;
use gridlint_text::{Flaw, Puzzle, Puzzled, Value};

use super::entries::Entries;
use crate::findings::Content;
use crate::walk::is_within;

/// A puzzle of the record at hand, whose rules a solution or an attempt there may need.
pub(super) struct Lender {
    puzzle: Puzzled,
    /// The key of what holds it.
    parent: String,
    /// How many entries came before it.
    position: usize,
}

impl Entries<'_> {
    pub fn push_puzzle(&mut self, field: &str, line: u64, puzzle: &Puzzled) {
        self.lesson = None;
        match puzzle {
            Ok(puzzle) => {
                self.push(field, line, Content::Ruled, self.findings.ruled.len(), 0);
                let board = puzzle.board(self.schema.takes_entries, &self.schema.solver);
                self.findings.ruled.push((board, Some(Arc::clone(puzzle))));
            }
            Err(flaw) => self.push_flaw(field, line, flaw.clone()),
        }
    }

    pub fn add_lender(&mut self, puzzle: &Puzzled, parent: &str) {
        if self.schema.lends_rules {
            self.lesson = None;
            let (puzzle, parent, position) = (puzzle.clone(), parent.to_owned(), self.len());
            self.lenders.push(Lender {
                puzzle,
                parent,
                position,
            });
        }
    }

    /// For a value that is not asked for. Says whether it is a puzzle.
    pub fn look_for_lender(&mut self, value: &Value<'_>, parent: &str) -> bool {
        let is_wanted = self.schema.lends_rules && value.bytes().is_none_or(Puzzle::may_be);
        let puzzle = is_wanted.then(|| Puzzle::of(value, &self.notation().rulebook));
        puzzle
            .flatten()
            .inspect(|puzzle| self.add_lender(puzzle, parent))
            .is_some()
    }

    /// Gives the plain boards from `mark` on the rules of the puzzles within the object at `key`.
    /// If that `is_record`, they go with nothing further out.
    pub fn lend_rules(&mut self, key: &str, is_record: bool, mark: usize) {
        let within =
            (self.lenders.iter().rev()).take_while(|lender| is_within(&lender.parent, key));
        let count = within.count();
        if count == 0 {
            return;
        }
        let mut lenders = self.lenders.split_off(self.lenders.len() - count);
        let is_plain = |&at: &usize| {
            matches!(
                self.findings.entries[at].content,
                Content::InText | Content::Copied
            )
        };
        let boards = Vec::from_iter((mark..self.len()).filter(is_plain));
        for (turn, &index) in boards.iter().enumerate() {
            // With a puzzle each they pair off. Otherwise each goes with the last before it.
            let lender = match boards.len() == count {
                true => turn,
                false => {
                    lenders
                        .partition_point(|lender| lender.position <= index)
                        .max(1)
                        - 1
                }
            };
            self.put_under(index, &lenders[lender].puzzle);
        }
        if !is_record {
            self.lenders.append(&mut lenders);
        }
    }

    fn put_under(&mut self, index: usize, puzzle: &Puzzled) {
        let entry = &self.findings.entries[index];
        let cells = entry.cells(&self.findings.sources(self.text), entry.size);
        let ruled = puzzle.clone().and_then(|puzzle| {
            let board = Board::parse(
                str::from_utf8(cells).unwrap_or_default(),
                puzzle.rules(&self.schema.solver),
            );
            Ok((
                board.map_err(|error| Flaw::Syntax(error.to_string()))?,
                Some(puzzle),
            ))
        });
        let blame = |flaw| {
            Flaw::Syntax(format!(
                "it cannot be judged by the puzzle beside it: {flaw}"
            ))
        };
        self.replace(index, ruled.map_err(blame));
    }
}
