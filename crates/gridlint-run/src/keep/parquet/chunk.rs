//! The kept rows of one column of one row group, as Parquet stores them.

use gridlint_read::Table;
use parquet::arrow::arrow_reader::RowSelection;
use parquet::column::reader::ColumnReaderImpl;
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::failure::lost_rows;

/// So few rows are decoded at a time that even long values take little memory.
pub(super) const ROWS_AT_ONCE: usize = 512;

pub(super) struct Chunk<'a> {
    pub table: &'a Table,
    pub metadata: &'a ColumnChunkMetaData,
    pub selection: &'a RowSelection,
}

impl Chunk<'_> {
    pub fn pages(&self) -> Result<SerializedPageReader<Table>> {
        let rows = self.selection.total_row_count();
        SerializedPageReader::new(self.table.clone().into(), self.metadata, rows, None)
    }

    /// Values go across with their levels, so lists and records need no more than flat columns.
    pub fn copy_to<T: DataType>(&self, writer: &mut ColumnWriterImpl<'_, T>) -> Result<()> {
        let column = self.metadata.column_descr_ptr();
        let mut reader = ColumnReaderImpl::<T>::new(column, Box::new(self.pages()?));
        for run in self.selection.iter() {
            for done in (0..run.row_count).step_by(ROWS_AT_ONCE) {
                let rows = ROWS_AT_ONCE.min(run.row_count - done);
                let (mut definitions, mut repetitions, mut values) = (vec![], vec![], vec![]);
                let levels = (Some(&mut definitions), Some(&mut repetitions));
                if reader
                    .read_records(rows, levels.0, levels.1, &mut values)?
                    .0
                    != rows
                {
                    return Err(lost_rows());
                }
                if !run.skip {
                    let levels = [&definitions, &repetitions];
                    let levels = levels.map(|levels| (!levels.is_empty()).then_some(&levels[..]));
                    writer.write_batch(&values, levels[0], levels[1])?;
                }
            }
        }
        Ok(())
    }
}
