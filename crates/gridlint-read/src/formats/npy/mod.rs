//! NumPy arrays of numbers or strings, in any width, byte order and axis order.

mod header;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use gridlint::phrase::verbatim;
use gridlint_text::{Notation, Value};

use crate::formats::layout::{Parted, Splitter};
use crate::problem::{Cause, Stop};
use crate::record::{Record, Sink};
pub(crate) use header::{Element, Header};

/// Boards that are narrowed at a time. If one has a value out of range, all of them are sent as lists.
const GROUP: usize = 64;
/// Boards gathered at a time from an array in column order.
const TILE: usize = 2048;
/// Up to this offset, a negative byte stays out of range.
const LARGEST_BYTE_OFFSET: u8 = 100;

/// An array with a board in each row.
pub(crate) struct Array {
    /// Its name within an `.npz`, or nothing.
    pub field: String,
    pub element: Element,
    pub rows: u64,
    /// The values in a row.
    pub width: usize,
}

impl Array {
    pub fn row_bytes(&self) -> usize {
        self.width * self.element.width
    }

    /// Makes text of the values, and says whether each is 0 or a digit of the board.
    fn narrow(&self, bytes: &[u8], offset: i64, cells: &mut Vec<u8>) -> bool {
        /// There is no branch in the loop, so that it vectorises.
        #[inline(always)]
        fn with<const N: usize>(bytes: &[u8], cells: &mut Vec<u8>, value: impl Fn([u8; N]) -> u8) {
            cells.extend(
                bytes
                    .as_chunks::<N>()
                    .0
                    .iter()
                    .map(|&bytes| value(bytes).wrapping_add(b'0')),
            );
        }
        let element = self.element;
        let wraps = element.is_little_integer();
        let zero = u8::try_from(offset)
            .ok()
            .filter(|&zero| wraps && zero <= LARGEST_BYTE_OFFSET);
        let narrow =
            |value: u64, zero: u8| value.wrapping_sub(zero.into()).min(u8::MAX.into()) as u8;
        let any = |bytes: &[u8]| {
            let number = element.number(bytes) - offset as f64;
            if f64::from(number as u8) == number {
                number as u8
            } else {
                u8::MAX
            }
        };
        cells.clear();
        match (zero, element.width) {
            _ if element.is_text() => return false,
            (Some(zero), 1) => with(bytes, cells, |[byte]| byte.wrapping_sub(zero)),
            (Some(zero), 4) => with(bytes, cells, |b| narrow(u32::from_le_bytes(b).into(), zero)),
            (Some(zero), 8) => with(bytes, cells, |b| narrow(u64::from_le_bytes(b), zero)),
            (_, 4) => with::<4>(bytes, cells, |b| any(&b)),
            (_, 8) => with::<8>(bytes, cells, |b| any(&b)),
            (_, width) => cells.extend(bytes.chunks(width).map(|b| any(b).wrapping_add(b'0'))),
        }
        usize::from(
            cells
                .iter()
                .map(|cell| cell.wrapping_sub(b'0'))
                .fold(0, u8::max),
        ) <= self.width.isqrt()
    }

    /// Sends whole rows, of which the first has this number.
    fn send(&self, bytes: &[u8], first: u64, sink: &mut dyn Sink) {
        let (mut cells, offset) = (Vec::new(), sink.notation().offset);
        let is_plain = sink
            .plain_size()
            .is_some_and(|size| size * size == self.width);
        for (group, first) in bytes
            .chunks(GROUP * self.row_bytes())
            .zip((first..).step_by(GROUP))
        {
            if is_plain && self.narrow(group, offset, &mut cells) {
                sink.take(Record::Boards(&self.field, &cells), first, &[]);
                continue;
            }
            for (row, bytes) in (first..).zip(group.chunks(self.row_bytes())) {
                let value = self
                    .element
                    .nested(bytes, &[self.width][..usize::from(self.width > 1)]);
                sink.take(
                    Record::Row(&Value::Object(vec![value.named(&*self.field, row)])),
                    row,
                    &[],
                );
            }
        }
    }
}

impl Splitter for Array {
    fn cut(&self, bytes: &[u8], _: &Notation, _: bool) -> usize {
        bytes.len() - bytes.len() % self.row_bytes()
    }

    fn split(&self, bytes: &[u8], offset: u64, sink: &mut dyn Sink) {
        let left = self.rows.saturating_sub(offset / self.row_bytes() as u64);
        let rows = left.min((bytes.len() / self.row_bytes()) as u64);
        self.send(&bytes[..rows as usize * self.row_bytes()], 0, sink);
    }

    fn row_length(&self) -> Option<usize> {
        Some(self.row_bytes())
    }

    fn finish(&self, length: u64) -> Result<(), Cause> {
        let (whole, rows) = (length / self.row_bytes() as u64, self.rows);
        Err(Cause::Damaged(verbatim(
            match length.checked_sub(rows * self.row_bytes() as u64) {
                Some(0) => return Ok(()),
                Some(extra) => format!("{extra} bytes follow the end of the array"),
                None => format!(
                    "the array is truncated: it holds {whole} of the {rows} boards that its header claims"
                ),
            },
        )))
    }
}

/// In column order, each cell of all the boards lies together, so the file must be seekable.
pub(crate) struct Columns {
    pub array: Array,
    pub file: File,
    pub start: u64,
    /// The side of a board that has two axes.
    pub side: Option<usize>,
}

impl Columns {
    /// So many rows from the `first` on, each with its values together.
    pub fn tile(&self, first: u64, count: usize) -> Result<Vec<u8>, Cause> {
        let (array, width, mut file) = (&self.array, self.array.element.width, &self.file);
        let (mut column, mut tile) = (vec![0; count * width], vec![0; count * array.row_bytes()]);
        for stored in 0..array.width {
            let place = self
                .side
                .map_or(stored, |side| stored % side * side + stored / side);
            file.seek(SeekFrom::Start(
                self.start + (stored as u64 * array.rows + first) * width as u64,
            ))?;
            file.read_exact(&mut column)?;
            for (row, value) in tile.chunks_mut(array.row_bytes()).zip(column.chunks(width)) {
                row[place * width..][..width].copy_from_slice(value);
            }
        }
        Ok(tile)
    }
}

impl Parted for Columns {
    fn parts(&self) -> usize {
        1
    }

    fn stream(&self, _: usize, sink: &mut dyn Sink) -> Result<(), Stop> {
        for first in (0..self.array.rows).step_by(TILE) {
            let count = (self.array.rows - first).min(TILE as u64) as usize;
            self.array.send(&self.tile(first, count)?, first, sink);
            if !sink.goes_on(false) {
                break;
            }
        }
        Ok(())
    }
}
