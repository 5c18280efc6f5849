//! Boards with their places, on their way to being judged.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Rules, Status};
use gridlint_text::{Flaw, Habits, Puzzle, Rulebook, Spelling, Stated};

use crate::findings::{Content, Findings, RawEntry, Ruled, Sources, Tag};
use crate::formats::Table;
use crate::layout::Form;
use crate::schema::Selection;

/// The file that a batch comes from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The input's name. A member of an archive is `archive.zip/member`.
    pub name: String,
    /// Whether places count the rows of a binary file, and not lines.
    pub is_binary: bool,
    /// The fields of a board's size that are not checked.
    pub ignored_fields: Vec<String>,
    /// The fields in which the start of the file has no digit at all.
    pub empty_fields: Vec<String>,
    /// Whether the field that is picked from holds chats.
    pub has_chats: bool,
    /// How it writes boards, for reading its [replies](Entry::reply).
    pub habits: Arc<Habits>,
    /// Whether its boards lie in [records](Batch::records), and not in one document or array.
    pub has_records: bool,
    /// What its records are written as, if it is text.
    pub form: Form,
    /// Where to copy its records from, if it is Parquet and they are [to be copied](crate::Options::copies_records).
    pub table: Option<Table>,
    /// The names of its first row's fields.
    pub(crate) columns: Vec<String>,
    pub(crate) rulebook: Arc<Rulebook>,
    /// What it states for all its boards.
    pub(crate) stated: Option<Arc<Stated>>,
    /// Whether its lines end in CR alone, so that CR and LF have changed places.
    pub(crate) has_swapped_endings: bool,
}

impl Origin {
    /// Those of the `names` that [`Options::field`](crate::Options::field) would take `wanted` to mean.
    pub fn select<'a>(&self, wanted: &str, names: &[&'a str]) -> Vec<&'a str> {
        let selection = Selection::new(wanted, names, &self.columns, false);
        let is_wanted = |name: &&str| selection.has(name) || selection.is_above(name);
        names.iter().copied().filter(is_wanted).collect()
    }

    /// Appends the bytes of a header or a record as they are in the file.
    pub fn copy(&self, bytes: &[u8], out: &mut Vec<u8>) {
        out.extend_from_slice(bytes);
        if self.has_swapped_endings {
            let start = out.len() - bytes.len();
            crate::unwrap::swap_endings(&mut out[start..]);
        }
    }
}

/// Boards and malformed records from one file, in order.
pub struct Batch<'a> {
    pub(crate) origin: &'a Origin,
    pub(crate) text: &'a [u8],
    pub(crate) findings: &'a Findings,
    pub(crate) first_line: u64,
    pub(crate) header: &'a [u8],
}

impl<'a> Batch<'a> {
    /// The file.
    pub fn origin(&self) -> &'a Origin {
        self.origin
    }

    /// The entries, in order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        let entries = self.findings.entries.iter();
        entries.map(|raw| Entry { batch: self, raw })
    }

    /// The entry with this index.
    pub fn entry(&self, index: usize) -> Entry<'_> {
        let raw = &self.findings.entries[index];
        Entry { batch: self, raw }
    }

    /// The indices of each record's entries. In a file that [has no records](Origin::has_records), each stands alone.
    pub fn records(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let origin = self.origin;
        let records = self
            .findings
            .entries
            .chunk_by(move |a, b| match origin.is_binary {
                true => origin.has_records && a.line == b.line,
                false => origin.has_records && a.record == b.record,
            });
        records.scan(0, |end, record| {
            *end += record.len();
            Some(*end - record.len()..*end)
        })
    }

    /// The tag of each entry for the [label](crate::Context::labels) with this index. The last may be left out.
    pub fn tags(&self, label: usize) -> &'a [Option<Tag>] {
        self.findings.tags.get(label).map_or(&[], |tags| tags)
    }

    /// The fields of the entries. A name may come more than once.
    pub fn fields(&self) -> &'a [String] {
        &self.findings.fields
    }

    /// Lines of text that plainly were no board.
    pub fn skipped_lines(&self) -> u64 {
        self.findings.skipped_lines
    }

    /// Records that were taken by a [shortcut](crate::Options::takes_shortcuts).
    pub fn unparsed_records(&self) -> u64 {
        self.findings.unparsed_records
    }

    /// The first skipped line that is a comment with a board in it.
    pub fn commented_line(&self) -> Option<u64> {
        Some(self.first_line + self.findings.commented_line?)
    }

    /// What comes before a file's first record, if records are to be copied. It has a batch of its own.
    pub fn header(&self) -> &'a [u8] {
        self.header
    }

    /// The rules of its plain boards, once for each size.
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        let sizes = (0..u32::BITS as usize).filter(|size| self.findings.sizes >> size & 1 == 1);
        sizes.filter_map(|size| self.origin.rulebook.rules(size).ok())
    }

    /// Whether any entry has rules of its own: those of a [puzzle](Entry::puzzle), or some that its record states.
    pub fn has_own_rules(&self) -> bool {
        !self.findings.ruled.is_empty()
    }

    /// Whether anything is [stated](Self::stated) for any entry.
    pub fn has_statements(&self) -> bool {
        !self.findings.stated.is_empty() || self.origin.stated.is_some()
    }

    /// What the record of the puzzle or answer with this index states, or else its file.
    pub fn stated(&self, index: usize) -> Option<&'a Arc<Stated>> {
        let own = self.findings.stated.get(index).and_then(Option::as_ref);
        own.or(self.origin.stated.as_ref())
    }

    /// A status for each entry.
    pub fn statuses(&self, checker: &Checker) -> Vec<Status> {
        let mut statuses = self.plain_statuses(checker);
        if self.has_own_rules() {
            for (status, entry) in statuses.iter_mut().zip(self.entries()) {
                *status = entry
                    .ruled()
                    .map_or(*status, |(board, _)| checker.status(board));
            }
        }
        statuses
    }

    /// Any other entry is taken for malformed.
    fn plain_statuses(&self, checker: &Checker) -> Vec<Status> {
        let (entries, all_rules) = (&self.findings.entries, Vec::from_iter(self.rules()));
        let sources = self.sources();
        let cells = move |raw: &RawEntry| raw.cells(&sources, raw.size);
        match &all_rules[..] {
            [rules] if *rules == Rules::CLASSIC && self.findings.sizes == 1 << 9 => {
                let cells =
                    move |raw: &RawEntry| raw.cells(&sources, 9).as_array().unwrap_or(&[b'!'; 81]);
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

    fn sources(&self) -> Sources<'a> {
        self.findings.sources(self.text)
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
        (self.batch.first_line + self.batch.findings.line).wrapping_add_signed(self.raw.line.into())
    }

    /// Its field, if the file has fields.
    pub fn field(self) -> Option<&'a str> {
        self.batch.findings.field_of(self.raw)
    }

    /// Whether it is one more answer in the record of the entry before.
    #[inline]
    pub fn is_sibling(self) -> bool {
        self.raw.is_sibling
    }

    /// Its text, if it is an answer that only [`Habits::read_answer`] can find the board in.
    pub fn reply(self) -> Option<&'a [u8]> {
        let findings = self.batch.findings;
        let is_reply = self.raw.content == Content::Reply;
        is_reply.then(|| &findings.copies[findings.replies[self.raw.start as usize].clone()])
    }

    /// The board, or why there is none. A [reply](Self::reply) has none yet.
    pub fn board(self) -> Result<Board, Flaw> {
        match self.raw.content {
            Content::Flawed => {
                return Err(self.batch.findings.flaws[self.raw.start as usize].clone());
            }
            Content::Reply | Content::Ruled => {
                return self
                    .ruled()
                    .map(|(board, _)| board.clone())
                    .ok_or(Flaw::NoBoard);
            }
            Content::InText | Content::Copied => {}
        }
        let size = usize::from(self.raw.size);
        let cells = str::from_utf8(self.cells());
        let rules = self.batch.origin.rulebook.rules(size);
        let board = rules.and_then(|rules| Board::parse(cells.unwrap_or_default(), &rules));
        board.map_err(|error| Flaw::Syntax(error.to_string()))
    }

    /// The puzzle that it is, or that is in its record and gives it its rules.
    pub fn puzzle(self) -> Option<&'a Arc<Puzzle>> {
        self.ruled()?.1.as_ref()
    }

    fn ruled(self) -> Option<&'a Ruled> {
        let is_ruled = self.raw.content == Content::Ruled;
        is_ruled.then(|| &self.batch.findings.ruled[self.raw.start as usize])
    }

    /// Its cells as [`Board::parse`] takes them, if it is a plain board.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        self.raw.cells(&self.batch.sources(), self.raw.size)
    }

    /// How the file writes the board's digits.
    pub fn spelling(self) -> Spelling {
        self.batch.findings.spelling_of(self.raw)
    }

    /// The bytes of its record with their line ending, for [`Origin::copy`].
    pub fn record(self) -> &'a [u8] {
        let Range { start, end } = self.raw.record;
        &self.batch.text[start as usize..end as usize]
    }
}
