//! What a batch holds, packed so that a block's worth stays in cache.

use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Label};
use gridlint_text::{Flaw, Moves, Puzzle, Spelling, Stated, WrittenMove};

/// About the bytes that the rules of one puzzle take, once they are laid out.
const PUZZLE_WEIGHT: usize = 32 << 10;
/// Only so many names are looked through for that of a field, since each board may have a new one.
const RECENT_FIELDS: usize = 16;

/// What was taken from some of a file.
#[derive(Default)]
pub(crate) struct Entries {
    pub list: Vec<RawEntry>,
    /// The cells of boards that could not be used where they lie, and the text of replies.
    pub copies: Vec<u8>,
    /// Records that are to be copied, and lie in no text of the batch.
    pub records: Vec<u8>,
    pub others: Vec<Other>,
    /// How many of those are boards.
    pub ruled: usize,
    /// How many moves their games have.
    pub moves: usize,
    /// What the record of each puzzle or answer states, up to the last that has anything.
    pub stated: Vec<Option<Arc<Stated>>>,
    /// For each label that is asked for, the tag of each entry up to the last that has one.
    pub tags: Vec<Vec<Option<Tag>>>,
    pub fields: Vec<Arc<str>>,
    pub spellings: Vec<Spelling>,
    /// A bit for the size of each plain board.
    pub sizes: u32,
    /// The line that those of the entries are near, in a stream whose lines are not counted anew.
    pub line: u64,
    pub skipped_lines: u64,
    /// The first comment with a board in it.
    pub commented_line: Option<u64>,
}

/// An entry that is no plain board.
#[derive(Clone)]
pub(crate) enum Other {
    Flaw(Flaw),
    /// Text among the copies, whose board can be told only once its puzzle is known.
    Reply(Range<usize>),
    Game(Moves),
    /// A board with rules of its own, and the puzzle that those are from, if there is one.
    Ruled(Board, Option<Arc<Puzzle>>),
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

impl Tag {
    /// A value that a program gives.
    pub fn new(value: Label) -> Self {
        Self {
            name: 0,
            value,
            is_final: true,
        }
    }
}

#[derive(Clone)]
pub(crate) struct RawEntry {
    pub content: Content,
    /// Where the board starts, or which of the others it is.
    pub start: u32,
    pub size: u8,
    /// Which of the spellings, from 1. 0 for the usual one.
    pub spelling: u8,
    /// Whether it is one more answer in the record of the entry before.
    pub is_sibling: bool,
    /// Which of the fields, from 1. 0 for none.
    pub field: u32,
    /// Counted from the line of the entries.
    pub line: i32,
    /// The record's bytes in the batch's text, if it has one.
    pub record: Range<u32>,
}

/// Where an entry's cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    InText,
    Copied,
    Other,
}

impl RawEntry {
    /// None, unless it is a plain board. The `sources` are the bytes for each [`Content`].
    #[inline(always)]
    pub fn cells<'a>(&self, sources: &[&'a [u8]; 3], size: u8) -> &'a [u8] {
        let cells = self.start as usize..self.start as usize + usize::from(size).pow(2);
        sources[self.content as usize]
            .get(cells)
            .unwrap_or_default()
    }
}

impl Entries {
    /// About the bytes that its boards take, past their entries.
    pub fn weight(&self) -> usize {
        self.copies.len()
            + self.records.len()
            + PUZZLE_WEIGHT * self.ruled
            + size_of::<WrittenMove>() * self.moves
    }

    #[inline]
    pub fn sources<'a>(&'a self, text: &'a [u8]) -> [&'a [u8]; 3] {
        [text, &self.copies, &[]]
    }

    pub fn other(&self, entry: &RawEntry) -> Option<&Other> {
        (entry.content == Content::Other).then(|| &self.others[entry.start as usize])
    }

    /// A copy that needs no `text`, and has no room to spare and no tags of the labels before `label`.
    pub fn compacted(&self, text: &[u8], label: usize) -> Self {
        let (mut list, mut copies) = (self.list.clone(), self.copies.clone());
        for entry in list
            .iter_mut()
            .filter(|entry| entry.content == Content::InText)
        {
            let start = copies.len() as u32;
            copies.extend_from_slice(entry.cells(&self.sources(text), entry.size));
            (entry.content, entry.start) = (Content::Copied, start);
        }
        Self {
            list,
            // Shrinking in place would leave gaps that nothing else fits.
            copies: copies.to_vec(),
            records: Vec::new(),
            others: self.others.clone(),
            stated: self.stated.clone(),
            tags: std::iter::repeat_n(Vec::new(), label)
                .chain(self.tags.iter().skip(label).cloned())
                .collect(),
            fields: self.fields.clone(),
            spellings: self.spellings.clone(),
            ..*self
        }
    }

    /// Empties them, and keeps the room of the two that grow with the boards.
    pub fn clear(&mut self) {
        let Self {
            mut list,
            mut copies,
            ..
        } = std::mem::take(self);
        list.clear();
        copies.clear();
        (self.list, self.copies) = (list, copies);
    }

    /// Adds `count` entries like the last, each a line and so many `bytes` after the one before.
    pub fn repeat_last(&mut self, count: usize, bytes: usize) {
        let (Some(mut next), bytes) = (self.list.last().cloned(), bytes as u32) else {
            return;
        };
        // An entry with no record keeps none.
        let record_bytes = if next.record.is_empty() { 0 } else { bytes };
        self.list.extend((0..count).map(move |_| {
            (next.start, next.line) = (next.start + bytes, next.line.wrapping_add(1));
            next.record = next.record.start + record_bytes..next.record.end + record_bytes;
            next.clone()
        }));
    }

    /// The number for a field.
    #[inline(always)]
    pub fn field(&mut self, name: &Arc<str>) -> u32 {
        match &self.fields[..] {
            [.., last] if Arc::ptr_eq(last, name) => self.fields.len() as u32,
            [.., other, _] if Arc::ptr_eq(other, name) => self.fields.len() as u32 - 1,
            _ => self.older_or_new_field(name),
        }
    }

    fn older_or_new_field(&mut self, name: &Arc<str>) -> u32 {
        if name.is_empty() {
            return 0;
        }
        let recent = || self.fields.iter().rev().take(RECENT_FIELDS);
        let known = recent()
            .position(|known| Arc::ptr_eq(known, name))
            .or_else(|| recent().position(|known| known == name));
        self.fields
            .extend(known.is_none().then(|| Arc::clone(name)));
        (self.fields.len() - known.unwrap_or(0)) as u32
    }

    /// The number for a spelling.
    #[inline]
    pub fn spelling(&mut self, spelling: &Spelling) -> u8 {
        let known = self.spellings.iter().position(|known| known == spelling);
        self.spellings
            .extend(known.is_none().then(|| spelling.clone()));
        (known.unwrap_or(self.spellings.len() - 1) + 1)
            .try_into()
            .unwrap_or(0)
    }
}
