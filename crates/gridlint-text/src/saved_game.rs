//! OpenSudoku's saved games: `version: 1`, and then `value|notes|editable|` for each cell.

use crate::nearly::CLASSIC;
use crate::slot::Slot;
use crate::{Flaw, Found, Kind};

/// The game as it stands, with the player's digits among the givens.
pub(crate) fn read(text: &[u8]) -> Option<Found> {
    let [version @ b'1'..=b'9', space, rest @ ..] = text.strip_prefix(b"version: ")? else {
        return None;
    };
    if !space.is_ascii_whitespace() {
        return None;
    }
    // Version 2 doubles a bar. Versions 4 and 5 each add a field.
    let fields = rest.trim_ascii().split(|&byte| byte == b'|');
    let fields: Vec<&[u8]> = fields.filter(|field| !field.is_empty()).collect();
    let per_cell = usize::from(version - b'0').max(3);
    let slots: Vec<Slot> = fields
        .chunks_exact(per_cell)
        .map(|c| Slot::of_word(c[0]))
        .collect();
    match fields.len() == per_cell * CLASSIC * CLASSIC {
        true => Some(Found::board(slots, CLASSIC, true)),
        false if fields.len() < per_cell => None,
        false => Some(Found::new(
            Kind::Near(Flaw::cell_count(slots.len(), CLASSIC)),
            CLASSIC,
        )),
    }
}
