//! The fast path of every text format.
//!
//! The records of a file nearly always differ only in their cells and in a few short values. The
//! bytes around those are a skeleton, learned from one record that was read in full. Another that
//! fits it has its cells at known places, and need not be split. Any that does not fit is.

use std::ops::Range;

use gridlint_text::{FEWEST_CELLS, Notation};

use crate::batch::{Content, Findings, RawEntry};

/// What some bytes of a record were found to be.
pub(crate) enum Part {
    /// A whole board that needs no translating, with its field and its size.
    Board(u32, u8),
    /// Some cells of a classic board, and whether they must be digits.
    Cells(bool),
    /// The end of such a board, with its field.
    End(u32),
    /// A value of no interest while it is short, or at any length.
    Filler { is_number: bool, is_short: bool },
}

enum Step {
    Byte(u8),
    Literal(Box<[u8]>),
    Part(Part, usize),
}

pub(crate) struct Skeleton {
    steps: Vec<Step>,
    /// The bytes that a filler may have: none that could be a part of the format's syntax.
    is_filler: [bool; 256],
}

impl Skeleton {
    /// The skeleton of a record of one line, whose `parts` lie at these places in it.
    pub fn learn(record: &[u8], parts: Vec<(Range<usize>, Part)>) -> Option<Self> {
        let mut is_filler = std::array::from_fn(|byte| {
            (byte as u8).is_ascii_alphanumeric() || b"._-/ ".contains(&(byte as u8))
        });
        let (mut steps, mut at) = (Vec::new(), 0);
        let end = (record.len()..record.len(), None);
        for (place, part) in parts
            .into_iter()
            .map(|(p, part)| (p, Some(part)))
            .chain([end])
        {
            let literal = record.get(at..place.start)?;
            is_filler[usize::from(b' ')] &= !literal.contains(&b' ');
            match *literal {
                [] => {}
                [byte] => steps.push(Step::Byte(byte)),
                [a, b] => steps.extend([a, b].map(Step::Byte)),
                _ => steps.push(Step::Literal(literal.into())),
            }
            steps.extend(part.map(|part| Step::Part(part, place.len())));
            at = place.end;
        }
        let is_one_line = memchr::memchr(b'\n', record) == Some(record.len().checked_sub(1)?);
        is_one_line.then_some(Self { steps, is_filler })
    }

    /// Adds the records of `text` from `start` on for as long as they fit, and returns their end.
    pub fn skim(
        &self,
        text: &[u8],
        mut start: usize,
        line: &mut u64,
        notation: &Notation,
        findings: &mut Findings,
    ) -> usize {
        loop {
            let (entries, copies) = (findings.entries.len(), findings.copies.len());
            let Some(end) = self.fit(text, start, *line, notation, findings) else {
                findings.entries.truncate(entries);
                findings.copies.truncate(copies);
                return start;
            };
            for entry in &mut findings.entries[entries..] {
                entry.record.end = end as u32;
            }
            (start, *line) = (end, *line + 1);
        }
    }

    #[inline(always)]
    fn fit(
        &self,
        text: &[u8],
        start: usize,
        line: u64,
        notation: &Notation,
        findings: &mut Findings,
    ) -> Option<usize> {
        let entry = |content, at: usize, field, size| RawEntry {
            content,
            start: at as u32,
            size,
            spelling: 0,
            field,
            line,
            record: start as u32..0,
        };
        let mut at = start;
        for step in &self.steps {
            let rest = text.get(at..)?;
            at += match *step {
                Step::Byte(byte) => (*rest.first()? == byte).then_some(1)?,
                Step::Literal(ref literal) => rest.starts_with(literal).then_some(literal.len())?,
                Step::Part(Part::Board(field, size), length) => {
                    notation.plain_size(rest.get(..length)?)?;
                    findings
                        .entries
                        .push(entry(Content::InText, at, field, size));
                    length
                }
                Step::Part(Part::Cells(are_digits), length) => {
                    let cells = rest.get(..length).filter(|c| !are_digits || c[0] != b'.')?;
                    match *cells {
                        [cell] => findings.copies.push(cell),
                        _ => findings.copies.extend_from_slice(cells),
                    }
                    length
                }
                Step::Part(Part::End(field), _) => {
                    let board = findings.copies.len() - 81;
                    notation.plain_size(&findings.copies[board..])?;
                    findings
                        .entries
                        .push(entry(Content::Copied, board, field, 9));
                    0
                }
                Step::Part(
                    Part::Filler {
                        is_number,
                        is_short,
                    },
                    _,
                ) => {
                    let most = if is_short {
                        FEWEST_CELLS - 1
                    } else {
                        usize::MAX
                    };
                    let bytes = rest.iter().take(most);
                    let length = bytes
                        .take_while(|&&b| self.is_filler[usize::from(b)])
                        .count();
                    (!is_number || is_plain_number(&rest[..length])).then_some(length)?
                }
            };
        }
        Some(at)
    }
}

/// Whether every format would take it for a number.
fn is_plain_number(text: &[u8]) -> bool {
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    text.splitn(2, |&byte| byte == b'.').all(is_digits) && !matches!(text, [b'0', b'0'..=b'9', ..])
}
