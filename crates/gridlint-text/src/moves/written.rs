use gridlint::Placement;
use serde::{Deserialize, Serialize};

use crate::{Spelling, whole_number};

/// The moves of one game, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Moves {
    /// Each of them.
    pub list: Vec<WrittenMove>,
    /// The turns that gave none.
    pub turns_without_move: u64,
}

impl Moves {
    pub(crate) fn add_turn(&mut self, moves: &[WrittenMove]) {
        self.list.extend(moves);
        self.turns_without_move += u64::from(moves.is_empty());
    }
}

/// A row, a column and a digit as they stand. Only the puzzle and the origin say what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct WrittenMove(pub(super) i32, pub(super) i32, pub(super) Symbol);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum Symbol {
    Number(i32),
    Letter(char),
}

impl Symbol {
    /// It is no digit of any board.
    pub const STRAY: Self = Self::Letter('?');

    pub fn of(word: &[u8]) -> Self {
        match word.trim_ascii() {
            &[letter] if letter.is_ascii_alphabetic() => Self::Letter(letter.into()),
            word => number(word).map_or(Self::STRAY, Self::Number),
        }
    }
}

pub(super) fn number(word: &[u8]) -> Option<i32> {
    match word {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ => Some(whole_number(word)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
    }
}

impl WrittenMove {
    /// What it means where rows and columns count from `origin`, and the puzzle has this `spelling`.
    pub fn placement(self, origin: u8, spelling: &Spelling) -> Placement {
        let from_one = |number: i32| number.saturating_add(1 - i32::from(origin));
        let digit = match self.2 {
            Symbol::Number(number) => number.saturating_add(spelling.counts_from_zero().into()),
            Symbol::Letter(letter) => spelling.value_of_letter(letter).into(),
        };
        Placement::new(from_one(self.0), from_one(self.1), digit)
    }

    /// Whether the cells of a board have it, counted from either origin.
    pub(crate) fn is_shown_in(self, digits: &[u8]) -> bool {
        let mut entries = [0, 1]
            .into_iter()
            .filter_map(|origin| self.entry_in(digits, origin));
        entries.any(|(at, digit)| digits[at] == digit)
    }

    /// Its place among the cells of a board, and its number.
    pub(crate) fn entry_in(self, cells: &[u8], origin: u8) -> Option<(usize, u8)> {
        let (size, placement) = (
            cells.len().isqrt(),
            self.placement(origin, &Spelling::default()),
        );
        let cell = (placement.cell()).filter(|cell| cell.row().max(cell.column()) < size)?;
        Some((
            cell.row() * size + cell.column(),
            placement.digit.try_into().ok()?,
        ))
    }
}
