use core::fmt;

use crate::phrase;
use crate::phrase::Phrase;

/// The shape of a [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered row by row.
    Box,
    /// A jigsaw piece, in place of a box. Numbered in the order of the regions' labels.
    Region,
    /// The first starts at the top left, the second at the top right.
    Diagonal,
}

impl UnitKind {
    pub(crate) const COUNT: usize = Self::Diagonal as usize + 1;

    /// `row`, `column`, `box`, `region` or `diagonal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
        }
    }
}

/// Cells that may not repeat a digit.
///
/// ```
/// use gridlint::{Unit, UnitKind};
///
/// assert_eq!(Unit::new(UnitKind::Box, 0).to_string(), "box 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    kind: UnitKind,
    index: usize,
}

impl Unit {
    /// The unit of this kind with this index, counted from 0.
    pub const fn new(kind: UnitKind, index: usize) -> Self {
        Self { kind, index }
    }

    /// Whether it is a row, a column, a box and so on.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// Which one of its kind it is, counted from 0.
    pub const fn index(self) -> usize {
        self.index
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.index.saturating_add(1))
    }
}

impl From<Unit> for Phrase {
    fn from(unit: Unit) -> Self {
        let number = unit.index.saturating_add(1);
        match unit.kind {
            UnitKind::Row => phrase!("row {number}", number),
            UnitKind::Column => phrase!("column {number}", number),
            UnitKind::Box => phrase!("box {number}", number),
            UnitKind::Region => phrase!("region {number}", number),
            UnitKind::Diagonal => phrase!("diagonal {number}", number),
        }
    }
}
