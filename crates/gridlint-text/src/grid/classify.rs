//! What one value holds, and the one board that a text stands for.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridlint::phrase;

use super::figures::{digits_of_float, starts_with_date};
use super::found::{Arrangement, Found, Kind, Medium};
use super::passage::Passage;
use super::token::{self, Class, Token};
use super::{line, list, objects, plain, tidy};
use crate::cells::{Slot, Slots, is_blank};
use crate::puzzle::{has_iss_text, may_span_lines, other_link};
use crate::thresholds::{CLASSIC, CLASSIC_CELLS, is_nearly};
use crate::{Field, Flaw, Notation, Puzzle, Value};

/// What a value holds: its boards and near misses, or else the one scrap that it is.
///
/// Nothing is found in an object that is no [`Puzzle`], or in a list whose items are each to be looked at alone.
pub fn classify(value: &Value<'_>, notation: &Notation) -> Vec<Found> {
    let holds_board = |item: &Value<'_>| classify(item, notation).iter().any(Found::is_meant);
    match value {
        Value::Text(text) => in_text(text, notation),
        Value::Numeral(text) => in_text(text, notation),
        Value::List(items) => Vec::from_iter(
            killer_in_rows(items, notation)
                .or_else(|| objects::board(items, notation))
                .or_else(|| list::classify(items, notation, &holds_board)),
        ),
        Value::Object(_) | Value::Flag(_) => Vec::from_iter(
            Puzzle::of(value, &notation.rulebook)
                .map(Kind::Puzzle)
                .map(Found::of),
        ),
        Value::Null => vec![Found::of(Kind::Scrap(Flaw::Empty))],
        // A board that was stored as a float has lost its digits.
        Value::Number(number) if is_nearly(number.log10() as usize, CLASSIC) => {
            vec![Found::of(Kind::Near(Flaw::rounded(
                format!("{number:.5E}").as_bytes(),
            )))]
        }
        Value::Number(number) => in_text(number.to_string().as_bytes(), notation),
    }
}

fn in_text(text: &[u8], notation: &Notation) -> Vec<Found> {
    let as_float = || plain::board(&digits_of_float(text)?, notation);
    if let Some(board) = plain::board(text, notation)
        .or_else(|| saved_game(text, notation))
        .or_else(as_float)
    {
        return vec![board];
    } else if text.trim_ascii().is_empty() {
        return vec![Found::of(Kind::Scrap(Flaw::Empty))];
    }
    // A puzzle may lie over many lines, so it is taken out before those are read.
    let (puzzles, rest) = match may_span_lines(text) {
        true => Puzzle::across_lines(text, &notation.rulebook),
        false => Default::default(),
    };
    let text = if puzzles.is_empty() { text } else { &rest };
    let mut found = Vec::from_iter(puzzles.into_iter().map(Kind::Puzzle).map(Found::of));
    let (mut has_words, mut scraps) = (false, 0);
    Passage::new(text, notation, Medium::Value).read_all(&mut |one| {
        has_words |= one.is_among_words() || matches!(one.kind, Kind::Prose);
        scraps += usize::from(matches!(one.kind, Kind::Scrap(_)));
        found.extend(
            Some(one).filter(|one| {
                one.is_meant() || (scraps == 1 && matches!(one.kind, Kind::Scrap(_)))
            }),
        );
    });
    // A board may also be wrapped at every third row, or anywhere else.
    if found.len().max(scraps) > 1 && !has_words && !found.iter().any(Found::is_board) {
        let whole = line::find(
            &token::split(&tidy::tidy(text, notation), notation).0,
            notation,
            Medium::Value,
        );
        if matches!(&whole[..], [one] if one.is_board() && one.size >= CLASSIC) {
            return whole;
        }
    }
    // Reasoning is full of single rows and parts of grids. They are not meant as boards.
    if has_words || found.iter().any(Found::is_meant) {
        found.retain(Found::is_meant);
    }
    found
        .iter_mut()
        .for_each(|one| one.precedes_words |= has_words);
    found
}

/// A killer of ISS, as a list with the text of each row.
fn killer_in_rows(items: &[Field<'_>], notation: &Notation) -> Option<Found> {
    let has_arrow = |item: &Field<'_>| {
        item.value
            .bytes()
            .is_some_and(|row| row.contains(&b'<') || row.contains(&b'^'))
    };
    (items.len() == CLASSIC && items.iter().any(has_arrow)).then_some(())?;
    let rows: Option<Vec<&[u8]>> = items.iter().map(|item| item.value.bytes()).collect();
    let puzzle = Puzzle::of(&Value::text(&rows?.join(&b'\n')), &notation.rulebook)?;
    Some(Found::of(Kind::Puzzle(puzzle)))
}

/// OpenSudoku's `version: 1`, and then `value|notes|editable|` for each cell, with the player's digits.
fn saved_game(text: &[u8], notation: &Notation) -> Option<Found> {
    /// Versions 4 and 5 each add one.
    const FEWEST_FIELDS: u8 = 3;
    let [version @ b'1'..=b'9', b'\n' | b' ', rest @ ..] = text.strip_prefix(b"version: ")? else {
        return None;
    };
    let fields = rest
        .trim_ascii()
        .split(|&byte| byte == b'|')
        .filter(|field| !field.is_empty());
    let per_cell = usize::from((version - b'0').max(FEWEST_FIELDS));
    let mut slots = Slots::default();
    fields
        .clone()
        .step_by(per_cell)
        .for_each(|word| slots.push(Slot::of_word(word, notation), word));
    let kind = match fields.count() {
        count if count < per_cell => return None,
        count if count == per_cell * CLASSIC_CELLS => Kind::Board,
        count => Kind::Near(Flaw::cell_count(count / per_cell, CLASSIC)),
    };
    Some(Found::new(kind, CLASSIC, Arrangement::Rows, slots))
}

/// Why a text that is something else is no board.
pub fn not_a_board(text: &[u8]) -> Flaw {
    other_link(text).map_or_else(|| Flaw::quoting(text), Flaw::OtherLink)
}

/// A fingerprint of what stands around the cells in a text, if anything does.
///
/// A text that is worded like those with boards, and has none, has lost its board.
pub fn wording(text: &[u8], notation: &Notation) -> Option<u64> {
    let text = tidy::tidy(text, notation);
    let (tokens, _) = token::split(&text, notation);
    let is_word = |token: &Token<'_>| {
        token.is_word()
            || matches!(token.text, [letter] if letter.is_ascii_alphabetic() && !is_blank(*letter))
    };
    let has_cells = tokens
        .iter()
        .any(|token| token.is_plain() && !starts_with_date(token.text));
    let has_more = text.contains(&b':')
        || tokens
            .iter()
            .any(|token| token.class == Class::Lettered || is_word(token));
    let mut hasher = DefaultHasher::new();
    for run in tokens.chunk_by(|a, b| !is_word(a) && !is_word(b) && !b.gap.contains(&b':')) {
        (
            run[0].gap.contains(&b':'),
            is_word(&run[0]).then_some(run[0].text),
        )
            .hash(&mut hasher);
    }
    (has_cells && has_more).then(|| hasher.finish())
}

/// Whether a plain board that could be posed has givens that no puzzle beside it has.
fn has_other_givens(found: &[Found]) -> bool {
    let has_them = |digits: &[u8]| {
        let is_alike = |one: &Found| matches!(&one.kind, Kind::Puzzle(puzzle) if puzzle.as_ref().ok().is_none_or(|own| own.givens.values() == digits));
        found.iter().any(is_alike)
    };
    let mut posed = found
        .iter()
        .filter(|one| one.could_be_posed())
        .filter_map(Found::digits);
    posed.any(|digits| !has_them(&digits))
}

/// Which board is meant, where a text has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// There must be just one.
    Only,
    /// The one that a prompt poses: the last with both digits and blanks, if there is any. A full
    /// or empty grid beside it only shows the form of a reply.
    Puzzle,
    /// The last. It shows how replies write boards, but only
    /// [`read_attempt`](crate::Habits::read_attempt) can say which one a reply commits to.
    Answer,
}

impl Pick {
    /// The board in `text`, or the nearest thing to one.
    pub(crate) fn among(self, text: &[u8], notation: &Notation) -> Found {
        let mut found = in_text(text, notation);
        // A grid beside it is only a picture of it, without its rules.
        if self == Self::Puzzle && found.iter().any(Found::is_puzzle) {
            if has_iss_text(text) && has_other_givens(&found) {
                let why = phrase!(
                    "a grid beside the text of ISS has other givens; if they are the puzzle's, write them as an item, such as .~R1C1_5"
                );
                return Found::of(Kind::Puzzle(Err(Flaw::Syntax(why))));
            }
            found.retain(Found::is_puzzle);
        }
        // What is smaller than the board is an example, or a part of the reasoning.
        let size = notation.size.or(found
            .iter()
            .filter(|one| one.is_board())
            .map(|one| one.size)
            .max());
        if found.iter().any(|one| Some(one.size) >= size) {
            found.retain(|one| Some(one.size) >= size || !one.is_among_words() || one.is_puzzle());
        }
        let posed = found
            .iter()
            .rposition(Found::could_be_posed)
            .filter(|_| self == Self::Puzzle);
        let flaw = match posed.or(found.len().checked_sub(1)) {
            Some(1..) if self == Self::Only => {
                Flaw::NotABoard(phrase!("a text with several boards"))
            }
            Some(at) => return found.swap_remove(at),
            None => not_a_board(text),
        };
        Found::of(Kind::Scrap(flaw))
    }
}
