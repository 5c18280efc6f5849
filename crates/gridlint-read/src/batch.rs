//! Boards with their places, on their way to being judged.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Label, Rules, Status};
use gridlint_text::{Flaw, Habits, Puzzle, Rulebook, Spelling};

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
    /// A field of links to a site for variants that hold no puzzles, so that their rules are not known.
    pub link_field: Option<String>,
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

/// About the bytes that the rules of one puzzle take, once they are laid out.
const PUZZLE_WEIGHT: usize = 32 << 10;

/// What was found in some of a file.
#[derive(Default)]
pub(crate) struct Findings {
    pub entries: Vec<RawEntry>,
    /// The cells of boards that could not be used where they lie.
    pub copies: Vec<u8>,
    pub flaws: Vec<Flaw>,
    /// Boards with rules of their own, each with the puzzle that those are from.
    pub ruled: Vec<(Board, Arc<Puzzle>)>,
    /// Where each reply is among the copies.
    pub replies: Vec<Range<usize>>,
    /// For each label that is asked for, the tag of each entry up to the last that has one.
    pub tags: Vec<Vec<Option<Tag>>>,
    pub fields: Vec<String>,
    pub spellings: Vec<Spelling>,
    /// A bit for the size of each board.
    pub sizes: u32,
    /// The line that those of the entries are near, in a stream whose lines are not counted anew.
    pub line: u64,
    pub skipped_lines: u64,
    pub unparsed_records: u64,
    /// The first comment with a board in it.
    pub commented_line: Option<u64>,
}

/// The value of a [label](crate::Context::labels) in an entry's record.
#[derive(Clone, Debug)]
pub struct Tag {
    /// Which of the label's names it has.
    pub name: usize,
    /// The value. An empty one is null.
    pub value: Label,
    /// Whether it is from an item of a list, so that nothing around that item replaces it.
    pub(crate) is_final: bool,
}

#[derive(Clone)]
pub(crate) struct RawEntry {
    pub content: Content,
    /// Where the board starts, or which of the flaws, replies or ruled boards it is.
    pub start: u32,
    pub size: u8,
    /// Which of the spellings, from 1. 0 for the usual one.
    pub spelling: u8,
    /// Whether it is one more answer in the record of the entry before.
    pub is_sibling: bool,
    /// Which of the fields, from 1. 0 for none.
    pub field: u32,
    /// Counted from the findings' line. Entries are kept small, so that a block's stay in cache.
    line: i32,
    /// The record's bytes in the batch's text, if it has one.
    pub record: Range<u32>,
}

impl RawEntry {
    /// Holds a place.
    pub const NONE: Self = Self::new(Content::Flawed, 0, 0, 0, 0, 0..0);

    #[inline(always)]
    pub const fn new(
        content: Content,
        start: usize,
        size: usize,
        field: u32,
        line: u64,
        record: Range<u32>,
    ) -> Self {
        let (start, size, spelling) = (start as u32, size as u8, 0);
        let line = line as i32;
        Self {
            content,
            start,
            size,
            spelling,
            is_sibling: false,
            field,
            line,
            record,
        }
    }

    /// The same place, with something else than plain cells.
    pub fn with_content(self, content: Content, start: usize) -> Self {
        let (start, size) = (start as u32, 0);
        Self {
            content,
            start,
            size,
            ..self
        }
    }

    /// None, unless it is a plain board.
    #[inline(always)]
    pub fn cells<'a>(&self, sources: &Sources<'a>, size: u8) -> &'a [u8] {
        let cells = self.start as usize..self.start as usize + usize::from(size).pow(2);
        sources[self.content as usize]
            .get(cells)
            .unwrap_or_default()
    }

    /// An entry like it, so many lines later.
    #[inline(always)]
    pub fn moved(&self, content: Content, start: usize, lines: u64, record: Range<u32>) -> Self {
        let (start, line) = (start as u32, self.line.wrapping_add(lines as i32));
        Self {
            content,
            start,
            line,
            record,
            ..*self
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    InText,
    Copied,
    Flawed,
    /// Text whose board can be told only once its puzzle is known.
    Reply,
    /// A board with rules of its own.
    Ruled,
}

/// The bytes that an entry's cells lie in, for each [`Content`].
type Sources<'a> = [&'a [u8]; 5];

impl Findings {
    /// About the bytes that its boards take, past their entries.
    pub fn weight(&self) -> usize {
        self.copies.len() + PUZZLE_WEIGHT * self.ruled.len()
    }

    pub fn sources<'a>(&'a self, text: &'a [u8]) -> Sources<'a> {
        [text, &self.copies, &[], &[], &[]]
    }

    /// Empties them, and keeps the room of the two that grow with the boards.
    pub fn clear(&mut self) {
        let Self {
            mut entries,
            mut copies,
            ..
        } = std::mem::take(self);
        entries.clear();
        copies.clear();
        (self.entries, self.copies) = (entries, copies);
    }

    /// Adds `count` entries from `next` on, each so many bytes and lines after the one before.
    pub fn add_series(&mut self, mut next: RawEntry, count: usize, bytes: usize, lines: u64) {
        let (bytes, lines) = (bytes as u32, lines as i32);
        // An entry with no record keeps none.
        let record_bytes = if next.record.is_empty() { 0 } else { bytes };
        self.entries.extend((0..count).map(move |_| {
            let entry = next.clone();
            next.start += bytes;
            next.line = next.line.wrapping_add(lines);
            next.record = next.record.start + record_bytes..next.record.end + record_bytes;
            entry
        }));
    }

    /// The number for a field. It looks only at recent names, since each board may have a new one.
    pub fn field(&mut self, name: &str) -> u32 {
        const RECENT: usize = 16;
        if name.is_empty() {
            return 0;
        }
        let recent = self
            .fields
            .iter()
            .rev()
            .take(RECENT)
            .position(|known| known == name);
        self.fields
            .extend(recent.is_none().then(|| name.to_owned()));
        (self.fields.len() - recent.unwrap_or(0)) as u32
    }

    pub fn field_of(&self, entry: &RawEntry) -> Option<&str> {
        Some(&self.fields[entry.field.checked_sub(1)? as usize])
    }

    pub fn spelling_of(&self, entry: &RawEntry) -> Spelling {
        let index = usize::from(entry.spelling).wrapping_sub(1);
        self.spellings.get(index).cloned().unwrap_or_default()
    }

    pub fn spelling(&mut self, spelling: &Spelling) -> u8 {
        if *spelling == Spelling::default() {
            return 0;
        }
        let known = self.spellings.iter().position(|known| known == spelling);
        self.spellings
            .extend(known.is_none().then(|| spelling.clone()));
        (known.unwrap_or(self.spellings.len() - 1) + 1)
            .try_into()
            .unwrap_or(0)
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

    /// Whether any entry has the rules of a [puzzle](Entry::puzzle).
    pub fn has_puzzles(&self) -> bool {
        !self.findings.ruled.is_empty()
    }

    /// A status for each entry.
    pub fn statuses(&self, checker: &Checker) -> Vec<Status> {
        let mut statuses = self.plain_statuses(checker);
        if self.has_puzzles() {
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
        self.ruled().map(|(_, puzzle)| puzzle)
    }

    fn ruled(self) -> Option<&'a (Board, Arc<Puzzle>)> {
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
