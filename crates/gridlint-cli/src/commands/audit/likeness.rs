//! Whether the other set has anything that could leak, or was given by mistake.

use gridlint::Board;

use super::roles::Purpose;

/// For each set, a bit for each size of board.
#[derive(Default)]
pub struct Likeness {
    own: u32,
    against: u32,
}

impl Likeness {
    pub fn add(&mut self, board: Option<&Board>, purpose: Purpose) {
        let bit = board.map_or(0, |board| 1 << board.rules().size());
        match purpose {
            Purpose::Against => self.against |= bit,
            _ => self.own |= bit,
        }
    }

    pub fn caveat(&self) -> Option<&'static str> {
        (self.own != 0 && self.against != 0 && self.own & self.against == 0)
            .then_some("no leak is possible: the boards of --against have another size")
    }
}
