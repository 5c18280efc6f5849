use std::ops::Range;
use std::sync::Arc;

use crate::nearly::{CLASSIC, USUAL_SIZES, is_nearly};
use crate::slot::{Slot, least_size};
use crate::{Draft, Flaw, Notation, Puzzle, Puzzled};

/// Something in a value, and where it is in a text.
#[derive(Clone, Debug)]
pub struct Found {
    /// What it is.
    pub kind: Kind,
    /// The size of board that it has or comes nearest to. 0 if it is too small to tell.
    pub size: usize,
    /// The line that it starts on, counted from 0.
    pub line: u64,
    /// Its whole lines.
    pub bytes: Range<usize>,
    /// Whether it lies over several lines.
    pub is_grid: bool,
    /// Whether words stand beside it.
    pub is_among_words: bool,
}

/// How much of a board something is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// It has a board's shape.
    Board(Draft),
    /// It carries its own rules, or was meant to.
    Puzzle(Puzzled),
    /// Nearly a board: it is reported wherever it stands.
    Near(Flaw),
    /// Cells, but far too few: it is reported where a board would be no surprise.
    Scrap(Flaw),
    /// A line that is drawn across, and may be the top of a frame.
    Rule,
    /// A line of something else.
    Prose,
    /// A `#` comment, and whether there is a board in it.
    Comment(bool),
}

impl Found {
    pub(crate) fn new(kind: Kind, size: usize) -> Self {
        Self {
            kind,
            size,
            line: 0,
            bytes: 0..0,
            is_grid: false,
            is_among_words: false,
        }
    }

    pub(crate) fn board(slots: Vec<Slot>, size: usize, is_marked: bool) -> Self {
        Self::new(Kind::Board(Draft::new(slots, size, is_marked)), size)
    }

    /// The board that `text` is, if it needs no translating.
    pub(crate) fn plain(text: &[u8], notation: &Notation) -> Option<Self> {
        let size = notation.plain_size(text)?;
        let mut draft = Draft::new(
            text.iter().map(|&byte| Slot::Symbol(byte)).collect(),
            size,
            false,
        );
        draft.is_plain = true;
        Some(Self::new(Kind::Board(draft), size))
    }

    pub(crate) fn puzzle(puzzle: Puzzled) -> Self {
        let size = puzzle
            .as_ref()
            .map_or(CLASSIC, |puzzle| puzzle.givens.rules().size());
        Self::new(Kind::Puzzle(puzzle), size)
    }

    pub(crate) fn scrap(flaw: Flaw) -> Self {
        Self::new(Kind::Scrap(flaw), 0)
    }

    /// What a run of cells with no marked rows is.
    pub(crate) fn flat(slots: Vec<Slot>, notation: &Notation) -> Self {
        let count = slots.len();
        let Some(least) = least_size(&slots, notation) else {
            return Self::scrap(match notation.side_of(count) {
                Some(_) => Flaw::NotABoard(format!("a run of {count} values that are no cells")),
                None => Flaw::cell_count(count, CLASSIC),
            });
        };
        let is_proven = |&size: &usize| {
            // Digits that are a little too large come from an offset, and not from another size.
            let is_in_reach = USUAL_SIZES.iter().all(|&s| s <= size || s >= least);
            let has_largest = || slots.iter().any(|&slot| Draft::is_largest(slot, size));
            notation.size == Some(size)
                || ((is_in_reach || size > CLASSIC) && (notation.is_likely(size) || has_largest()))
        };
        if let Some(size) = notation.side_of(count).filter(is_proven) {
            return Self::board(slots, size, false);
        }
        let sizes = USUAL_SIZES.into_iter().filter(|&size| size >= least);
        // Sparse cells may have few large digits, and those are no slips in a smaller board.
        let is_likelier = |size| {
            size >= CLASSIC
                || !is_nearly(count, CLASSIC)
                || slots.iter().all(|slot| slot.fits(size, notation))
        };
        let near = sizes.filter(|&size| is_nearly(count, size) && is_likelier(size));
        let given = notation.size.filter(|&size| is_nearly(count, size));
        match given.or(near.min_by_key(|size| count.abs_diff(size * size))) {
            Some(size) => Self::new(Kind::Near(Flaw::cell_count(count, size)), size),
            None => Self::scrap(Flaw::cell_count(count, CLASSIC)),
        }
    }

    /// The draft, if it has a board's shape.
    pub fn draft(&self) -> Option<&Draft> {
        match &self.kind {
            Kind::Board(draft) => Some(draft),
            _ => None,
        }
    }

    /// Whether it carries its own rules, or was meant to.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.kind, Kind::Puzzle(_))
    }

    /// A copy to keep in a sample, which needs no more of a puzzle than its size.
    #[must_use]
    pub fn as_sample(&self) -> Self {
        match self.kind {
            Kind::Puzzle(_) => Self {
                kind: Kind::Puzzle(Err(Flaw::NoPuzzle)),
                bytes: self.bytes.clone(),
                ..*self
            },
            _ => self.clone(),
        }
    }

    /// Whether it is a board in any form. It may yet turn out to be malformed.
    pub fn is_board(&self) -> bool {
        matches!(self.kind, Kind::Board(_) | Kind::Puzzle(_))
    }

    /// Whether it has both digits and blanks, or is too broken to tell.
    pub(crate) fn could_be_posed(&self) -> bool {
        (self.draft()).is_none_or(|draft| (1..draft.slots.len()).contains(&draft.digit_count()))
    }

    /// The cells of a board as they are written, but with 0 for any blank.
    pub fn digits(&self) -> Option<Vec<i64>> {
        let digit = |slot: &Slot| match *slot {
            Slot::Symbol(letter) if slot.is_filled() && letter.is_ascii_alphabetic() => {
                letter.into()
            }
            _ => slot.number().unwrap_or(0),
        };
        Some(self.draft()?.slots.iter().map(digit).collect())
    }

    /// Whether it is a puzzle with the givens of a `plain` board, or one that cannot be read and may be.
    pub(crate) fn gives_rules_to(&self, plain: &Self) -> bool {
        let (Kind::Puzzle(puzzle), Some(digits)) = (&self.kind, plain.digits()) else {
            return false;
        };
        let has_digits = |puzzle: &Arc<Puzzle>| {
            puzzle
                .givens
                .values()
                .iter()
                .map(|&value| i64::from(value))
                .eq(digits)
        };
        puzzle.as_ref().ok().is_none_or(has_digits)
    }

    /// Whether it is a board, or nearly one.
    pub fn is_meant(&self) -> bool {
        self.is_board() || matches!(self.kind, Kind::Near(_))
    }
}
