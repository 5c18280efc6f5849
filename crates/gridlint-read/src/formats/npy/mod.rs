//! NumPy arrays of numbers or strings, in any width, byte order and axis order.

mod header;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use gridlint::Rules;
use gridlint_text::{Flaw, Kind, Pick, Shape, Value, classify};

use crate::layout::{Claim, Layout, Sample, Splitter, Streamer};
use crate::options::Options;
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink};
use crate::source::Source;
use header::{Element, Header};

/// Boards whose values are looked at before any is judged.
const BOARDS_SURVEYED: usize = 256;
/// Boards that are narrowed at a time. If one has a value out of range, all of them are split.
const GROUP: usize = 64;
/// Boards gathered at a time from an array in column order.
const TILE: usize = 2048;

/// An array with a board in each row.
struct Array {
    /// Its name within an `.npz`, or nothing.
    field: String,
    element: Element,
    rows: u64,
    /// The values in a row.
    width: usize,
    offset: i64,
}

/// In column order, each cell of all the boards lies together, so the file must be seekable.
struct Columns {
    array: Array,
    file: File,
    start: u64,
    /// The side of a board that has two axes.
    side: Option<usize>,
}

pub(super) fn open(
    source: &mut Source<'_>,
    sample: &Sample<'_>,
    options: &Options,
) -> Result<Layout, Cause> {
    let header = header::read(source)?;
    let (element, values) = (header.element, header.shape.iter().product::<usize>());
    let shape = match element.is_text() && element.width > 4 * 2 {
        true => None,
        false => Some(board_shape(&header, source, sample)?),
    };
    let width = shape.map_or(1, |shape| shape.size * shape.size);
    let array = Array {
        field: sample.field.unwrap_or_default().to_owned(),
        element,
        rows: (values / width) as u64,
        width,
        offset: options.offset,
    };
    // An answer that is out of range is unreadable, once the user has given the offset.
    let is_told = element.is_text() || (options.pick == Some(Pick::Answer) && options.offset != 0);
    let surveyed = BOARDS_SURVEYED.min(array.rows as usize);
    let mut layout = if header.is_fortran && (array.rows > 1 || shape.is_some_and(|s| s.axes == 2))
    {
        let (file, start) = source.take_file()?;
        array.finish(file.metadata()?.len().saturating_sub(start))?;
        let side = shape
            .filter(|shape| shape.axes == 2)
            .map(|shape| shape.size);
        let columns = Columns {
            array,
            file,
            start,
            side,
        };
        if !is_told {
            columns.array.check_range(&columns.tile(0, surveyed)?)?;
        }
        Layout::stream(columns, "npy")
    } else {
        if !is_told {
            let length = surveyed * array.row_length();
            let head = source.look_ahead(length);
            array.check_range(&head[..length.min(head.len())])?;
        }
        Layout::blocks(array, Claim::Certain)
    };
    (layout.uncopyable, layout.size) = (Some("npy"), shape.map(|shape| shape.size));
    layout.traits.is_binary = true;
    Ok(layout)
}

fn board_shape(
    header: &Header,
    source: &mut Source<'_>,
    sample: &Sample<'_>,
) -> Result<Shape, Cause> {
    /// The values of a one-hot board of the largest size, with a channel for the blank.
    const MOST_VALUES: usize = 26 * 26 * 26;
    let (element, axes, notation) = (header.element, &header.shape[..], sample.notation);
    let head = source.look_ahead(MOST_VALUES * element.width);
    let mut has_large_digit = false;
    for last in (2..=3).filter_map(|count| axes.get(axes.len().checked_sub(count)?..)) {
        let count = last.iter().product::<usize>();
        let bytes = head
            .get(..count * element.width)
            .filter(|_| (1..=MOST_VALUES).contains(&count));
        let found = bytes.and_then(|bytes| classify(&nested(bytes, last, element), notation).pop());
        match found.map(|found| found.kind) {
            Some(Kind::Near(Flaw::OneHot)) => {
                return Err(Cause::SideData(sample.field.map(String::from)));
            }
            Some(Kind::Near(Flaw::Unclear(why))) if axes.len() == 2 => {
                return Err(Cause::Ambiguous(why));
            }
            kind => has_large_digit |= kind.is_some(),
        }
    }
    let is_allowed = |shape: &Shape| {
        notation
            .size
            .map_or(Rules::for_size(shape.size).is_ok(), |size| {
                size == shape.size
            })
            && (!header.is_fortran || axes.len() <= 1 + shape.axes)
    };
    Shape::of(axes, notation.size, || has_large_digit)
        .filter(is_allowed)
        .ok_or_else(|| {
            let array = sample
                .field
                .map_or("the array".to_owned(), |field| format!("{field:?}"));
            let message =
                format!(": {array} has shape {axes:?}, and not (N, 81), (N, 9, 9) or the like");
            // Boards of another size than the user gave are still boards.
            match notation
                .size
                .and(Shape::of(axes, None, || true))
                .filter(|_| axes.len() > 1)
            {
                Some(_) => {
                    Cause::Ambiguous(format!("no board of the size that was given{message}"))
                }
                None => Cause::NoBoards(message),
            }
        })
}

fn nested(bytes: &[u8], axes: &[usize], element: Element) -> Value<'static> {
    let Some((count, inner)) = axes.split_first() else {
        return element.value(bytes);
    };
    let items = bytes.chunks(bytes.len() / count);
    Value::List(
        items
            .map(|item| nested(item, inner, element).named("", 0))
            .collect(),
    )
}

impl Array {
    fn row_length(&self) -> usize {
        self.width * self.element.width
    }

    /// Refuses an array of scores, and one that is in range only with another offset, as its boards
    /// would be misread.
    fn check_range(&self, sample: &[u8]) -> Result<(), Cause> {
        let (size, offset) = (self.width.isqrt() as f64, self.offset as f64);
        let values =
            |bytes| <[u8]>::chunks_exact(bytes, self.element.width).map(|v| self.element.number(v));
        let range =
            |bytes| values(bytes).fold((f64::MAX, f64::MIN), |(a, b), v| (a.min(v), b.max(v)));
        let is_bad = |board| {
            let (least, most) = range(board);
            let has_minus_blanks =
                offset == 0.0 && least == -1.0 && values(board).all(|v| v != 0.0);
            (least < offset && !has_minus_blanks) || most > offset + size
        };
        let fractions = values(sample).filter(|value| value.fract().abs() > 0.0);
        if 2 * fractions.count() > values(sample).count() {
            return Err(Cause::NoBoards(
                ": most of its values are fractions, as scores are".into(),
            ));
        }
        let boards = sample.chunks_exact(self.row_length());
        let (bad, (least, most)) = (boards.clone().filter(|b| is_bad(b)).count(), range(sample));
        if 2 * bad < boards.len().max(1) || most - least > size || least.fract() != 0.0 {
            return Ok(());
        }
        let fitting = if least < offset { least } else { most - size };
        Err(Cause::Ambiguous(format!(
            "its values run from {least} to {most}, where a cell is 0 to {size} after the offset; --offset {fitting} fits"
        )))
    }

    /// The integer for a blank, if values can be narrowed by wrapping arithmetic.
    fn zero(&self) -> Option<u8> {
        let is_plain = b"iub".contains(&self.element.kind) && !self.element.is_big_endian;
        // Up to this offset, a negative integer stays out of range.
        u8::try_from(self.offset)
            .ok()
            .filter(|&zero| is_plain && zero <= 100)
    }

    /// Appends the values as text, and says whether each is 0 or a digit of the board.
    fn narrow(&self, bytes: &[u8], cells: &mut Vec<u8>) -> bool {
        /// There is no branch in the loop, so that it vectorises.
        #[inline(always)]
        fn with<const N: usize>(bytes: &[u8], cells: &mut Vec<u8>, value: impl Fn([u8; N]) -> u8) {
            let values = bytes.as_chunks::<N>().0.iter();
            cells.extend(values.map(|&bytes| value(bytes).wrapping_add(b'0')));
        }
        let start = cells.len();

        let narrow =
            |value: u64, zero: u8| value.wrapping_sub(zero.into()).min(u8::MAX.into()) as u8;
        let any = |bytes: &[u8]| {
            let number = self.element.number(bytes) - self.offset as f64;
            if f64::from(number as u8) == number {
                number as u8
            } else {
                u8::MAX
            }
        };
        match (self.zero(), self.element.width) {
            _ if self.element.is_text() => return false,
            (Some(zero), 1) => with(bytes, cells, |[byte]| byte.wrapping_sub(zero)),
            (Some(zero), 4) => with(bytes, cells, |b| narrow(u32::from_le_bytes(b).into(), zero)),
            (Some(zero), 8) => with(bytes, cells, |b| narrow(u64::from_le_bytes(b), zero)),
            (_, 1) => with::<1>(bytes, cells, |b| any(&b)),
            (_, 2) => with::<2>(bytes, cells, |b| any(&b)),
            (_, 4) => with::<4>(bytes, cells, |b| any(&b)),
            (_, 8) => with::<8>(bytes, cells, |b| any(&b)),
            _ => return false,
        }
        let values = cells[start..].iter().map(|cell| cell.wrapping_sub(b'0'));
        usize::from(values.fold(0, u8::max)) <= self.width.isqrt()
    }

    /// Sends whole rows, of which the first has this number.
    fn send(&self, bytes: &[u8], mut row: u64, sink: &mut dyn Sink) {
        for group in bytes.chunks(GROUP * self.row_length()) {
            let rows = row..row + (group.len() / self.row_length()) as u64;
            row = rows.end;
            if sink.gather(&self.field, rows.clone(), &|cells| {
                self.narrow(group, cells)
            }) {
                continue;
            }
            for (row, bytes) in rows.zip(group.chunks(self.row_length())) {
                let cell = |bytes| self.element.value(bytes).named("", row);
                let value = match self.width {
                    1 => self.element.value(bytes),
                    _ => Value::List(bytes.chunks(self.element.width).map(cell).collect()),
                };
                let fields = Value::Object(vec![value.named(&*self.field, row)]);
                sink.take(Record::new(row, &[], Body::Row(fields)));
            }
        }
    }
}

impl Splitter for Array {
    fn cut(&self, bytes: &[u8], _: bool) -> usize {
        bytes.len() - bytes.len() % self.row_length()
    }

    /// Bytes that are all in range become text by one addition.
    fn make_plain(&self, bytes: &mut [u8], offset: u64) -> Option<&str> {
        let is_rows = bytes.len() == self.cut(bytes, false)
            && offset + bytes.len() as u64 <= self.rows * self.width as u64;
        let zero = self.zero().filter(|_| self.element.width == 1 && is_rows)?;
        let (shift, mut largest) = (b'0'.wrapping_sub(zero), 0);
        for byte in bytes.iter_mut() {
            largest = byte.wrapping_sub(zero).max(largest);
            *byte = byte.wrapping_add(shift);
        }
        if usize::from(largest) <= self.width.isqrt().min(9) {
            return Some(&self.field);
        }
        bytes
            .iter_mut()
            .for_each(|byte| *byte = byte.wrapping_sub(shift));
        None
    }

    fn split(&self, bytes: &[u8], offset: u64, sink: &mut dyn Sink) -> u64 {
        let left = self.rows.saturating_sub(offset / self.row_length() as u64);
        let rows = left.min((bytes.len() / self.row_length()) as u64);
        self.send(&bytes[..rows as usize * self.row_length()], 0, sink);
        rows
    }

    fn finish(&self, length: u64) -> Result<(), Cause> {
        let (whole, rows) = (length / self.row_length() as u64, self.rows);
        match length.checked_sub(rows * self.row_length() as u64) {
            Some(0) => Ok(()),
            Some(extra) => Err(Cause::Damaged(format!(
                "{extra} bytes follow the end of the array"
            ))),
            None => Err(Cause::Damaged(format!(
                "the array is truncated: it holds {whole} of the {rows} boards that its header claims"
            ))),
        }
    }
}

impl Columns {
    /// So many rows from the `first` on, each with its values together.
    fn tile(&self, first: u64, count: usize) -> Result<Vec<u8>, Cause> {
        let (array, width, mut file) = (&self.array, self.array.element.width, &self.file);
        let (mut column, mut tile) = (vec![0; count * width], vec![0; count * array.row_length()]);
        for stored in 0..array.width {
            let place = self
                .side
                .map_or(stored, |side| stored % side * side + stored / side);
            file.seek(SeekFrom::Start(
                self.start + (stored as u64 * array.rows + first) * width as u64,
            ))?;
            file.read_exact(&mut column)?;
            for (row, value) in tile
                .chunks_mut(array.row_length())
                .zip(column.chunks(width))
            {
                row[place * width..][..width].copy_from_slice(value);
            }
        }
        Ok(tile)
    }
}

impl Streamer for Columns {
    fn stream(&self, _: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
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
