//! Copying some rows of one row group, a field at a time so that only one is in memory.

use std::io::Write;

use arrow_array::ArrayRef;
use arrow_schema::{Field, Schema};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReaderBuilder, RowSelection};
use parquet::arrow::arrow_writer::{ArrowColumnWriter, compute_leaves};
use parquet::arrow::{ArrowSchemaConverter, ProjectionMask};
use parquet::basic::ConvertedType;
use parquet::errors::Result;
use parquet::file::writer::SerializedRowGroupWriter;
use parquet::schema::types::ColumnDescPtr;

use super::chunk::{Chunk, ROWS_AT_ONCE};
use super::failure::lost_rows;
use super::original::Original;
use super::raw;

/// There is one of the `encoders` for each column of `out`.
pub(super) fn copy(
    original: &Original,
    group: usize,
    rows: &[usize],
    encoders: Vec<ArrowColumnWriter>,
    mut out: SerializedRowGroupWriter<'_, impl Write + Send>,
) -> Result<()> {
    let (mut encoders, schema) = (encoders.into_iter(), original.reader.parquet_schema());
    let runs = rows.chunk_by(|row, next| row + 1 == *next);
    let runs = runs.map(|run| run[0]..run[0] + run.len());
    let selection = RowSelection::from_consecutive_ranges(runs, rows[rows.len() - 1] + 1);
    for (root, field) in original.reader.schema().fields().iter().enumerate() {
        let columns = 0..schema.num_columns();
        let columns = Vec::from_iter(columns.filter(|&at| schema.get_column_root_idx(at) == root));
        let encoders = Vec::from_iter(encoders.by_ref().take(columns.len()));
        if !survives_arrow(original, field, &columns)? {
            for column in columns {
                let chunk = Chunk {
                    table: &original.table,
                    metadata: original.reader.metadata().row_group(group).column(column),
                    selection: &selection,
                };
                raw::copy(&chunk, original.categories[column].is_some(), &mut out)?;
            }
            continue;
        }
        let (table, reader) = (original.table.clone(), original.reader.clone());
        let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(table, reader)
            .with_row_groups(vec![group])
            .with_projection(ProjectionMask::leaves(schema, columns))
            .with_row_selection(selection.clone())
            .with_batch_size(ROWS_AT_ONCE)
            .build()?;
        let arrays = batches.map(|batch| Ok(batch?.column(0).clone()));
        write(field, arrays, encoders, &mut out)?;
    }
    for (column, encoder) in original.added.iter().zip(encoders) {
        let array = |rows| Ok(column.array(original.first_rows[group], rows));
        let arrays = rows.chunks(ROWS_AT_ONCE).map(array);
        write(&column.field(), arrays, vec![encoder], &mut out)?;
    }
    let is_whole = usize::try_from(out.close()?.num_rows()) == Ok(rows.len());
    is_whole.then_some(()).ok_or_else(lost_rows)
}

/// Whether Arrow would write these `columns` of a `field` back as they were.
///
/// It would not keep a category's dictionary, the months of an interval, or a type such as `INT96`.
fn survives_arrow(original: &Original, field: &Field, columns: &[usize]) -> Result<bool> {
    let written = ArrowSchemaConverter::new().convert(&Schema::new(vec![field.clone()]))?;
    let layout = |column: &ColumnDescPtr| {
        let levels = (column.max_def_level(), column.max_rep_level());
        (column.physical_type(), column.type_length().max(0), levels)
    };
    Ok(columns.iter().zip(written.columns()).all(|(&at, written)| {
        let own = original.schema.column(at);
        original.categories[at].is_none()
            && own.converted_type() != ConvertedType::INTERVAL
            && layout(&own) == layout(written)
    }))
}

fn write(
    field: &Field,
    arrays: impl Iterator<Item = Result<ArrayRef>>,
    mut encoders: Vec<ArrowColumnWriter>,
    out: &mut SerializedRowGroupWriter<'_, impl Write + Send>,
) -> Result<()> {
    for array in arrays {
        for (leaf, encoder) in compute_leaves(field, &array?)?.iter().zip(&mut encoders) {
            encoder.write(leaf)?;
        }
    }
    (encoders.into_iter()).try_for_each(|encoder| encoder.close()?.append_to_row_group(out))
}
