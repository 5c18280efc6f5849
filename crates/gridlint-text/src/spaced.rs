//! Rows in which a space is a blank, so that only its place tells a cell.

use crate::Notation;
use crate::nearly::USUAL_SIZES;
use crate::slot::Slot;

/// The row's cells under each size that its width allows.
pub(crate) fn readings(text: &[u8], notation: &Notation) -> Vec<Vec<Slot>> {
    let is_possible = |byte: &u8| byte.is_ascii_alphanumeric() || b" |".contains(byte);
    if !text.contains(&b' ') || !text.iter().all(is_possible) {
        return Vec::new();
    }
    let unusual = notation.size.filter(|size| !USUAL_SIZES.contains(size));
    let read = |size| {
        let slots = match text.contains(&b'|') {
            true => framed(text, size),
            false => bare(text, size),
        }?;
        let is_cell = |slot: &Slot| slot.fits(size, notation) || slot.number().is_some();
        let is_spaced = slots.contains(&Slot::Empty) && !slots.iter().any(|s| s.is_written_blank());
        (is_spaced && slots.iter().all(is_cell)).then_some(slots)
    };
    USUAL_SIZES
        .into_iter()
        .chain(unusual)
        .filter_map(read)
        .collect()
}

/// With no bars: `53  7    `.
fn bare(text: &[u8], size: usize) -> Option<Vec<Slot>> {
    let step = (1..=2).find(|step| text.len() == step * (size - 1) + 1)?;
    every(text, 0, step)
}

/// In boxes between bars: `| 5 3   |   7   |       |`. A bar may be doubled.
fn framed(text: &[u8], size: usize) -> Option<Vec<Slot>> {
    let mut parts: Vec<&[u8]> = text.split(|&byte| byte == b'|').collect();
    let (first, last) = (parts[0].trim_ascii(), parts[parts.len() - 1].trim_ascii());
    let has_frame = first.len() <= 2 && (last.is_empty() || last == first);
    let mut inside = parts[1..parts.len() - 1].to_vec();
    inside.retain(|part| !part.is_empty());
    parts.retain(|part| !part.is_empty());
    let in_frame = has_frame.then(|| boxes(&inside, false, size)).flatten();
    in_frame.or_else(|| boxes(&parts, !text.ends_with(b"|"), size))
}

/// The cells of equal boxes. In an `open` row, the outer two have no bar and may lack their padding.
fn boxes(parts: &[&[u8]], open: bool, size: usize) -> Option<Vec<Slot>> {
    let per_box = size.checked_div(parts.len())?;
    let indent = usize::from(open && parts[0].len() == 2 * per_box);
    let width = parts[0].len() + indent;
    let (start, step) = match width {
        _ if width == per_box => (0, 1),
        _ if width + 1 == 2 * per_box => (0, 2),
        _ if width == 2 * per_box + 1 => (1, 2),
        _ if width == 3 * per_box => (1, 3),
        _ => return None,
    };
    let mut slots = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let mut part = [&b" "[..if index == 0 { indent } else { 0 }], part].concat();
        if open && index + 1 == parts.len() && part.trim_ascii_end().len() <= width {
            part.resize(width, b' ');
        }
        slots.extend(every(&part, start, step).filter(|_| part.len() == width)?);
    }
    (slots.len() == size).then_some(slots)
}

/// Every `step`th character from `start` on, if the others are all spaces.
fn every(text: &[u8], start: usize, step: usize) -> Option<Vec<Slot>> {
    let mut between = text.iter().enumerate().filter(|(at, _)| at % step != start);
    let cells = text.iter().skip(start).step_by(step);
    let slots = cells.map(|&byte| Slot::of_word([byte].trim_ascii()));
    between
        .all(|(_, &byte)| byte == b' ')
        .then(|| slots.collect())
}
