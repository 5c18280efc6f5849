//! Sorting the lines of a passage: each is a row, a rule, a blank, or something that stands alone.

use super::figures::{is_comment, is_plainly_a_figure};
use super::found::{Arrangement, Found, Kind, Lead, Medium};
use super::row::{self, Line, Row};
use super::token::{self, Class, Token};
use super::{line, plain, tidy};
use crate::cells::is_blank;
use crate::thresholds::{BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, LARGEST, SMALLEST, WIDEST_ROW};
use crate::{Notation, Puzzle};

/// What a line is, where it `may_be_row`, and what it holds if it is none.
pub(super) fn line(
    raw: &[u8],
    may_be_row: bool,
    notation: &Notation,
    medium: Medium,
) -> (Line, Vec<Found>) {
    let is_comment = medium == Medium::File && is_comment(raw);
    let (line, mut found) = if let Some(boards) = plain::line(raw.trim_ascii_end(), notation) {
        (Line::Other, boards)
    } else if medium != Medium::Reply
        && let Some((puzzles, rest)) = Puzzle::all_in(raw, &notation.rulebook)
    {
        let (_, mut others) = tidy_line(
            &tidy::tidy(rest.trim_ascii(), notation),
            false,
            notation,
            medium,
        );
        others.retain(Found::is_meant);
        let precedes_words = others.iter().any(Found::is_among_words)
            || (others.is_empty() && rest.iter().any(u8::is_ascii_alphabetic));
        let puzzles = puzzles.into_iter().map(|puzzle| Found {
            precedes_words,
            ..Found::of(Kind::Puzzle(puzzle))
        });
        (Line::Other, puzzles.chain(others).collect())
    } else {
        // A wall may be drawn with `#`.
        tidy_line(
            &tidy::tidy(raw, notation),
            may_be_row && (!is_comment || raw.trim_ascii().ends_with(b"#")),
            notation,
            medium,
        )
    };
    if is_comment {
        let is_row =
            |one: &Found| one.slots.len() >= CLASSIC && notation.is_likely(one.slots.len());
        found = vec![Found::of(Kind::Comment(
            found.iter().any(|one| one.is_board() || is_row(one)),
        ))];
    }
    (line, found)
}

fn tidy_line(
    text: &[u8],
    may_be_row: bool,
    notation: &Notation,
    medium: Medium,
) -> (Line, Vec<Found>) {
    let (label, text) = tidy::split_label(text, notation)
        .map_or((None, text), |(number, rest)| (Some(number), rest));
    let (tokens, mut rest) = token::split(text, notation);
    let mut found = line::find(&tokens, notation, medium);
    while !rest.is_empty() {
        let more;
        (more, rest) = token::split(rest, notation);
        let own = line::find(&more, notation, medium);
        // What is left over must not vanish behind the boards of the pieces before.
        found.extend(
            own.is_empty()
                .then(|| only_cells(&more, notation))
                .flatten(),
        );
        found.extend(own);
    }
    let row = match row::read(text, label, &tokens, notation, medium) {
        Line::Row(row) if may_be_row && !is_no_row(&found, &row, &tokens, notation) => {
            return (Line::Row(row), found);
        }
        Line::Row(row) => Some(row),
        Line::Rule => {
            return (
                if may_be_row { Line::Rule } else { Line::Other },
                vec![Found::of(Kind::Rule)],
            );
        }
        Line::Blank => return (Line::Blank, found),
        Line::Other => None,
    };
    let is_mostly_digits = |row: &Row| {
        let numbers = row
            .slots
            .iter()
            .filter(|slot| slot.number() > Some(0))
            .count();
        numbers == row.slots.digit_count()
            || (numbers > 0 && row.slots.len() > CLASSIC && notation.is_likely(row.slots.len()))
    };
    let is_cells = |row: &Row| {
        row.is_labelled() || (!row.has_words() && !row.is_doubtful && is_mostly_digits(row))
    };
    if !found.iter().any(Found::is_meant) && !is_plainly_a_figure(text.trim_ascii()) {
        let in_row = row.filter(|row| is_cells(row)).map(|row| Found {
            lead: row.lead,
            ..Found::scrap(row.slots, notation)
        });
        found = in_row
            .or_else(|| only_cells(&tokens, notation).filter(|_| found.is_empty()))
            .map_or(found, |scrap| vec![scrap]);
    }
    if found.last().is_none_or(|last| {
        medium == Medium::Reply && tokens.last().is_some_and(Token::is_word) && !last.precedes_words
    }) {
        found.push(Found::of(Kind::Prose));
    }
    (Line::Other, found)
}

/// Whether what is `found` on a line is too much for a row, or is a small board and no row of a large one.
fn is_no_row(found: &[Found], row: &Row, tokens: &[Token<'_>], notation: &Notation) -> bool {
    let is_sure = |one: &&Found| match (&one.kind, one.size) {
        (Kind::Board, SMALLEST) => {
            // Sixteen dashes may part the bands of a larger board.
            let is_dense = match (notation.size, one.slots.digit_count()) {
                (None, digits) => digits > SMALLEST,
                (Some(size), digits) => size == SMALLEST || (size < BOARD_OR_ROW && digits > 0),
            };
            let follows_words = row.lead >= Lead::Call
                && !tokens.iter().any(|token| {
                    token
                        .gap
                        .windows(2)
                        .any(|pair| matches!(pair, b"[[" | b"{{"))
                });
            (one.is_sound(notation)
                && (is_dense || follows_words || notation.usual_size == Some(SMALLEST)))
                || (one.arrangement == Arrangement::Rows
                    && tokens[1..].iter().any(Token::follows_closer))
        }
        _ => one.is_meant() && (one.slots.len() > WIDEST_ROW || one.slots.is_empty()),
    };
    found.iter().filter(|one| one.is_meant()).count() > 1 || found.iter().any(|one| is_sure(&one))
}

/// What a line with no board is, if it has cells and nothing else.
fn only_cells(tokens: &[Token<'_>], notation: &Notation) -> Option<Found> {
    let is_cells = |token: &Token<'_>| {
        token.is_plain() || (token.class == Class::Lettered && token.width() > LARGEST)
    };
    let is_letter = |token: &Token<'_>| matches!(token.text, [letter] if letter.is_ascii_alphabetic() && !is_blank(*letter));
    match tokens {
        // So long a word is a board in symbols that are not known.
        [word] if word.width() == CLASSIC_CELLS => Some(Found::new(
            Kind::Board,
            CLASSIC,
            Arrangement::Run,
            token::slots(tokens),
        )),
        [_, ..]
            if tokens.iter().all(|token| {
                is_cells(token)
                    && !is_letter(token)
                    && !token.gap.iter().any(|byte| b"=%".contains(byte))
            }) =>
        {
            Some(Found::scrap(token::slots(tokens), notation))
        }
        _ => None,
    }
}
