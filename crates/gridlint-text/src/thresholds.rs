//! The sizes and limits that all reading shares, and the one meaning of "nearly a board".

/// Sizes that need no proof. Another must show its largest digit or mark its rows, since a classic
/// board that is cut short could pass for it.
pub(crate) const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
/// The side of the smallest board.
pub const SMALLEST: usize = 4;
/// The side of a classic board.
pub const CLASSIC: usize = 9;
/// The side of the largest board.
pub const LARGEST: usize = 25;
/// The cells of a classic board.
pub const CLASSIC_CELLS: usize = CLASSIC * CLASSIC;
/// The one length that is both a whole board and a row of another.
pub const BOARD_OR_ROW: usize = SMALLEST * SMALLEST;
/// Three rows of the smallest board. Fewer cells are a miss only where a board is expected.
pub const FEWEST_CELLS: usize = 3 * SMALLEST;
/// A row of the largest board, with a label and a spare column. A longer run is a board by itself.
pub const WIDEST_ROW: usize = LARGEST + 2;
/// The digits of the largest digit, or of a row's number.
pub const LONGEST_NUMERAL: usize = 2;
/// The digits of a 64-bit integer. A number up to this long is an id, a seed or a time.
pub(crate) const LONGEST_FIGURE: usize = 20;
/// So many small letters in a row are a word, even where they touch cells.
pub const SHORTEST_WORD: usize = 3;
/// A SHA-256 digest. One word with letters in it is too short for a large board up to this length.
pub const LONGEST_ID: usize = 64;
/// Bytes enough for one cell, as NumPy writes it.
pub(crate) const LONGEST_CELL_TEXT: usize = "1.000000000000000000e+00".len();
/// Bytes enough for the widest row in HTML.
pub(crate) const LONGEST_ROW_TEXT: usize = 50 * LARGEST;
/// The most bytes that one text or record may have.
pub const TEXT_LIMIT: usize = 16 << 20;
/// One cell in so many may be a slip, before the whole is something else.
const CELLS_PER_SLIP: usize = 8;

/// Whether this many cells were meant as a board of this size: over half of one, and at most two.
pub(crate) fn is_nearly(cells: usize, size: usize) -> bool {
    let area = size * size;
    (FEWEST_CELLS..=2 * area).contains(&cells) && cells > area / 2
}

/// How many of so many cells may be slips.
pub(crate) fn slips_allowed(cells: usize) -> usize {
    (cells / CELLS_PER_SLIP).max(1)
}

/// Whether more than half of `items` pass.
pub fn most<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| passes(item)).count() > items.len()
}
