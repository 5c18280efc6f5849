//! Rows in which a space is a blank, so that only its place tells a cell.

use crate::Notation;
use crate::cells::{Slot, Slots};
use crate::thresholds::{LONGEST_NUMERAL, USUAL_SIZES};

/// The row's cells under each size that its width allows.
pub(super) fn readings(text: &[u8], notation: &Notation) -> Vec<Slots> {
    let is_possible = |byte: &u8| byte.is_ascii_alphanumeric() || b" |".contains(byte);
    if !text.iter().all(is_possible) || !text.contains(&b' ') {
        return Vec::new();
    }
    let (parts, is_open) = parts(text);
    let read = |size| {
        let slots = Slots::of(&boxes(&parts, is_open, size)?);
        let is_cell = |slot: &Slot| {
            !slot.is_written_blank() && (slot.fits(size, notation) || slot.number().is_some())
        };
        (slots.contains(&Slot::EMPTY) && slots.iter().all(is_cell)).then_some(slots)
    };
    let unusual = notation.size.filter(|size| !USUAL_SIZES.contains(size));
    USUAL_SIZES
        .into_iter()
        .chain(unusual)
        .filter_map(read)
        .collect()
}

/// What lies between the bars, which may be doubled, and whether the outer parts have no bar of their own.
fn parts(text: &[u8]) -> (Vec<&[u8]>, bool) {
    let mut parts = Vec::from_iter(text.split(|&byte| byte == b'|'));
    let (first, last) = (parts[0].trim_ascii(), parts[parts.len() - 1].trim_ascii());
    // A label may stand outside the frame.
    let margin = parts[0].len();
    let is_margin = |next: &&[u8]| match next.len().checked_sub(margin) {
        // It is as wide as a box, but for a space of padding.
        Some(0 | 1) => false,
        Some(_) => true,
        None => first.is_empty(),
    };
    let has_frame = first.len() <= LONGEST_NUMERAL
        && parts.get(1).is_some_and(is_margin)
        && (last.is_empty() || last == first);
    if has_frame {
        parts = parts[1..parts.len() - 1].to_vec();
    }
    parts.retain(|part| !part.is_empty());
    (parts, !has_frame && text.contains(&b'|'))
}

/// The characters of equal boxes. In an open row, the outer two may lack their padding.
fn boxes(parts: &[&[u8]], is_open: bool, size: usize) -> Option<Vec<u8>> {
    let per_box = size
        .checked_div(parts.len())
        .filter(|_| size.is_multiple_of(parts.len()))?;
    let indent = usize::from(is_open && parts[0].len() == 2 * per_box);
    let width = parts[0].len() + indent;
    let (start, step) = match width {
        _ if width == per_box => (0, 1),
        _ if width + 1 == 2 * per_box => (0, 2),
        _ if width == 2 * per_box + 1 && parts.len() > 1 => (1, 2),
        _ if width == 3 * per_box && parts.len() > 1 => (1, 3),
        _ => return None,
    };
    let mut cells = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let mut part = [&b" "[..if index == 0 { indent } else { 0 }], part].concat();
        if is_open && index + 1 == parts.len() && part.trim_ascii_end().len() <= width {
            part.resize(width, b' ');
        }
        let is_in_place = |(at, &byte): (usize, &u8)| at % step == start || byte == b' ';
        (part.len() == width && part.iter().enumerate().all(is_in_place)).then_some(())?;
        cells.extend(part.iter().skip(start).step_by(step));
    }
    Some(cells)
}
