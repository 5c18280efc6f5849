//! Making a board of rows that belong together.

use crate::nearly::{BOARD_OR_ROW, CLASSIC, SMALLEST, is_nearly, most};
use crate::row::Row;
use crate::slot::{Slot, all_fit};
use crate::{Flaw, Found, Kind, Notation};

/// The sizes that most of the rows can be read in. Those that need no spaces as blanks come first.
pub(crate) fn sizes(rows: &[&Row], notation: &Notation) -> Vec<usize> {
    let width = usual_width(rows);
    let has_written_blanks = has_written_blanks(rows);
    // A sparse grid has many empty columns, and must not shrink by them to a small board.
    let is_plausible = |&size: &usize| size >= CLASSIC || width - size <= 2 || has_written_blanks;
    let written = (width - spare_columns(rows).len()..=width).rev();
    let spaced = rows.iter().flat_map(|row| row.widths().skip(1));
    let is_shared = |&size: &usize| most(rows, |row| row.widths().any(|width| width == size));
    let mut sizes: Vec<usize> = written.filter(is_plausible).collect();
    sizes.extend(spaced.take(rows.len()).filter(is_shared));
    let is_with_label = |size| size == width && !notation.is_likely(size) && have_labels(rows);
    sizes.retain(|&size| notation.allows(size) && !is_with_label(size));
    if sizes.is_empty() {
        sizes.push(width.max(1));
    }
    sizes
}

/// The size that these rows were meant to have, if a board of each size would have `height` rows.
pub(crate) fn size_of(
    rows: &[&Row],
    height: impl Fn(usize) -> usize,
    notation: &Notation,
) -> usize {
    let rank = |&size: &usize| {
        let height = height(size);
        let miss = if height.is_multiple_of(size) {
            0
        } else {
            height.abs_diff(size)
        };
        let is_given = notation.size == Some(size);
        let misfits = rows
            .iter()
            .filter(|row| row.widths().all(|width| width != size));
        (
            miss > 1,
            !is_given,
            !notation.is_likely(size),
            miss,
            misfits.count(),
        )
    };
    let best = sizes(rows, notation).into_iter().min_by_key(rank);
    best.unwrap_or(CLASSIC)
}

/// What rows of sixteen cells are, where each could be a whole 4×4 board.
pub(crate) enum Sixteen {
    OneBoard,
    SmallBoards,
    Unclear(Flaw),
}

pub(crate) fn sixteen(rows: &[&Row], notation: &Notation) -> Sixteen {
    let cells = |row: &Row| row.slots[row.slots.len().saturating_sub(BOARD_OR_ROW)..].to_vec();
    let is_small = |row: &&Row| cells(row).iter().all(|slot| slot.fits(SMALLEST, notation));
    let digits = rows
        .iter()
        .flat_map(|row| cells(row))
        .filter(|s| s.is_filled());
    // No 4×4 puzzle with one solution has fewer clues.
    let is_sparse = digits.count() < SMALLEST * rows.len();
    let is_square = rows.len().abs_diff(BOARD_OR_ROW) <= 1;
    match notation.size {
        Some(BOARD_OR_ROW) => Sixteen::OneBoard,
        Some(_) => Sixteen::SmallBoards,
        None if !is_square && most(rows, is_small) => Sixteen::SmallBoards,
        None if rows.len() < SMALLEST => Sixteen::SmallBoards,
        None if !is_sparse && most(rows, is_small) => Sixteen::SmallBoards,
        None if !rows.iter().all(is_small) => Sixteen::OneBoard,
        None => Sixteen::Unclear(Flaw::Unclear(
            "these rows could be one 16×16 board, or a 4×4 board each; say --box 4x4 or --box 2x2"
                .into(),
        )),
    }
}

/// What these rows are, as a board of this size.
pub(crate) fn assemble(rows: &[&Row], size: usize, notation: &Notation) -> Found {
    let flaw = match cells(rows, size) {
        Ok(_) if !notation.allows(size) => Flaw::Syntax(gridlint::Error::NoBoxes(size).to_string()),
        Ok(slots) if are_side_by_side(&slots, size, notation) => Flaw::Unclear(
            "these rows could be classic boards side by side; put each on its own rows, or say --box".into(),
        ),
        Ok(slots) => return Found::board(slots, size, true),
        Err(flaw) => flaw,
    };
    let slots: Vec<Slot> = rows.iter().flat_map(|row| &row.slots).copied().collect();
    let is_meant = size >= SMALLEST
        && is_nearly(rows.len().min(size) * size, size)
        && all_fit(&slots, size.max(CLASSIC), notation);
    Found::new(
        if is_meant {
            Kind::Near(flaw)
        } else {
            Kind::Scrap(flaw)
        },
        size,
    )
}

fn are_side_by_side(slots: &[Slot], size: usize, notation: &Notation) -> bool {
    size == 2 * CLASSIC
        && notation.size.is_none()
        && slots.iter().all(|slot| slot.fits(CLASSIC, notation))
}

fn cells(rows: &[&Row], size: usize) -> Result<Vec<Slot>, Flaw> {
    if rows.len() != size {
        return Err(Flaw::RowCount {
            found: rows.len(),
            expected: size,
        });
    }
    let margin = margin(rows, size);
    // A space is a blank only in a grid that is drawn that way. Elsewhere a cell is missing.
    let is_drawn_so = !has_written_blanks(rows)
        && !most(rows, |row| row.is_delimited && row.slots.len() >= size)
        && !is_only_cut(rows, size);
    let mut cells = Vec::with_capacity(size * size);
    for (index, row) in rows.iter().enumerate() {
        let kept = row
            .slots
            .iter()
            .enumerate()
            .filter(|(at, _)| !margin.contains(at));
        let (found, spaced) = (
            kept.clone().count(),
            row.spaced.iter().find(|s| s.len() == size),
        );
        // A last row may lack the separator that the others end in, but no blank can stand in for it.
        let is_short = !margin.is_empty() && row.slots.len() < margin.len() + size;
        let lacks_cell = is_short && row.slots.last() == rows[0].slots.last();
        match spaced.filter(|_| is_drawn_so) {
            Some(spaced) if found != size || !row.is_delimited => cells.extend(spaced),
            _ if found == size && !lacks_cell => cells.extend(kept.map(|(_, slot)| slot)),
            _ => {
                return Err(Flaw::RowLength {
                    row: index + 1,
                    found: found - usize::from(lacks_cell),
                    expected: size,
                });
            }
        }
    }
    Ok(cells)
}

/// Whether the one sign of spaces as blanks is a row that stops short, as a cut one would.
fn is_only_cut(rows: &[&Row], size: usize) -> bool {
    let mut spaced = rows
        .iter()
        .filter(|row| row.widths().skip(1).any(|width| width == size));
    let stops_short = |row: &&Row| {
        row.is_open_ended && row.spaced.iter().any(|slots| slots.starts_with(&row.slots))
    };
    spaced.next().is_some_and(stops_short) && spaced.next().is_none()
}

pub(crate) fn has_written_blanks(rows: &[&Row]) -> bool {
    // A label may be 0.
    let cells = rows
        .iter()
        .flat_map(|row| row.slots.iter().skip(row.ordinal.map_or(0, |_| 1)));
    cells
        .copied()
        .any(|slot| slot.is_written_blank() && slot.mark().is_none())
}

pub(crate) fn usual_width(rows: &[&Row]) -> usize {
    let widths = || rows.iter().map(|row| row.slots.len());
    let count = |&width: &usize| (widths().filter(|&w| w == width).count(), width);
    widths().max_by_key(count).unwrap_or(0)
}

/// Whether the rows start with numbers or letters that count up. Lettered rows often skip I.
pub(crate) fn have_labels(rows: &[&Row]) -> bool {
    let follows = |pair: &[&Row]| match (pair[0].ordinal, pair[1].ordinal) {
        (Some(a), Some(b)) => b == a + 1 || (b == a + 2 && (b | 0x20) == u32::from(b'j')),
        _ => false,
    };
    let steps = rows.windows(2).filter(|pair| follows(pair)).count();
    steps >= 2 && steps + rows.len().div_ceil(SMALLEST) >= rows.len() - 1
}

/// The columns that need not be cells: labels, and those that are empty or one mark throughout.
fn spare_columns(rows: &[&Row]) -> Vec<usize> {
    let width = usual_width(rows);
    let is_spare = |&column: &usize| {
        let mut slots =
            (rows.iter().filter(|row| row.slots.len() == width)).map(|r| r.slots[column]);
        let first = slots
            .next()
            .filter(|&slot| slot == Slot::Empty || slot.mark().is_some());
        (first.is_some() && slots.all(|slot| Some(slot) == first))
            || (column == 0 && have_labels(rows))
    };
    (0..width).filter(is_spare).collect()
}

/// The columns to leave out. None if there are two ways, so that the rows are reported as too long.
fn margin(rows: &[&Row], size: usize) -> Vec<usize> {
    let width = usual_width(rows);
    let spare = if width > size {
        spare_columns(rows)
    } else {
        Vec::new()
    };
    if spare.len() + size <= width.max(size) {
        return spare;
    }
    let outside = |left| (0..left).chain(left + size..width).collect::<Vec<_>>();
    let mut ways = (0..=width - size)
        .map(outside)
        .filter(|way| way.iter().all(|c| spare.contains(c)));
    // A letter or a bullet is surely no cell, and a board with no digits is the same wherever it is cut.
    let first = rows[size - 1].slots.first().copied().unwrap_or(Slot::Empty);
    let is_lettered = first != Slot::Empty && first.number().is_none();
    match (ways.next(), ways.next_back()) {
        (Some(only), None) => only,
        (Some(_), Some(last)) if is_lettered || spare.len() == width => last,
        _ => Vec::new(),
    }
}
