//! Columns that a copy has and its source does not.

use parquet::basic::{LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int64Type};
use parquet::errors::Result;
use parquet::file::writer::SerializedColumnWriter;
use parquet::schema::types::Type;

use crate::formats::parquet::ROWS_AT_ONCE;

pub(super) struct Added {
    pub name: String,
    pub values: Values,
}

pub(super) enum Values {
    /// The labels of a pandas index, from that of the source's first row.
    Labels {
        start: i64,
        step: i64,
    },
    /// A partition key, which is the same in every row.
    Integer(Option<i64>),
    Text(Option<String>),
}

impl Added {
    pub fn is_text(&self) -> bool {
        matches!(self.values, Values::Text(_))
    }

    pub fn is_index(&self) -> bool {
        matches!(self.values, Values::Labels { .. })
    }

    /// It is typed as pyarrow would type it, so that it fits files in which it is a column already.
    pub fn field(&self) -> Result<Type> {
        let (physical, logical) = match self.is_text() {
            true => (PhysicalType::BYTE_ARRAY, Some(LogicalType::String)),
            false => (PhysicalType::INT64, None),
        };
        Type::primitive_type_builder(&self.name, physical)
            .with_logical_type(logical)
            .with_repetition(Repetition::OPTIONAL)
            .build()
    }

    /// Writes its values for these `rows` of a row group, which starts at `first_row` of the source.
    pub fn write(
        &self,
        first_row: u64,
        rows: &[u64],
        writer: &mut SerializedColumnWriter<'_>,
    ) -> Result<()> {
        match &self.values {
            Values::Labels { start, step } => write::<Int64Type>(rows, writer, |row| {
                // Labels fit in 64 bits, so a product that wraps still gives the right sum.
                let steps = (first_row + row).cast_signed();
                Some(start.wrapping_add(step.wrapping_mul(steps)))
            }),
            Values::Integer(value) => write::<Int64Type>(rows, writer, |_| *value),
            Values::Text(value) => {
                let value = value.as_deref().map(ByteArray::from);
                write::<ByteArrayType>(rows, writer, |_| value.clone())
            }
        }
    }
}

fn write<T: DataType>(
    rows: &[u64],
    writer: &mut SerializedColumnWriter<'_>,
    value_of: impl Fn(u64) -> Option<T::T>,
) -> Result<()> {
    for rows in rows.chunks(ROWS_AT_ONCE) {
        let cells = Vec::from_iter(rows.iter().map(|&row| value_of(row)));
        let definitions = Vec::from_iter(cells.iter().map(|cell| i16::from(cell.is_some())));
        let values = Vec::from_iter(cells.into_iter().flatten());
        (writer.typed::<T>()).write_batch(&values, Some(&definitions), None)?;
    }
    Ok(())
}
