//! What the lines of text in a file are like, where they are in no field.

use std::collections::BTreeSet;

use gridlint::Rules;
use gridlint_text::{Found, Kind, Notation, small_numbers, wording};

use crate::problem::{Cause, Stop};
use crate::record::lines;

#[derive(Default)]
pub(crate) struct Lines {
    /// Those of the lines with boards.
    pub wordings: BTreeSet<u64>,
    /// The cells in grids.
    pub grid_cells: usize,
    /// The bytes before the first board or near miss.
    pub lead: Option<u64>,
    /// The bytes of the comments that the file starts with.
    pub comments: u64,
    /// The bytes up to the end of a table's header.
    pub heading_end: u64,
    /// Whether small numbers on lines of their own are a part of the layout, as labels or ratings.
    has_labels: bool,
    /// Those lines, and whether each is before the boards.
    figures: Vec<(u64, Vec<f64>, bool)>,
    /// Where the last of them ends, and its length.
    last_figure: (u64, usize),
    /// Whether some lie on each other as rows do, and so are no labels.
    has_stacked_figures: bool,
    /// Whether there are cells that are too few for a board.
    pub has_scraps: bool,
}

impl Lines {
    /// Notes what was found in `text`, which starts on this line and at this offset.
    pub(super) fn add(&mut self, found: &Found, text: &[u8], at: (u64, u64), notation: &Notation) {
        let (line, offset) = at;
        match found.kind {
            Kind::Puzzle(_) => self.lead = self.lead.or(Some(offset)),
            Kind::Board(_) | Kind::Near(_) => {
                self.lead.get_or_insert(offset);
                self.grid_cells += usize::from(found.is_grid) * found.size * found.size;
                let starts = [Some(text), lines(text).next().filter(|_| found.is_grid)]
                    .into_iter()
                    .flatten();
                let starts =
                    starts.filter(|text| notation.plain_size(text.trim_ascii_end()).is_none());
                self.wordings
                    .extend(starts.filter_map(|text| wording(text, notation)));
            }
            Kind::Scrap(_) => match small_numbers(text) {
                Some(numbers) => {
                    let is_wide = text.trim_ascii().len() > 2 && self.lead.is_some();
                    self.has_stacked_figures |= is_wide && self.last_figure == (offset, text.len());
                    self.last_figure = (offset + text.len() as u64, text.len());
                    self.figures.push((line, numbers, self.lead.is_none()));
                }
                None => self.has_scraps |= text.iter().any(u8::is_ascii_digit),
            },
            Kind::Comment(false) if offset == self.comments => self.comments += text.len() as u64,
            Kind::Comment(_) | Kind::Rule | Kind::Prose => {}
        }
    }

    /// Settles what the small numbers are, in a sample with this many boards.
    pub(super) fn finish(&mut self, boards: usize, is_whole: bool) {
        let Some(((_, first, _), others)) = self.figures.split_first() else {
            return;
        };
        // One number among boards may be what is left of a board, and so may one beside a count.
        let counts_others = *first == [(boards + others.len()) as f64];
        self.has_labels = others.len() >= 2 - usize::from(is_whole && boards == 2)
            && !counts_others
            && !self.has_stacked_figures;
    }

    /// Whether a line of cells at this offset is a number that belongs there.
    pub fn is_figure(&self, text: &[u8], offset: u64) -> bool {
        let is_count = self.lead.is_none_or(|lead| offset < lead);
        (self.has_labels || is_count) && small_numbers(text).is_some()
    }

    /// Fails unless each number before the boards was their count or their size.
    pub fn check_counts(&self, entries: u64, size: usize) -> Result<(), Stop> {
        let (rows, columns) =
            (Rules::for_size(size).ok().and_then(|r| r.box_shape())).unwrap_or((1, 1));
        // A count may be of puzzles that each have a solution.
        let counts = [entries as f64, entries as f64 / 2.0];
        let is_true = |number: &f64| {
            counts.contains(number) || [size, rows, columns].map(|n| n as f64).contains(number)
        };
        let leading = self.figures.iter().filter(|(.., is_leading)| *is_leading);
        let mut claims = leading.filter(|_| !self.has_labels && entries > 0);
        match claims
            .find_map(|(line, numbers, _)| Some((line, numbers.iter().find(|n| !is_true(n))?)))
        {
            Some((line, &number)) => Err(Cause::WrongCount { number, entries }.at(line + 1)),
            None => Ok(()),
        }
    }
}
