use gridlint::Cell;

/// Why a record that is meant as a board cannot be read as one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Flaw {
    #[error("{found} cells, where the boards of this file have {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("{lines} lines that look like a grid, but not one of {size}×{size} in a known style")]
    UnreadGrid { lines: usize, size: usize },
    #[error("{found} row{}, where a board has {expected}", if *found == 1 { "" } else { "s" })]
    RowCount { found: usize, expected: usize },
    #[error("row {row} has {found} cells, where a row has {expected}")]
    RowLength {
        row: usize,
        found: usize,
        expected: usize,
    },
    #[error("the cells are in groups that do not line up with the rows")]
    Uneven,
    #[error("{cell} holds {found:?}, which is no digit or blank of a {size}×{size} board")]
    Symbol {
        cell: Cell,
        found: String,
        size: usize,
    },
    #[error(
        "{cell} holds {found}, where a cell is {} for a blank or {} to {}; --offset shifts that range",
        offset, i128::from(*offset) + 1, i128::from(*offset) + *size as i128
    )]
    Value {
        cell: Cell,
        found: i128,
        size: usize,
        offset: i64,
    },
    #[error(
        "{0} is a board that was rounded as a number, as a spreadsheet does; export it as text"
    )]
    Rounded(String),
    #[error(
        "{found} digits, where the boards of this file have {expected}; a spreadsheet drops leading zeros, so export the column as text"
    )]
    LostZeros { found: usize, expected: usize },
    #[error("nothing, where a board should be")]
    Empty,
    #[error("the record has no such field")]
    Missing,
    #[error("{0} is not a board")]
    NotABoard(String),
    #[error("several boards in a record that should have one")]
    Several,
    #[error("{0}")]
    Syntax(String),
}

impl Flaw {
    /// Quotes only the start of a long text.
    pub(crate) fn not_a_board(text: &str) -> Self {
        if text.trim().is_empty() {
            Self::Empty
        } else {
            Self::NotABoard(format!("{:?}", excerpt(text.trim())))
        }
    }

    /// A cell at `place`, counted row by row, that holds `found`.
    pub(crate) fn symbol(place: usize, found: &str, size: usize) -> Self {
        let cell = Cell::new(place / size, place % size);
        let found = excerpt(found);
        Self::Symbol { cell, found, size }
    }

    /// Whether a slip or two would explain it, so that it was surely meant as a board of this size.
    pub(crate) fn is_near_miss(&self) -> bool {
        match *self {
            Self::CellCount { found, expected } | Self::LostZeros { found, expected } => {
                found.abs_diff(expected) <= (expected / 10).max(2)
            }
            Self::RowCount { found, expected } => found.abs_diff(expected) == 1,
            Self::RowLength { .. } | Self::Symbol { .. } | Self::Value { .. } | Self::Uneven => {
                true
            }
            _ => false,
        }
    }
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
