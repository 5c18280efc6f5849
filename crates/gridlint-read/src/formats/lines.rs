//! Each board on one line, among any other text.

use super::{Layout, Sample};
use crate::Flaw;
use crate::Purpose;
use crate::collector::Collector;
use crate::detect::Trial;
use crate::dialect::{Dialect, without_ending};
use crate::pipeline::Job;
use crate::pipeline::blocks::{self, Records};
use crate::problem::Stop;
use crate::source::Source;
use crate::text::bystanders::{is_comment, is_count};
use crate::text::free;
use crate::text::line::LineFinder;

struct Lines {
    header_length: usize,
    /// Whether the header is known to end at a record, so that every later line is among boards.
    has_records: bool,
}

pub(super) fn try_on(sample: &Sample<'_>, dialect: &Dialect) -> Option<Trial<Box<dyn Layout>>> {
    if dialect.field.is_some() {
        return None;
    }
    let mut collector = Collector::for_sample(dialect);
    Lines {
        header_length: 0,
        has_records: false,
    }
    .parse(sample.lines, 0, &mut collector);
    let findings = &collector.findings;
    let header_lines = findings.entries.first().map_or(0, |first| first.place.line);
    let header = dialect.lines(sample.lines).take(header_lines as usize);
    let header_length = header.map(<[u8]>::len).sum();
    // If every line is accounted for, no grid can be hiding among them.
    let is_certain = findings.board_count() > 0
        && findings.flaws.is_empty()
        && findings.skipped_lines <= header_lines.min(3);
    let layout: Box<dyn Layout> = Box::new(Lines {
        header_length,
        has_records: !findings.entries.is_empty(),
    });
    Some(Trial {
        is_certain,
        ..Trial::new(layout, collector)
    })
}

impl Layout for Lines {
    fn header_length(&self) -> usize {
        self.header_length
    }

    fn read(&self, source: Source<'_>, first_line: u64, job: &Job<'_>) -> Result<(), Stop> {
        blocks::run(source, self, first_line, job).map(drop)
    }
}

impl Records for Lines {
    fn parse(&self, mut text: &[u8], _: u64, collector: &mut Collector<'_>) {
        let mut finder = LineFinder::default();
        loop {
            text = take_bare_boards(text, collector);
            let Some(record) = collector.dialect.lines(text).next() else {
                return;
            };
            text = &text[record.len()..];
            collector.start_record(record);
            // Among boards, a number that is long or ends the file is the stump of one, and no count.
            let is_short = record.len() <= 5 && record != without_ending(record);
            let is_stump = !is_short
                && (self.has_records || (collector.census.is_some() && collector.total > 0));
            match without_ending(record) {
                line if is_stump && is_count(line) => {
                    collector.push("", Err(collector.dialect.alphabet.miscount(line.len())));
                }
                line => read_line(line, &mut finder, collector),
            }
            collector.line += 1;
        }
    }
}

/// Most lines are a board and nothing else. They need no search for their end, and no copy.
fn take_bare_boards<'t>(text: &'t [u8], collector: &mut Collector<'_>) -> &'t [u8] {
    let Dialect {
        alphabet, newline, ..
    } = collector.dialect;
    let cells = alphabet.cell_count();
    let has_return = text.get(cells) == Some(&b'\r') && *newline == b'\n';
    let (first_of_ending, stride) = if has_return {
        (b'\r', cells + 2)
    } else {
        (*newline, cells + 1)
    };
    let is_bare = |line: &&[u8]| {
        line[cells] == first_of_ending
            && line[stride - 1] == *newline
            && alphabet.is_plain_board(&line[..cells])
    };
    let count = text.chunks_exact(stride).take_while(is_bare).count();
    let (lines, rest) = text.split_at(count * stride);
    collector.push_plain_boards("", lines, stride);
    rest
}

/// Also for the stray lines of other formats.
pub(super) fn read_line(line: &[u8], finder: &mut LineFinder, collector: &mut Collector<'_>) {
    let (dialect, before) = (collector.dialect, collector.total);
    // A reply may start with a Markdown heading, so answers have comments only in their header.
    let in_header = || {
        collector.census.is_some()
            && before == 0
            && free::readings(line, &dialect.alphabet, false).is_empty()
    };
    if is_comment(line) && (dialect.purpose != Purpose::Answers || in_header()) {
        return collector.skip_line();
    }
    finder.find(line, &dialect.alphabet, true, &mut |reading| {
        collector.push("", reading)
    });
    let found = collector.total - before;
    if dialect.purpose == Purpose::Answers && (found != 1 || line.contains(&b'<')) {
        let has_words = free::is_prose(line, &dialect.alphabet);
        if found < 2 || has_words {
            collector.retract(before);
            let answer = free::answer(line, &dialect.alphabet);
            return collector.push("", answer.as_deref().map_err(Flaw::clone));
        }
    }
    if found == 0 && !line.trim_ascii().is_empty() {
        collector.skip_line();
    }
    collector.allow_only_one("", before);
}
