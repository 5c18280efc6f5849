//! Boards with their places, on their way to being judged.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Rules, Status};
use gridlint_text::thresholds::{CLASSIC, CLASSIC_CELLS};
use gridlint_text::{Flaw, Habits, Puzzle, Spelling, Stated, parse};

use crate::entries::{Entries, Other, RawEntry, Tag};
use crate::formats::Table;
use crate::input::unwrap::swap_endings;
use crate::plan::Plan;

/// The file that a batch comes from.
#[derive(Debug)]
pub struct Origin {
    /// The input's name. A member of an archive is `archive.zip/member`.
    pub name: String,
    /// Whether places count the rows of a binary file, and not lines.
    pub is_binary: bool,
    /// How it writes boards.
    pub habits: Arc<Habits>,
}

/// What the batches of one file share.
pub(crate) struct PlannedFile {
    pub origin: Arc<Origin>,
    pub plan: Plan,
    pub table: Option<Table>,
    /// Whether its lines end in CR alone, so that CR and LF have changed places.
    pub has_swapped_endings: bool,
}

/// Boards and malformed records from one file, in order.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub(crate) file: &'a PlannedFile,
    pub(crate) text: &'a [u8],
    /// Those of each thing that is taken, and which of them the batch stands for.
    pub(crate) all: &'a [Entries],
    pub(crate) target: usize,
    pub(crate) own: &'a Entries,
    pub(crate) first_line: u64,
    pub(crate) header: &'a [u8],
}

impl<'a> Batch<'a> {
    /// The file.
    pub fn origin(&self) -> &'a Arc<Origin> {
        &self.file.origin
    }

    /// How it is read.
    pub fn plan(&self) -> &'a Plan {
        &self.file.plan
    }

    /// Where to copy its records from, if it is Parquet and they are [to be copied](crate::Options::copies_records).
    pub fn table(&self) -> Option<&'a Table> {
        self.file.table.as_ref()
    }

    /// Appends the bytes of a header or a record as they are in the file.
    pub fn copy(&self, bytes: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(bytes);
        if self.file.has_swapped_endings {
            swap_endings(&mut out[start..]);
        }
    }

    /// The batch for each thing that is [taken](crate::Options::takes), of which this is the first. Only a
    /// file that [has records](crate::Form::has_records) gives more than that one.
    pub fn each_taken(&self) -> impl Iterator<Item = Self> {
        self.all.iter().enumerate().map(|(target, own)| Self {
            target,
            own,
            ..*self
        })
    }

    /// How the file writes what is taken, for reading its [replies](Entry::reply).
    pub fn habits(&self) -> &'a Arc<Habits> {
        &self.file.plan.targets[self.target].habits
    }

    /// Whether the field that is taken holds chats.
    pub fn has_chats(&self) -> bool {
        self.file.plan.targets[self.target]
            .selection
            .as_ref()
            .is_some_and(|field| field.has_chats)
    }

    /// The entries, in order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        let entries = self.own.list.iter();
        entries.map(|raw| Entry { batch: self, raw })
    }

    /// The entry with this index.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        let raw = &self.own.list[index];
        Entry { batch: self, raw }
    }

    /// The indices of each record's entries. In a file that has no records, each stands alone.
    pub fn records(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let (is_binary, has_records) = (
            self.file.plan.form.is_binary(),
            self.file.plan.form.has_records(),
        );
        let records = self.own.list.chunk_by(move |a, b| {
            has_records
                && if is_binary {
                    a.line == b.line
                } else {
                    a.record == b.record
                }
        });
        records.scan(0, |end, record| {
            *end += record.len();
            Some(*end - record.len()..*end)
        })
    }

    /// The tag of each entry for the [label](crate::Context::labels) with this index. The last may be left out.
    pub fn tags(&self, label: usize) -> &'a [Option<Tag>] {
        self.own.tags.get(label).map_or(&[], |tags| tags)
    }

    /// The fields of the entries. A name may come more than once.
    pub fn fields(&self) -> &'a [Arc<str>] {
        &self.own.fields
    }

    /// Lines of text that plainly were no board.
    pub fn skipped_lines(&self) -> u64 {
        self.own.skipped_lines
    }

    /// The first skipped line that is a comment with a board in it.
    pub fn commented_line(&self) -> Option<u64> {
        Some(self.first_line + self.own.commented_line?)
    }

    /// What comes before a file's first record, if records are to be copied. It has a batch of its own.
    pub fn header(&self) -> &'a [u8] {
        self.header
    }

    /// The rules of its plain boards, once for each size.
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        let sizes = (0..u32::BITS as usize).filter(|size| self.own.sizes >> size & 1 == 1);
        sizes.filter_map(|size| self.file.plan.rulebook.rules(size).ok())
    }

    /// Whether any entry has rules of its own: those of a [puzzle](Entry::puzzle), or some that its record states.
    pub fn has_own_rules(&self) -> bool {
        self.own.ruled > 0
    }

    /// Whether anything is [stated](Self::stated) for any entry.
    pub fn has_statements(&self) -> bool {
        !self.own.stated.is_empty() || !self.file.plan.targets[self.target].stated.is_empty()
    }

    /// What the record of the puzzle or answer with this index states, or else its file.
    pub fn stated(&self, index: usize) -> Option<&'a Arc<Stated>> {
        let own = self.own.stated.get(index).and_then(Option::as_ref);
        own.or(Some(&self.file.plan.targets[self.target].stated).filter(|stated| !stated.is_empty()))
    }

    /// A status for each entry.
    pub fn statuses(&self, checker: &Checker) -> Vec<Status> {
        let mut statuses = self.plain_statuses(checker);
        if self.has_own_rules() {
            for (status, raw) in statuses.iter_mut().zip(&self.own.list) {
                if let Some(Other::Ruled(board, _)) = self.own.other(raw) {
                    *status = checker.status(board);
                }
            }
        }
        statuses
    }

    /// Any other entry is taken for malformed.
    fn plain_statuses(&self, checker: &Checker) -> Vec<Status> {
        let (entries, all_rules) = (&self.own.list, Vec::from_iter(self.rules()));
        let sources = self.sources();
        let cells = move |raw: &RawEntry| raw.cells(&sources, raw.size);
        match &all_rules[..] {
            [rules] if *rules == Rules::CLASSIC && self.own.sizes == 1 << CLASSIC => {
                let cells = move |raw: &RawEntry| {
                    raw.cells(&sources, CLASSIC as u8)
                        .as_array()
                        .unwrap_or(&[b'!'; CLASSIC_CELLS])
                };
                return checker.statuses(entries.iter().map(cells));
            }
            [rules] => return checker.statuses_under(rules, entries.iter().map(cells)),
            _ => {}
        }
        let mut statuses = vec![Status::Malformed; entries.len()];
        for rules in &all_rules {
            let has_size = |raw: &&RawEntry| usize::from(raw.size) == rules.size();
            let own = checker.statuses_under(rules, entries.iter().filter(has_size).map(cells));
            let slots = statuses
                .iter_mut()
                .zip(entries)
                .filter(|(_, raw)| has_size(raw));
            slots
                .zip(own)
                .for_each(|((slot, _), status)| *slot = status);
        }
        statuses
    }

    fn sources(&self) -> [&'a [u8]; 3] {
        self.own.sources(self.text)
    }
}

/// A board or a malformed record, and its place.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    batch: &'a Batch<'a>,
    raw: &'a RawEntry,
}

impl<'a> Entry<'a> {
    /// The line that it starts on, or its row in a binary file. Both count from 1.
    pub fn line(self) -> u64 {
        (self.batch.first_line + self.batch.own.line).wrapping_add_signed(self.raw.line.into())
    }

    /// Its field, if the file has fields.
    pub fn field(self) -> Option<&'a str> {
        Some(&self.batch.own.fields[self.raw.field.checked_sub(1)? as usize])
    }

    /// Whether it is one more answer in the record of the entry before.
    #[inline]
    pub fn is_sibling(self) -> bool {
        self.raw.is_sibling
    }

    /// Its text, if it is an answer that only [`Habits::read_answer`] can find the board in.
    pub fn reply(self) -> Option<&'a [u8]> {
        match self.batch.own.other(self.raw)? {
            Other::Reply(bytes) => Some(&self.batch.own.copies[bytes.clone()]),
            _ => None,
        }
    }

    /// The board, or why there is none. A [reply](Self::reply) has none yet.
    pub fn board(self) -> Result<Board, Flaw> {
        match self.batch.own.other(self.raw) {
            None => parse(
                self.cells(),
                &self.batch.file.plan.rulebook.rules(self.raw.size.into())?,
            ),
            Some(Other::Ruled(board, _)) => Ok(board.clone()),
            Some(Other::Flaw(flaw)) => Err(flaw.clone()),
            Some(Other::Reply(_)) => Err(Flaw::NoBoard),
        }
    }

    /// The puzzle that it is, or that is in its record and gives it its rules.
    pub fn puzzle(self) -> Option<&'a Arc<Puzzle>> {
        match self.batch.own.other(self.raw)? {
            Other::Ruled(_, puzzle) => puzzle.as_ref(),
            _ => None,
        }
    }

    /// Its cells as [`Board::parse`] takes them, if it is a plain board.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        self.raw.cells(&self.batch.sources(), self.raw.size)
    }

    /// How the file writes the board's digits.
    pub fn spelling(self) -> Spelling {
        self.batch
            .own
            .spellings
            .get(usize::from(self.raw.spelling).wrapping_sub(1))
            .cloned()
            .unwrap_or_default()
    }

    /// The bytes of its record with their line ending, for [`Batch::copy`].
    pub fn record(self) -> &'a [u8] {
        let Range { start, end } = self.raw.record;
        &self.batch.text[start as usize..end as usize]
    }
}
