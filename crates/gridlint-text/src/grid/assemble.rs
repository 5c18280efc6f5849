//! Making a board of rows that belong together.

use gridlint::phrase;

use super::found::{Arrangement, Found, Kind};
use super::row::{Row, Tail};
use crate::cells::{Slot, Slots, is_mark};
use crate::thresholds::{BOARD_OR_ROW, CLASSIC, SMALLEST, USUAL_SIZES, is_nearly, most};
use crate::{Flaw, Notation, Setting};

/// A sparse grid has many empty columns, and may shrink by no more than these to a small board.
const MOST_MARGINS: usize = 2;

/// The size that these rows were meant to have, if a board of each size would have `height` rows.
pub(super) fn size_of(
    rows: &[&Row],
    height: impl Fn(usize) -> usize,
    notation: &Notation,
) -> usize {
    let width = usual_width(rows);
    let is_plausible =
        |&size: &usize| size >= CLASSIC || width - size <= MOST_MARGINS || has_written_blanks(rows);
    let written = (width - spare_columns(rows).len()..=width)
        .rev()
        .filter(is_plausible);
    let spaced = rows
        .iter()
        .flat_map(|row| row.widths().skip(1))
        .take(rows.len());
    let misfits = |size: usize| {
        rows.iter()
            .filter(|row| row.widths().all(|own| own != size))
            .count()
    };
    let is_with_label = |size| size == width && !notation.is_likely(size) && have_labels(rows);
    let rank = |&size: &usize| {
        let height = height(size);
        let miss = height.abs_diff(size) * usize::from(!height.is_multiple_of(size));
        (
            miss > 1,
            notation.size != Some(size),
            !notation.is_likely(size),
            miss,
            misfits(size),
        )
    };
    let sizes = written.chain(spaced.filter(|&size| {
        notation.size.is_none_or(|given| given == size) && 2 * misfits(size) < rows.len()
    }));
    let best = sizes
        .filter(|&size| notation.allows(size) && !is_with_label(size))
        .min_by_key(rank);
    best.unwrap_or(width.max(1))
}

/// Whether rows of sixteen cells are a 4×4 board each, and no large one.
pub(super) fn are_small_boards(rows: &[&Row], notation: &Notation) -> Result<bool, Flaw> {
    fn cells(row: &Row) -> &[Slot] {
        &row.slots[row.slots.len().saturating_sub(BOARD_OR_ROW)..]
    }
    let is_small = |row: &&Row| cells(row).iter().all(|slot| slot.fits(SMALLEST, notation));
    // No 4×4 puzzle with one solution has fewer clues.
    let is_sparse = rows
        .iter()
        .flat_map(|row| cells(row))
        .filter(|slot| slot.is_filled())
        .count()
        < SMALLEST * rows.len();
    let is_square = rows.len().abs_diff(BOARD_OR_ROW) <= 1;
    match notation.size {
        Some(size) => Ok(size != BOARD_OR_ROW),
        None if rows.len() < SMALLEST || (most(rows, is_small) && !(is_square && is_sparse)) => {
            Ok(true)
        }
        None if !rows.iter().all(is_small) => Ok(false),
        None => Err(Flaw::unclear(
            phrase!("these rows could be one 16×16 board, or a 4×4 board each"),
            [(4, 4), (2, 2)].map(|shape| Setting::Box(Some(shape))),
        )),
    }
}

/// What these rows are, as a board of this size.
pub(super) fn assemble(rows: &[&Row], mut size: usize, notation: &Notation) -> Found {
    let (slots, mut flaw) = cells(rows, size);
    if flaw.is_none() && !notation.allows(size) {
        flaw = Some(gridlint::Error::NoBoxes(size).into());
    } else if flaw.is_none()
        && size == 2 * CLASSIC
        && notation.size.is_none()
        && slots.misfit_count(CLASSIC, notation) == 0
    {
        flaw = Some(Flaw::unclear(
            phrase!(
                "these rows could be classic boards side by side, which need rows of their own, or one large board"
            ),
            [Setting::Box(Some((3, 6)))],
        ));
    }
    let cell_count = rows.len().min(size) * size;
    let is_meant =
        is_nearly(cell_count, size) || (!notation.is_likely(size) && cell_count == BOARD_OR_ROW);
    // Rows of an unusual width prove no such size, unless they nearly make a square.
    if !notation.is_likely(size)
        && (rows.len().abs_diff(size) > 1 || notation.is_likely(rows.len()))
        && rows.len() != size
    {
        let nearest = USUAL_SIZES
            .into_iter()
            .min_by_key(|usual| cell_count.abs_diff(usual * usual));
        let expected = notation.size.or(nearest).unwrap_or(CLASSIC);
        (flaw, size) = (
            Some(Flaw::RowLength {
                row: 1,
                found: size,
                expected,
            }),
            expected,
        );
    }
    let kind = match flaw {
        None => Kind::Board,
        Some(flaw) if is_meant && slots.nearly_fit(size.max(CLASSIC), notation) => Kind::Near(flaw),
        Some(flaw) => Kind::Scrap(flaw),
    };
    Found::new(kind, size, Arrangement::Rows, slots)
}

/// The cells of the rows without their margins, and why they are no board.
fn cells(rows: &[&Row], size: usize) -> (Slots, Option<Flaw>) {
    let margins = margins(rows, size);
    // A space is a blank only in a grid that is drawn that way. Elsewhere a cell is missing.
    let is_drawn_so = rows.iter().any(|row| !row.spaced.is_empty())
        && !has_written_blanks(rows)
        && !most(rows, |row| row.is_delimited() && row.slots.len() >= size)
        && !is_only_cut(rows, size);
    let (mut cells, expected) = (Slots::default(), size);
    let mut flaw = (rows.len() != size).then_some(Flaw::RowCount {
        found: rows.len(),
        expected,
    });
    for (row, own) in (1..).zip(rows) {
        let start = cells.len();
        let spaced = own
            .spaced
            .iter()
            .find(|slots| slots.len() == size && is_drawn_so);
        match spaced.filter(|_| !own.is_delimited() || own.slots.len() != size + margins.len()) {
            Some(spaced) => cells.append(spaced, &[]),
            None => cells.append(&own.slots, &margins),
        }
        // A last row may lack the separator that the others end in, but no blank can stand in for it.
        let is_short =
            spaced.is_none() && !margins.is_empty() && own.slots.len() < margins.len() + size;
        let lacks_cell =
            is_short && cells.len() - start == size && own.slots.last() == rows[0].slots.last();
        let found = cells.len() - start - usize::from(lacks_cell);
        flaw = flaw.or((found != size).then_some(Flaw::RowLength {
            row,
            found,
            expected,
        }));
    }
    (cells, flaw)
}

/// Whether the one sign of spaces as blanks is a row that stops short, as a cut one would.
fn is_only_cut(rows: &[&Row], size: usize) -> bool {
    let mut spaced = rows
        .iter()
        .filter(|row| row.widths().skip(1).any(|width| width == size));
    let stops_short = |row: &&Row| {
        let is_filled_at_first = |slots: &Slots| {
            slots
                .iter()
                .take(row.slots.len())
                .all(|slot| slot.is_filled())
        };
        // Half a row with a space after each cell is as wide as a whole row without.
        let alternates = |slots: &Slots| {
            (slots.iter().enumerate()).all(|(at, slot)| slot.is_filled() == at.is_multiple_of(2))
        };
        (row.tail == Tail::Digit && row.spaced.iter().any(is_filled_at_first))
            || row.spaced.iter().any(alternates)
    };
    spaced.next().is_some_and(stops_short) && spaced.next().is_none()
}

pub(super) fn has_written_blanks(rows: &[&Row]) -> bool {
    // A label may be 0.
    let mut cells = rows
        .iter()
        .flat_map(|row| row.slots.iter().skip(row.ordinal().map_or(0, |_| 1)));
    cells.any(|slot| slot.is_written_blank() && !is_mark(slot.0))
}

pub(super) fn usual_width(rows: &[&Row]) -> usize {
    let widths = || rows.iter().map(|row| row.slots.len());
    let count = |&width: &usize| (widths().filter(|&w| w == width).count(), width);
    widths().max_by_key(count).unwrap_or(0)
}

/// Whether the rows start with numbers or letters that count up. Lettered rows often skip I.
pub(super) fn have_labels(rows: &[&Row]) -> bool {
    let follows = |pair: &&[&Row]| match (pair[0].ordinal(), pair[1].ordinal()) {
        (Some(a), Some(b)) => b == a + 1 || (b == a + 2 && b.eq_ignore_ascii_case(&b'j')),
        _ => false,
    };
    let steps = rows.windows(2).filter(follows).count();
    steps > 1 && steps + rows.len().div_ceil(SMALLEST) >= rows.len() - 1
}

/// The columns that need not be cells: labels on either side, and those that are empty or one mark throughout.
fn spare_columns(rows: &[&Row]) -> Vec<usize> {
    let (width, has_labels) = (usual_width(rows), have_labels(rows));
    let whole = || {
        rows.iter()
            .map(|row| &row.slots)
            .filter(|slots| slots.len() == width)
    };
    let is_spare = |&column: &usize| {
        let first = whole()
            .next()
            .map(|slots| slots[column])
            .filter(|&slot| slot == Slot::EMPTY || is_mark(slot.0));
        whole().all(|slots| Some(slots[column]) == first)
            || (has_labels
                && [0, width - 1].contains(&column)
                && whole().all(|slots| slots[column] == slots[0]))
    };
    (0..width).filter(is_spare).collect()
}

/// The columns to leave out. None if there are two ways, so that the rows are reported as too long.
fn margins(rows: &[&Row], size: usize) -> Vec<usize> {
    let width = usual_width(rows);
    let spare = if width > size {
        spare_columns(rows)
    } else {
        Vec::new()
    };
    if spare.len() + size <= width.max(size) {
        return spare;
    }
    let outside = |left| Vec::from_iter((0..left).chain(left + size..width));
    let mut ways = (0..=width - size)
        .map(outside)
        .filter(|way| way.iter().all(|column| spare.contains(column)));
    // A letter or a bullet is surely no cell, and a board with no digits is the same wherever it is cut.
    let first = rows[rows.len() - 1]
        .slots
        .first()
        .copied()
        .unwrap_or(Slot::EMPTY);
    let is_lettered = first != Slot::EMPTY && first.number().is_none();
    match (ways.next(), ways.next_back()) {
        (Some(only), None) => only,
        (Some(_), Some(last)) if is_lettered || spare.len() == width => last,
        _ => Vec::new(),
    }
}
