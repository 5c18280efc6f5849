use crate::Notation;
use crate::nearly::{CLASSIC, SMALLEST, has_lost_digits, slips_allowed};
use crate::slot::Slot;
use crate::symbols::ORDER;

/// Cells in a board's shape, as they were written. Some may yet turn out to be no digit.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) slots: Vec<Slot>,
    pub(crate) size: usize,
    /// Whether its rows are set apart, so that it cannot be a larger board cut short.
    pub(crate) is_marked: bool,
    /// Whether it is known to need no translating.
    pub(crate) is_plain: bool,
}

impl Draft {
    pub(crate) fn new(slots: Vec<Slot>, size: usize, is_marked: bool) -> Self {
        Self {
            slots,
            size,
            is_marked,
            is_plain: false,
        }
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether `slot` is the largest digit of this size, counting from 1.
    pub(crate) fn is_largest(slot: Slot, size: usize) -> bool {
        slot.number() == Some(size as i64)
            || matches!(slot, Slot::Symbol(byte) if byte.to_ascii_uppercase() == ORDER[size])
    }

    /// Whether each of its cells could be one, in some symbols.
    pub(crate) fn fits(&self, notation: &Notation) -> bool {
        self.slots.iter().all(|slot| slot.fits(self.size, notation))
    }

    pub(crate) fn digit_count(&self) -> usize {
        self.slots.iter().filter(|slot| slot.is_filled()).count()
    }

    /// Whether every cell is 0 or 1, as in a mask of the givens.
    pub fn is_binary(&self) -> bool {
        (self.slots.iter()).all(|slot| matches!(slot.number(), Some(0 | 1)))
    }

    /// Whether it is binary, with more ones than any board could hold.
    pub fn is_mask(&self) -> bool {
        self.is_binary() && self.digit_count() > self.size
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        self.digit_count() == self.slots.len()
    }

    /// Whether it is a number whose digits a spreadsheet [has lost](has_lost_digits).
    pub fn has_lost_digits(&self) -> bool {
        let byte = |slot: &Slot| match *slot {
            Slot::Symbol(byte) => byte,
            _ => b'?',
        };
        !self.is_marked && has_lost_digits(&Vec::from_iter(self.slots.iter().map(byte)))
    }

    /// Whether it is one number of sixteen characters, as ids, times and measures can be.
    pub fn is_figure(&self) -> bool {
        let is_digit = |slot: &Slot| matches!(slot, Slot::Symbol(b'0'..=b'9'));
        let mut others = self.slots.iter().filter(|slot| !is_digit(slot));
        self.size == SMALLEST
            && !self.is_marked
            && matches!(
                (others.next(), others.next()),
                (None | Some(Slot::Symbol(b'.')), None)
            )
    }

    /// Whether it is a float, or a figure with digits that no small board has: any at all, if the `largest`
    /// boards beside it are larger, and else more than slips could explain.
    pub fn is_only_a_figure(&self, largest: usize) -> bool {
        let is_high = |slot: &&Slot| slot.number() > Some(SMALLEST as i64);
        let slips = usize::from(self.size >= largest) * slips_allowed(self.slots.len());
        // No board has two kinds of blank.
        let is_float = self
            .slots
            .ends_with(&[Slot::Symbol(b'.'), Slot::Symbol(b'0')]);
        self.is_figure() && (is_float || self.slots.iter().filter(is_high).count() > slips)
    }

    /// Whether it needs more than the digits 1 to 9.
    pub(crate) fn is_large(&self) -> bool {
        self.size > CLASSIC
    }
}
