//! Noting where in its record each entry came from, while a skeleton is being learned.
//!
//! A note is a promise that any other cells or value in that place would be read in the same way.
//! An entry that gets none spoils the lesson.

use gridlint::Rules;
use gridlint_text::{Found, Value};

use super::entries::Entries;
use crate::skeleton::{Alphabet, Unread};

/// Blanks that never draw a line.
const SURE_BLANKS: &[u8] = b".0";
const OTHER_BLANKS: &[u8] = b"_-*xX?";

/// The largest board whose rows have no letters, which could make words, labels or small boards of them.
const LARGEST_IN_PIECES: usize = 9;

impl Entries<'_> {
    /// Says whether the next board is on a line or in a list, where others may decide what it is.
    pub fn note_place(&mut self, is_among_others: bool) {
        if let Some(lesson) = &mut self.lesson {
            lesson.is_among_others = is_among_others;
        }
    }

    /// For a line that is plain boards and short words. After some words, a last dot may be a full stop.
    pub fn note_plain_line<'w>(&mut self, words: impl Iterator<Item = &'w [u8]> + Clone) {
        let notation = self.notation();
        let is_board = |word: &&[u8]| notation.plain_size(word).is_some();
        self.lesson.take_if(|_| {
            let others = words.clone().filter(|word| !is_board(word));
            others.count() > 1 && words.last().as_ref().is_some_and(is_board)
        });
        self.note_place(true);
    }

    pub fn note_filler(&mut self, value: &[u8], unread: Unread) {
        if let Some(lesson) = &mut self.lesson {
            lesson.add_filler(value, unread);
        }
    }

    /// For a text or a list that is a board which needs no translating.
    pub fn note_plain(&mut self, value: &Value<'_>, size: usize) {
        let could_be_row = self.notation().could_be_row(size);
        let Some(lesson) = &mut self.lesson else {
            return;
        };
        let (mut cells, mut are_texts) = (Vec::new(), true);
        add_bytes(value, &mut cells, &mut are_texts);
        if cells.len() == size * size {
            lesson.add_board(
                cells.into_iter(),
                Alphabet::plain(size, are_texts),
                could_be_row,
            );
        }
    }

    /// For any other board, which has just been copied from `value`. Its cells are the bytes there
    /// that are in its alphabet, if those spell it and none is left over.
    pub fn note_found(&mut self, value: &Value<'_>, found: &Found) {
        let (habits, notation) = (self.habits(), self.notation());
        let is_usual = found.size == habits.size()
            && notation.is_likely(found.size)
            && !found.is_among_words
            && notation.offset == 0;
        let (Some(lesson), Some(entry), true) =
            (&mut self.lesson, self.findings.entries.last(), is_usual)
        else {
            return;
        };
        let Ok(rules) = Rules::for_size(found.size) else {
            return;
        };
        let (mut bytes, mut are_texts) = (Vec::new(), true);
        add_bytes(value, &mut bytes, &mut are_texts);
        let copy = &self.findings.copies[entry.start as usize..];
        let spelling = self.findings.spelling_of(entry);
        let blanks = SURE_BLANKS.iter().chain(OTHER_BLANKS).copied().map(Some);
        for blank in [None].into_iter().chain(blanks) {
            let Some(alphabet) = Alphabet::spelled(&spelling, &rules, blank) else {
                continue;
            };
            let cells = || (bytes.iter().copied()).filter(|&&byte| alphabet.symbol(byte).is_some());
            let symbol = |byte: u8| if byte == b'0' { b'.' } else { byte };
            let symbols = cells().filter_map(|&byte| alphabet.symbol(byte));
            if !symbols.map(symbol).eq(copy.iter().copied().map(symbol)) {
                continue;
            }
            let cells: Vec<&u8> = cells().collect();
            let follows =
                |a: &&u8, b: &&u8| std::ptr::from_ref(*a).wrapping_add(1) == std::ptr::from_ref(*b);
            let mut runs = cells.chunk_by(follows).map(<[_]>::len);
            let is_sure = match runs.clone().count() {
                1 if are_texts => !habits.is_drawn(blank.as_slice()),
                _ if found.size > LARGEST_IN_PIECES => false,
                _ if !are_texts => runs.all(|run| run == 1) && blank.is_none_or(|b| b == b'0'),
                // Two cells that touch may be read as one number.
                _ => runs.all(|run| run != 2) && blank.is_none_or(|b| SURE_BLANKS.contains(&b)),
            };
            if is_sure {
                lesson.add_board(
                    cells.into_iter(),
                    alphabet.clone(),
                    notation.could_be_row(found.size),
                );
            }
            return;
        }
    }
}

/// Appends the bytes of each single value, and notes whether all of those are texts.
fn add_bytes<'v>(value: &'v Value<'_>, bytes: &mut Vec<&'v u8>, are_texts: &mut bool) {
    match value.members() {
        Some(items) => (items.iter()).for_each(|item| add_bytes(&item.value, bytes, are_texts)),
        None => {
            bytes.extend(value.bytes().unwrap_or_default());
            *are_texts &= matches!(value, Value::Text(_));
        }
    }
}
