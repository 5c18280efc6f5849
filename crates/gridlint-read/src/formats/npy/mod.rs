//! NumPy arrays of integers, in any width, byte order and axis order.

mod header;

use std::io::{Read, Seek, SeekFrom};

use gridlint::Rules;

use crate::collector::Collector;
use crate::dialect::Dialect;
use crate::pipeline::blocks::{self, Records};
use crate::pipeline::{Job, Run, queue};
use crate::problem::Stop;
use crate::source::Source;
use crate::text::{Alphabet, Reading};
use crate::{Cause, Options, Purpose};
use header::{Header, Integer};

/// Boards whose values are looked at before any is judged.
const BOARDS_SURVEYED: usize = 256;
/// Boards gathered at a time from an array in column order.
const TILE: usize = 2048;

struct Array<'a> {
    /// Its name within an `.npz`, or nothing.
    field: &'a str,
    integer: Integer,
    boards: u64,
    /// Whether a board has two axes.
    is_square: bool,
    board_length: usize,
}

pub(crate) fn read(
    mut source: Source<'_>,
    name: &str,
    field: Option<&str>,
    run: &Run<'_>,
) -> Result<(), Stop> {
    let header = header::read(&mut source)?;
    if let (Some(wanted), None) = (&run.options.field, field) {
        let (wanted, fields) = (wanted.clone(), Vec::new());
        return Err(Cause::NoSuchField { wanted, fields }.into());
    }
    let (size, is_square) = board_shape(&header, &mut source, run.options).ok_or_else(|| {
        let array = field.map_or("the array".to_owned(), |field| format!("{field:?}"));
        Cause::NoBoards(format!(
            ": {array} has shape {:?}, and not (N, 81), (N, 9, 9) or the like",
            header.shape
        ))
    })?;
    let rules = run
        .options
        .rules
        .clone()
        .map_or_else(|| Rules::for_size(size), Ok)?;
    let dialect = Dialect::new(rules, None, run.options);
    let job = Job::new(run, &dialect, name, true);
    let array = Array {
        field: field.unwrap_or_default(),
        integer: header.integer,
        boards: header.shape.iter().product::<u64>() / (size * size) as u64,
        is_square,
        board_length: size * size * header.integer.width,
    };
    if header.is_fortran {
        return array.read_columns(source, &job);
    }
    let length = BOARDS_SURVEYED.min(array.boards as usize) * array.board_length;
    let sample = source.look_ahead(length);
    array.check_offset(&sample[..length.min(sample.len())], &dialect)?;
    // A place in a binary file is a row, and the stop names none.
    let length = blocks::run(source, &array, 1, &job).map_err(|stop| stop.cause)?;
    Ok(array.check_length(length)?)
}

/// The side of the boards, and whether each has two axes.
fn board_shape(
    header: &Header,
    source: &mut Source<'_>,
    options: &Options,
) -> Option<(usize, bool)> {
    let fits = |size: &usize| match &options.rules {
        Some(rules) => rules.size() == *size,
        None => Rules::for_size(*size).is_ok(),
    };
    let shape: Vec<usize> = header
        .shape
        .iter()
        .map(|&n| n.try_into().ok())
        .collect::<Option<_>>()?;
    let (&last, leading) = shape.split_last()?;
    let square = Some(last)
        .filter(fits)
        .filter(|_| leading.last() == Some(&last));
    let flat = Some(last.isqrt())
        .filter(fits)
        .filter(|size| size * size == last);
    let (size, is_square) = match (square, flat) {
        // (16, 16) is one large board, or sixteen small ones.
        (Some(large), Some(small)) if shape.len() == 2 => {
            let values = source.look_ahead(last * last * header.integer.width);
            let top = small as i128 + i128::from(options.offset.unwrap_or(0));
            let mut values = values.chunks_exact(header.integer.width);
            if values.any(|value| header.integer.decode(value) > top) {
                (large, true)
            } else {
                (small, false)
            }
        }
        (Some(size), _) => (size, true),
        (None, size) => (size?, false),
    };
    (!header.is_fortran || shape.len() <= 2 + usize::from(is_square)).then_some((size, is_square))
}

impl Array<'_> {
    fn check_length(&self, length: u64) -> Result<(), Cause> {
        let (whole, boards) = (length / self.board_length as u64, self.boards);
        if whole < boards {
            let message = format!(
                "the array is truncated: it holds {whole} of the {boards} boards that its header claims"
            );
            return Err(Cause::Damaged(message));
        }
        match length - boards * self.board_length as u64 {
            0 => Ok(()),
            extra => Err(Cause::Damaged(format!(
                "{extra} bytes follow the end of the array"
            ))),
        }
    }

    /// Refuses an array that is in range only with another offset, as its boards would be misread.
    fn check_offset(&self, sample: &[u8], dialect: &Dialect) -> Result<(), Cause> {
        let alphabet = &dialect.alphabet;
        let values =
            |bytes| <[u8]>::chunks_exact(bytes, self.integer.width).map(|v| self.integer.decode(v));
        let boards = sample.chunks_exact(self.board_length);
        let bad = boards
            .clone()
            .filter(|board| values(board).any(|v| alphabet.number(v).is_none()));
        let (Some(least), Some(most)) = (values(sample).min(), values(sample).max()) else {
            return Ok(());
        };
        let size = alphabet.size as i128;
        let is_told = dialect.purpose == Purpose::Answers && alphabet.offset != 0;
        if 2 * bad.count() < boards.len().max(1) || most - least > size || is_told {
            return Ok(());
        }
        let fitting = if least < i128::from(alphabet.offset) {
            least
        } else {
            most - size
        };
        Err(Cause::Ambiguous(format!(
            "its values run from {least} to {most}, where a cell is 0 to {size} after the offset; --offset {fitting} fits"
        )))
    }

    fn translate<'c>(
        &self,
        board: &[u8],
        alphabet: &Alphabet,
        cells: &'c mut Vec<u8>,
    ) -> Reading<'c> {
        cells.clear();
        for bytes in board.chunks_exact(self.integer.width) {
            let value = self.integer.decode(bytes);
            cells.push(
                alphabet
                    .number(value)
                    .ok_or_else(|| alphabet.out_of_range(cells.len(), value))?,
            );
        }
        Ok(cells)
    }

    /// In column order, each cell of all the boards lies together, so the file must be seekable.
    fn read_columns(&self, source: Source<'_>, job: &Job<'_>) -> Result<(), Stop> {
        let (mut file, start) = source.into_file()?;
        let length = file.metadata()?.len().saturating_sub(start);
        self.check_length(length)?;
        let (width, size) = (self.integer.width, job.dialect.rules.size());
        queue::run(job, |collector, outlet| {
            let (mut column, mut tile) = (Vec::new(), Vec::new());
            for first in (0..self.boards).step_by(TILE) {
                let count = (self.boards - first).min(TILE as u64) as usize;
                column.resize(count * width, 0);
                tile.resize(count * self.board_length, 0);
                for stored in 0..size * size {
                    let place = if self.is_square {
                        stored % size * size + stored / size
                    } else {
                        stored
                    };
                    file.seek(SeekFrom::Start(
                        start + (stored as u64 * self.boards + first) * width as u64,
                    ))?;
                    file.read_exact(&mut column)?;
                    for (board, value) in
                        tile.chunks_mut(self.board_length).zip(column.chunks(width))
                    {
                        board[place * width..][..width].copy_from_slice(value);
                    }
                }
                if first == 0 {
                    self.check_offset(
                        &tile[..count.min(BOARDS_SURVEYED) * self.board_length],
                        job.dialect,
                    )?;
                }
                self.parse(&tile, 0, collector);
                if !outlet.flush(collector) {
                    break;
                }
            }
            Ok(())
        })
    }
}

impl Records for Array<'_> {
    fn cut(&self, _: &Dialect, bytes: &[u8], _: usize) -> usize {
        bytes.len() - bytes.len() % self.board_length
    }

    /// Bytes that are all in range become text by one addition, with no copy.
    fn rewrite(&self, bytes: &mut [u8], offset: u64, dialect: &Dialect) -> Option<&str> {
        // Up to this offset, a negative byte stays out of range.
        let zero = u8::try_from(dialect.alphabet.offset)
            .ok()
            .filter(|&zero| zero <= 100)?;
        let end = offset + bytes.len() as u64;
        let is_boards = bytes.len().is_multiple_of(self.board_length)
            && end / self.board_length as u64 <= self.boards;
        if self.integer.width != 1 || !is_boards {
            return None;
        }
        let (shift, mut largest) = (b'0'.wrapping_sub(zero), 0);
        for byte in bytes.iter_mut() {
            largest = byte.wrapping_sub(zero).max(largest);
            *byte = byte.wrapping_add(shift);
        }
        if usize::from(largest) <= dialect.alphabet.size.min(9) {
            return Some(self.field);
        }
        bytes
            .iter_mut()
            .for_each(|byte| *byte = byte.wrapping_sub(shift));
        None
    }

    fn parse(&self, bytes: &[u8], offset: u64, collector: &mut Collector<'_>) {
        let left = self
            .boards
            .saturating_sub(offset / self.board_length as u64);
        let (alphabet, mut cells) = (&collector.dialect.alphabet, Vec::new());
        for board in bytes
            .chunks_exact(self.board_length)
            .take(left.try_into().unwrap_or(usize::MAX))
        {
            collector.push(self.field, self.translate(board, alphabet, &mut cells));
            collector.line += 1;
        }
    }
}
