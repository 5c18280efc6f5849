//! What is expected of the lines of a file that are in no field.

use std::collections::BTreeSet;

use gridlint::Rules;
use gridlint_text::small_numbers;

use crate::problem::{Cause, Stop};

#[derive(Debug, Default)]
pub(crate) struct Lines {
    /// Those of the lines with boards.
    pub wordings: BTreeSet<u64>,
    pub has_grids: bool,
    /// Whether it is a program, which has numbers of many other kinds.
    pub is_program: bool,
    /// The bytes before the first board or near miss.
    pub lead: Option<u64>,
    /// The bytes of the comments that the file starts with.
    pub comments: u64,
    /// The bytes up to the end of a table's header.
    pub heading_end: u64,
    /// Whether small numbers on lines of their own are a part of the layout, as labels or ratings.
    pub has_labels: bool,
    /// If not, the numbers before the boards, and their lines.
    pub counts: Vec<(u64, f64)>,
}

impl Lines {
    /// Whether a line with too few cells for a board belongs at this offset.
    pub fn allows_scrap(&self, text: &[u8], offset: u64) -> bool {
        let is_count = self.lead.is_none_or(|lead| offset < lead);
        self.is_program || ((self.has_labels || is_count) && small_numbers(text).is_some())
    }

    /// Fails unless each number before the boards was their count or their size.
    pub fn check_counts(&self, entries: u64, size: usize) -> Result<(), Stop> {
        let (rows, columns) = Rules::for_size(size)
            .ok()
            .and_then(|rules| rules.box_shape())
            .unwrap_or((1, 1));
        // A count may be of puzzles that each have a solution.
        let truths = [
            entries as f64,
            entries as f64 / 2.0,
            size as f64,
            rows as f64,
            columns as f64,
        ];
        match self
            .counts
            .iter()
            .find(|(_, number)| entries > 0 && !truths.contains(number))
        {
            Some(&(line, number)) => Err(Cause::WrongCount { number, entries }.at(line + 1)),
            None => Ok(()),
        }
    }
}
