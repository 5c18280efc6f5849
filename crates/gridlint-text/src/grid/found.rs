//! What the parser gives.

use std::ops::Range;

use gridlint::phrase;

use crate::cells::{Slot, Slots};
use crate::thresholds::{CLASSIC, SMALLEST, USUAL_SIZES, is_nearly, slips_allowed};
use crate::{Flaw, Notation, Puzzled};

/// What a text is a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// A file, in which `#` starts a comment.
    File,
    /// A field or a string, in which it starts a heading.
    Value,
    /// A model's reply, in which even a few cells within a sentence may matter.
    Reply,
}

/// Something in a value, and where it is in a text.
#[derive(Clone, Debug)]
pub struct Found {
    /// What it is.
    pub kind: Kind,
    /// The size of board that it has or comes nearest to. 0 if it is too small to tell.
    pub size: usize,
    /// How its cells are laid out.
    pub arrangement: Arrangement,
    /// The line that it starts on, counted from 0.
    pub line: u64,
    /// Its whole lines.
    pub bytes: Range<usize>,
    pub(crate) slots: Slots,
    pub(crate) lead: Lead,
    pub(crate) precedes_words: bool,
}

/// How much of a board something is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// It has a board's shape. Some cells may yet turn out to be no digit.
    Board,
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

/// How cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// With no marked rows, so that they could be a larger board cut short.
    Run,
    /// In rows, on one line or in a list.
    Rows,
    /// With a line for each row.
    Grid,
}

/// What stands before some cells on their line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lead {
    #[default]
    Nothing,
    /// The number of a row, as in `Row 3:`.
    Label(u8),
    /// What every row may repeat in a program: a call such as `vec![`, or a comment's mark.
    Call,
    Words,
    /// Words and a colon.
    Colon,
}

impl Found {
    #[inline]
    pub(crate) fn new(kind: Kind, size: usize, arrangement: Arrangement, slots: Slots) -> Self {
        Self {
            kind,
            size,
            arrangement,
            line: 0,
            bytes: 0..0,
            slots,
            lead: Lead::Nothing,
            precedes_words: false,
        }
    }

    /// Something that has no cells.
    pub(crate) fn of(kind: Kind) -> Self {
        let size = match &kind {
            Kind::Puzzle(Ok(puzzle)) => puzzle.givens.rules().size(),
            Kind::Puzzle(Err(_)) | Kind::Near(_) => CLASSIC,
            _ => 0,
        };
        Self::new(kind, size, Arrangement::Run, Slots::default())
    }

    /// Cells that are too few for any board.
    pub(crate) fn scrap(slots: Slots, notation: &Notation) -> Self {
        let flaw = Flaw::cell_count(slots.len(), notation.size.unwrap_or(CLASSIC));
        Self::new(Kind::Scrap(flaw), 0, Arrangement::Run, slots)
    }

    /// What a run of cells with no marked rows is.
    pub(crate) fn of_run(slots: Slots, notation: &Notation) -> Self {
        let count = slots.len();
        let Some(least) = slots.least_size(notation) else {
            let what = || phrase!("a run of {count} values that are no cells", count);
            let odd = notation
                .side_of(count)
                .map(|_| Self::of(Kind::Scrap(Flaw::NotABoard(what()))));
            return odd.unwrap_or_else(|| Self::scrap(slots, notation));
        };
        let is_proven = |&size: &usize| {
            // Digits that are a little too large come from an offset, and not from another size.
            let is_in_reach =
                size > CLASSIC || USUAL_SIZES.iter().all(|&s| s <= size || s >= least);
            notation.size.or(notation.usual_size) == Some(size)
                || (is_in_reach && (notation.is_likely(size) || slots.have_largest(size)))
        };
        if let Some(size) = notation.side_of(count).filter(is_proven) {
            return Self::new(Kind::Board, size, Arrangement::Run, slots);
        }
        // Sparse cells may have few large digits, and those are no slips in a smaller board.
        let could_be = |size| {
            size >= CLASSIC || !is_nearly(count, CLASSIC) || slots.misfit_count(size, notation) == 0
        };
        let near = USUAL_SIZES
            .into_iter()
            .filter(|&size| size >= least && is_nearly(count, size) && could_be(size));
        let known = notation
            .size
            .or(notation.usual_size)
            .filter(|&size| is_nearly(count, size));
        match known.or(near
            .filter(|_| notation.size.is_none())
            .min_by_key(|size| count.abs_diff(size * size)))
        {
            Some(size) => Self::new(
                Kind::Near(Flaw::cell_count(count, size)),
                size,
                Arrangement::Run,
                slots,
            ),
            None => Self::scrap(slots, notation),
        }
    }

    /// The same, to keep in a sample, which needs no more of a puzzle than its size.
    #[must_use]
    pub fn into_sample(mut self) -> Self {
        if self.is_puzzle() {
            self.kind = Kind::Puzzle(Err(Flaw::NoPuzzle));
        }
        self
    }

    /// Whether it has a board's shape, and no rules of its own.
    pub fn is_plain_board(&self) -> bool {
        matches!(self.kind, Kind::Board)
    }

    /// Whether it carries its own rules, or was meant to.
    pub fn is_puzzle(&self) -> bool {
        matches!(self.kind, Kind::Puzzle(_))
    }

    /// Whether it is a board in any form. It may yet turn out to be malformed.
    pub fn is_board(&self) -> bool {
        self.is_plain_board() || self.is_puzzle()
    }

    /// Whether it is a board, or nearly one.
    pub fn is_meant(&self) -> bool {
        self.is_board() || matches!(self.kind, Kind::Near(_))
    }

    /// Whether words stand beside it.
    pub fn is_among_words(&self) -> bool {
        self.lead >= Lead::Call || self.precedes_words
    }

    /// Whether it is a plain board, each of whose cells could be one.
    pub(crate) fn is_sound(&self, notation: &Notation) -> bool {
        self.is_plain_board() && self.slots.misfit_count(self.size, notation) == 0
    }

    /// Whether it is a plain board with no blank.
    pub fn is_full(&self) -> bool {
        self.is_plain_board() && self.slots.iter().all(|slot| slot.is_filled())
    }

    /// Whether it has both digits and blanks, or is too broken to tell.
    pub(crate) fn could_be_posed(&self) -> bool {
        !self.is_plain_board() || (1..self.slots.len()).contains(&self.slots.digit_count())
    }

    /// The cells of a plain board as they are written, but with 0 for any blank.
    pub fn digits(&self) -> Option<Vec<u8>> {
        let digit = |slot: &Slot| slot.number().unwrap_or(slot.0 * u8::from(slot.is_filled()));
        self.is_plain_board()
            .then(|| self.slots.iter().map(digit).collect())
    }

    /// Whether it is a board of nothing but 0 and 1, as a mask of the givens is, or a one-hot array.
    pub fn is_binary(&self) -> bool {
        matches!(self.kind, Kind::Near(Flaw::OneHot))
            || (self.is_plain_board()
                && self
                    .slots
                    .iter()
                    .all(|slot| matches!(slot.number(), Some(0 | 1))))
    }

    /// Whether it is one run of characters that pass this `test`.
    pub fn is_written_so(&self, test: fn(&[u8]) -> bool) -> bool {
        self.arrangement == Arrangement::Run
            && test(&Vec::from_iter(self.slots.iter().map(|slot| slot.0)))
    }

    /// Whether it has more digits than a row has cells.
    pub fn is_dense(&self) -> bool {
        self.slots.digit_count() > self.size
    }

    /// Whether it is one number of sixteen characters, as ids, times and measures can be.
    pub fn is_figure(&self) -> bool {
        let mut others = self.slots.iter().filter(|slot| !slot.0.is_ascii_digit());
        (self.is_plain_board() && self.size == SMALLEST && self.arrangement == Arrangement::Run)
            && others
                .next()
                .is_none_or(|&point| point == Slot::BLANK && others.next().is_none())
    }

    /// Whether it is a float, or a figure with digits that no small board has: any at all, if the `largest`
    /// boards beside it are larger, and else more than slips could explain.
    pub fn is_only_a_figure(&self, largest: usize) -> bool {
        let slips = usize::from(self.size >= largest) * slips_allowed(self.slots.len());
        let high = self
            .slots
            .iter()
            .filter(|slot| slot.number() > Some(SMALLEST as u8));
        self.is_figure()
            && (self.slots.ends_with(&[Slot::BLANK, Slot(b'0')]) || high.count() > slips)
    }
}
