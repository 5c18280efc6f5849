use core::fmt::{self, Write};
use core::str::FromStr;

use crate::digit::{NO_CELL, SYMBOLS, value_of};
use crate::rules::side_of;
use crate::values::Values;
use crate::{Cell, CellValue, Digit, Error, Rules};

/// A grid of digits and blanks, with the rules that it is judged by.
///
/// As text it is its cells row by row: `1-9` and then `A-P` for digits, and `.` or `0` for a blank.
/// White space is ignored. [`FromStr`] takes the usual rules for the number of cells.
///
/// ```
/// use gridlint::{Board, Cell, Digit};
///
/// let mut board: Board = "1 . . .
///                         . . 2 .
///                         . . . .
///                         . . . 4".parse()?;
/// board.set(Cell::new(0, 1), Digit::new(3))?;
/// assert_eq!(board.to_string(), "13....2........4");
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    /// As many as the rules have cells, and none above the rules' size.
    values: Values,
}

impl Board {
    /// A board with every cell blank.
    #[inline]
    pub fn empty(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            values: Values::collect(core::iter::repeat(0), rules.cell_count()),
        }
    }

    /// Reads a board from text.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, Error> {
        if let Some(board) = Self::from_symbols(text.as_bytes(), rules) {
            return Ok(board);
        }
        check_count(symbols(text).count(), rules)?;
        let values = symbols(text).map(|symbol| u8::try_from(symbol).map_or(NO_CELL, value_of));
        Self::checked(values, rules).map_err(|place| Error::Symbol {
            cell: rules.cell_at(place),
            found: symbols(text).nth(place).unwrap_or_default(),
            size: rules.size(),
        })
    }

    /// The board, if each byte is one of its cells.
    #[inline]
    pub(crate) fn from_symbols(text: &[u8], rules: &Rules) -> Option<Self> {
        check_count(text.len(), rules).ok()?;
        match text.as_array::<81>() {
            // A known length vectorises without a tail.
            Some(text) => Self::checked(text.iter().map(|&byte| value_of(byte)), rules).ok(),
            None => Self::checked(text.iter().map(|&byte| value_of(byte)), rules).ok(),
        }
    }

    /// Makes a board from a number for each cell, row by row, with 0 for a blank.
    #[inline]
    pub fn from_values<T: CellValue>(values: &[T], rules: &Rules) -> Result<Self, Error> {
        check_count(values.len(), rules)?;
        let narrowed = values.iter().map(|value| value.narrow(T::ZERO));
        Self::checked(narrowed, rules).map_err(|place| Error::Value {
            cell: rules.cell_at(place),
            found: values[place].into(),
            size: rules.size(),
        })
    }

    /// Fails with the place of the first value that is no cell.
    #[inline(always)]
    fn checked(mut cells: impl Iterator<Item = u8> + Clone, rules: &Rules) -> Result<Self, usize> {
        let fits = |value: u8| usize::from(value) <= rules.size();
        // Taking the largest has no branches, so it vectorises.
        if !fits(cells.clone().fold(0, u8::max)) {
            return Err(cells.position(|value| !fits(value)).unwrap_or_default());
        }
        let (rules, values) = (rules.clone(), Values::collect(cells, rules.cell_count()));
        Ok(Self { rules, values })
    }

    /// The rules that the board is judged by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same cells under other rules. Fails if those are for another size.
    ///
    /// ```
    /// let board: gridlint::Board = "1... .... .... ...1".parse()?;
    /// assert!(!board.with_rules(&board.rules().clone().with_diagonals())?.is_valid());
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Error> {
        Self::from_values(self.values(), rules)
    }

    /// A number for each cell, row by row, with 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The caller must leave no value above the size.
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        &mut self.values
    }

    /// The digit in `cell`, or `None` if the cell is blank or off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[self.rules.place_of(cell)?])
    }

    /// Writes a digit in `cell`, or clears it with `None`. The digit may clash: see [`allows`](Self::allows).
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Error> {
        let place = self.rules.place_of(cell).ok_or(Error::OffBoard(cell))?;
        let (value, size) = (digit.map_or(0, Digit::get), self.rules.size());
        if usize::from(value) > size {
            let found = value.into();
            return Err(Error::Value { cell, found, size });
        }
        self.values[place] = value;
        Ok(())
    }

    /// The filled cells and their digits, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let cells = self.rules.cells().zip(self.values());
        cells.filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// Whether no cell is blank.
    pub fn is_complete(&self) -> bool {
        !self.values.contains(&0)
    }

    /// The values, if the rules are the classic ones.
    #[inline]
    pub(crate) fn classic_values(&self) -> Option<&[u8; 81]> {
        let values = self.values.as_array()?;
        (self.rules.have_classic_units() && self.rules.are_only_units()).then_some(values)
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}

#[inline]
fn check_count(found: usize, rules: &Rules) -> Result<(), Error> {
    let expected = rules.cell_count();
    if found == expected {
        Ok(())
    } else {
        Err(Error::CellCount { found, expected })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let size = side_of(symbols(text).count())?;
        Self::parse(text, &Rules::for_size(size)?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = self.values.iter().map(|&v| SYMBOLS[usize::from(v)]);
        symbols.try_for_each(|symbol| f.write_char(symbol.into()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board(\"{self}\", {:?})", self.rules)
    }
}
