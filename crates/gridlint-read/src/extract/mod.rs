//! Records in, entries out: what the schema makes of each value and each line.

mod entries;
mod fields;
mod passages;
mod skeleton;

use std::ops::Range;

use gridlint_text::Flaw;

use crate::batch::{Content, Findings, RawEntry};
use crate::record::{Body, Fill, Record, Sink, offset_in};
use crate::schema::Schema;
use crate::walk::{Path, walk};
use entries::Entries;
use skeleton::Skeleton;

/// Takes the findings so far if it wants them, and says whether more are wanted.
pub(crate) type Outlet<'a> = &'a mut dyn FnMut(&mut Findings, bool) -> bool;

/// A skeleton that fits this many records in a row is not learned anew for one odd record.
const GOOD_RUN: u64 = 8;

pub(crate) struct Extractor<'a> {
    entries: Entries<'a>,
    /// How far into the file the text starts.
    offset: u64,
    pub outlet: Option<Outlet<'a>>,
    path: Path,
    skeleton: Option<Skeleton>,
    /// The records that were split since the skeleton last had a good run.
    misses: u32,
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
        };
        Self {
            entries,
            offset,
            outlet: None,
            path: Path::new(schema.traits.has_flat_names),
            skeleton: None,
            misses: 0,
        }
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
        let field = entries.push(field, rows.start, content, start, size).field;
        let first_row = rows.start - entries.findings.line;
        entries.findings.entries.extend((1..count).map(|index| {
            let (start, row) = (start + index * size * size, first_row + index as u64);
            RawEntry::new(content, start, size, field, row, 0..0)
        }));
    }

    pub fn into_findings(self) -> Findings {
        self.entries.findings
    }
}

impl Sink for Extractor<'_> {
    fn take(&mut self, record: Record<'_>) {
        let entries = &mut self.entries;
        let (line, bytes, mark) = (record.line, record.bytes, entries.len());
        entries.start_record(bytes);
        // Learning costs a little, so it is tried less and less often while it is in vain.
        self.misses = self.misses.saturating_add(1);
        entries.lesson =
            (self.misses.is_power_of_two() && !entries.record.is_empty()).then(Vec::new);
        match record.body {
            Body::Heading => entries.findings.skipped_lines += 1,
            Body::Broken(flaw) => entries.push_flaw("", line, flaw),
            Body::Passage => {
                let offset = self.offset + u64::from(entries.record.start);
                passages::read(entries, bytes, line, offset);
            }
            Body::Part(..) => walk(record, &mut self.path, entries),
            Body::Row(_) => {
                walk(record, &mut self.path, entries);
                if entries.len() == mark {
                    entries.push_flaw(
                        entries.schema.field().unwrap_or_default(),
                        line,
                        Flaw::NoBoard,
                    );
                }
                entries.allow_only_one("", line, mark);
            }
        }
        if let Some(parts) = entries.lesson.take().filter(|_| entries.len() > mark) {
            self.skeleton = Skeleton::learn(bytes, parts).or(self.skeleton.take());
        }
    }

    fn skim<'t>(&mut self, text: &'t [u8], line: &mut u64) -> &'t [u8] {
        let entries = &mut self.entries;
        let (Some(skeleton), Some(start)) = (&self.skeleton, offset_in(entries.text, text)) else {
            return text;
        };
        let (block, first_line) = (&entries.text[..start + text.len()], *line);
        let end = skeleton.skim(
            block,
            start,
            line,
            entries.notation(),
            &mut entries.findings,
        );
        if *line - first_line >= GOOD_RUN {
            self.misses = 2;
        }
        &text[end - start..]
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

    fn goes_on(&mut self, waiting: bool) -> bool {
        (self.outlet.as_mut()).is_none_or(|outlet| outlet(&mut self.entries.findings, waiting))
    }
}
