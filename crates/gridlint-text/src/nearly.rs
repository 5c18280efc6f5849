//! The one meaning of "nearly a board", and every threshold that goes into it.

/// Sizes that need no proof. Another must show its largest digit or mark its rows, since a classic
/// board that is cut short could pass for it.
pub(crate) const USUAL_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
pub(crate) const SMALLEST: usize = 4;
pub(crate) const CLASSIC: usize = 9;
pub(crate) const LARGEST: usize = 25;
/// The one length that is both a whole board and a row of another.
pub(crate) const BOARD_OR_ROW: usize = SMALLEST * SMALLEST;

/// Three rows of the smallest board. Fewer cells are a miss only where a board is expected.
pub const FEWEST_CELLS: usize = 3 * SMALLEST;
/// The digits of a 64-bit integer. A number up to this long is an id, a seed or a time.
pub(crate) const LONGEST_FIGURE: usize = 20;
/// A SHA-256 digest. One word with letters in it is too short for a large board up to this length.
pub const LONGEST_ID: usize = 64;
/// A time to the nanosecond, with its zone.
pub(crate) const LONGEST_TIME: usize = "2024-01-15T12:00:00.123456789+01:00".len();
/// A row of the largest board, with a label and a spare column. A longer run is a board by itself.
pub(crate) const WIDEST_ROW: usize = LARGEST + 2;
/// Bytes enough for such a row in HTML.
pub(crate) const LONGEST_ROW_TEXT: usize = 50 * LARGEST;
/// Bytes enough for one cell, as NumPy writes it: `1.000000000000000000e+00`.
pub(crate) const LONGEST_CELL_TEXT: usize = 24;
/// Boards with nothing between them wait until their rows are known to add up, but not for ever.
pub(crate) const MOST_ROWS_HELD: usize = 8192;
/// The most bytes that one text or record may have.
pub const TEXT_LIMIT: usize = 16 << 20;

/// Whether this many cells were meant as a board of this size: over half of one, and at most two.
pub(crate) fn is_nearly(cells: usize, size: usize) -> bool {
    let area = size * size;
    (FEWEST_CELLS..=2 * area).contains(&cells) && cells > area / 2
}

/// Whether one run of cells is the stump of a board: no number is so long, or so long and so dotted.
pub(crate) fn is_stump(run: &[u8]) -> bool {
    let (length, dots) = (run.len(), memchr::memchr_iter(b'.', run).count());
    let is_dotted = length > LONGEST_FIGURE && dots > length / 8 && dots < length;
    is_dotted || (length > WIDEST_ROW && run.iter().all(u8::is_ascii_digit))
}

/// Whether the cells of a board are a number of which a spreadsheet has kept 15 digits, with zeros for the rest.
#[inline]
pub fn has_lost_digits(cells: &[u8]) -> bool {
    const KEPT: usize = 15;
    // A test case may have a row of digits and nothing else, or just two.
    let are_scattered = |kept: &[u8]| {
        kept[CLASSIC..].iter().any(|&cell| cell != b'0')
            && kept.iter().filter(|&&cell| cell != b'0').count() > 2
    };
    cells.ends_with(&[b'0'; KEPT])
        && (cells.iter().position(|&cell| cell != b'0'))
            .and_then(|start| cells[start..].split_at_checked(KEPT))
            .is_some_and(|(kept, rest)| {
                rest.len() >= KEPT
                    && rest.iter().all(|&cell| cell == b'0')
                    && kept.iter().all(u8::is_ascii_digit)
                    && are_scattered(kept)
            })
}

/// How many of so many cells may be slips, before the whole is something else.
pub(crate) fn slips_allowed(cells: usize) -> usize {
    (cells / 8).max(1)
}

/// Whether more than half of `items` pass.
pub(crate) fn most<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| passes(item)).count() > items.len()
}
