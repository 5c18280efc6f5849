//! The file that is being written.

use std::io::Write;
use std::mem;
use std::sync::Arc;

use anyhow::Result;
use gridlint_read::Table;
use parquet::arrow::arrow_writer::{ArrowRowGroupWriterFactory, ArrowWriterOptions};
use parquet::arrow::{ArrowWriter, parquet_to_arrow_schema};
use parquet::file::writer::SerializedFileWriter;

use super::failure::guarded;
use super::group;
use super::misfit::ensure_fit;
use super::original::Original;

/// It has a row group for each one that rows are kept from.
///
/// What an original holds in no column is given one: the labels of a pandas `RangeIndex`, and the
/// partition keys of its `folders`, which are names such as `level=easy`.
pub struct TableCopy {
    file: SerializedFileWriter<Box<dyn Write + Send>>,
    encoders: ArrowRowGroupWriterFactory,
    /// The file has the columns, compression and notes of this original.
    first: Arc<Original>,
    /// The original at hand, its row group at hand, and the rows of that which are to be copied.
    original: Arc<Original>,
    group: usize,
    rows: Vec<usize>,
}

impl TableCopy {
    pub fn new(table: &Table, folders: &[&str], out: Box<dyn Write + Send>) -> Result<Self> {
        let original = Arc::new(Original::open(table, folders, None, 0)?);
        let options = ArrowWriterOptions::new()
            .with_parquet_schema(original.schema.clone())
            .with_properties(original.properties()?)
            .with_skip_arrow_metadata(true);
        let (file, encoders) = guarded(|| {
            let schema = parquet_to_arrow_schema(&original.schema, None)?;
            // Whole batches cannot be written, since some columns must go around Arrow.
            ArrowWriter::try_new_with_options(out, schema.into(), options)?.into_serialized_writer()
        })?;
        Ok(Self {
            file,
            encoders,
            first: Arc::clone(&original),
            original,
            group: 0,
            rows: Vec::new(),
        })
    }

    /// Copies these `rows`, which count from 1 and come after any that were kept from `table` before.
    pub fn keep(&mut self, table: &Table, folders: &[&str], rows: &[u64]) -> Result<()> {
        if !table.is_same(&self.original.table) {
            let original =
                Original::open(table, folders, Some(&self.first), self.original.rows_so_far)?;
            ensure_fit(&original, &self.first)?;
            self.write_group()?;
            self.original = Arc::new(original);
        }
        for &row in rows {
            let (group, row) = self.original.locate(row);
            if group != self.group {
                self.write_group()?;
                self.group = group;
            }
            self.rows.push(row);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.write_group()?;
        Ok(guarded(|| self.file.into_inner())?.flush()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let rows = mem::take(&mut self.rows);
        if rows.is_empty() {
            return Ok(());
        }
        guarded(|| {
            let place = self.file.flushed_row_groups().len();
            let encoders = self.encoders.create_column_writers(place)?;
            let out = self.file.next_row_group()?;
            group::copy(&self.original, self.group, &rows, encoders, out)
        })
    }
}
