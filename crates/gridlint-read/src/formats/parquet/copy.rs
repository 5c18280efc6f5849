//! Copying some rows of Parquet files into a new one, with all their columns.

use std::io::{self, Write};
use std::sync::Arc;
use std::{fmt, mem};

use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, get_typed_column_reader};
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::FileReader;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};

use super::guard::without_panics;
use super::{ROWS_AT_ONCE, RowGroups, damaged, lost_rows};

/// An open Parquet file, for a [`TableCopy`].
#[derive(Clone)]
pub struct Table(pub(super) Arc<RowGroups>);

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

/// A Parquet file that is being written. It has a row group for each one that rows are kept from.
pub struct TableCopy {
    writer: SerializedFileWriter<Box<dyn Write + Send>>,
    source: Table,
    /// The row group at hand, and the rows of it that are to be copied.
    group: usize,
    rows: Vec<u64>,
}

impl TableCopy {
    /// Starts a file with the columns, compression and metadata of `source`.
    pub fn new(source: &Table, out: Box<dyn Write + Send>) -> io::Result<Self> {
        let metadata = source.0.file.metadata();
        let notes = metadata.file_metadata().key_value_metadata().cloned();
        let columns = metadata
            .row_groups()
            .iter()
            .take(1)
            .flat_map(|group| group.columns());
        let properties = columns.fold(WriterProperties::builder(), |properties, column| {
            properties.set_column_compression(column.column_path().clone(), column.compression())
        });
        let properties = Arc::new(properties.set_key_value_metadata(notes).build());
        let schema = metadata.file_metadata().schema_descr().root_schema_ptr();
        Ok(Self {
            writer: guarded(|| SerializedFileWriter::new(out, schema, properties))?,
            source: source.clone(),
            group: 0,
            rows: Vec::new(),
        })
    }

    /// Copies these `rows`, which count from 1 and come after any that were kept from `source` before.
    pub fn keep(&mut self, source: &Table, rows: &[u64]) -> io::Result<()> {
        if !Arc::ptr_eq(&source.0, &self.source.0) {
            let theirs = source.0.file.metadata().file_metadata().schema();
            if theirs.get_fields() != self.writer.schema_descr().root_schema().get_fields() {
                return Err(io::Error::other(
                    "its columns differ from those of the first file",
                ));
            }
            self.write_group()?;
            self.source = source.clone();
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
            let source = self.source.0.file.get_row_group(self.group)?;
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
                let mut writer = group.next_column()?.ok_or_else(lost_rows)?;
                copy(source.get_column_reader(index)?, &mut writer, &rows)?;
                writer.close()?;
            }
            group.close().map(drop)
        })
    }
}

/// Values go across with their levels, so lists and nested records need no more than flat columns.
fn copy_column<T: DataType>(
    reader: ColumnReader,
    writer: &mut SerializedColumnWriter<'_>,
    rows: &[u64],
) -> Result<()> {
    let (mut reader, writer) = (get_typed_column_reader::<T>(reader), writer.typed::<T>());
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

/// A failure to write stays what it is, and any other is the source's.
fn guarded<T>(step: impl FnOnce() -> Result<T>) -> io::Result<T> {
    without_panics(step).map_err(|error| match error {
        ParquetError::External(error) => error
            .downcast()
            .map_or_else(io::Error::other, |error| *error),
        error => io::Error::other(damaged(error)),
    })
}
