//! Parquet tables, a row a record.

mod column;
mod guard;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridlint_text::Value;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::layout::{Layout, Sample, Streamer};
use crate::options::Options;
use crate::problem::{Cause, Stop};
use crate::record::{Body, Record, Sink};
use crate::source::Source;
use column::Column;
use guard::{BoundedFile, without_panics};

/// Rows decoded at a time.
const ROWS_AT_ONCE: usize = 512;

struct Table {
    file: SerializedFileReader<BoundedFile>,
    progress: Arc<AtomicU64>,
}

pub(super) fn open(
    source: &mut Source<'_>,
    _: &Sample<'_>,
    options: &Options,
) -> Result<Layout, Cause> {
    let file = BoundedFile::new(source.take_file()?.0)?;
    let file = without_panics(|| SerializedFileReader::new(file)).map_err(damaged)?;
    let progress = Arc::clone(&options.progress);
    let mut layout = Layout::stream(Table { file, progress }, "parquet");
    layout.traits.is_binary = true;
    Ok(layout)
}

impl Streamer for Table {
    fn stream(&self, _: &mut Source<'_>, sink: &mut dyn Sink) -> Result<(), Stop> {
        let mut row = 0;
        for (index, group) in self.file.metadata().row_groups().iter().enumerate() {
            let columns = without_panics(|| Column::all_in(&*self.file.get_row_group(index)?));
            let (mut columns, first_row) = (columns.map_err(damaged)?, row);
            while let rows @ 1.. = decode(&mut columns)? {
                let mut cursors = vec![column::Cursor::default(); columns.len()];
                for _ in 0..rows {
                    let mut record = Value::Object(Vec::with_capacity(columns.len()));
                    for (column, cursor) in columns.iter().zip(&mut cursors) {
                        column.add_row(cursor, &mut record, row);
                    }
                    sink.take(Record::new(row, &[], Body::Row(record)));
                    row += 1;
                }
                if !sink.goes_on(false) {
                    return Ok(());
                }
            }
            if Ok(row - first_row) != u64::try_from(group.num_rows()) && !columns.is_empty() {
                return Err(
                    damaged(ParquetError::General("a row group has lost rows".into())).into(),
                );
            }
            let packed = group
                .columns()
                .iter()
                .map(|column| column.compressed_size().unsigned_abs());
            self.progress
                .fetch_add(packed.fold(0, u64::saturating_add), Ordering::Relaxed);
        }
        Ok(())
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

fn damaged(error: ParquetError) -> Cause {
    let message = error.to_string();
    let message = message.trim_start_matches("Parquet error: ");
    Cause::Damaged(format!(
        "the Parquet file is truncated, damaged or of a kind that is not supported ({message})"
    ))
}
