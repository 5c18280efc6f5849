//! Parquet tables, a row a record.

mod column;
mod guard;
mod strings;
mod values;

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridlint_text::Value;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::layout::{Claim, Layout, Parted, Reader, Sample};
use crate::options::Options;
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink};
use crate::source::Source;
use column::Column;
pub use guard::{Table, without_panics};

/// Rows decoded at a time.
const ROWS_AT_ONCE: usize = 512;

/// Whatever a damaged file claims, there is room to count on from here.
const MOST_ROWS: u64 = u64::MAX / 2;

struct RowGroups {
    file: SerializedFileReader<Table>,
    /// Of each row group.
    first_rows: Vec<u64>,
    /// Whether integers may be ids, and so must not be rounded.
    is_exact: bool,
    progress: Arc<AtomicU64>,
}

pub(super) fn open(
    source: &mut Source<'_>,
    _: &Sample<'_>,
    options: &Options,
) -> Result<Layout, Cause> {
    let file = Table::new(source.take_file()?.0)?;
    let table = options.copies_records.then(|| file.clone());
    let file = without_panics(|| SerializedFileReader::new(file)).map_err(damaged)?;
    let counts = file
        .metadata()
        .row_groups()
        .iter()
        .map(|group| group.num_rows().unsigned_abs());
    let groups = Arc::new(RowGroups {
        first_rows: counts
            .scan(0, |sum: &mut u64, rows| {
                Some(mem::replace(sum, sum.saturating_add(rows).min(MOST_ROWS)))
            })
            .collect(),
        is_exact: !options.context.labels.is_empty(),
        progress: Arc::clone(&options.progress),
        file,
    });
    let mut layout = Layout::new(Reader::Parts(groups), Claim::Certain, None);
    layout.table = table;
    layout.traits.is_binary = true;
    Ok(layout)
}

impl Parted for RowGroups {
    fn parts(&self) -> usize {
        self.first_rows.len()
    }

    fn stream(&self, part: usize, sink: &mut dyn Sink) -> Result<(), Stop> {
        let columns =
            without_panics(|| Column::all_in(&*self.file.get_row_group(part)?, self.is_exact));
        let (mut columns, mut count) = (columns.map_err(damaged)?, 0);
        while let rows @ 1.. = decode(&mut columns)? {
            send(&columns, rows, self.first_rows[part] + count, sink);
            count += rows as u64;
            if !sink.goes_on(false) {
                return Ok(());
            }
        }
        let group = self.file.metadata().row_group(part);
        if Ok(count) != u64::try_from(group.num_rows()) && !columns.is_empty() {
            return Err(damaged(lost_rows()).into());
        }
        let packed = group
            .columns()
            .iter()
            .map(|column| column.compressed_size().unsigned_abs());
        self.progress
            .fetch_add(packed.fold(0, u64::saturating_add), Ordering::Relaxed);
        Ok(())
    }
}

/// Sends the rows that have been decoded. Only those that are not plain are put together.
fn send(columns: &[Column], rows: usize, first_row: u64, sink: &mut dyn Sink) {
    let flat: Option<Vec<_>> = columns.iter().map(Column::flat).collect();
    let flat = flat.filter(|flat| flat.iter().all(|column| column.values.len() == rows));
    let (mut cursors, mut index) = (vec![column::Cursor::default(); columns.len()], 0);
    while index < rows {
        let row = first_row + index as u64;
        let skimmed = (flat.as_ref()).map_or(0, |flat| sink.skim_columns(flat, index..rows, row));
        index += skimmed;
        if index == rows {
            return;
        }
        let (row, mut record) = (
            row + skimmed as u64,
            Value::Object(Vec::with_capacity(columns.len())),
        );
        for (column, cursor) in columns.iter().zip(&mut cursors) {
            column.skip_rows(cursor, skimmed);
            column.add_row(cursor, &mut record, row);
        }
        sink.take(Record::new(row, &[], Body::Row(record)));
        index += 1;
    }
}

/// Decodes the next rows of every column, and says how many.
fn decode(columns: &mut [Column]) -> Result<usize, Cause> {
    let counts = columns
        .iter_mut()
        .map(|column| without_panics(|| column.decode(ROWS_AT_ONCE)));
    let counts: Vec<usize> = counts.collect::<Result<_, _>>().map_err(damaged)?;
    if counts.iter().any(|&count| count != counts[0]) {
        return Err(damaged(ParquetError::General(
            "its columns differ in length".into(),
        )));
    }
    Ok(counts.first().copied().unwrap_or(0))
}

fn lost_rows() -> ParquetError {
    ParquetError::General("a row group has lost rows".into())
}

fn damaged(error: ParquetError) -> Cause {
    let message = error.to_string();
    let message = message.trim_start_matches("Parquet error: ");
    Cause::Damaged(format!(
        "the Parquet file is truncated, damaged or of a kind that is not supported ({message})"
    ))
}
