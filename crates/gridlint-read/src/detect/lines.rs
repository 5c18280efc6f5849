//! What the lines of a sample are like, where they are in no field.

use std::collections::BTreeSet;

use gridlint_text::thresholds::LONGEST_NUMERAL;
use gridlint_text::{Arrangement, Found, Kind, Notation, small_numbers, wording};

use crate::plan::Lines;
use crate::record::lines;

/// With so many different statements, a text is a program. The lines around each board of a list are fewer.
const FEWEST_STATEMENTS: usize = 4;

#[derive(Default)]
pub(super) struct LineEvidence {
    pub lines: Lines,
    /// Its boards and near misses, each with its offset.
    pub found: Vec<(u64, Found)>,
    /// The cells in grids.
    pub grid_cells: usize,
    /// Whether there are cells that are too few for a board, and no small numbers.
    pub has_scraps: bool,
    /// The small numbers on lines of their own, and whether each is before the boards.
    figures: Vec<(u64, Vec<f64>, bool)>,
    /// Where the last of them ends, and its length.
    last_figure: (u64, usize),
    /// Whether some lie on each other as rows do, and so are no labels.
    has_stacked_figures: bool,
    /// The letters of lines that end as those of a program do.
    statements: BTreeSet<Vec<u8>>,
}

impl LineEvidence {
    /// Notes what was found in `text`, which starts on this line and at this offset.
    pub fn add(&mut self, found: Found, text: &[u8], line: u64, offset: u64, notation: &Notation) {
        let is_leading = self.lines.lead.is_none();
        match found.kind {
            Kind::Board | Kind::Near(_) | Kind::Puzzle(_) => {
                self.lines.lead.get_or_insert(offset);
                let is_grid = found.arrangement == Arrangement::Grid;
                self.grid_cells += usize::from(is_grid) * found.size * found.size;
                if !found.is_puzzle() && text.trim_ascii().len() > found.size * found.size {
                    let starts = [Some(text), lines(text).next().filter(|_| is_grid)]
                        .into_iter()
                        .flatten();
                    let has_words = |text: &&[u8]| {
                        text.iter().any(|&byte| {
                            byte == b':' || byte.is_ascii_alphabetic() || !byte.is_ascii()
                        })
                    };
                    self.lines.wordings.extend(
                        starts
                            .filter(has_words)
                            .filter_map(|text| wording(text, notation)),
                    );
                }
                self.found.push((offset, found.into_sample()));
            }
            Kind::Scrap(_) => match small_numbers(text) {
                Some(numbers) => {
                    let is_wide = text.trim_ascii().len() > LONGEST_NUMERAL && !is_leading;
                    self.has_stacked_figures |= is_wide && self.last_figure == (offset, text.len());
                    self.last_figure = (offset + text.len() as u64, text.len());
                    self.figures.push((line, numbers, is_leading));
                }
                None => self.has_scraps |= text.iter().any(u8::is_ascii_digit),
            },
            Kind::Comment(false) if offset == self.lines.comments => {
                self.lines.comments += text.len() as u64
            }
            Kind::Prose if is_statement(text) => {
                _ = self.statements.insert(
                    text.iter()
                        .copied()
                        .filter(u8::is_ascii_alphabetic)
                        .collect(),
                )
            }
            Kind::Comment(_) | Kind::Rule | Kind::Prose => {}
        }
    }

    pub fn is_program(&self) -> bool {
        self.statements.len() >= FEWEST_STATEMENTS
    }

    /// What is expected of the lines of a file, whose sample has this many boards.
    pub fn settle(self, boards: usize, is_whole: bool) -> Lines {
        // One number among boards may be what is left of a board, and so may one beside a count.
        let has_labels = self
            .figures
            .split_first()
            .is_some_and(|((_, first, _), others)| {
                let are_several =
                    others.len() > 1 || (is_whole && boards == others.len() + 1 && boards > 1);
                are_several
                    && *first != [(boards + others.len()) as f64]
                    && !self.has_stacked_figures
            });
        let is_program = self.is_program();
        let leading = self
            .figures
            .iter()
            .filter(|(.., is_leading)| *is_leading && !has_labels && !is_program);
        let counts = leading
            .flat_map(|(line, numbers, _)| numbers.iter().map(|&number| (*line, number)))
            .collect();
        Lines {
            has_grids: self.grid_cells > 0,
            is_program,
            has_labels,
            counts,
            ..self.lines
        }
    }
}

fn is_statement(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let has_call = line
        .windows(2)
        .any(|pair| pair[0].is_ascii_alphanumeric() && b"([".contains(&pair[1]));
    has_call || matches!(line, [.., b';' | b'{' | b'['])
}
