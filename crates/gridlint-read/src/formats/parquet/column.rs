//! One Parquet column, decoded a few rows at a time.

use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{
    ByteArray, ByteArrayType, DataType, DoubleType, FixedLenByteArray, FixedLenByteArrayType,
    FloatType, Int32Type, Int64Type,
};
use parquet::errors::Result;
use parquet::file::reader::RowGroupReader;

use crate::formats::tree::{Scalar, Walker};

pub(super) struct Column {
    pub name: String,
    values: Box<dyn Values>,
    /// For each slot, how many of the optional levels above it are there. The most means a value.
    definitions: Vec<i16>,
    most_defined: i16,
    /// For each slot, the list that it continues. 0 starts a row.
    repetitions: Vec<i16>,
    depth: i16,
}

/// How far the decoded rows of a column have been walked.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    slot: usize,
    value: usize,
}

impl Column {
    /// `None` for a column that cannot hold a board, such as one number a row.
    pub fn open(group: &dyn RowGroupReader, index: usize) -> Result<Option<Self>> {
        let descriptor = group.metadata().column(index).column_descr();
        let is_text = matches!(
            descriptor.physical_type(),
            Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY
        );
        if !is_text && descriptor.max_rep_level() == 0 {
            return Ok(None);
        }
        let values: Box<dyn Values> = match group.get_column_reader(index)? {
            ColumnReader::ByteArrayColumnReader(reader) => {
                typed::<ByteArrayType>(reader, |v: &ByteArray| Scalar::Text(v.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                typed::<FixedLenByteArrayType>(reader, |v: &FixedLenByteArray| {
                    Scalar::Text(v.data())
                })
            }
            ColumnReader::Int32ColumnReader(reader) => {
                typed::<Int32Type>(reader, |&v| Scalar::Integer(v.into()))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                typed::<Int64Type>(reader, |&v| Scalar::Integer(v.into()))
            }
            ColumnReader::FloatColumnReader(reader) => {
                typed::<FloatType>(reader, |&v| Scalar::Float(v.into()))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                typed::<DoubleType>(reader, |&v| Scalar::Float(v))
            }
            ColumnReader::BoolColumnReader(_) | ColumnReader::Int96ColumnReader(_) => {
                return Ok(None);
            }
        };
        // Parquet spells a list as two more levels, whose names mean nothing to a user.
        let mut parts = descriptor.path().parts().iter().map(String::as_str);
        let top = parts.next().into_iter();
        let named =
            parts.filter(|part| !["list", "element", "item", "array", "bag"].contains(part));
        Ok(Some(Self {
            name: top.chain(named).collect::<Vec<_>>().join("."),
            values,
            definitions: Vec::new(),
            most_defined: descriptor.max_def_level(),
            repetitions: Vec::new(),
            depth: descriptor.max_rep_level(),
        }))
    }

    /// Replaces what was decoded with up to `rows` more rows, and says how many.
    pub fn decode(&mut self, rows: usize) -> Result<usize> {
        self.definitions.clear();
        self.repetitions.clear();
        self.values
            .decode(rows, &mut self.definitions, &mut self.repetitions)
    }

    pub fn walk_row(&self, cursor: &mut Cursor, walker: &mut Walker<'_, '_>) {
        walker.start(&self.name);
        walker.collector.count_other(&self.name, false);
        let mut open = 0;
        loop {
            let defined = self
                .definitions
                .get(cursor.slot)
                .is_none_or(|&d| d == self.most_defined);
            let value = defined.then(|| self.values.get(cursor.value)).flatten();
            cursor.value += usize::from(defined);
            cursor.slot += 1;
            let next = self
                .repetitions
                .get(cursor.slot)
                .map_or(0, |&level| level.clamp(0, self.depth));
            // A row that is null as a whole has no list to open.
            if defined || open > 0 || next > 0 {
                (open..self.depth).for_each(|_| walker.open_list());
                open = self.depth;
            }
            walker.scalar(value.unwrap_or(Scalar::Null));
            (next..open).for_each(|_| walker.close_list());
            open = next;
            if next == 0 {
                return;
            }
        }
    }
}

/// The values of a column, whatever their type.
trait Values {
    fn decode(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize>;
    fn get(&self, index: usize) -> Option<Scalar<'_>>;
}

struct Typed<T: DataType> {
    reader: ColumnReaderImpl<T>,
    decoded: Vec<T::T>,
    to_scalar: fn(&T::T) -> Scalar<'_>,
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    to_scalar: fn(&T::T) -> Scalar<'_>,
) -> Box<dyn Values> {
    Box::new(Typed {
        reader,
        decoded: Vec::new(),
        to_scalar,
    })
}

impl<T: DataType> Values for Typed<T> {
    fn decode(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize> {
        self.decoded.clear();
        let counts = self.reader.read_records(
            rows,
            Some(definitions),
            Some(repetitions),
            &mut self.decoded,
        )?;
        Ok(counts.0)
    }

    fn get(&self, index: usize) -> Option<Scalar<'_>> {
        self.decoded.get(index).map(self.to_scalar)
    }
}
