//! JSON Lines, which is read in parallel, and JSON documents, which are streamed.

mod python;
mod visitor;

use std::borrow::Cow;
use std::io::BufRead;

use serde::de::{DeserializeSeed, IgnoredAny};
use serde_json::error::Category;

use super::lines::read_line;
use super::tree::{Fields, Walker};
use super::{Layout, Sample};
use crate::Flaw;
use crate::collector::Collector;
use crate::detect::Trial;
use crate::dialect::{Dialect, without_ending};
use crate::pipeline::Job;
use crate::pipeline::blocks::{self, Records};
use crate::pipeline::queue::{self, Hold, Outlet};
use crate::problem::Stop;
use crate::source::{Source, Watch, Watched};
use crate::text::bystanders::is_comment;
use crate::text::line::LineFinder;
use crate::{Cause, Purpose};
use visitor::Visit;

/// The limit that `serde_json` keeps.
const MOST_LEVELS: usize = 128;

struct JsonLines(Fields);
struct Document(Fields);

pub(super) fn try_on(sample: &Sample<'_>, dialect: &Dialect) -> Option<Trial<Box<dyn Layout>>> {
    let is_hinted = sample.is_hinted(&["json", "jsonl", "ndjson"]);
    let lines = dialect.lines(sample.lines).map(<[u8]>::trim_ascii);
    let lines: Vec<&[u8]> = lines
        .filter(|line| !line.is_empty() && !is_comment(line))
        .take(32)
        .collect();
    let starts_nested = |text: &[u8]| matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let parses = |line: &[u8]| serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let is_value = |line: &[u8]| {
        starts_nested(line)
            && (parses(line) || python::repaired(line).is_some_and(|line| parses(&line)))
    };
    let values = lines.iter().filter(|line| is_value(line)).count();
    // One line may be a whole document, whose records lie deeper.
    let is_alone = sample.is_whole
        && lines.len() == 1
        && python::repaired(lines[0]).is_none()
        && dialect.purpose != Purpose::Filter;
    let is_lines = match lines[..] {
        [first, second, ..] if is_value(first) => is_value(second) || 2 * values >= lines.len(),
        [first, ..]
            if matches!(first, b"[" | b"{") || first.ends_with(b",") || first.ends_with(b"[") =>
        {
            false
        }
        _ => values > 0 && 2 * values >= lines.len() && !is_alone,
    };
    let has_keys = |text: &[u8]| memchr::memmem::find(text, b"\":").is_some();
    if is_lines {
        let (fields, collector) = Fields::learn(dialect, |fields, collector| {
            parse_lines(sample.lines, fields, collector)
        });
        let mut trial = Trial::new(Box::new(JsonLines(fields)) as Box<dyn Layout>, collector);
        // Rows of a grid in brackets are JSON Lines too, but hold no board each.
        trial.is_certain = trial.boards() > 0 || has_keys(sample.lines) || sample.is_forced;
        return Some(trial);
    }
    if !starts_nested(sample.text) && !sample.is_forced {
        return None;
    }
    let mut failure = None;
    let (fields, collector) = Fields::learn(dialect, |fields, collector| {
        let mut walker = Walker::new(collector, fields);
        failure = parse_document(sample.text, &mut walker, &mut Hold).err();
        walker.record_paths
    });
    let mut trial = Trial::new(Box::new(Document(fields)) as Box<dyn Layout>, collector);
    // A list that is pasted from a program need not be JSON. The formats for plain text read those.
    trial.is_certain = match failure.map(|stop| stop.cause) {
        Some(Cause::Damaged(_)) => {
            sample.is_forced || has_keys(sample.text) || (is_hinted && trial.boards() > 0)
        }
        Some(_) => true,
        None => !trial.findings.entries.is_empty() || has_keys(sample.text) || is_hinted,
    };
    trial.is_certain.then_some(trial)
}

impl Layout for JsonLines {
    fn read(&self, source: Source<'_>, first_line: u64, job: &Job<'_>) -> Result<(), Stop> {
        blocks::run(source, self, first_line, job).map(drop)
    }
}

impl Records for JsonLines {
    fn parse(&self, text: &[u8], _: u64, collector: &mut Collector<'_>) {
        parse_lines(text, &self.0, collector);
    }
}

fn parse_lines(text: &[u8], fields: &Fields, collector: &mut Collector<'_>) -> Vec<String> {
    let dialect = collector.dialect;
    let (mut walker, mut finder) = (Walker::new(collector, fields), LineFinder::default());
    for record in dialect.lines(text) {
        walker.collector.start_record(record);
        match without_ending(record).trim_ascii() {
            [] => {}
            line @ [b'[' | b'{', ..] => match plain_rows(line, dialect) {
                Some(cells) => walker.collector.push("", Ok(&cells)),
                None => parse_line(line, &mut walker),
            },
            line => read_other_line(line, &mut finder, walker.collector),
        }
        walker.collector.line += 1;
    }
    walker.record_paths
}

/// `[["53..7....","6..195...",…]]`, the form of test cases, is simple enough to need no parser.
fn plain_rows(line: &[u8], dialect: &Dialect) -> Option<[u8; 81]> {
    let mut rest = line.strip_prefix(b"[[")?;
    let mut cells = [0; 81];
    for (index, row) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let text;
        (text, rest) = rest.strip_prefix(b"\"")?.split_first_chunk()?;
        *row = *text;
        rest = rest.strip_prefix(if index < 8 { b"\"," } else { b"\"]" })?;
        rest = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    (rest == b"]" && dialect.field.is_none() && dialect.alphabet.is_plain_board(&cells))
        .then_some(cells)
}

/// A line that is no list or object is a comment, a board as in a line file, or malformed.
fn read_other_line(line: &[u8], finder: &mut LineFinder, collector: &mut Collector<'_>) {
    let is_scalar = serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let is_broken_record = line.ends_with(b"}") || line.ends_with(b"]");
    if is_broken_record || collector.dialect.field.is_some() && !is_comment(line) {
        collector.push(
            "",
            Err(Flaw::Syntax("the line is not a JSON object or list".into())),
        );
    } else if is_scalar {
        collector.read_field("", line, true);
    } else {
        read_line(line, finder, collector);
    }
}

fn parse_line(line: &[u8], walker: &mut Walker<'_, '_>) {
    let before = walker.collector.total;
    walker.start("");
    let mut visit = Visit {
        walker,
        watch: None,
        outlet: &mut Hold,
    };
    // Checking the encoding once is faster than once a string.
    let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::Borrowed);
    let mut parser = serde_json::Deserializer::from_str(&text);
    let result = visit.deserialize(&mut parser).and_then(|()| parser.end());
    if let Err(error) = result {
        walker.collector.retract(before);
        if let Some(line) = python::repaired(line) {
            return parse_line(&line, walker);
        }
        let flaw = match is_too_deep(&error) {
            true => format!("the nesting is deeper than the limit of {MOST_LEVELS} levels"),
            false => format!(
                "not JSON: {} at column {}",
                complaint(&error),
                error.column()
            ),
        };
        walker.collector.push("", Err(Flaw::Syntax(flaw)));
    } else if walker.collector.total == before {
        walker.nothing_in_record(line);
    } else {
        walker.collector.allow_only_one("", before);
    }
}

impl Layout for Document {
    fn check_filterable(&self) -> Result<(), Cause> {
        Err(Cause::NotFilterable("one JSON document"))
    }

    fn read(&self, source: Source<'_>, _: u64, job: &Job<'_>) -> Result<(), Stop> {
        queue::run(job, |collector, outlet| {
            let mut walker = Walker::new(collector, &self.0);
            parse_document(source, &mut walker, outlet)
        })
    }
}

fn is_too_deep(error: &serde_json::Error) -> bool {
    complaint(error).contains("recursion limit")
}

/// The parser's message without its place, which counts from the start of one value.
fn complaint(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message
        .split(" at line ")
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// Reads one value after another to the end.
fn parse_document(
    reader: impl BufRead,
    walker: &mut Walker<'_, '_>,
    outlet: &mut dyn Outlet,
) -> Result<(), Stop> {
    let watch = Watch::default();
    let mut reader = Watched {
        reader,
        watch: &watch,
        newline: walker.collector.dialect.newline,
    };
    while skip_space(&mut reader).map_err(|error| watch.explain(error.into()))? {
        walker.start("");
        let mut visit = Visit {
            walker,
            watch: Some(&watch),
            outlet,
        };
        let result = visit.deserialize(&mut serde_json::Deserializer::from_reader(&mut reader));
        result.map_err(|error| {
            watch.explain(match error.classify() {
                Category::Io => Cause::Io(error.into()),
                Category::Eof => Cause::Truncated("JSON"),
                _ if is_too_deep(&error) => Cause::TooDeep(MOST_LEVELS),
                _ => Cause::Damaged(format!("not JSON: {}", complaint(&error))),
            })
        })?;
        if !outlet.flush(walker.collector) {
            break;
        }
    }
    Ok(())
}

/// Returns whether anything follows.
fn skip_space(reader: &mut impl BufRead) -> std::io::Result<bool> {
    loop {
        match reader.fill_buf()?.first() {
            Some(byte) if byte.is_ascii_whitespace() => reader.consume(1),
            next => return Ok(next.is_some()),
        }
    }
}
