//! Copying some rows of one column of one row group.

use parquet::column::reader::{ColumnReader, get_typed_column_reader};
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::DataType;
use parquet::errors::Result;

use crate::formats::parquet::{ROWS_AT_ONCE, lost_rows};

/// Values go across with their levels, so lists and nested records need no more than flat columns.
pub(super) fn copy<T: DataType>(
    reader: ColumnReader,
    writer: &mut ColumnWriterImpl<'_, T>,
    rows: &[u64],
) -> Result<()> {
    let mut reader = get_typed_column_reader::<T>(reader);
    let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut next = 0;
    for run in rows.chunk_by(|row, following| row + 1 == *following) {
        for (end, is_kept) in [(run[0], false), (run[0] + run.len() as u64, true)] {
            while next < end {
                definitions.clear();
                repetitions.clear();
                values.clear();
                let most = (end - next).min(ROWS_AT_ONCE as u64) as usize;
                let levels = (Some(&mut definitions), Some(&mut repetitions));
                match reader.read_records(most, levels.0, levels.1, &mut values)? {
                    (0, ..) => return Err(lost_rows()),
                    (count, ..) => next += count as u64,
                }
                if is_kept {
                    let levels =
                        [&definitions, &repetitions].map(|l| (!l.is_empty()).then_some(&l[..]));
                    writer.write_batch(&values, levels[0], levels[1])?;
                }
            }
        }
    }
    Ok(())
}
