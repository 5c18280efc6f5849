//! What a batch holds, packed so that a block's worth stays in cache.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Label};
use gridlint_text::{Flaw, Puzzle, Spelling, Stated};

/// About the bytes that the rules of one puzzle take, once they are laid out.
const PUZZLE_WEIGHT: usize = 32 << 10;

/// A board with rules of its own, and the puzzle that those are from, if there is one.
pub(crate) type Ruled = (Board, Option<Arc<Puzzle>>);

/// What was found in some of a file.
#[derive(Default)]
pub(crate) struct Findings {
    pub entries: Vec<RawEntry>,
    /// The cells of boards that could not be used where they lie.
    pub copies: Vec<u8>,
    pub flaws: Vec<Flaw>,
    pub ruled: Vec<Ruled>,
    /// What the record of each puzzle or answer states, up to the last that has anything.
    pub stated: Vec<Option<Arc<Stated>>>,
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
    pub line: i32,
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
pub(crate) type Sources<'a> = [&'a [u8]; 5];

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
