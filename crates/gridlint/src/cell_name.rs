use core::num::NonZeroUsize;
use core::str::FromStr;

use crate::{Cell, Error};

/// Reads a name such as `r1c9`, in either case. Whether a board has that cell is the board's to say.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let index = |number: &str| {
            let from_one: NonZeroUsize = number.parse().ok()?;
            (!number.starts_with('+')).then(|| from_one.get() - 1)
        };
        name.strip_prefix(['r', 'R'])
            .and_then(|numbers| numbers.split_once(['c', 'C']))
            .and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?)))
            .ok_or_else(|| Error::CellName(name.into()))
    }
}
