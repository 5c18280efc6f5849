//! Where every format puts what it finds.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Flaw;
use crate::Purpose;
use crate::batch::{Content, Findings, Place, RawEntry};
use crate::dialect::Dialect;
use crate::text::{Reading, free};

/// In a field that need not hold a board, less than this is not looked at, unless it has an exponent.
pub(crate) const SHORTEST_NEAR_MISS: usize = 12;

/// What each field held in a sample of the file.
#[derive(Default)]
pub(crate) struct Census(BTreeMap<String, Tally>);

#[derive(Default)]
struct Tally {
    bare_boards: usize,
    boards_in_prose: usize,
    /// Items of a list that were no board. A list of mixed things is not a column of boards.
    other_items: usize,
}

impl Census {
    /// Fields in which anything but a board is malformed.
    pub fn board_fields(&self) -> Vec<String> {
        self.names(|tally| tally.bare_boards > tally.other_items)
    }

    pub fn fields_with_any_board(&self) -> Vec<String> {
        self.names(|tally| tally.bare_boards + tally.boards_in_prose > 0)
    }

    pub fn all_fields(&self) -> Vec<String> {
        self.names(|_| true)
    }

    fn names(&self, chosen: impl Fn(&Tally) -> bool) -> Vec<String> {
        let fields = self.0.iter().filter(|(_, tally)| chosen(tally));
        fields.map(|(name, _)| name.clone()).collect()
    }
}

pub(crate) struct Collector<'a> {
    pub dialect: &'a Dialect,
    /// Boards that lie within this text are not copied.
    text: &'a [u8],
    pub findings: Findings,
    /// The line of the next entry.
    pub line: u64,
    record: Range<u32>,
    /// Entries so far, with those that have been taken away.
    pub total: u64,
    /// Kept only while a sample is read.
    pub census: Option<Census>,
    /// Whether the file may have come from a spreadsheet.
    pub is_table: bool,
}

impl<'a> Collector<'a> {
    /// Reuses the buffers of `findings`.
    pub fn new(dialect: &'a Dialect, text: &'a [u8], mut findings: Findings) -> Self {
        findings.clear();
        Self {
            dialect,
            text,
            findings,
            line: 0,
            record: 0..0,
            total: 0,
            census: None,
            is_table: false,
        }
    }

    pub fn for_sample(dialect: &'a Dialect) -> Self {
        Self {
            census: Some(Census::default()),
            ..Self::new(dialect, &[], Findings::default())
        }
    }

    #[inline]
    fn offset_of(&self, part: &[u8]) -> Option<u32> {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        (offset < self.text.len()).then_some(offset as u32)
    }

    #[inline]
    pub fn start_record(&mut self, record: &[u8]) {
        let start = self.offset_of(record);
        self.record = start.map_or(0..0, |start| start..start + record.len() as u32);
    }

    pub fn skip_line(&mut self) {
        self.findings.skipped_lines += 1;
    }

    /// Adds a board or a flaw. `field` is empty where the file has none.
    #[inline]
    pub fn push(&mut self, field: &str, reading: Reading<'_>) {
        if let (Some(tally), Ok(_)) = (self.tally(field), &reading) {
            tally.bare_boards += 1;
        }
        self.push_uncounted(field, reading);
    }

    /// Adds a board from the start of each `stride` bytes, each as a record on a line of its own.
    pub fn push_plain_boards(&mut self, field: &str, records: &[u8], stride: usize) {
        let count = records.len() / stride;
        let Some(first) = self.offset_of(records) else {
            for record in records.chunks_exact(stride) {
                self.push(field, Ok(&record[..self.dialect.alphabet.cell_count()]));
                self.line += 1;
            }
            return;
        };
        let (line, field) = (self.line, (!field.is_empty()).then(|| self.intern(field)));
        self.findings.entries.extend((0..count).map(|index| {
            let start = first + (index * stride) as u32;
            let place = Place {
                line: line + index as u64,
                record: start..start + stride as u32,
                field,
            };
            let content = Content::InText(start);
            RawEntry { content, place }
        }));
        self.line += count as u64;
        self.total += count as u64;
    }

    /// Adds the plain board at `start` in the record, with a field from [`intern`](Self::intern).
    #[inline]
    pub fn push_in_place(&mut self, field: u32, start: usize) {
        let place = Place {
            line: self.line,
            record: self.record.clone(),
            field: Some(field),
        };
        let content = Content::InText(self.record.start + start as u32);
        self.findings.entries.push(RawEntry { content, place });
        self.total += 1;
    }

    #[inline]
    fn push_uncounted(&mut self, field: &str, reading: Reading<'_>) {
        let content = match reading {
            Ok(cells) => self
                .offset_of(cells)
                .map_or_else(|| self.copy(cells), Content::InText),
            Err(flaw) => {
                self.findings.flaws.push(flaw);
                Content::Flawed(self.findings.flaws.len() as u32 - 1)
            }
        };
        let place = Place {
            line: self.line,
            record: self.record.clone(),
            field: (!field.is_empty()).then(|| self.intern(field)),
        };
        self.findings.entries.push(RawEntry { content, place });
        self.total += 1;
    }

    fn copy(&mut self, cells: &[u8]) -> Content {
        let start = self.findings.copies.len() as u32;
        self.findings.copies.extend_from_slice(cells);
        Content::Copied(start)
    }

    /// Looks only at recent names, since a JSON map may have a new one for every board.
    pub fn intern(&mut self, field: &str) -> u32 {
        let fields = &mut self.findings.fields;
        let recent = fields.iter().rev().take(16).position(|name| name == field);
        let from_end = recent.unwrap_or_else(|| {
            fields.push(field.to_owned());
            0
        });
        (fields.len() - 1 - from_end) as u32
    }

    #[inline]
    fn tally(&mut self, field: &str) -> Option<&mut Tally> {
        let census = self.census.as_mut()?;
        Some(census.0.entry(field.to_owned()).or_default())
    }

    /// Notes for the census that `field` exists, and whether this was a list's item with no board.
    pub fn count_other(&mut self, field: &str, in_list: bool) {
        if let Some(tally) = self.tally(field) {
            tally.other_items += usize::from(in_list);
        }
    }

    /// Reads the text of one field. Where a board is `expected`, there is always an entry.
    #[inline]
    pub fn read_field(&mut self, field: &str, text: &[u8], expected: bool) {
        if self.dialect.alphabet.is_plain_board(text) {
            self.push(field, Ok(text));
        } else if expected || text.len() >= SHORTEST_NEAR_MISS || text.contains(&b'+') {
            self.search_field(field, text, expected);
        }
    }

    fn search_field(&mut self, field: &str, text: &[u8], expected: bool) {
        let alphabet = &self.dialect.alphabet;
        let mut readings = match self.dialect.purpose {
            Purpose::Puzzles if expected => vec![free::puzzle(text, alphabet)],
            Purpose::Answers if expected => vec![free::answer(text, alphabet)],
            _ => free::readings(text, alphabet, expected),
        };
        if expected && readings.is_empty() {
            readings.push(Err(free::not_a_board(text)));
        }
        let boards = readings.iter().filter(|reading| reading.is_ok()).count();
        match self.tally(field) {
            Some(tally) if free::is_prose(text, alphabet) => tally.boards_in_prose += boards,
            Some(tally) => tally.bare_boards += boards,
            None => {}
        }
        let is_number = self.is_table && text.iter().all(u8::is_ascii_digit);
        for reading in readings {
            match reading {
                Ok(cells) => self.push_uncounted(field, Ok(&cells)),
                Err(Flaw::CellCount { found, expected })
                    if is_number && found < expected && !text.starts_with(b"0") =>
                {
                    self.push_uncounted(field, Err(Flaw::LostZeros { found, expected }));
                }
                Err(flaw) => self.push_uncounted(field, Err(flaw)),
            }
        }
    }

    /// When records are paired, replaces the entries since `total` was `since` if there are several.
    pub fn allow_only_one(&mut self, field: &str, since: u64) {
        if self.total - since > 1 && self.dialect.purpose.is_pairing() {
            self.retract(since);
            self.push(field, Err(Flaw::Several));
        }
    }

    /// Takes back the entries since `total` was `since`, as far as they have not been sent on.
    pub fn retract(&mut self, since: u64) {
        let added = (self.total - since) as usize;
        let kept = self.findings.entries.len().saturating_sub(added);
        for entry in self.findings.entries.drain(kept..) {
            if let Content::Flawed(_) = entry.content {
                self.findings.flaws.pop();
            }
        }
        self.total = since;
    }
}
