use std::ops::Range;

use gridlint::{Board, Kernel, Rules, Verdict};

use crate::Flaw;
use crate::text::free::to_board;

/// The file that a batch comes from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The input's name. A member of an archive is `archive.zip/member`.
    pub name: String,
    /// The rules of all its boards.
    pub rules: Rules,
    /// Whether places count the rows of a binary file, and not lines.
    pub is_binary: bool,
}

/// What a format found in some of a file.
#[derive(Default)]
pub(crate) struct Findings {
    pub entries: Vec<RawEntry>,
    /// The cells of boards that could not be used where they lie.
    pub copies: Vec<u8>,
    pub flaws: Vec<Flaw>,
    pub fields: Vec<String>,
    pub skipped_lines: u64,
}

#[derive(Clone)]
pub(crate) struct RawEntry {
    pub content: Content,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(crate) enum Content {
    /// Where the board starts in the batch's text.
    InText(u32),
    /// Where it starts among the copies.
    Copied(u32),
    /// Which of the flaws.
    Flawed(u32),
}

#[derive(Clone, Default)]
pub(crate) struct Place {
    /// Counted from the batch's first line.
    pub line: u64,
    /// The record's bytes in the batch's text, if it has one.
    pub record: Range<u32>,
    pub field: Option<u32>,
}

impl Findings {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.copies.clear();
        self.flaws.clear();
        self.fields.clear();
        self.skipped_lines = 0;
    }

    pub fn board_count(&self) -> usize {
        self.entries.len() - self.flaws.len()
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
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        let entries = self.findings.entries.iter();
        entries.map(|raw| Entry { batch: self, raw })
    }

    /// Lines of text that plainly were no board.
    pub fn skipped_lines(&self) -> u64 {
        self.findings.skipped_lines
    }

    /// What comes before a file's first record. It has a batch of its own.
    pub fn header(&self) -> &'a [u8] {
        self.header
    }

    /// A verdict for each entry.
    pub fn verdicts(&self, kernel: Kernel) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(self.findings.entries.len());
        if self.origin.rules == Rules::CLASSIC {
            let boards = self.findings.entries.iter().map(|raw| {
                let board = self.bytes_from(raw.content).first_chunk();
                board.unwrap_or(&[b'!'; 81])
            });
            kernel.check_text(boards, &mut verdicts);
        } else {
            let verdict = |entry: Entry<'_>| entry.board().map(|board| board.verdict());
            verdicts.extend(
                self.entries()
                    .map(|e| verdict(e).unwrap_or(Verdict::Malformed)),
            );
        }
        verdicts
    }

    #[inline]
    fn bytes_from(&self, content: Content) -> &'a [u8] {
        match content {
            Content::InText(start) => &self.text[start as usize..],
            Content::Copied(start) => &self.findings.copies[start as usize..],
            Content::Flawed(_) => &[],
        }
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
        self.batch.first_line + self.raw.place.line
    }

    /// Its field, if the file has fields.
    pub fn field(self) -> Option<&'a str> {
        Some(&self.batch.findings.fields[self.raw.place.field? as usize])
    }

    /// The cells row by row: `1-9A-P` for digits, and `.` or `0` for blanks.
    pub fn cells(self) -> Result<&'a [u8], &'a Flaw> {
        match self.raw.content {
            Content::Flawed(index) => Err(&self.batch.findings.flaws[index as usize]),
            content => Ok(&self.batch.bytes_from(content)[..self.batch.origin.rules.cell_count()]),
        }
    }

    /// The board, or why there is none.
    pub fn board(self) -> Result<Board, Flaw> {
        to_board(self.cells().map_err(Flaw::clone)?, &self.batch.origin.rules)
    }

    /// The bytes of its record with their line ending, when read for [`Purpose::Filter`](crate::Purpose).
    pub fn record(self) -> &'a [u8] {
        let Range { start, end } = self.raw.place.record;
        &self.batch.text[start as usize..end as usize]
    }
}
