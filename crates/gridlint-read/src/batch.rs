//! Boards with their places, on their way to being judged.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Rules, Status};
use gridlint_text::thresholds::{CLASSIC, CLASSIC_CELLS};
use gridlint_text::{Flaw, Habits, Moves, Puzzle, Spelling, Stated, parse};

use crate::entries::{Entries, Other, RawEntry, Tag};
use crate::formats::Table;
use crate::input::unwrap::swap_endings;
use crate::parcel::{Buffers, Origin, Parcel, PlannedFile};
use crate::plan::Plan;

/// Boards and malformed records from one file, in order.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    parcel: &'a Arc<Parcel>,
    file: &'a PlannedFile,
    text: &'a [u8],
    /// Which of the things that are taken the batch stands for, and the entries of that.
    target: usize,
    own: &'a Entries,
}

/// A batch that may outlive its delivery, and go to any thread.
#[derive(Clone)]
pub struct HeldBatch(Arc<Parcel>, usize);

impl HeldBatch {
    /// The batch.
    #[inline]
    pub fn get(&self) -> Batch<'_> {
        Batch::of(&self.0, self.1)
    }
}

impl<'a> Batch<'a> {
    #[inline]
    pub(crate) fn of(parcel: &'a Arc<Parcel>, target: usize) -> Self {
        let text = &parcel.buffers.bytes[parcel.text.clone()];
        let own = &parcel.buffers.entries[target];
        Self {
            parcel,
            file: &parcel.file,
            text,
            target,
            own,
        }
    }

    /// The same batch, with all the memory that it was read into.
    pub fn held(&self) -> HeldBatch {
        HeldBatch(Arc::clone(self.parcel), self.target)
    }

    /// A copy to hold for long. It lacks the text of its records, and the tags of the labels before `label`.
    pub fn compacted(&self, label: usize) -> HeldBatch {
        let mut entries = Vec::from_iter((0..self.target).map(|_| Entries::default()));
        entries.push(self.own.compacted(self.text, label));
        let parcel = Parcel {
            file: Arc::clone(&self.parcel.file),
            buffers: Buffers {
                bytes: Vec::new(),
                entries,
            },
            text: 0..0,
            home: None,
            ..**self.parcel
        };
        HeldBatch(Arc::new(parcel), self.target)
    }

    /// All its lines, whether or not they have entries. A document and a binary table have none.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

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
        (0..self.parcel.buffers.entries.len()).map(|target| Self::of(self.parcel, target))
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
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'a>> + Clone + use<'a> {
        let batch = *self;
        self.own.list.iter().map(move |raw| Entry { batch, raw })
    }

    /// The entry with this index.
    #[inline]
    pub fn entry(&self, index: usize) -> Entry<'a> {
        let raw = &self.own.list[index];
        Entry { batch: *self, raw }
    }

    /// The indices of each record's entries. In a file that has no records, each stands alone.
    pub fn records(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let is_binary = self.file.plan.form.is_binary();
        let has_records = self.file.plan.form.has_records();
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
        Some(self.parcel.first_line + self.own.commented_line?)
    }

    /// What comes before a file's first record, if records are to be copied. It has a batch of its own.
    pub fn header(&self) -> &'a [u8] {
        if self.parcel.is_header {
            self.text
        } else {
            &[]
        }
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

    /// Whether every entry is a plain board.
    pub fn is_plain(&self) -> bool {
        self.own.others.is_empty()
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

    #[inline]
    fn sources(&self) -> [&'a [u8]; 3] {
        self.own.sources(self.text)
    }
}

/// A board or a malformed record, and its place.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    batch: Batch<'a>,
    raw: &'a RawEntry,
}

impl<'a> Entry<'a> {
    /// The line that it starts on, or its row in a binary file. Both count from 1.
    #[inline]
    pub fn line(self) -> u64 {
        (self.batch.parcel.first_line + self.batch.own.line)
            .wrapping_add_signed(self.raw.line.into())
    }

    /// Its field, if the file has fields.
    #[inline]
    pub fn field(self) -> Option<&'a str> {
        Some(&self.batch.own.fields[self.raw.field.checked_sub(1)? as usize])
    }

    /// Whether it is one more answer in the record of the entry before.
    #[inline]
    pub fn is_sibling(self) -> bool {
        self.raw.is_sibling
    }

    /// Its text, if it is an answer that only [`Habits::read_attempt`] can find the board or the moves in.
    pub fn reply(self) -> Option<&'a [u8]> {
        match self.batch.own.other(self.raw)? {
            Other::Reply(bytes) => Some(&self.batch.own.copies[bytes.clone()]),
            _ => None,
        }
    }

    /// Its moves, if it is a game in a chat or a list.
    pub fn game(self) -> Option<&'a Moves> {
        match self.batch.own.other(self.raw)? {
            Other::Game(moves) => Some(moves),
            _ => None,
        }
    }

    /// The board, or why there is none. A [reply](Self::reply) or a [game](Self::game) has none yet.
    pub fn board(self) -> Result<Board, Flaw> {
        match self.batch.own.other(self.raw) {
            None => parse(
                self.cells(),
                &self.batch.file.plan.rulebook.rules(self.raw.size.into())?,
            ),
            Some(Other::Ruled(board, _)) => Ok(board.clone()),
            Some(Other::Flaw(flaw)) => Err(flaw.clone()),
            Some(Other::Reply(_) | Other::Game(_)) => Err(Flaw::NoBoard),
        }
    }

    /// Why it is no board, if that is known already.
    pub fn flaw(self) -> Option<&'a Flaw> {
        match self.batch.own.other(self.raw)? {
            Other::Flaw(flaw) => Some(flaw),
            _ => None,
        }
    }

    /// The puzzle that it is, or that is in its record and gives it its rules.
    pub fn puzzle(self) -> Option<&'a Arc<Puzzle>> {
        match self.batch.own.other(self.raw)? {
            Other::Ruled(_, puzzle) => puzzle.as_ref(),
            _ => None,
        }
    }

    /// Its rules, if they are not those of the file's plain boards.
    pub fn own_rules(self) -> Option<&'a Rules> {
        match self.batch.own.other(self.raw)? {
            Other::Ruled(board, _) => Some(board.rules()),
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

    /// Where its record is in the [text](Batch::text).
    pub fn span(self) -> Range<usize> {
        self.raw.record.start as usize..self.raw.record.end as usize
    }

    /// The bytes of its record with their line ending, for [`Batch::copy`].
    pub fn record(self) -> &'a [u8] {
        let copied = &self.batch.own.records;
        &(if copied.is_empty() {
            self.batch.text
        } else {
            copied
        })[self.span()]
    }
}
