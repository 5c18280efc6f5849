//! Writing a JSON record by filling in an earlier one.
//!
//! Most records of a field differ only in their line, their board and its conflicts. What is around
//! those is cut from a record that the core wrote.

use std::ops::Range;

use gridlint::{Conflict, Status};
use gridlint_run::Entry;
use memchr::memmem;

const END: &[u8] = b"}\n";

pub struct Stencil<'a> {
    field: Option<&'a str>,
    status: Status,
    /// The lines whose numbers are as long as its own.
    lines: Range<u64>,
    /// The whole record, or up to its conflicts.
    text: Vec<u8>,
    line: Range<usize>,
    board: Range<usize>,
}

impl<'a> Stencil<'a> {
    /// Nothing for a status with other reasons than conflicts.
    pub fn cut(record: &[u8], entry: Entry<'a>, status: Status) -> Option<Self> {
        // Within a string a quote is escaped, so only a key can match.
        let value_of = |key: &[u8]| Some(memmem::find(record, key)? + key.len());
        let up_to = |start: usize, end| Some(start..start + memchr::memchr(end, &record[start..])?);
        let line = value_of(br#","line":"#).or_else(|| value_of(br#","row":"#))?;
        let end = match status {
            Status::Valid | Status::Incomplete => record.len(),
            Status::Conflict => value_of(br#","conflicts":"#)?,
            _ => return None,
        };
        let least = 10_u64.pow(entry.line().checked_ilog10()?);
        Some(Self {
            field: entry.field(),
            status,
            lines: least..least.saturating_mul(10),
            text: record[..end].to_vec(),
            line: up_to(line, b',')?,
            board: up_to(value_of(br#","board":""#)?, b'"')?,
        })
    }

    #[inline]
    pub fn suits(&self, entry: Entry<'_>, status: Status) -> bool {
        // The entries of a batch share the text of their field's name.
        let address = |field: Option<&str>| field.map(str::as_ptr);
        (self.status == status)
            & (address(self.field) == address(entry.field()))
            & self.lines.contains(&entry.line())
            & (self.board.len() == entry.cells().len())
    }

    /// Whether the numbers of lines have become longer than its own.
    pub fn is_outgrown_by(&self, entry: Entry<'_>) -> bool {
        entry.line() >= self.lines.end
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, entry: Entry<'_>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        let (record, mut line) = (&mut out[start..], entry.line());
        for digit in record[self.line.clone()].iter_mut().rev() {
            (*digit, line) = (b'0' + (line % 10) as u8, line / 10);
        }
        let symbol = |cell: u8| if cell == b'0' { b'.' } else { cell };
        let board = &mut record[self.board.clone()];
        match entry.cells().as_array::<81>() {
            // A known length vectorises without a tail.
            Some(cells) => board.copy_from_slice(&cells.map(symbol)),
            None => {
                (board.iter_mut().zip(entry.cells())).for_each(|(own, &cell)| *own = symbol(cell))
            }
        }
        if self.status == Status::Conflict
            && let Ok(board) = entry.board()
        {
            write_conflicts(out, &board.conflicts());
            out.extend_from_slice(END);
        }
    }
}

/// As the core writes them, in a quarter of the time. There is at least one.
fn write_conflicts(out: &mut Vec<u8>, conflicts: &[Conflict]) {
    #[inline(always)]
    fn write_number(out: &mut Vec<u8>, before: &[u8], number: usize) {
        out.extend_from_slice(before);
        if number >= 10 {
            out.push(b'0' + (number / 10) as u8);
        }
        out.push(b'0' + (number % 10) as u8);
    }
    for (at, conflict) in conflicts.iter().enumerate() {
        out.push(if at == 0 { b'[' } else { b',' });
        out.extend_from_slice(br#"{"unit":""#);
        out.extend_from_slice(conflict.unit.kind().name().as_bytes());
        write_number(out, br#"","index":"#, conflict.unit.index() + 1);
        write_number(out, br#","digit":"#, conflict.digit.get().into());
        out.extend_from_slice(br#","cells":"#);
        for (at, cell) in conflict.cells.iter().enumerate() {
            out.push(if at == 0 { b'[' } else { b',' });
            write_number(out, b"\"r", cell.row() + 1);
            write_number(out, b"c", cell.column() + 1);
            out.push(b'"');
        }
        out.extend_from_slice(b"]}");
    }
    out.push(b']');
}

#[cfg(test)]
mod tests {
    use gridlint::{Board, Rules};

    use super::*;

    #[test]
    fn conflicts_are_written_as_the_core_writes_them() {
        for size in [4, 9, 16, 25] {
            let values =
                Vec::from_iter((0..size * size).map(|cell| (cell * cell % (size + 1)) as u8));
            let rules = Rules::for_size(size).unwrap().with_diagonals();
            let conflicts = Board::from_values(&values, &rules).unwrap().conflicts();
            let mut written = Vec::new();
            write_conflicts(&mut written, &conflicts);
            assert_eq!(
                String::from_utf8(written).unwrap(),
                serde_json::to_string(&conflicts).unwrap()
            );
        }
    }
}
