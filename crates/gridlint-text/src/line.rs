//! Boards that lie on one line, whatever else is on it.
//!
//! A board is one token, or a run of equal ones: nine rows, 27 triples or 81 cells. What is left
//! over is weighed, to tell a broken board from an id, a rating or a date.

use crate::bystanders::{is_decimal, is_figure, rounded_digits, starts_with_date};
use crate::nearly::{
    CLASSIC, FEWEST_CELLS, LARGEST, SMALLEST, WIDEST_ROW, is_nearly, is_stump, most,
};
use crate::slot::{Slot, all_fit};
use crate::token::{self, Class, Token, closes_matrix};
use crate::{Draft, Flaw, Found, Kind, Notation};

/// Each board among the tokens of a line, and each near miss.
pub(crate) fn find(tokens: &[Token<'_>], notation: &Notation) -> Vec<Found> {
    let mut found = Vec::new();
    let continues =
        |a: &Token<'_>, b: &Token<'_>| a.is_word() == b.is_word() && !closes_matrix(b.gap);
    for stretch in tokens.chunk_by(continues).filter(|s| !s[0].is_word()) {
        // `loose..at` is cells that no board has claimed.
        let (mut loose, mut at) = (0, 0);
        for run in stretch.chunk_by(|a, b| a.width() == b.width()) {
            if let Some(boards) = boards_in(run, notation) {
                weigh(&stretch[loose..at], notation, &mut found);
                found.extend(boards);
                loose = at + run.len();
            }
            at += run.len();
        }
        weigh(&stretch[loose..], notation, &mut found);
    }
    // Beside a board, what is smaller and no sure board is an id, a time or some statistics.
    let largest = found.iter().filter_map(Found::draft).map(Draft::size).max();
    let is_cut = |token: &Token<'_>| {
        token.width() < CLASSIC * CLASSIC && token.is_plain() && is_stump(token.text)
    };
    found.retain(|found| {
        let is_sure = |draft: &Draft| !draft.is_figure() && draft.fits(notation);
        Some(found.size) >= largest
            || found.draft().is_some_and(is_sure)
            || (found.size > SMALLEST && tokens.iter().any(is_cut))
    });
    let has_words = tokens.iter().any(Token::is_word);
    found
        .iter_mut()
        .for_each(|found| found.is_among_words = has_words);
    found
}

/// The boards that a run of equal tokens is, less an id or a rating that merely has their width.
fn boards_in(run: &[Token<'_>], notation: &Notation) -> Option<Vec<Found>> {
    if token::width(run) < SMALLEST * SMALLEST {
        return None;
    }
    let punctuation = |at: usize| run[at].gap.iter().filter(|&&byte| byte != b' ');
    let stands_apart = |at: usize, gap: usize, next_gap: usize| {
        let others = &run[1..run.len() - 1];
        let is_alike = |other: &Token<'_>| {
            let is_number = |token: &Token<'_>| token.text[0].is_ascii_digit();
            other.text.len() == run[at].text.len() && (is_number(&run[at]) || !is_number(other))
        };
        punctuation(gap).ne(punctuation(next_gap)) || !others.iter().any(is_alike)
    };
    let end = run.len();
    let first = usize::from(end > SMALLEST && stands_apart(0, 1, 2));
    let last = usize::from(end > SMALLEST && stands_apart(end - 1, end - 1, end - 2));
    let mut trims = vec![(0, 0), (first, 0), (0, last), (first, last)];
    trims.dedup();
    (trims.into_iter()).find_map(|(first, last)| exactly(&run[first..end - last], notation))
}

/// The boards that these equal tokens make, with none to spare.
fn exactly(run: &[Token<'_>], notation: &Notation) -> Option<Vec<Found>> {
    let (grain, total) = (run[0].width(), token::width(run));
    let groups: Vec<&[Token<'_>]> = run.chunk_by(|_, b| !b.follows_closer()).collect();
    let are_closed = groups.len() > 1 && (groups.len() < run.len() || grain >= SMALLEST);
    let row = if are_closed {
        token::width(groups[0])
    } else {
        grain
    };
    let are_even = !are_closed || groups.iter().all(|group| token::width(group) == row);
    let flat = |tokens: &[Token<'_>]| {
        Some(Found::flat(token::slots(tokens), notation)).filter(|found| found.draft().is_some())
    };
    let is_rating = |token: &Token<'_>| token.class == Class::Cells && is_decimal(token.text);
    if grain > 1 && grain < CLASSIC && run.iter().all(is_rating) {
        return None;
    }
    if are_even && notation.side_of(row).is_some() {
        let each: Option<Vec<Found>> = match are_closed {
            true => groups.iter().map(|group| flat(group)).collect(),
            false => run.chunks(1).map(flat).collect(),
        };
        let is_sound = |found: &Found| found.draft().is_some_and(|draft| draft.fits(notation));
        // Sixteen runs of sixteen cells may be the rows of one board.
        if total != row * row || each.as_ref().is_some_and(|each| each.iter().all(is_sound)) {
            return each;
        }
    }
    if are_even && notation.allows(row) && total.is_multiple_of(row * row) {
        let slots = token::slots(run);
        let boards = slots.chunks(row * row);
        let board = |slots: &[Slot]| Found::board(slots.to_vec(), row, true);
        return all_fit(&slots, row.max(CLASSIC), notation).then(|| boards.map(board).collect());
    }
    // A puzzle and its solution may follow each other with nothing to show where.
    let counts = [1, 2, total / (CLASSIC * CLASSIC)].into_iter();
    let mut counts = counts.filter(|&count| count > 0 && run.len().is_multiple_of(count));
    counts.find_map(|count| {
        let size = notation.side_of(total / count)?;
        let tiles = size.is_multiple_of(grain) || grain.is_multiple_of(size);
        let is_ragged = are_closed && ragged_row(run, size).is_some();
        (tiles && !is_ragged).then(|| run.chunks(run.len() / count).map(flat).collect())?
    })
}

/// A row that is closed too early or too late, even if the total comes out right.
fn ragged_row(tokens: &[Token<'_>], expected: usize) -> Option<Flaw> {
    let mut row = 1;
    for group in tokens.chunk_by(|_, b| !b.follows_closer()) {
        let found = token::width(group);
        if !found.is_multiple_of(expected) {
            return (group.len() < tokens.len()).then_some(Flaw::RowLength {
                row,
                found,
                expected,
            });
        }
        row += found / expected;
    }
    None
}

/// Reports the tokens that are each nearly a board, or else all of them if they are together.
fn weigh(tokens: &[Token<'_>], notation: &Notation, found: &mut Vec<Found>) {
    if let Some(halves) = parted_by_stray(tokens, notation) {
        return found.push(halves);
    }
    let before = found.len();
    found.extend(tokens.iter().filter_map(|token| alone(token, notation)));
    let is_part = |token: &&Token<'_>| {
        token.is_plain() && !is_decimal(token.text) && !starts_with_date(token.text)
    };
    let parts: Vec<Token<'_>> = tokens.iter().filter(is_part).copied().collect();
    if found.len() > before || parts.len() < 2 || token::width(&parts) < FEWEST_CELLS {
        return;
    }
    let mut whole = Found::flat(token::slots(&parts), notation);
    if whole.is_meant() {
        let has_rows = parts.iter().filter(|part| part.follows_closer()).count() > 1;
        let ragged = ragged_row(&parts, whole.size).filter(|_| has_rows);
        whole.kind = match (ragged, whole.kind) {
            (Some(flaw), _) | (None, Kind::Near(flaw)) => Kind::Near(flaw),
            (None, _) => Kind::Near(Flaw::Uneven),
        };
        found.push(whole);
    }
}

/// A board in one piece, but for a character in it that belongs in no token.
fn parted_by_stray(tokens: &[Token<'_>], notation: &Notation) -> Option<Found> {
    let (first, stray, last) = match *tokens {
        [first, last] => (first, Slot::stray(last.gap), last),
        [first, middle, last] if middle.gap.is_empty() && last.gap.is_empty() => {
            (first, Slot::stray(middle.text), last)
        }
        _ => return None,
    };
    notation
        .side_of(first.width() + 1 + last.width())
        .filter(|&size| size >= CLASSIC)?;
    let slots = [token::slots(&[first]), vec![stray], token::slots(&[last])];
    Some(Found::flat(slots.concat(), notation)).filter(Found::is_meant)
}

/// What one token is, if it is a board or nearly one by itself.
fn alone(token: &Token<'_>, notation: &Notation) -> Option<Found> {
    let (text, width) = (token.text, token.width());
    if rounded_digits(text).is_some_and(|digits| is_nearly(digits, CLASSIC)) {
        return Some(Found::new(Kind::Near(Flaw::rounded(text)), CLASSIC));
    }
    let is_long_enough = match token.class {
        Class::Lettered => width > WIDEST_ROW,
        _ => width >= FEWEST_CELLS && !is_decimal(text),
    };
    let found = is_long_enough.then(|| Found::flat(token::slots(&[*token]), notation))?;
    let is_id = is_figure(text) && notation.size.is_none() && found.draft().is_none();
    let is_cut_classic = found.size < CLASSIC
        && found.draft().is_none()
        && is_stump(text)
        && text.iter().any(|byte| matches!(byte, b'7'..=b'9'));
    if found.is_meant() && !is_id && !is_cut_classic {
        return Some(found);
    }

    let is_cells = token.is_plain() || most(text, |byte| !byte.is_ascii_lowercase());
    let stump = Found::new(Kind::Near(Flaw::cell_count(width, CLASSIC)), CLASSIC);
    (is_stump(text) && is_cells).then_some(stump)
}

/// What a line with no board is, if it has cells and nothing else.
pub(crate) fn scrap(tokens: &[Token<'_>]) -> Option<Found> {
    let runs = tokens.chunk_by(|a, b| a.width() == b.width());
    let widest = runs.max_by_key(|run| token::width(run))?;
    match widest {
        [token] if rounded_digits(token.text) > Some(FEWEST_CELLS) => {
            Some(Found::scrap(Flaw::rounded(token.text)))
        }
        // So long a word is a board in symbols that are not known.
        [token] if token.width() == CLASSIC * CLASSIC => {
            Some(Found::board(token::slots(widest), CLASSIC, false))
        }
        _ => {
            let is_cells = |token: &Token<'_>| {
                token.is_plain() || (token.width() > LARGEST && !token.is_word())
            };
            let flaw = Flaw::cell_count(token::width(widest), CLASSIC);
            tokens.iter().all(is_cells).then(|| Found::scrap(flaw))
        }
    }
}
