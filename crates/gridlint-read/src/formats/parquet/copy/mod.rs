//! Copying some rows of Parquet files into a new one, with all that is known of them.

mod added;
mod arrow;
mod category;
mod chunk;
mod flatbuffer;
mod notes;
mod pandas;
mod partition;
mod plan;

use std::io::{self, Write};
use std::sync::Arc;
use std::{fmt, mem};

use parquet::basic::Type;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, RowGroupReader};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};

use super::guard::without_panics;
use super::{RowGroups, damaged, lost_rows};
use plan::Plan;

type Out = Box<dyn Write + Send>;

/// An open Parquet file, for a [`TableCopy`].
#[derive(Clone)]
pub struct Table(pub(super) Arc<RowGroups>);

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

/// A Parquet file that is being written. It has a row group for each one that rows are kept from.
///
/// What a source holds in no column is given one: the labels of a pandas `RangeIndex`, and the
/// partition keys of its `folders`, which are names such as `level=easy`.
pub struct TableCopy {
    writer: SerializedFileWriter<Out>,
    /// That of the first source, whose columns and notes the file has.
    first: Arc<Plan>,
    /// That of the source at hand.
    plan: Arc<Plan>,
    /// The row group at hand, and the rows of it that are to be copied.
    group: usize,
    rows: Vec<u64>,
}

impl TableCopy {
    /// Starts a file with the columns, compression and metadata of `source`.
    pub fn new(source: &Table, folders: &[&str], out: Out) -> io::Result<Self> {
        let plan = Arc::new(Plan::new(source, folders, None, 0)?);
        let writer = guarded(|| {
            SerializedFileWriter::new(out, plan.schema()?.into(), plan.properties().into())
        })?;
        Ok(Self {
            writer,
            first: Arc::clone(&plan),
            plan,
            group: 0,
            rows: Vec::new(),
        })
    }

    /// Copies these `rows`, which count from 1 and come after any that were kept from `source` before.
    pub fn keep(&mut self, source: &Table, folders: &[&str], rows: &[u64]) -> io::Result<()> {
        if !Arc::ptr_eq(&source.0, &self.plan.source.0) {
            let plan = Plan::new(source, folders, Some(&self.first), self.plan.rows_so_far)?;
            self.write_group()?;
            self.plan = Arc::new(plan);
        }
        let first_rows = &source.0.first_rows;
        for &row in rows {
            let group = first_rows
                .partition_point(|&first| first < row)
                .saturating_sub(1);
            if group != self.group {
                self.write_group()?;
                self.group = group;
            }
            self.rows.push(row - 1 - first_rows[group]);
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_group()?;
        guarded(|| self.writer.into_inner())?.flush()
    }

    fn write_group(&mut self) -> io::Result<()> {
        let rows = mem::take(&mut self.rows);
        if rows.is_empty() {
            return Ok(());
        }
        guarded(|| {
            let table = &self.plan.source.0;
            let source = table.file.get_row_group(self.group)?;
            let mut group = self.writer.next_row_group()?;
            for (index, column) in source.metadata().columns().iter().enumerate() {
                let copy = match column.column_type() {
                    Type::BOOLEAN => copy_column::<BoolType>,
                    Type::INT32 => copy_column::<Int32Type>,
                    Type::INT64 => copy_column::<Int64Type>,
                    Type::INT96 => copy_column::<Int96Type>,
                    Type::FLOAT => copy_column::<FloatType>,
                    Type::DOUBLE => copy_column::<DoubleType>,
                    Type::BYTE_ARRAY => copy_column::<ByteArrayType>,
                    Type::FIXED_LEN_BYTE_ARRAY => copy_column::<FixedLenByteArrayType>,
                };
                let is_category = self.plan.categories[index].is_some();
                copy(&*source, index, is_category, &rows, &mut group)?;
            }
            for column in &self.plan.added {
                let mut writer = group.next_column()?.ok_or_else(lost_rows)?;
                column.write(table.first_rows[self.group], &rows, &mut writer)?;
                writer.close()?;
            }
            group.close().map(drop)
        })
    }
}

fn copy_column<T: DataType>(
    source: &dyn RowGroupReader,
    index: usize,
    is_category: bool,
    rows: &[u64],
    group: &mut SerializedRowGroupWriter<'_, Out>,
) -> Result<()> {
    // Any other column gets a new dictionary, so that nothing of the dropped rows stays in the file.
    if is_category && let Some(values) = category::values::<T>(source, index)? {
        let (bytes, written) = category::copy::<T>(source, index, &values, rows)?;
        return group.append_column(&bytes, written);
    }
    let mut writer = group.next_column()?.ok_or_else(lost_rows)?;
    chunk::copy::<T>(source.get_column_reader(index)?, writer.typed(), rows)?;
    writer.close()
}

/// A failure to write stays what it is, and any other is the source's.
fn guarded<T>(step: impl FnOnce() -> Result<T>) -> io::Result<T> {
    without_panics(step).map_err(|error| match error {
        ParquetError::External(error) => error
            .downcast()
            .map_or_else(io::Error::other, |error| *error),
        error => io::Error::other(damaged(error)),
    })
}
