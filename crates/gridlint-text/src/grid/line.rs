//! Boards that lie on one line, whatever else is on it.
//!
//! A board is one token, or a run of equal ones: nine rows, 27 triples or 81 cells. What is left
//! over is weighed, to tell a broken board from an id, a rating or a date.

use super::figures::{is_decimal, is_figure, rounded_digits, starts_with_date};
use super::found::{Arrangement, Found, Kind, Lead, Medium};
use super::token::{self, Class, Token, closes_matrix};
use crate::cells::{Slot, Slots, is_blank};
use crate::thresholds::{
    BOARD_OR_ROW, CLASSIC, CLASSIC_CELLS, FEWEST_CELLS, LONGEST_FIGURE, LONGEST_NUMERAL, SMALLEST,
    WIDEST_ROW, is_nearly, most, slips_allowed,
};
use crate::{Flaw, Notation};

/// Each board among the tokens of a line, and each near miss. In a reply, each scrap too.
pub(super) fn find(tokens: &[Token<'_>], notation: &Notation, medium: Medium) -> Vec<Found> {
    let (mut found, mut start) = (Vec::new(), 0);
    let has_words = tokens.iter().any(Token::is_word);
    let last_word = tokens.iter().rposition(Token::is_word);
    let mut add = |new: &mut dyn Iterator<Item = Found>, at: usize| {
        let mut new = new.peekable();
        if new.peek().is_none() {
            return;
        }
        let lead = match token::lead(&tokens[at.saturating_sub(SMALLEST)..at], &tokens[at]) {
            // A short number after a colon, as in `Confidence: 95`, starts no grid.
            Lead::Colon if at + 1 == tokens.len() && tokens[at].width() <= LONGEST_NUMERAL => {
                Lead::Words
            }
            lead if has_words => lead,
            _ => Lead::Nothing,
        };
        for mut one in new {
            (one.lead, one.precedes_words) = (lead, last_word > Some(at));
            found.push(one);
        }
    };
    for stretch in tokens.chunk_by(|a, b| a.is_word() == b.is_word() && !closes_matrix(b.gap)) {
        // `loose..at` is cells that no board has claimed.
        let (mut loose, mut at, end) = (start, start, start + stretch.len());
        for run in stretch
            .chunk_by(|a, b| a.width() == b.width())
            .filter(|run| !run[0].is_word())
        {
            let boards = boards_in(run, notation);
            let is_claimed = boards.is_some();
            let loose_end = if is_claimed { at } else { at + run.len() };
            if (is_claimed || loose_end == end) && loose < loose_end {
                let misses = weigh(&tokens[loose..loose_end], notation);
                if misses.is_empty() && medium == Medium::Reply {
                    for run in tokens[loose..loose_end].chunk_by(|_, b| !b.follows_sign()) {
                        add(
                            &mut scrap(run, loose + run.len() == tokens.len(), notation)
                                .into_iter(),
                            loose,
                        );
                        loose += run.len();
                    }
                } else {
                    add(&mut misses.into_iter(), loose);
                }
            }
            add(&mut boards.into_iter().flatten(), at);
            at += run.len();
            loose = if is_claimed { at } else { loose };
        }
        start = end;
    }
    // Beside a board, what is smaller and no sure board is an id, a time or some statistics.
    let largest = found
        .iter()
        .filter(|one| one.is_board())
        .map(|one| one.size)
        .max();
    let has_stump = || {
        tokens
            .iter()
            .any(|token| token.width() < CLASSIC_CELLS && token.is_plain() && is_stump(token.text))
    };
    let has_stump = found.len() > 1 && has_stump();
    found.retain(|one| {
        (Some(one.size) >= largest || medium == Medium::Reply)
            || (one.is_sound(notation) && !one.is_figure())
            || (one.size > SMALLEST && has_stump)
    });
    found
}

/// The boards that a run of equal tokens is, less an id or a rating that merely has their width.
fn boards_in(run: &[Token<'_>], notation: &Notation) -> Option<Vec<Found>> {
    if run.len() * run[0].width() < BOARD_OR_ROW {
        return None;
    }
    let punctuation = |at: usize| run[at].gap.iter().filter(|&&byte| byte != b' ');
    let end = run.len();
    let is_number = |token: &Token<'_>| token.text[0].is_ascii_digit();
    let stands_apart = |at: usize, gap: usize, next_gap: usize| {
        let is_alike = |other: &Token<'_>| {
            other.text.len() == run[at].text.len() && (is_number(&run[at]) || !is_number(other))
        };
        punctuation(gap).ne(punctuation(next_gap)) || !run[1..end - 1].iter().any(is_alike)
    };
    exactly(run, notation).or_else(|| {
        let first = usize::from(end > SMALLEST && stands_apart(0, 1, 2));
        let last = usize::from(end > SMALLEST && stands_apart(end - 1, end - 1, end - 2));
        let mut trims = [(first, 0), (0, last), (first, last)]
            .into_iter()
            .filter(|&trim| trim != (0, 0));
        trims.find_map(|(first, last)| exactly(&run[first..end - last], notation))
    })
}

/// The boards that these equal tokens make, with none to spare.
fn exactly(run: &[Token<'_>], notation: &Notation) -> Option<Vec<Found>> {
    let (grain, total) = (run[0].width(), token::width(run));
    if grain > 1 && grain < CLASSIC && run.iter().all(|token| is_decimal(token.text)) {
        return None;
    }
    let groups: Vec<&[Token<'_>]> = run.chunk_by(|_, b| !b.follows_closer()).collect();
    let are_closed = groups.len() > 1 && (groups.len() < run.len() || grain >= SMALLEST);
    let per_row = if are_closed { groups[0].len() } else { 1 };
    let row = Some(per_row * grain)
        .filter(|_| !are_closed || groups.iter().all(|group| group.len() == per_row));
    let each = |count: usize| -> Option<Vec<Found>> {
        let board =
            |tokens| Some(Found::of_run(token::slots(tokens), notation)).filter(Found::is_board);
        run.chunks(count).map(board).collect()
    };
    if let Some(row) = row.filter(|&row| notation.side_of(row).is_some()) {
        let boards = each(per_row);
        // Sixteen runs of sixteen cells may be the rows of one board.
        if total != row * row
            || boards
                .iter()
                .any(|all| all.iter().all(|one| one.is_sound(notation)))
        {
            return boards;
        }
    }
    if let Some(size) = row.filter(|&row| notation.allows(row) && total.is_multiple_of(row * row)) {
        let board = |tokens| Found::new(Kind::Board, size, Arrangement::Rows, token::slots(tokens));
        let boards = Vec::from_iter(run.chunks(per_row * size).map(board));
        return most(&boards, |one| {
            one.slots.nearly_fit(size.max(CLASSIC), notation)
        })
        .then_some(boards);
    }
    // A puzzle and its solution may follow each other with nothing to show where.
    let counts = [1, 2, total / CLASSIC_CELLS].into_iter();
    counts
        .filter(|&count| count > 0 && run.len().is_multiple_of(count))
        .find_map(|count| {
            let size = notation.side_of(total / count)?;
            let tiles = size.is_multiple_of(grain) || grain.is_multiple_of(size);
            (tiles && !(are_closed && ragged_row(run, size).is_some()))
                .then(|| each(run.len() / count))?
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

/// The tokens that are each nearly a board, or else all of them if they are together.
fn weigh(tokens: &[Token<'_>], notation: &Notation) -> Vec<Found> {
    if token::width(tokens) < FEWEST_CELLS
        && tokens
            .iter()
            .all(|token| rounded_digits(token.text).is_none())
    {
        return Vec::new();
    } else if let Some(halves) = parted_by_stray(tokens, notation) {
        return vec![halves];
    }
    let found = Vec::from_iter(tokens.iter().filter_map(|token| alone(token, notation)));
    let is_part = |token: &&Token<'_>| {
        token.is_plain() && !is_decimal(token.text) && !starts_with_date(token.text)
    };
    let parts = Vec::from_iter(tokens.iter().filter(is_part).copied());
    if !found.is_empty() || parts.len() <= 1 {
        return found;
    }
    let mut whole = Found::of_run(token::slots(&parts), notation);
    let has_rows = parts.iter().filter(|part| part.follows_closer()).count() > 1;
    let ragged = ragged_row(&parts, whole.size.max(1)).filter(|_| has_rows);
    whole.kind = match (whole.kind, ragged) {
        (Kind::Scrap(_), _) => return found,
        (_, Some(flaw)) => Kind::Near(flaw),
        (Kind::Board, None) => Kind::Near(Flaw::Uneven),
        (near, None) => near,
    };
    vec![whole]
}

/// A board in one piece, but for a character in it that belongs in no token.
fn parted_by_stray(tokens: &[Token<'_>], notation: &Notation) -> Option<Found> {
    let (first, stray, last) = match tokens {
        [first, last] => (first, last.gap, last),
        [first, middle, last] if middle.gap.is_empty() && last.gap.is_empty() => {
            (first, middle.text, last)
        }
        _ => return None,
    };
    notation
        .side_of(first.width() + 1 + last.width())
        .filter(|&size| size >= CLASSIC)?;
    let mut slots = Slots::of(first.text);
    slots.push(Slot::STRAY, stray);
    slots.push_characters(last.text);
    Some(Found::of_run(slots, notation)).filter(Found::is_meant)
}

/// What one token is, if it is a board or nearly one by itself.
fn alone(token: &Token<'_>, notation: &Notation) -> Option<Found> {
    let (text, width) = (token.text, token.width());
    if rounded_digits(text).is_some_and(|digits| is_nearly(digits, CLASSIC)) {
        return Some(Found::of(Kind::Near(Flaw::rounded(text))));
    } else if width < FEWEST_CELLS || is_decimal(text) || (!token.is_plain() && width <= WIDEST_ROW)
    {
        return None;
    } else if let Some(board) = with_parted_rows(text, notation) {
        return Some(board);
    }
    let found = Found::of_run(Slots::of(text), notation);
    let is_cells = token.is_plain() || most(text, |byte| !byte.is_ascii_lowercase());
    let is_cut_classic =
        found.size < CLASSIC && text.iter().any(|byte| matches!(byte, b'7'..=b'9'));
    if !found.is_board() && (is_cut_classic || !found.is_meant()) && is_stump(text) && is_cells {
        let kind = Kind::Near(Flaw::cell_count(width, CLASSIC));
        return Some(Found::new(kind, CLASSIC, Arrangement::Run, found.slots));
    }
    let is_id = is_figure(text) && notation.size.is_none() && !found.is_board();
    Some(found).filter(|found| found.is_meant() && !is_id)
}

/// A board whose rows are parted by a character that could be a blank, but stands nowhere else.
fn with_parted_rows(text: &[u8], notation: &Notation) -> Option<Found> {
    let size = Some(text.len().isqrt())
        .filter(|&size| notation.is_likely(size) && size * (size + 1) == text.len() + 1)?;
    let mut rows = text.split(|&byte| byte == text[size]);
    let slots = Slots::of(&Vec::from_iter(rows.clone().flatten().copied()));
    (is_blank(text[size]) && rows.all(|row| row.len() == size))
        .then(|| Found::new(Kind::Board, size, Arrangement::Rows, slots))
}

/// Whether one run of cells is the stump of a board: no number is so long, or so long and so dotted.
fn is_stump(run: &[u8]) -> bool {
    let (length, dots) = (run.len(), memchr::memchr_iter(b'.', run).count());
    let is_dotted = length > LONGEST_FIGURE && dots > slips_allowed(length) && dots < length;
    is_dotted || (length > WIDEST_ROW && run.iter().all(u8::is_ascii_digit))
}

/// Even cells within a sentence, if they are as many as a row has or could be cut off.
fn scrap(run: &[Token<'_>], ends_line: bool, notation: &Notation) -> Option<Found> {
    let is_row = |token: &Token<'_>| {
        token.class != Class::Lettered || !token.text.iter().any(u8::is_ascii_lowercase)
    };
    let is_even = run.iter().all(is_row)
        && run
            .iter()
            .rev()
            .skip(usize::from(ends_line))
            .all(|token| token.width() == run[0].width());
    let is_long = Some(token::width(run)) >= notation.size;
    let has_places =
        run[1..].iter().any(Token::follows_closer) && ragged_row(run, notation.size?).is_some();
    (is_even && !has_places && (is_long || ends_line))
        .then(|| Found::scrap(token::slots(run), notation))
}
