//! What a text shows of boards, from its end to its start.
//!
//! The answer is near the end, so most of a reply is never looked at. Even rows of digits are read here.
//! Any other drawing goes to the general reader.

use std::ops::Range;

use smallvec::SmallVec;

use super::runs::{Lead, Run, Runs, Scanner};
use super::script::{MISFIT, Script};
use crate::nearly::FEWEST_CELLS;
use crate::{Flaw, Found, Kind, Notation, Value, classify};

/// Some cells that stand together.
pub(super) struct Mention {
    /// 0 for a blank.
    pub values: Vec<u8>,
    /// Why they are no board.
    pub flaw: Option<Flaw>,
    /// Whether they have lines to themselves, with no words or labels.
    pub is_bare: bool,
    /// Whether they are a run within a sentence.
    pub is_inline: bool,
    /// Whether they are grouped as rows are.
    pub is_even: bool,
    /// Whether nothing was taken off them either.
    pub is_neat: bool,
    pub follows_colon: bool,
    pub ends_text: bool,
}

struct Line {
    /// With the rules and blank lines that follow it.
    bytes: Range<usize>,
    runs: Runs,
    /// Which of the runs is a row, if the line is one.
    main: usize,
    gap_after: Gap,
    ends_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Rule,
    Blank,
}

impl Line {
    fn run(&self) -> &Run {
        &self.runs[self.main]
    }
}

pub(super) struct Mentions<'a> {
    text: &'a [u8],
    script: &'a Script<'a>,
    scanner: Scanner<'a>,
    /// The text up to here has not been looked at.
    unread: usize,
    /// Whether anything but spaces and punctuation has been.
    has_started: bool,
    /// Lines of cells that have been read, with no prose between them, in order.
    lines: Vec<Line>,
    /// In order too.
    ready: Vec<Mention>,
}

impl Iterator for Mentions<'_> {
    type Item = Mention;

    fn next(&mut self) -> Option<Mention> {
        while self.ready.is_empty() {
            match (self.lines.is_empty(), self.unread) {
                (true, 0) => return None,
                (true, _) => self.read_lines(),
                (false, _) => self.take_last_lines(),
            }
        }
        self.ready.pop()
    }
}

impl<'a> Mentions<'a> {
    pub fn new(text: &'a [u8], script: &'a Script<'a>) -> Self {
        Self {
            text,
            script,
            scanner: Scanner::new(script),
            unread: text.len(),
            has_started: false,
            lines: Vec::new(),
            ready: Vec::new(),
        }
    }

    /// Reads back to a line of prose, or to one that starts with words and so can only be a first row.
    fn read_lines(&mut self) {
        let (mut end, mut gap_after) = (self.unread, Gap::None);
        while self.unread > 0 {
            let before = &self.text[..self.unread];
            let start = memchr::memrchr(b'\n', &before[..before.len() - 1]).map_or(0, |at| at + 1);
            let (text, ends_text) = (before[start..].trim_ascii(), !self.has_started);
            let (runs, has_words) = self.scanner.read(text, ends_text);
            self.unread = start;
            let is_cells = |run: &Run| {
                run.values.len() == self.script.size || run.values.iter().any(|&v| v != 0)
            };
            if !runs.iter().any(is_cells) {
                if has_words {
                    self.has_started = true;
                    break;
                }
                let is_blank = text.is_empty() || text.starts_with(b"```");
                gap_after = gap_after.max(if is_blank { Gap::Blank } else { Gap::Rule });
                // A drawing may start with rows that have no digit.
                self.lines
                    .last_mut()
                    .into_iter()
                    .for_each(|line| line.bytes.start = start);
                continue;
            }
            self.lines
                .last_mut()
                .into_iter()
                .for_each(|line| line.bytes.start = end);
            let digits = |&at: &usize| runs[at].values.iter().filter(|&&value| value != 0).count();
            let has_lead = runs[0].lead == Lead::Words;
            let main = if has_lead {
                None
            } else {
                (0..runs.len()).rev().max_by_key(digits)
            };
            let main = main.unwrap_or(runs.len() - 1);
            self.lines.push(Line {
                bytes: start..end,
                runs,
                main,
                gap_after,
                ends_text,
            });
            (end, gap_after, self.has_started) = (start, Gap::None, true);
            if has_lead {
                break;
            }
        }
        self.lines.reverse();
    }

    /// Whether `next` is another row of what `line` is a row of.
    fn continues(&self, line: &Line, next: &Line) -> bool {
        let is_flat = |line: &Line| line.run().values.len() == self.script.size.pow(2);
        let are_alike = match (line.runs[0].lead, next.runs[0].lead) {
            (Lead::Label(number), Lead::Label(next)) => next > number,
            (Lead::Words, Lead::None | Lead::Mark) => !line.run().precedes_words,
            (Lead::Mark, Lead::None) => !line.run().is_exact || next.run().is_exact,
            (lead, next) => lead == next,
        };
        are_alike && line.gap_after < Gap::Blank && !is_flat(line) && !is_flat(next)
    }

    /// Where the lines that stand together before `end` start.
    fn paragraph_start(&self, end: usize) -> usize {
        let starts = |&at: &usize| !self.continues(&self.lines[at - 1], &self.lines[at]);
        (1..end).rfind(starts).unwrap_or(0)
    }

    /// Turns the last lines into mentions.
    fn take_last_lines(&mut self) {
        let (size, count) = (self.script.size, self.lines.len());
        let mut start = self.paragraph_start(count);
        // Blank lines may part the bands or the rows of a grid.
        let height = count - start;
        let is_wide = self.lines[start].run().values.len() >= size * size;
        while height < size
            && !is_wide
            && start > 0
            && self.lines[start - 1].gap_after == Gap::Blank
        {
            let earlier = self.paragraph_start(start);
            let is_like = start - earlier == height
                || (count - start < size && !self.are_rows(&self.lines[start..]));
            if !is_like
                || self.lines[earlier].run().values.len() >= size * size
                || self.is_grid(&self.lines[earlier..start])
            {
                break;
            }
            start = earlier;
        }
        let lines = self.lines.split_off(start);
        // A sentence that lists the digits may touch a grid on either side.
        let is_spare = |line: &Line| {
            lines.len() % size == 1 && lines.len() > size && line.run().is_among_words()
        };
        let (before, rest) = lines.split_at(is_spare(&lines[0]).into());
        let (rows, after) = rest.split_at(
            rest.len() - usize::from(before.is_empty() && is_spare(&lines[lines.len() - 1])),
        );
        self.add_loose(before);
        if rows.chunks(size).all(|rows| self.is_grid(rows)) {
            rows.chunks(size).for_each(|rows| self.add_rows(rows));
        } else {
            self.add_drawn(rows);
        }
        self.add_loose(after);
    }

    fn are_rows(&self, lines: &[Line]) -> bool {
        let is_row = |run: &Run| run.values.len() == self.script.size && run.is_sure(self.script);
        lines.iter().map(Line::run).all(is_row)
    }

    fn is_grid(&self, lines: &[Line]) -> bool {
        let counts_up = |line: &Line| {
            line.run()
                .values
                .iter()
                .copied()
                .eq(1..=self.script.size as u8)
        };
        let label = |line: &Line| match line.runs[0].lead {
            Lead::Label(number) => Some(usize::from(number)),
            _ => None,
        };
        lines.len() == self.script.size
            && self.are_rows(lines)
            && !(lines[0].gap_after != Gap::None && counts_up(&lines[0]))
            && lines
                .windows(2)
                .all(|pair| label(&pair[0]).map(|number| number + 1) == label(&pair[1]))
    }

    /// Adds the boards that the general reader finds in these lines, and what is left as it stands.
    fn add_drawn(&mut self, mut lines: &[Line]) {
        let size = self.script.size;
        let runs = || lines.iter().flat_map(|line| &line.runs);
        let is_read =
            |run: &Run| run.is_sure(self.script) && [size, size * size].contains(&run.values.len());
        let is_all_read = runs().all(is_read) && lines.len() < size;
        let cells: usize = runs().map(|run| run.values.len()).sum();
        if is_all_read || (cells < FEWEST_CELLS && lines.len() == 1) {
            return self.add_loose(lines);
        }
        let bytes = lines[0].bytes.start..lines[lines.len() - 1].bytes.end;
        let notation = Notation {
            size: Some(size),
            ..self.script.notation().clone()
        };
        let mut last_board = None;
        for found in classify(&Value::text(&self.text[bytes.clone()]), &notation) {
            let is_board = found.draft().is_some() && found.size == size;
            if !is_board && last_board != Some(found.line) {
                continue;
            }
            last_board = Some(found.line);
            let own = if found.bytes.is_empty() {
                0..bytes.len()
            } else {
                found.bytes.clone()
            };
            let before = lines.partition_point(|line| line.bytes.end <= bytes.start + own.start);
            self.add_loose(&lines[..before]);
            lines =
                &lines[lines.partition_point(|line| line.bytes.start < bytes.start + own.end)..];
            self.add_found(&found);
        }
        self.add_loose(lines);
    }

    fn add_found(&mut self, found: &Found) {
        let size = self.script.size;
        let (values, flaw) = match (&found.kind, self.script.habits.values_of(found)) {
            (_, Ok(values)) if values.len() == size * size => (values, None),
            (Kind::Board(_), Ok(values)) => (
                vec![MISFIT; size * size],
                Some(Flaw::cell_count(values.len(), size)),
            ),
            (_, result) => (vec![MISFIT; size * size], result.err()),
        };
        self.ready.push(Mention {
            values,
            flaw,
            is_bare: !found.is_among_words,
            is_inline: false,
            is_even: false,
            is_neat: false,
            follows_colon: false,
            ends_text: false,
        });
    }

    /// Adds lines that make no grid: each that has words or a label alone, and the others together.
    fn add_loose(&mut self, lines: &[Line]) {
        let (size, is_bare) = (self.script.size, |line: &Line| {
            line.runs[0].lead == Lead::None && !line.run().is_among_words()
        });
        let is_part = |line: &Line| is_bare(line) && line.run().values.len() < size * size;
        let together = |line: &Line, next: &Line| {
            is_part(line) && is_part(next) && line.gap_after < Gap::Blank
        };
        lines
            .chunk_by(together)
            .for_each(|lines| self.add_rows(lines));
    }

    /// Adds the main runs of these lines as one mention, and each other run as one of its own.
    fn add_rows(&mut self, lines: &[Line]) {
        let script = self.script;
        let mention = |runs: &[&Run], ends_line: bool| Mention {
            values: joined(runs),
            flaw: flaw_of(runs, script),
            is_bare: runs
                .iter()
                .all(|run| run.lead == Lead::None && !run.precedes_words),
            is_inline: runs.len() == 1 && runs[0].is_among_words(),
            is_even: runs.iter().all(|run| run.is_even),
            is_neat: runs.iter().all(|run| run.is_even && run.is_exact),
            follows_colon: runs[0].follows_colon,
            ends_text: ends_line
                && lines[lines.len() - 1].ends_text
                && !runs[runs.len() - 1].precedes_words,
        };
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let added = &mut self.ready;
        added.extend(
            first.runs[..first.main]
                .iter()
                .map(|run| mention(&[run], false)),
        );
        let rows: SmallVec<[&Run; 9]> = lines.iter().map(Line::run).collect();
        added.push(mention(&rows, last.main + 1 == last.runs.len()));
        for line in lines {
            let others = line.runs.iter().enumerate().skip(line.main + 1);
            added.extend(others.map(|(at, run)| {
                mention(
                    &[run],
                    at + 1 == line.runs.len() && std::ptr::eq(line, last),
                )
            }));
        }
    }
}

fn joined(runs: &[&Run]) -> Vec<u8> {
    let mut values = Vec::with_capacity(runs.len() * runs[0].values.len());
    runs.iter()
        .for_each(|run| values.extend_from_slice(&run.values));
    values
}

/// Why these rows, or this one run, are no board.
fn flaw_of(runs: &[&Run], script: &Script<'_>) -> Option<Flaw> {
    let expected = script.size;
    let ragged = runs.iter().position(|run| run.values.len() != expected);
    match (runs, ragged) {
        ([run], Some(_)) if run.values.len() != expected * expected => {
            Some(Flaw::cell_count(run.values.len(), expected))
        }
        (_, None) if runs.len() != expected => Some(Flaw::RowCount {
            found: runs.len(),
            expected,
        }),
        ([_, _, ..], Some(at)) => Some(Flaw::RowLength {
            row: at + 1,
            found: runs[at].values.len(),
            expected,
        }),
        _ if !runs.iter().all(|run| run.is_sure(script)) => Some(Flaw::Uneven),
        _ => None,
    }
}
