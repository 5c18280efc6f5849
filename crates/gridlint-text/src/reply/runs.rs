//! The runs of cells on one line of a reply, where the size of the board is known.

use smallvec::SmallVec;

use super::script::{MISFIT, Script};
use super::{labels, prose};
use crate::nearly::LARGEST;
use crate::slot::{BLANK, Slot, is_blank};
use crate::token::is_in_token;
use crate::trim;

/// A row, and the one run of a line, need no allocation.
pub(super) type Values = SmallVec<[u8; 16]>;
pub(super) type Runs = SmallVec<[Run; 1]>;

/// Cells with nothing but spaces and punctuation between them.
#[derive(Default)]
pub(super) struct Run {
    /// 0 for a blank.
    pub values: Values,
    /// Whether its groups are all as wide, and line up with the rows.
    pub is_even: bool,
    /// Whether no bullet, full stop or number was taken off it.
    pub is_exact: bool,
    pub lead: Lead,
    pub follows_colon: bool,
    pub precedes_words: bool,
}

/// What stands before a run on its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lead {
    #[default]
    None,
    /// The number of a row, as in `Row 3:`.
    Label(u8),
    /// What every row of a grid may have: a letter, a number, or a call such as `vec![`.
    Mark,
    Words,
}

impl Run {
    pub fn is_sure(&self, script: &Script<'_>) -> bool {
        self.is_even && script.is_sure_of(&self.values)
    }

    pub fn is_among_words(&self) -> bool {
        self.lead == Lead::Words || self.precedes_words
    }
}

#[derive(Clone, Copy)]
struct Written {
    byte: u8,
    value: u8,
    starts_group: bool,
    follows_closer: bool,
}

/// Reads lines, and keeps its room from one to the next.
pub(super) struct Scanner<'a> {
    script: &'a Script<'a>,
    cells: Vec<Written>,
    runs: Runs,
    /// The run at hand, but for its cells.
    next: Run,
    has_closer: bool,
    /// Whether runs shorter than a row are wanted even among words.
    keeps_short: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        Self {
            script,
            cells: Vec::new(),
            runs: Runs::new(),
            next: Run::default(),
            has_closer: false,
            keeps_short: false,
        }
    }

    /// The runs of a line that could be a row or more, and whether it has words.
    ///
    /// The `last` line of a text may have been cut off, so a shorter run at its end counts too.
    pub fn read(&mut self, line: &[u8], is_last: bool) -> (Runs, bool) {
        if let Some(run) = self.plain_row(line) {
            return (Runs::from_buf([run]), false);
        }
        let line = trim::tidy(line, self.script.notation());
        let (label, mut rest) = labels::split(&line, self.script.notation());
        self.next = Run {
            lead: label.map_or(Lead::None, Lead::Label),
            ..Run::default()
        };
        let (mut has_words, mut has_colon) = (false, false);
        // The letters of a tag may stand between cells.
        let may_skip = self.script.is_usual() && memchr::memchr(b'<', rest).is_none();
        while let [first, after @ ..] = rest {
            let is_in_word = |byte: &u8| is_in_token(*byte) || !byte.is_ascii();
            if *first == b' ' {
                rest = after;
                continue;
            }
            if is_in_word(first) {
                let word;
                (word, rest) = rest.split_at(
                    rest.iter()
                        .position(|b| !is_in_word(b))
                        .unwrap_or(rest.len()),
                );
                has_words |= self.take_word(word);
                if may_skip && self.next.lead == Lead::Words && self.cells.is_empty() {
                    let prose = &rest[..prose::first_gap(rest, self.script.size)];
                    // Its last word may touch the cells.
                    let end = prose.iter().rposition(|b| !is_in_word(b)).unwrap_or(0);
                    has_colon = has_colon || memchr::memchr(b':', &prose[..end]).is_some();
                    rest = &rest[end..];
                }
                continue;
            }
            let tag = trim::tag_length(rest);
            match first {
                b':' | b'=' | b'>' if tag.is_none() => {
                    self.close_run(false);
                    // What follows a row and a sign is a remark on it, such as its sum.
                    if !self.runs.is_empty() {
                        self.next.lead = Lead::Words;
                    }
                    has_colon |= *first == b':';
                    self.next.follows_colon = *first == b':';
                }
                b'[' | b'(' | b'{'
                    if self.cells.is_empty() && self.next.lead == Lead::Words && !has_colon =>
                {
                    self.next.lead = Lead::Mark;
                }
                b']' | b')' | b'}' | b'/' | b';' => self.has_closer = true,
                _ => {}
            }
            rest = tag.map_or(after, |length| &rest[length..]);
        }
        self.keeps_short = !has_words || is_last;
        self.close_run(false);
        self.keeps_short = false;
        (std::mem::take(&mut self.runs), has_words)
    }

    /// A line that is only a row of digits, zeros and dots, together or each a space apart.
    fn plain_row(&self, line: &[u8]) -> Option<Run> {
        let size = self.script.size;
        let is_spaced =
            line.len() == 2 * size - 1 && line[1..].iter().step_by(2).all(|&byte| byte == b' ');
        let step = 1 + usize::from(is_spaced);
        let cells = (0..size).map(|place| line[step * place]);
        let is_plain = self.script.is_usual()
            && (is_spaced || line.len() == size)
            && cells
                .clone()
                .all(|byte| byte.is_ascii_digit() | (byte == BLANK));
        is_plain.then(|| Run {
            values: cells.map(|byte| self.script.value_of(byte)).collect(),
            is_even: true,
            is_exact: true,
            ..Run::default()
        })
    }

    /// Adds the cells of a word, and says whether it is more than cells or a mark.
    fn take_word(&mut self, word: &[u8]) -> bool {
        let script = self.script;
        match word {
            [b'0'..=b'9' | BLANK] => {
                self.push_cells(word);
                return false;
            }
            // Most words plainly are no cells, unlike `None`, `xx` or a large board's letters.
            [first, b'a'..=b'z', ..]
                if script.is_usual()
                    && !b"nNxX".contains(first)
                    && word.iter().all(u8::is_ascii_alphabetic) =>
            {
                self.pass_words();
                return true;
            }
            _ => {}
        }
        let may_hold_row = !script.is_usual() && word.len() > script.size;
        let is_letter = |&byte: &u8| {
            let is_symbol =
                may_hold_row && byte.is_ascii_uppercase() && script.value_of(byte) != MISFIT;
            !byte.is_ascii_digit() && !is_blank(byte) && !is_symbol
        };
        let Some(first) = word
            .iter()
            .position(is_letter)
            .filter(|_| !self.is_symbols(word))
        else {
            self.push_cells(word);
            return false;
        };
        if Slot::of_word(word) == Slot::Symbol(BLANK) {
            self.push_cells(&[BLANK]);
            return false;
        }
        let is_mark = word[0].is_ascii_alphabetic() && word[1..].iter().all(u8::is_ascii_digit);
        if is_mark && word.len() <= 3 && self.cells.is_empty() && self.next.lead == Lead::None {
            self.next.lead = Lead::Mark;
            return false;
        }
        // Prose may touch a row on either side, where a tag or a line ending was lost.
        let end = word
            .iter()
            .rposition(is_letter)
            .map_or(word.len(), |last| last + 1);
        let (head, letters, tail) = (&word[..first], &word[first..end], &word[end..]);
        let is_long = letters.iter().filter(|byte| is_letter(byte)).count() > 2;
        let size = self.script.size;
        let is_cells = |part: &[u8], touching: Option<&u8>| {
            part.iter().any(u8::is_ascii_digit)
                && (is_long || touching == Some(&b'.') || part.len() >= size)
        };
        if is_cells(head, head.last()) {
            self.push_cells(head);
        }
        self.pass_words();
        if is_cells(tail, tail.first()) {
            self.push_cells(&tail[tail.iter().take_while(|&&byte| is_blank(byte)).count()..]);
        }
        true
    }

    #[inline]
    fn pass_words(&mut self) {
        self.close_run(true);
        (self.next.lead, self.next.follows_colon) = (Lead::Words, false);
    }

    /// Whether a word is cells of a board that has letters for digits.
    fn is_symbols(&self, word: &[u8]) -> bool {
        let Script { size, .. } = *self.script;
        !self.script.is_usual()
            && word
                .iter()
                .all(|&byte| Slot::Symbol(byte).fits(size, self.script.notation()))
            && (word.len() == 1
                || word.len() >= size
                || word.iter().any(u8::is_ascii_digit)
                || !word.iter().any(u8::is_ascii_lowercase))
    }

    fn push_cells(&mut self, word: &[u8]) {
        let script = self.script;
        let mut push = |byte, value, starts_group| {
            let follows_closer = std::mem::take(&mut self.has_closer);
            self.cells.push(Written {
                byte,
                value,
                starts_group,
                follows_closer,
            });
        };
        match *word {
            [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] if !script.is_usual() => {
                push(
                    ones,
                    (10 * (tens - b'0') + ones - b'0').min(LARGEST as u8),
                    true,
                );
            }
            _ => (0..)
                .zip(word)
                .for_each(|(at, &byte)| push(byte, script.value_of(byte), at == 0)),
        }
    }

    fn close_run(&mut self, precedes_words: bool) {
        let size = self.script.size;
        if self.cells.is_empty() {
            if let Some(last) = self.runs.last_mut() {
                last.precedes_words |= precedes_words;
            }
            return;
        }
        let lead = self.next.lead;
        let first_dot = self.cells.iter().position(|cell| cell.byte == b'.');
        let ends_sentence = lead == Lead::Words
            && first_dot
                .is_some_and(|at| at + 1 == self.cells.len() && !self.cells[at].starts_group);
        self.cells
            .truncate(self.cells.len() - usize::from(ends_sentence));
        if self.cells.len() >= size || self.keeps_short {
            let cells = without_spares(&self.cells, size);
            let has_lost_digits = self
                .cells
                .iter()
                .take_while(|c| !std::ptr::eq(*c, &cells[0]))
                .any(|c| c.value != 0);

            // Dashes with nothing between them draw a line.
            if !cells.iter().all(|cell| cell.byte == b'-')
                || cells.iter().all(|cell| cell.starts_group)
            {
                self.runs.push(Run {
                    values: cells.iter().map(|cell| cell.value).collect(),
                    is_even: is_even(cells, size),
                    is_exact: cells.len() == self.cells.len() && !ends_sentence,
                    lead: if has_lost_digits && lead == Lead::None {
                        Lead::Mark
                    } else {
                        lead
                    },
                    // A short number after a colon, as in `Confidence: 95`, starts no grid.
                    follows_colon: self.next.follows_colon
                        && (cells.len() > 2 || cells[1..].iter().any(|cell| cell.starts_group)),
                    precedes_words,
                });
            }
        }
        self.cells.clear();
        if lead == Lead::None {
            self.next.lead = Lead::Mark;
        }
    }
}

/// The cells less a bullet, a full stop or the end of a sentence, if that leaves whole rows.
fn without_spares(cells: &[Written], size: usize) -> &[Written] {
    if cells.len().is_multiple_of(size) {
        return cells;
    }
    let edge = |mut cells: &mut dyn Iterator<Item = &Written>| {
        let mark = cells
            .next()
            .map(|cell| cell.byte)
            .filter(|&byte| is_blank(byte));
        mark.map_or(0, |mark| {
            1 + (&mut cells).take_while(|cell| cell.byte == mark).count()
        })
    };
    let (head, tail) = (edge(&mut cells.iter()), edge(&mut cells.iter().rev()));
    let sentence = cells
        .iter()
        .position(|cell| cell.byte == b'.')
        .map_or(0, |at| at + 1);
    let cuts = [(head, 0), (0, tail), (head, tail), (sentence, 0)];
    let kept = cuts.into_iter().find_map(|(head, tail)| {
        let kept = cells.get(head..cells.len() - tail)?;
        let spares = [cells[..head].last(), cells[cells.len() - tail..].first()];
        let is_blank_here = |spare: &Written| kept.iter().any(|cell| cell.byte == spare.byte);
        let is_whole = kept.len() == size || kept.len() == size * size;
        (is_whole && !spares.into_iter().flatten().any(is_blank_here)).then_some(kept)
    });
    kept.unwrap_or(cells)
}

fn is_even(cells: &[Written], size: usize) -> bool {
    let rest = || (1..).zip(&cells[1..]);
    let width = rest()
        .find(|(_, cell)| cell.starts_group)
        .map_or(cells.len(), |(at, _)| at);
    let is_boxed = rest().all(|(_, cell)| cell.follows_closer);
    (size.is_multiple_of(width) || width.is_multiple_of(size) || width == cells.len())
        && rest().all(|(at, cell): (usize, _)| {
            cell.starts_group == at.is_multiple_of(width)
                && (!cell.follows_closer || is_boxed || at.is_multiple_of(size))
        })
}
