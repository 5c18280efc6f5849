//! Copying a column that would not survive Arrow.

use std::io::Write;

use parquet::basic::Type;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};
use parquet::errors::Result;
use parquet::file::writer::SerializedRowGroupWriter;

use super::category;
use super::chunk::Chunk;
use super::failure::lost_rows;

pub(super) fn copy(
    chunk: &Chunk<'_>,
    is_category: bool,
    out: &mut SerializedRowGroupWriter<'_, impl Write + Send>,
) -> Result<()> {
    match chunk.metadata.column_type() {
        Type::BOOLEAN => copy_as::<BoolType>(chunk, is_category, out),
        Type::INT32 => copy_as::<Int32Type>(chunk, is_category, out),
        Type::INT64 => copy_as::<Int64Type>(chunk, is_category, out),
        Type::INT96 => copy_as::<Int96Type>(chunk, is_category, out),
        Type::FLOAT => copy_as::<FloatType>(chunk, is_category, out),
        Type::DOUBLE => copy_as::<DoubleType>(chunk, is_category, out),
        Type::BYTE_ARRAY => copy_as::<ByteArrayType>(chunk, is_category, out),
        Type::FIXED_LEN_BYTE_ARRAY => copy_as::<FixedLenByteArrayType>(chunk, is_category, out),
    }
}

fn copy_as<T: DataType>(
    chunk: &Chunk<'_>,
    is_category: bool,
    out: &mut SerializedRowGroupWriter<'_, impl Write + Send>,
) -> Result<()> {
    // Any other column gets a new dictionary, so that nothing of the dropped rows stays in the file.
    if is_category && let Some(values) = category::values::<T>(chunk)? {
        let (bytes, written) = category::copy::<T>(chunk, &values)?;
        return out.append_column(&bytes, written);
    }
    let mut writer = out.next_column()?.ok_or_else(lost_rows)?;
    chunk.copy_to(writer.typed::<T>())?;
    writer.close()
}
