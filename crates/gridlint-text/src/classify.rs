use std::hash::{DefaultHasher, Hash, Hasher};

use crate::bystanders::{digits_of_float, starts_with_date};
use crate::fold::fold;
use crate::fpuzzles::has_json;
use crate::nearly::{CLASSIC, LARGEST, is_nearly};
use crate::slot::{Slot, is_blank};
use crate::token::{self, Class, Token};
use crate::{
    Flaw, Found, Kind, Notation, Puzzle, Value, find_in_passage, line, list, saved_game, trim,
};

/// What a value holds: its boards and near misses, or else the one scrap that it is.
///
/// Nothing is found in an object that is no [`Puzzle`], or in a list whose items are each to be looked at alone.
pub fn classify(value: &Value<'_>, notation: &Notation) -> Vec<Found> {
    let flaw = match value {
        Value::Text(text) => return in_text(text, notation),
        Value::Numeral(text) => return in_text(text, notation),
        Value::List(items) => {
            let holds_board =
                |item: &Value<'_>| classify(item, notation).iter().any(Found::is_meant);
            return Vec::from_iter(list::classify(items, notation, &holds_board));
        }
        Value::Object(_) | Value::Flag(_) => {
            return Vec::from_iter(Puzzle::of(value, &notation.rulebook).map(Found::puzzle));
        }
        Value::Null => Flaw::Empty,
        // A board that was stored as a float has lost its digits.
        Value::Number(number) if is_nearly(number.log10() as usize, CLASSIC) => {
            let flaw = Flaw::rounded(format!("{number:.5E}").as_bytes());
            return vec![Found::new(Kind::Near(flaw), CLASSIC)];
        }
        Value::Number(number) => return in_text(number.to_string().as_bytes(), notation),
    };
    vec![Found::scrap(flaw)]
}

fn in_text(text: &[u8], notation: &Notation) -> Vec<Found> {
    if let Some(board) = Found::plain(text, notation).or_else(|| saved_game::read(text)) {
        return vec![board];
    }
    if let Some(board) = digits_of_float(text).and_then(|digits| Found::plain(&digits, notation)) {
        return vec![board];
    }
    if let Some(found) = with_json_puzzles(text, notation) {
        return found;
    }
    if text.trim_ascii().is_empty() {
        return vec![Found::scrap(Flaw::Empty)];
    }
    let mut found = Vec::new();
    find_in_passage(text, notation, false, &mut |one| found.push(one));
    found.retain(|one| !matches!(one.kind, Kind::Rule));
    let has_words = found
        .iter()
        .any(|one| one.is_among_words || matches!(one.kind, Kind::Prose));
    // A board may also be wrapped at every third row, or anywhere else.
    if found.len() > 1 && !has_words && found.iter().all(|one| !one.is_board()) {
        let text = trim::tidy(text, notation);
        let whole = line::find(&token::split(&text, notation), notation);
        if matches!(&whole[..], [one] if one.draft().is_some() && one.size >= CLASSIC) {
            return whole;
        }
    }
    // Reasoning is full of single rows and parts of grids. They are not meant as boards.
    if has_words || found.iter().any(Found::is_meant) {
        found.retain(Found::is_meant);
    } else {
        found.truncate(1);
    }
    for one in &mut found {
        one.is_among_words |= has_words;
    }
    found
}

/// Their JSON may lie over many lines, so it is taken out before those are read.
fn with_json_puzzles(text: &[u8], notation: &Notation) -> Option<Vec<Found>> {
    let (puzzles, rest) = has_json(text).then(|| Puzzle::in_json(text, &notation.rulebook))?;
    let is_among_words = !rest.trim_ascii().is_empty();
    let puzzle = |puzzle| Found {
        is_among_words,
        ..Found::puzzle(puzzle)
    };
    let mut found = Vec::from_iter(puzzles.into_iter().map(puzzle));
    (!found.is_empty()).then(|| {
        let mut add = |other: Found| found.extend(Some(other).filter(Found::is_meant));
        find_in_passage(&rest, notation, false, &mut add);
        found
    })
}

/// Whether the text could be one cell of a board of any size.
pub fn is_cell(text: &[u8], notation: &Notation) -> bool {
    Slot::of_word(fold(text).trim_ascii()).fits(LARGEST, notation)
}

/// The whole number that the text is, however it is spelled.
pub fn whole_number(text: &[u8]) -> Option<i64> {
    Slot::of_word(fold(text).trim_ascii()).number()
}

/// A fingerprint of what stands around the cells in a text, if anything does.
///
/// A text that is worded like those with boards, and has none, has lost its board.
pub fn wording(text: &[u8], notation: &Notation) -> Option<u64> {
    let text = trim::tidy(text, notation);
    let tokens = token::split(&text, notation);
    let is_cells = |token: &Token<'_>| token.is_plain() && !starts_with_date(token.text);
    let is_word = |token: &Token<'_>| {
        token.is_word()
            || matches!(token.text, [letter] if letter.is_ascii_alphabetic() && !is_blank(*letter))
    };
    let is_alone = tokens
        .iter()
        .all(|token| token.class != Class::Lettered && !is_word(token));
    if !tokens.iter().any(is_cells) || (is_alone && !text.contains(&b':')) {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    let continues =
        |a: &Token<'_>, b: &Token<'_>| !is_word(a) && !is_word(b) && !b.gap.contains(&b':');
    for run in tokens.chunk_by(continues) {
        let word = if is_word(&run[0]) { run[0].text } else { &[] };
        (run[0].gap.contains(&b':'), word).hash(&mut hasher);
    }
    Some(hasher.finish())
}
