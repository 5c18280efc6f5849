//! How a field of cages or regions numbers its cells.

use std::fmt;
use std::str::FromStr;

/// Which number is the row, and what both count from. It is written `rc0`, `rc1`, `cr0` or `cr1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    /// Whether the column comes first.
    pub is_transposed: bool,
    /// 0 or 1.
    pub origin: usize,
}

/// What is known of how the fields of a file number their cells.
#[derive(Clone, Debug)]
pub struct Numbering {
    /// Those that its numbers may have.
    pub possible: Vec<Coordinates>,
    /// What names such as `r1c2` count from.
    pub name_origin: usize,
}

impl Numbering {
    /// With these coordinates, if the user gives them.
    pub fn new(given: Option<Coordinates>) -> Self {
        Self {
            possible: given.map_or(Coordinates::USUAL.into(), |own| vec![own]),
            name_origin: 1,
        }
    }
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Coordinates {
    /// Row first, as nearly all data has it, from either origin.
    pub const USUAL: [Self; 2] = [Self::by_rows(0), Self::by_rows(1)];

    /// Row first.
    pub const fn by_rows(origin: usize) -> Self {
        let is_transposed = false;
        Self {
            is_transposed,
            origin,
        }
    }

    /// With the other number first.
    #[must_use]
    pub const fn transposed(mut self) -> Self {
        self.is_transposed = !self.is_transposed;
        self
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.is_transposed { "cr" } else { "rc" };
        write!(f, "{order}{}", self.origin)
    }
}

impl FromStr for Coordinates {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut all = Self::USUAL
            .into_iter()
            .flat_map(|own| [own, own.transposed()]);
        all.find(|own| own.to_string() == name)
            .ok_or_else(|| format!("{name:?} is none of rc0, rc1, cr0 and cr1"))
    }
}
