//! Parquet files, and Arrow's own files and streams. The libraries decode both into columns, and a row is a record.

mod guard;
mod parts;
mod sift;
mod values;

use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arrow_array::{Array, RecordBatch, StructArray};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::ArrowError;
use gridlint::phrase::verbatim;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;

use super::layout::{Form, Layout, Parted, Reader};
use crate::input::Source;
use crate::options::Options;
use crate::problem::{Cause, Stop};
use crate::record::{Record, Sink};
pub use guard::{Table, without_panics};
use parts::Part;
pub(crate) use sift::sift;

/// Rows decoded and sent at a time.
const ROWS_AT_ONCE: usize = 512;

type Batches = Box<dyn Iterator<Item = Result<RecordBatch, ArrowError>>>;

struct RowGroups {
    table: Table,
    metadata: ArrowReaderMetadata,
    parts: Vec<Part>,
    /// Whether integers may be ids, and so must not be rounded.
    is_exact: bool,
    progress: Arc<AtomicU64>,
}

/// With the file, if its rows are to be copied.
pub(crate) fn open_parquet(
    source: &mut Source<'_>,
    options: &Options,
) -> Result<(Layout, Option<Table>), Cause> {
    let table = Table::new(source.take_file()?.0)?;
    let plain_types = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let metadata = without_panics(|| ArrowReaderMetadata::load(&table, plain_types))
        .map_err(damaged("Parquet"))?;
    let parts = parts::of(metadata.metadata(), options);
    let is_exact = !options.context.labels.is_empty();
    let progress = Arc::clone(&options.progress);
    let copied = options.copies_records.then(|| table.clone());
    let groups = RowGroups {
        table,
        metadata,
        parts,
        is_exact,
        progress,
    };
    Ok((
        Layout::new(Reader::Parts(Box::new(groups)), Form::BinaryTable),
        copied,
    ))
}

impl Parted for RowGroups {
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn stream(&self, part: usize, sink: &mut dyn Sink) -> Result<(), Stop> {
        let part = &self.parts[part];
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.table.clone(),
            self.metadata.clone(),
        );
        let builder = builder.with_row_groups(vec![part.group]);
        let builder = match &part.selection {
            Some(rows) => builder.with_offset(rows.start).with_limit(rows.len()),
            None => builder,
        };
        let batches = without_panics(|| builder.with_batch_size(ROWS_AT_ONCE).build());
        let rows = batches
            .and_then(|batches| send(Box::new(batches), part.first_row, self.is_exact, sink));
        if let Some(rows) = rows.map_err(damaged("Parquet"))? {
            if Ok(rows) != u64::try_from(part.rows) {
                let lost = ParquetError::General("a row group has lost rows".into());
                return Err(damaged("Parquet")(lost).into());
            }
            self.progress.fetch_add(part.bytes, Ordering::Relaxed);
        }
        Ok(())
    }
}

struct Ipc {
    file: std::fs::File,
    /// Whether it has an index at its end, and is no stream.
    is_indexed: bool,
    is_exact: bool,
}

pub(crate) fn open_ipc(
    source: &mut Source<'_>,
    options: &Options,
) -> Result<(Layout, Option<Table>), Cause> {
    let is_indexed = source.ahead().starts_with(b"ARROW1");
    let is_exact = !options.context.labels.is_empty();
    let ipc = Ipc {
        file: source.take_file()?.0,
        is_indexed,
        is_exact,
    };
    Ok((
        Layout::new(Reader::Parts(Box::new(ipc)), Form::BinaryTable),
        None,
    ))
}

impl Parted for Ipc {
    fn parts(&self) -> usize {
        1
    }

    fn stream(&self, _: usize, sink: &mut dyn Sink) -> Result<(), Stop> {
        let mut file = self.file.try_clone()?;
        if self.is_indexed {
            guard::check_index(&file).map_err(damaged("Arrow"))?;
        }
        file.rewind()?;
        let batches = without_panics(|| match self.is_indexed {
            true => Ok(Box::new(FileReader::try_new(file, None)?) as Batches),
            false => Ok(Box::new(StreamReader::try_new(file, None)?) as Batches),
        });
        let rows = batches
            .and_then(|batches| send(batches, 0, self.is_exact, sink))
            .map_err(damaged("Arrow"))?;
        if rows.is_some() && !self.is_indexed && !self.is_at_end_mark()? {
            return Err(Cause::Damaged(verbatim(
                "the Arrow stream is truncated, or has more after its end",
            ))
            .into());
        }
        Ok(())
    }
}

impl Ipc {
    /// The library stops without a word at a cut between two batches, and at the end of the first of two streams.
    fn is_at_end_mark(&self) -> std::io::Result<bool> {
        const END_MARK: &[u8] = b"\xFF\xFF\xFF\xFF\0\0\0\0";
        let (mut file, mut tail) = (&self.file, Vec::new());
        let start = file
            .stream_position()?
            .saturating_sub(END_MARK.len() as u64);
        file.seek(SeekFrom::Start(start))?;
        file.take(END_MARK.len() as u64 + 1)
            .read_to_end(&mut tail)?;
        Ok(tail == END_MARK)
    }
}

/// Sends rows, of which the first has this number. Counts them, unless the sink has had enough.
fn send(
    mut batches: Batches,
    first: u64,
    is_exact: bool,
    sink: &mut dyn Sink,
) -> Result<Option<u64>, ParquetError> {
    let mut line = first;
    while let Some(batch) = without_panics(|| Ok(batches.next().transpose()?))? {
        for start in (0..batch.num_rows()).step_by(ROWS_AT_ONCE) {
            let rows =
                StructArray::from(batch.slice(start, ROWS_AT_ONCE.min(batch.num_rows() - start)));
            let shortened = values::shortened(
                rows,
                sink.plain_size().filter(|_| sink.notation().offset == 0),
            );
            values::each_row(&shortened, is_exact, line, |row, line| {
                sink.take(Record::Row(row), line, &[]);
            });
            line += shortened.len() as u64;
            if !sink.goes_on(false) {
                return Ok(None);
            }
        }
    }
    Ok(Some(line - first))
}

fn damaged(format: &str) -> impl Fn(ParquetError) -> Cause {
    move |error| {
        let message = error
            .to_string()
            .replace("Parquet error: ", "")
            .replace("External: ", "");
        Cause::Damaged(verbatim(format!(
            "the {format} file is truncated, damaged or of a kind that is not supported ({message})"
        )))
    }
}
