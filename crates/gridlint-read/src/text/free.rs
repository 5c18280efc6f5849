//! Boards in free text: a field of a table, a prompt, or a model's answer.

use std::borrow::Cow;

use gridlint::{Board, Rules};

use super::grid::GridFinder;
use super::line::LineFinder;
use super::{Alphabet, Flaw, Reading};

pub(crate) type Owned = Result<Vec<u8>, Flaw>;

/// The most that one record may hold.
pub(crate) const RECORD_LIMIT: usize = 16 << 20;

/// Every board in `text`, and every near miss. See [`LineFinder::find`] for `expected`.
pub(crate) fn readings(text: &[u8], alphabet: &Alphabet, expected: bool) -> Vec<Owned> {
    let text = &*with_lists_unwrapped(text);
    let on_one_line = || {
        let mut readings = Vec::new();
        let report = &mut |reading: Reading<'_>| readings.push(reading.map(<[u8]>::to_vec));
        LineFinder::default().find(text, alphabet, expected, report);
        readings
    };
    if !text.trim_ascii().contains(&b'\n') {
        return on_one_line();
    }
    let mut alphabet = alphabet.clone();
    alphabet.learn_blanks(text);
    let mut readings = Vec::new();
    let report = &mut |_, reading: Reading<'_>| readings.push(reading.map(<[u8]>::to_vec));
    let mut grids = GridFinder::new(&alphabet, false);
    for line in text.split(|&byte| byte == b'\n') {
        grids.push(line.strip_suffix(b"\r").unwrap_or(line), 0, report);
    }
    grids.finish(report);
    // A board may also be wrapped at every cell, or at every third row.
    if !readings.iter().any(Result::is_ok) && !is_prose(text, &alphabet) {
        let unwrapped = on_one_line();
        if let [Ok(_)] = unwrapped[..] {
            return unwrapped;
        }
    }
    // Reasoning is full of single rows and parts of grids. They are not meant as boards.
    let is_meant = |reading: &Owned| match reading {
        Ok(_) => true,
        Err(Flaw::RowCount {
            found,
            expected: size,
        }) if expected => 2 * found > *size,
        Err(Flaw::UnreadGrid { lines, size }) => expected && lines == size,
        Err(flaw) => flaw.is_near_miss(),
    };
    if readings.iter().any(is_meant) || !expected {
        readings.retain(is_meant);
    } else {
        readings.truncate(1);
    }
    readings
}

/// Puts each list of cells on one line, however a pretty-printer has wrapped it.
fn with_lists_unwrapped(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut unwrapped, mut open, mut depth) = (Cow::Borrowed(text), 0, 0);
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'[' => (open, depth) = (if depth == 0 { at } else { open }, depth + 1),
            b']' if depth == 1 && text[open..at].contains(&b'\n') => {
                let breaks = unwrapped.to_mut()[open..at]
                    .iter_mut()
                    .filter(|byte| **byte == b'\n');
                breaks.for_each(|byte| *byte = b' ');
                depth = 0;
            }
            b']' if depth > 0 => depth -= 1,
            // Lower-case letters are prose, but for those of `null` and `None`.
            b'a'..=b'z' if !b"nuloe".contains(byte) => depth = 0,
            _ => {}
        }
    }
    unwrapped
}

/// Whether the text has words around any board that is in it.
pub(crate) fn is_prose(text: &[u8], alphabet: &Alphabet) -> bool {
    let words = text.split(|byte| !byte.is_ascii_alphabetic());
    let is_word = |word: &&[u8]| word.iter().any(|&byte| alphabet.symbol(byte).is_none());
    (words.filter(is_word)).any(|word| word.len() > 2 && alphabet.word(word).is_none())
}

/// The board that a text gives as its answer: the last `<answer>` block, or else the last board.
pub(crate) fn answer(text: &[u8], alphabet: &Alphabet) -> Owned {
    let Some(block) = last_answer_block(text) else {
        return last_board(text, alphabet);
    };
    only_board(block, alphabet)
}

/// The board that a prompt poses: the last one with both digits and blanks, if there is any.
/// A full or empty grid beside it only shows the form of a reply.
pub(crate) fn puzzle(text: &[u8], alphabet: &Alphabet) -> Owned {
    let is_blank = |cell: &u8| matches!(cell, b'.' | b'0');
    let could_be_posed = |reading: &Owned| match reading {
        Ok(cells) => cells.iter().any(is_blank) && !cells.iter().all(is_blank),
        Err(flaw) => flaw.is_near_miss(),
    };
    let mut readings = readings(text, alphabet, true);
    let posed = readings
        .iter()
        .rposition(could_be_posed)
        .or(readings.len().checked_sub(1));
    posed.map_or_else(
        || Err(not_a_board(text)),
        |index| readings.swap_remove(index),
    )
}

fn last_board(text: &[u8], alphabet: &Alphabet) -> Owned {
    let mut readings = readings(text, alphabet, true);
    readings.pop().unwrap_or_else(|| Err(not_a_board(text)))
}

pub(crate) fn only_board(text: &[u8], alphabet: &Alphabet) -> Owned {
    let mut readings = readings(text, alphabet, true);
    match readings.pop() {
        Some(reading) if readings.is_empty() => reading,
        Some(_) => Err(Flaw::NotABoard("a text with several boards".into())),
        None => Err(not_a_board(text)),
    }
}

pub(crate) fn not_a_board(text: &[u8]) -> Flaw {
    Flaw::not_a_board(&String::from_utf8_lossy(text))
}

/// A block that was cut off before its closing tag counts only if no block is whole.
fn last_answer_block(text: &[u8]) -> Option<&[u8]> {
    let find_last = |text: &[u8], tag: &[u8]| {
        let is_tag = |at: &usize| {
            text[*at..]
                .get(..tag.len())
                .is_some_and(|t| t.eq_ignore_ascii_case(tag))
        };
        memchr::memrchr_iter(b'<', text).find(is_tag)
    };
    let opened = |text| find_last(text, b"<answer>").map(|at| &text[at + "<answer>".len()..]);
    let block = find_last(text, b"</answer>").and_then(|end| opened(&text[..end]));
    let block = block.or_else(|| opened(text))?;
    // After a closing tag that was written twice, the block still ends at the first.
    let mut end = block.len();
    while let Some(earlier) = find_last(&block[..end], b"</answer>") {
        end = earlier;
    }
    Some(&block[..end])
}

pub(crate) fn to_board(cells: &[u8], rules: &Rules) -> Result<Board, Flaw> {
    let text = str::from_utf8(cells).unwrap_or_default();
    Board::parse(text, rules).map_err(|error| Flaw::Syntax(error.to_string()))
}
