//! Records in, entries out: what the schema makes of each value and each line.

mod columns;
mod entries;
mod fields;
mod labels;
mod passages;
mod picking;
mod puzzles;
mod stated;
mod teaching;

use std::ops::Range;

use gridlint_text::Flaw;

use crate::findings::{Content, Findings};
use crate::record::{Body, Column, Fill, Record, Sink, count_lines, offset_in};
use crate::schema::Schema;
use crate::skeleton::{Cursor, Example, Repertoire};
use crate::walk::{Path, walk};
use entries::Entries;

/// Takes the findings so far if it wants them, and says whether more are wanted.
pub(crate) type Outlet<'a> = &'a mut dyn FnMut(&mut Findings, bool) -> bool;

pub(crate) struct Extractor<'a> {
    entries: Entries<'a>,
    /// How far into the file the text starts.
    offset: u64,
    pub outlet: Option<Outlet<'a>>,
    path: Path,
    /// Without one, every record is read in full.
    repertoire: Option<&'a mut Repertoire>,
    /// How many of the entries have been looked at for lost digits.
    vetted: usize,
}

impl<'a> Extractor<'a> {
    /// For the records in `text`. It reuses the buffers of `findings`.
    pub fn new(schema: &'a Schema, text: &'a [u8], offset: u64, mut findings: Findings) -> Self {
        findings.clear();
        let entries = Entries {
            schema,
            text,
            findings,
            record: 0..0,
            lesson: None,
            lenders: Vec::new(),
            is_prompt: false,
        };
        Self {
            entries,
            offset,
            outlet: None,
            path: Path::new(schema.traits.has_flat_names),
            repertoire: None,
            vetted: 0,
        }
    }

    /// Lets it take shortcuts, with what this thread has learned about the file.
    pub fn with(mut self, repertoire: Option<&'a mut Repertoire>) -> Self {
        self.repertoire = repertoire;
        self.repertoire.as_deref_mut().map(Repertoire::restart);
        self
    }

    /// Takes the whole text as plain boards end to end, and counts them.
    pub fn take_plain(&mut self, field: &str) -> u64 {
        let rows = (self.entries.text.len() / self.entries.habits().size().pow(2)) as u64;
        if rows > 0 {
            self.push_boards(field, 0..rows, Content::InText, 0);
        }
        rows
    }

    /// Adds a board for each of these rows, end to end from `start` on.
    fn push_boards(&mut self, field: &str, rows: Range<u64>, content: Content, start: usize) {
        let (entries, count) = (&mut self.entries, (rows.end - rows.start) as usize);
        let size = entries.habits().size();
        let first = entries
            .push(field, rows.start, content, start, size)
            .clone();
        let second = first.moved(content, start + size * size, 1, 0..0);
        entries
            .findings
            .add_series(second, count.saturating_sub(1), size * size, 1);
    }

    pub fn into_findings(mut self) -> Findings {
        self.entries.refuse_lost_digits(self.vetted);
        self.entries.findings
    }

    /// Reads a record in full, and learns from as many of its `bytes` as `read` says that it took.
    fn study(&mut self, bytes: &[u8], line: u64, read: impl FnOnce(&mut Self) -> usize) -> usize {
        let entries = &mut self.entries;
        let (entries_before, skipped_before) = (entries.len(), entries.findings.skipped_lines);
        entries.start_record(bytes);
        entries.lenders.clear();
        let repertoire = self.repertoire.as_deref_mut();
        entries.lesson = repertoire
            .filter(|_| !bytes.is_empty())
            .and_then(Repertoire::lesson);
        let (length, entries) = (read(self), &mut self.entries);
        if let Some((lesson, repertoire)) = entries.lesson.take().zip(self.repertoire.as_mut()) {
            let example = Example {
                bytes: &bytes[..length],
                line: line.wrapping_sub(entries.findings.line),
                start: offset_in(entries.text, bytes),
                entries_before,
                skipped_before,
            };
            repertoire.learn(lesson, &example, &entries.findings);
        }
        length
    }

    /// A passage has no records of its own, so each stretch that ends a board serves as one.
    fn take_passage(&mut self, mut text: &[u8], mut line: u64) {
        let mut is_whole = true;
        while !text.is_empty() {
            let start = offset_in(self.entries.text, text).unwrap_or(0);
            let offset = self.offset + start as u64;
            let length = self.study(text, line, |this| {
                passages::read_first(&mut this.entries, text, is_whole, line, offset)
            });
            (line, is_whole) = (line + count_lines(&text[..length]), false);
            text = self.skim(&text[length..], &mut line);
        }
    }

    fn take_values(&mut self, record: Record<'_>) {
        let (entries, line) = (&mut self.entries, record.line);
        let (mark, is_row) = (entries.len(), matches!(record.body, Body::Row(_)));
        // A last line with no ending would be a skeleton for the start of any longer one.
        entries
            .lesson
            .take_if(|_| is_row && !record.bytes.ends_with(b"\n"));
        let is_whole_document =
            matches!(record.body, Body::Part([], _)) && !entries.schema.traits.has_flat_names;
        let Some((whole, stated)) = walk(record, &mut self.path, entries) else {
            return;
        };
        if !is_row {
            entries.refuse_if_late(&stated, line);
            if !entries.lenders.is_empty() && !is_whole_document {
                entries.refuse_link_if_late(line);
            }
            return;
        }
        if entries.len() == mark {
            let field = entries.schema.field().unwrap_or_default();
            entries.push_flaw(field, line, Flaw::NoBoard);
        }
        entries.join_record("", line, mark);
        entries.note_labels(&whole.value, true, mark);
    }
}

impl Sink for Extractor<'_> {
    fn take(&mut self, record: Record<'_>) {
        let (line, bytes) = (record.line, record.bytes);
        match record.body {
            Body::Heading => self.entries.findings.skipped_lines += 1,
            Body::Broken(flaw) => {
                self.entries.start_record(bytes);
                self.entries.push_flaw("", line, flaw);
            }
            Body::Passage => self.take_passage(bytes, line),
            Body::Part(..) | Body::Row(_) => {
                self.study(bytes, line, |this| {
                    this.take_values(record);
                    bytes.len()
                });
            }
        }
    }

    fn skim<'t>(&mut self, text: &'t [u8], line: &mut u64) -> &'t [u8] {
        let (Some(repertoire), entries) = (&mut self.repertoire, &mut self.entries) else {
            return text;
        };
        let start = offset_in(entries.text, text);
        let first_line = entries.relative(*line);
        let mut cursor = Cursor {
            text: start.map_or(text, |start| &entries.text[..start + text.len()]),
            at: start.unwrap_or(0),
            line: first_line,
            is_kept: start.is_some(),
            notation: entries.notation(),
        };
        repertoire.skim(&mut cursor, &mut entries.findings);
        *line += cursor.line - first_line;
        &text[cursor.at - start.unwrap_or(0)..]
    }

    fn forget(&mut self) {
        self.repertoire.as_deref_mut().map(Repertoire::forget);
    }

    fn gather(&mut self, field: &str, rows: Range<u64>, fill: Fill<'_>) -> bool {
        let entries = &mut self.entries;
        let (size, start) = (entries.habits().size(), entries.findings.copies.len());
        if size > 9 || !fill(&mut entries.findings.copies) {
            entries.findings.copies.truncate(start);
            return false;
        }
        self.push_boards(field, rows, Content::Copied, start);
        true
    }

    fn skim_columns(&mut self, columns: &[Column<'_>], rows: Range<usize>, line: u64) -> usize {
        match self.repertoire {
            Some(_) => columns::skim(&mut self.entries, &mut self.path, columns, rows, line),
            None => 0,
        }
    }

    fn goes_on(&mut self, waiting: bool) -> bool {
        self.entries.refuse_lost_digits(self.vetted);
        let findings = &mut self.entries.findings;
        let goes_on = (self.outlet.as_mut()).is_none_or(|outlet| outlet(findings, waiting));
        self.vetted = findings.entries.len();
        if findings.entries.is_empty() {
            self.repertoire.as_deref_mut().map(Repertoire::restart);
        }
        goes_on
    }
}
