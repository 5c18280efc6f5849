//! Making a board of rows that belong together.

use super::alphabet::BLANK;
use super::row::{Row, Slot, Style};
use super::{Alphabet, Flaw};

/// The cells of a board with these rows.
pub(crate) fn assemble(rows: &[&Row], alphabet: &Alphabet) -> Result<Vec<u8>, Flaw> {
    let size = alphabet.size;
    if rows.len() != size {
        return Err(Flaw::RowCount {
            found: rows.len(),
            expected: size,
        });
    }
    let margin = margin(rows, size);
    let has_written_blanks = rows
        .iter()
        .any(|row| row.slots.contains(&Slot::Cell(BLANK)));
    let bare_rows = rows.iter().filter(|row| row.style == Style::Bare).count();
    // Columns of spaces from top to bottom are only the spacing of a smaller board.
    let is_gutter = |&column: &usize| {
        rows.iter()
            .all(|row| row.slots.get(column) == Some(&Slot::Empty))
    };
    let is_spaced_out = bare_rows == size && (0..size).filter(is_gutter).count() >= size / 3;
    let mut cells = Vec::with_capacity(size * size);
    for (index, row) in rows.iter().enumerate() {
        let mut slots = row.slots.get(margin.left..).unwrap_or_default();
        slots = &slots[..slots.len().saturating_sub(margin.right)];
        // A space is a blank only in a grid that is drawn that way. Elsewhere a cell is missing.
        let lacks_cells = match row.style {
            Style::Framed => has_written_blanks,
            Style::Bare => has_written_blanks || bare_rows == 1 || is_spaced_out,
            Style::Written | Style::Delimited => false,
        };
        let present = slots
            .iter()
            .filter(|&slot| !lacks_cells || *slot != Slot::Empty);
        let found = present.count();
        if found != size {
            let (row, expected) = (index + 1, size);
            return Err(Flaw::RowLength {
                row,
                found,
                expected,
            });
        }
        for slot in slots {
            cells.push(match slot {
                Slot::Cell(cell) => *cell,
                Slot::Empty => BLANK,
                Slot::Stray(text) => return Err(Flaw::symbol(cells.len(), text, size)),
            });
        }
    }
    Ok(cells)
}

/// Slots beside the grid in every row: labels, or empty columns.
#[derive(Default)]
struct Margin {
    left: usize,
    right: usize,
}

/// No margin if there are two ways to take one, so that the rows are reported as too long.
fn margin(rows: &[&Row], size: usize) -> Margin {
    let widths = || rows.iter().map(|row| row.slots.len());
    let usual_width = widths().max_by_key(|&width| widths().filter(|&w| w == width).count());
    let extra = usual_width.unwrap_or(size).saturating_sub(size);
    let is_empty = |column: usize| {
        (rows.iter()).all(|row| {
            row.slots
                .get(column)
                .is_none_or(|slot| *slot == Slot::Empty)
        })
    };
    // Lettered rows often skip I.
    let ascends =
        |a: u32, b: u32| b.checked_sub(a) == Some(1) || matches!((a, b), (72, 74) | (104, 106));
    let labelled = rows
        .windows(2)
        .all(|pair| (pair[0].ordinal.zip(pair[1].ordinal)).is_some_and(|(a, b)| ascends(a, b)));
    let mut margins = (0..=extra).filter(|&left| {
        (0..left).all(|column| is_empty(column) || (column == 0 && labelled))
            && (left + size..size + extra).all(is_empty)
    });
    // A letter is no cell, so it is surely a label.
    let lettered = labelled && matches!(rows[size - 1].slots.first(), Some(Slot::Stray(_)));
    let left = match (margins.next(), margins.next()) {
        (Some(left), None) => left,
        (Some(0), Some(left)) if lettered => left,
        // Wherever a board with no digits is cut, it is the same.
        (Some(left), Some(_)) if (0..size + extra).all(is_empty) => left,
        _ => return Margin::default(),
    };
    let right = extra - left;
    Margin { left, right }
}
