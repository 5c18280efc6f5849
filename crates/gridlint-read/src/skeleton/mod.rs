//! The fast path of lines, grids, tables and JSON.
//!
//! The records of a file nearly always differ only in their cells and in a few short values. The
//! bytes around those are a skeleton, learned from one record that was read in full. Another that
//! fits it has its cells at known places, and need not be split. Any that does not fit is.

mod alphabet;
mod filler;
mod lesson;
mod repertoire;
mod skim;
mod template;

use std::ops::Range;

use gridlint_text::Spelling;

use crate::findings::{Findings, RawEntry};
pub(crate) use alphabet::Alphabet;
use filler::Filler;
pub(crate) use filler::{Syntax, Unread};
pub(crate) use lesson::Lesson;
pub(crate) use repertoire::{Example, Repertoire};
pub(crate) use skim::Cursor;
use template::Template;

/// A longer record is mostly something else than boards. Places in it must fit 16 bits too.
const LONGEST_RECORD: usize = 16 << 10;
/// Whole records of about so many bytes are tested at once, so that little of a vector goes unused.
const STRIDE: usize = 1024;

struct Skeleton {
    segments: Vec<Segment>,
    /// The template of several records, if each has one length and one plain board.
    stride: Option<Template>,
    /// Whether a sparse record could be a row of a larger board. If so, it is only skimmed in step.
    could_be_row: bool,
    board_count: usize,
    lines: u64,
    skipped_lines: u64,
    /// The bytes at its start and at its end that are no part of an entry's record.
    margins: (usize, usize),
}

/// A stretch of a record that has one length, and the filler after it.
#[derive(Default)]
struct Segment {
    template: Template,
    boards: Vec<BoardSite>,
    filler: Option<Filler>,
}

/// Where in a segment a board stands, and what its entry is.
struct BoardSite {
    field: String,
    spelling: Spelling,
    /// What the entry would be in a record that starts a text, on its first line.
    entry: RawEntry,
    cells: Cells,
}

enum Cells {
    /// They lie together and need no translating, so the template has checked them.
    Plain(Range<usize>),
    Together(Range<usize>, Alphabet),
    /// With no alphabet if they need no translating.
    Apart(Vec<u16>, Option<Alphabet>),
}

impl Skeleton {
    fn new(segments: Vec<Segment>, lines: u64) -> Self {
        let stride = match &segments[..] {
            [
                Segment {
                    template, boards, ..
                },
            ] if matches!(
                boards[..],
                [BoardSite {
                    cells: Cells::Plain(_),
                    ..
                }]
            ) =>
            {
                Some(template.repeated(STRIDE.div_ceil(template.len())))
            }
            _ => None,
        };
        Self {
            board_count: segments.iter().map(|segment| segment.boards.len()).sum(),
            segments,
            stride,
            could_be_row: false,
            lines,
            skipped_lines: 0,
            margins: (0, 0),
        }
    }

    fn boards_mut(&mut self) -> impl Iterator<Item = &mut BoardSite> {
        (self.segments.iter_mut()).flat_map(|segment| &mut segment.boards)
    }

    /// Numbers the fields and spellings as these findings do.
    fn enrol(&mut self, findings: &mut Findings) {
        for board in self.boards_mut() {
            board.entry.field = findings.field(&board.field);
            board.entry.spelling = findings.spelling(&board.spelling);
            findings.sizes |= 1 << board.entry.size;
        }
    }
}
