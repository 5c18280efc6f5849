use crate::thresholds::{BOARD_OR_ROW, LARGEST, SMALLEST};

/// How the axes of an array hold boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The side of a board.
    pub size: usize,
    /// How many of the last axes make one board: 1 or 2.
    pub axes: usize,
}

impl Shape {
    /// The boards in an array with these axes, if their `size` is known or not.
    ///
    /// `(16, 16)` is one large board if it `has_large_digit`, and otherwise sixteen small ones.
    pub fn of(
        axes: &[usize],
        size: Option<usize>,
        has_large_digit: impl FnOnce() -> bool,
    ) -> Option<Self> {
        let (&last, leading) = axes.split_last()?;
        let is_side = |side: &usize| (SMALLEST..=LARGEST).contains(side);
        let square = Some(last).filter(|side| is_side(side) && leading.last() == Some(side));
        let flat = Some(last.isqrt()).filter(|side| is_side(side) && side * side == last);
        let is_square = match (square, flat, size) {
            (Some(_), Some(small), Some(size)) => size != small,
            (Some(BOARD_OR_ROW), _, None) if axes.len() == 2 => has_large_digit(),
            _ => square.is_some(),
        };
        let size = if is_square { square } else { flat }?;
        let axes = 1 + usize::from(is_square);
        Some(Self { size, axes })
    }
}
