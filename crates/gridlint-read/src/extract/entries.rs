//! Adding entries to a batch.

use std::ops::Range;

use gridlint_text::{FEWEST_CELLS, Flaw, Found, Habits, Kind, Notation, Value, has_lost_digits};

use super::puzzles::Lender;
use crate::findings::{Content, Findings, RawEntry, Ruled};
use crate::record::offset_in;
use crate::schema::Schema;
use crate::skeleton::Lesson;

pub(super) struct Entries<'a> {
    pub schema: &'a Schema,
    /// Boards that lie within this text are not copied.
    pub text: &'a [u8],
    pub findings: Findings,
    pub record: Range<u32>,
    /// The parts of the record at hand, while it may yet give a skeleton.
    pub lesson: Option<Lesson>,
    pub lenders: Vec<Lender>,
    /// Whether the last value poses a puzzle among words.
    pub is_prompt: bool,
}

impl<'a> Entries<'a> {
    pub fn habits(&self) -> &'a Habits {
        &self.schema.habits
    }

    pub fn notation(&self) -> &'a Notation {
        self.schema.habits.notation()
    }

    pub fn len(&self) -> usize {
        self.findings.entries.len()
    }

    pub fn start_record(&mut self, bytes: &[u8]) {
        let start = offset_in(self.text, bytes);
        self.record = start.map_or(0..0, |start| start as u32..(start + bytes.len()) as u32);
    }

    /// The line as entries count it. A stream's are counted from that of the batch's first entry.
    pub fn relative(&mut self, line: u64) -> u64 {
        if self.findings.entries.is_empty() && self.text.is_empty() {
            self.findings.line = line;
        }
        line.wrapping_sub(self.findings.line)
    }

    pub fn push(
        &mut self,
        field: &str,
        line: u64,
        content: Content,
        start: usize,
        size: usize,
    ) -> &mut RawEntry {
        self.findings.sizes |= u32::from(size > 0) << size;
        let (field, index, line) = (self.findings.field(field), self.len(), self.relative(line));
        let entry = RawEntry::new(content, start, size, field, line, self.record.clone());
        self.findings.entries.push(entry);
        &mut self.findings.entries[index]
    }

    pub fn push_flaw(&mut self, field: &str, line: u64, flaw: Flaw) {
        self.lesson = None;
        self.push(field, line, Content::Flawed, self.findings.flaws.len(), 0);
        self.findings.flaws.push(flaw);
    }

    /// Puts a board with other rules, or a flaw, in the place of an entry.
    pub fn replace(&mut self, index: usize, ruled: Result<Ruled, Flaw>) {
        let findings = &mut self.findings;
        let (content, start) = match ruled {
            Ok(ruled) => {
                findings.ruled.push(ruled);
                (Content::Ruled, findings.ruled.len() - 1)
            }
            Err(flaw) => {
                findings.flaws.push(flaw);
                (Content::Flawed, findings.flaws.len() - 1)
            }
        };
        findings.entries[index] = findings.entries[index].clone().with_content(content, start);
    }

    /// Takes back the entries from `mark` on.
    pub fn truncate(&mut self, mark: usize) {
        self.findings.entries.truncate(mark);
        self.findings.stated.truncate(mark);
        (self.findings.tags.iter_mut()).for_each(|tags| tags.truncate(mark));
    }

    /// Replaces the boards from `mark` on that a spreadsheet has cut to 15 digits.
    pub fn refuse_lost_digits(&mut self, mark: usize) {
        for index in (mark..self.len()).take_while(|_| self.schema.may_have_lost_digits) {
            let entry = &self.findings.entries[index];
            // In a copy, the zeros may stand for other blanks. A stream has only copies.
            let is_as_written = entry.content == Content::InText || self.text.is_empty();
            if is_as_written
                && has_lost_digits(entry.cells(&self.findings.sources(self.text), entry.size))
            {
                self.replace(index, Err(Flaw::LostDigits));
            }
        }
    }

    /// Adds a board or a miss that was found in `text`.
    pub fn push_found(&mut self, field: &str, line: u64, found: &Found, text: &[u8]) {
        if let Kind::Puzzle(puzzle) = &found.kind {
            return self.push_puzzle(field, line, puzzle);
        }
        let start = self.findings.copies.len();
        let is_number =
            matches!(text, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit));
        let flaw = match self.habits().read(found, &mut self.findings.copies) {
            Some(Ok(spelling)) => {
                let spelling = self.findings.spelling(&spelling);
                return self
                    .push(field, line, Content::Copied, start, found.size)
                    .spelling = spelling;
            }
            Some(Err(Flaw::CellCount { found, expected }))
                if self.schema.traits.is_sheet
                    && is_number
                    && (FEWEST_CELLS..expected).contains(&found) =>
            {
                Flaw::LostZeros { found, expected }
            }
            Some(Err(flaw)) => flaw,
            None => Flaw::not_a_board(text),
        };
        self.push_flaw(field, line, flaw);
    }

    /// Adds `text` if it is a board that needs no translating.
    pub fn push_plain(&mut self, field: &str, line: u64, text: &[u8]) -> bool {
        let size = self.notation().plain_size(text);
        let Some(size) = size.filter(|&size| self.habits().accepts(size)) else {
            return false;
        };
        match offset_in(self.text, text) {
            Some(start) => self.push(field, line, Content::InText, start, size),
            None => self.push_copy(field, line, text, size),
        };
        self.note_plain(&Value::text(text), size);
        true
    }

    fn push_copy(&mut self, field: &str, line: u64, cells: &[u8], size: usize) -> &mut RawEntry {
        let start = self.findings.copies.len();
        self.findings.copies.extend_from_slice(cells);
        self.push(field, line, Content::Copied, start, size)
    }

    /// Adds a list if it is the cells or rows of a classic board that needs no translating.
    pub fn push_plain_list(&mut self, field: &str, line: u64, list: &Value<'_>) -> bool {
        let Some(cells) = self
            .notation()
            .plain_list(list)
            .filter(|_| self.habits().accepts(9))
        else {
            return false;
        };
        self.push_copy(field, line, &cells, 9);
        self.note_plain(list, 9);
        true
    }
}
