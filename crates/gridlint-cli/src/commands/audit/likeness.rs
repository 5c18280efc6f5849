//! Whether the other set has anything that could leak, or was given by mistake.

use gridlint::Board;

use super::roles::Purpose;

/// For each set, a bit for each size of board, full and with blanks.
#[derive(Default)]
pub struct Likeness {
    own: u64,
    against: u64,
}

impl Likeness {
    pub fn add(&mut self, board: Option<&Board>, purpose: Purpose) {
        let bit =
            |board: &Board| 1 << (2 * board.rules().size() + usize::from(board.is_complete()));
        match purpose {
            Purpose::Against => self.against |= board.map_or(0, bit),
            _ => self.own |= board.map_or(0, bit),
        }
    }

    pub fn caveat(&self) -> Option<&'static str> {
        (self.own != 0 && self.against != 0 && self.own & self.against == 0).then_some(
            "no leak is possible: the boards of --against have another size, or only one set has blanks",
        )
    }
}
