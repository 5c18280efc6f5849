//! Adding entries to a batch.

use std::ops::Range;
use std::sync::Arc;

use gridlint_text::thresholds::{CLASSIC, CLASSIC_CELLS, FEWEST_CELLS};
use gridlint_text::{Flaw, Found, Habits, Kind, Notation, Puzzled, has_lost_digits, not_a_board};

use crate::entries::{Content, Entries, Other, RawEntry};
use crate::formats::Form;
use crate::options::{Options, Use};
use crate::plan::{Expected, Plan, Target};
use crate::record::offset_in;

/// The field of an entry, if it has one.
pub(super) type Name<'n> = Option<&'n Arc<str>>;

/// Takes one thing from each record.
pub(super) struct Collector<'a, 'p> {
    pub plan: &'p Plan,
    pub target: &'p Target,
    pub options: &'p Options,
    /// Boards that lie within this text are not copied.
    pub text: &'a [u8],
    /// How far into the file the text starts.
    pub offset: u64,
    pub entries: Entries,
    pub record: Range<u32>,
    pub lenders: Vec<Lender>,
    /// The entries and the copied bytes before a record that may yet be taken back.
    pub marks: Option<(usize, usize)>,
    /// The path of each piece of that record, but for the ends of its lists and objects.
    pub trail: Vec<usize>,
}

/// A puzzle of the record at hand, whose rules a solution or an attempt there may need.
pub(super) struct Lender {
    pub puzzle: Puzzled,
    /// The key of what holds it.
    pub parent: String,
    /// How many entries came before it.
    pub position: usize,
}

/// What the plan says of a path.
pub(super) struct Facts<'p> {
    pub expected: &'p Expected,
    /// Whether it is the field that a puzzle or its answers are taken from.
    pub is_picked: bool,
    /// Whether it may be one of the labels that are asked for.
    pub is_label: bool,
    pub influence: Influence,
}

/// When a value may change how those beside it are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Influence {
    Never,
    /// Among others whose names are numbered alike.
    InRun,
    Always,
}

impl<'p> Collector<'_, 'p> {
    pub fn habits(&self) -> &'p Habits {
        &self.target.habits
    }

    pub fn notation(&self) -> &'p Notation {
        self.target.habits.notation()
    }

    /// Whether each record gives one puzzle or its answers, and not all its boards.
    pub fn picks(&self) -> bool {
        self.target.usage != Use::Board
    }

    pub fn len(&self) -> usize {
        self.entries.list.len()
    }

    #[inline]
    pub fn start_record(&mut self, bytes: &[u8]) {
        let start = offset_in(self.text, bytes).or_else(|| {
            let records = self
                .options
                .copies_records
                .then_some(&mut self.entries.records)?;
            records.extend_from_slice(bytes);
            Some(records.len() - bytes.len())
        });
        self.record = start.map_or(0..0, |start| start as u32..(start + bytes.len()) as u32);
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        field: Name<'_>,
        line: u64,
        content: Content,
        start: usize,
        size: usize,
    ) {
        let entries = &mut self.entries;
        // The lines of a stream are counted from that of the batch's first entry.
        if self.text.is_empty() && entries.list.is_empty() {
            entries.line = line;
        }
        entries.sizes |= u32::from(size > 0) << size;
        let field = field.map_or(0, |name| entries.field(name));
        let line = line.wrapping_sub(entries.line) as i32;
        let (start, size, record) = (start as u32, size as u8, self.record.clone());
        entries.list.push(RawEntry {
            content,
            start,
            size,
            spelling: 0,
            is_sibling: false,
            field,
            line,
            record,
        });
    }

    pub fn push_other(&mut self, field: Name<'_>, line: u64, other: Other) {
        self.push(field, line, Content::Other, 0, 0);
        self.replace(self.len() - 1, other);
    }

    pub fn push_flaw(&mut self, field: Name<'_>, line: u64, flaw: Flaw) {
        self.push_other(field, line, Other::Flaw(flaw));
    }

    /// Puts a board with other rules, or a flaw, in the place of an entry.
    pub fn replace(&mut self, index: usize, other: Other) {
        let entry = &mut self.entries.list[index];
        (entry.content, entry.start, entry.size) =
            (Content::Other, self.entries.others.len() as u32, 0);
        self.entries.ruled += usize::from(matches!(other, Other::Ruled(..)));
        self.entries.others.push(other);
    }

    /// Takes back the entries from `mark` on.
    pub fn truncate(&mut self, mark: usize) {
        self.entries.list.truncate(mark);
        self.entries.stated.truncate(mark);
        self.entries
            .tags
            .iter_mut()
            .for_each(|tags| tags.truncate(mark));
    }

    /// Whether the text is a board that needs no translating, and that no spreadsheet has cut.
    #[inline(always)]
    pub fn is_plain(&self, text: &[u8]) -> bool {
        self.habits().is_plain(text) && !(self.plan.may_have_lost_digits && has_lost_digits(text))
    }

    /// Adds a text that [is plain](Self::is_plain).
    #[inline(always)]
    pub fn push_plain(&mut self, field: Name<'_>, line: u64, text: &[u8]) {
        let (content, start) = offset_in(self.text, text)
            .map_or((Content::Copied, self.entries.copies.len()), |start| {
                (Content::InText, start)
            });
        if content == Content::Copied {
            self.entries.copies.extend_from_slice(text);
        }
        self.push(field, line, content, start, self.habits().size());
    }

    /// Adds a classic board whose digits lie at these places of a list.
    #[inline(always)]
    pub fn push_digits(
        &mut self,
        field: &Arc<str>,
        line: u64,
        list: &[u8],
        places: &[u16; CLASSIC_CELLS],
    ) {
        let start = self.entries.copies.len();
        self.entries.copies.extend(
            places
                .iter()
                .map(|&place| list.get(usize::from(place)).copied().unwrap_or(0)),
        );
        self.push(Some(field), line, Content::Copied, start, CLASSIC);
    }

    /// Adds a board or a miss that was found in `text`.
    #[inline]
    pub fn push_found(&mut self, field: Name<'_>, line: u64, found: &Found, text: &[u8]) {
        let start = self.entries.copies.len();
        if !self.plan.may_have_lost_digits
            && self.habits().read_plain(found, &mut self.entries.copies)
        {
            return self.push(field, line, Content::Copied, start, found.size);
        }
        self.push_translated(field, line, found, text);
    }

    #[inline(never)]
    fn push_translated(&mut self, field: Name<'_>, line: u64, found: &Found, text: &[u8]) {
        let start = self.entries.copies.len();
        let flaw = match (
            &found.kind,
            self.habits().read(found, &mut self.entries.copies),
        ) {
            (_, Ok(_))
                if self.plan.may_have_lost_digits && found.is_written_so(has_lost_digits) =>
            {
                Flaw::LostDigits
            }
            (_, Ok(spelling)) => {
                self.push(field, line, Content::Copied, start, found.size);
                let (number, last) = (self.entries.spelling(&spelling), self.len() - 1);
                return self.entries.list[last].spelling = number;
            }
            (Kind::Puzzle(Ok(puzzle)), _) => {
                let board = puzzle.board(
                    self.options.takes_entries || self.target.usage.is_reply(),
                    &self.options.solver,
                );
                return self.push_other(field, line, Other::Ruled(board, Some(Arc::clone(puzzle))));
            }
            (Kind::Puzzle(Err(flaw)), _) => flaw.clone(),
            (Kind::Rule | Kind::Prose | Kind::Comment(_), _) => not_a_board(text),
            (_, Err(Flaw::CellCount { found, expected }))
                if (FEWEST_CELLS..expected).contains(&found) && self.is_sheet_number(text) =>
            {
                Flaw::LostZeros { found, expected }
            }
            (_, Err(flaw)) => flaw,
        };
        self.push_flaw(field, line, flaw);
    }

    fn is_sheet_number(&self, text: &[u8]) -> bool {
        matches!(self.plan.form, Form::Table { .. })
            && matches!(text, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
    }
}
