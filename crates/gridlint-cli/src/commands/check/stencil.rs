//! Writing a JSON record by filling in an earlier one.
//!
//! Most records of a field differ only in their line, their board and its conflicts. What is around
//! those is cut from a record that the core wrote, so the keys still have one home.

use gridlint::Status;
use gridlint_run::Entry;
use memchr::memmem;

pub struct Stencil<'a> {
    field: Option<&'a str>,
    status: Status,
    before_line: Vec<u8>,
    before_board: Vec<u8>,
    /// Up to any conflicts.
    after_board: Vec<u8>,
}

impl<'a> Stencil<'a> {
    /// Nothing for a status with other reasons than conflicts.
    pub fn cut(record: &[u8], field: Option<&'a str>, status: Status) -> Option<Self> {
        // Within a string a quote is escaped, so only a key can match.
        let value_of = |key: &[u8]| Some(memmem::find(record, key)? + key.len());
        let end_of = |start: usize, end: u8| Some(start + memchr::memchr(end, &record[start..])?);
        let line = value_of(br#","line":"#).or_else(|| value_of(br#","row":"#))?;
        let board = value_of(br#","board":""#)?;
        let end = match status {
            Status::Valid | Status::Incomplete => record.len() - END.len(),
            Status::Conflict => value_of(br#","conflicts":"#)?,
            _ => return None,
        };
        Some(Self {
            field,
            status,
            before_line: record[..line].to_vec(),
            before_board: record[end_of(line, b',')?..board].to_vec(),
            after_board: record[end_of(board, b'"')?..end].to_vec(),
        })
    }

    #[inline]
    pub fn suits(&self, field: Option<&str>, status: Status) -> bool {
        // The entries of a batch share the text of their field's name.
        let address = |field: Option<&str>| field.map(str::as_ptr);
        (self.status == status) & (address(self.field) == address(field))
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, entry: Entry<'_>) {
        out.extend_from_slice(&self.before_line);
        // Memory takes every write.
        let _ = serde_json::to_writer(&mut *out, &entry.line());
        out.extend_from_slice(&self.before_board);
        out.extend(
            entry
                .cells()
                .iter()
                .map(|&cell| if cell == b'0' { b'.' } else { cell }),
        );
        out.extend_from_slice(&self.after_board);
        if self.status == Status::Conflict
            && let Ok(board) = entry.board()
        {
            let _ = serde_json::to_writer(&mut *out, &board.conflicts());
        }
        out.extend_from_slice(END);
    }
}

const END: &[u8] = b"}\n";
