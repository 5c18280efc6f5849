//! The values of a Parquet column, whatever their type.

use gridlint_text::Value;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;

use crate::record::Flat;

pub(super) trait Values {
    /// Replaces the values with those of up to `rows` more rows, and says how many.
    fn decode(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize>;
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> Value<'_>;
    fn flat(&self) -> Vec<Flat<'_>> {
        (0..self.len())
            .map(|index| self.get(index).into())
            .collect()
    }
    /// Appends each integer added to `0`. One that is no digit stays none.
    fn add_cells(&self, cells: &mut Vec<u8>);
}

/// Nothing for the times of old files, which are no boards.
pub(super) fn of(reader: ColumnReader, is_exact: bool) -> Option<Box<dyn Values>> {
    let number = |n: f64| {
        if n.is_nan() {
            Value::Null
        } else {
            Value::Number(n)
        }
    };
    Some(match reader {
        ColumnReader::ByteArrayColumnReader(r) => typed(r, |v| Value::text(v.data()), |_| None),
        ColumnReader::FixedLenByteArrayColumnReader(r) => {
            typed(r, |v| Value::text(v.data()), |_| None)
        }
        ColumnReader::Int32ColumnReader(r) => {
            typed(r, |&v| Value::Number(v.into()), |&v| Some(v.into()))
        }
        ColumnReader::Int64ColumnReader(r) => typed(
            r,
            move |&v| match is_exact && v.unsigned_abs() >> f64::MANTISSA_DIGITS > 0 {
                true => Value::Text(v.to_string().into_bytes().into()),
                false => Value::Number(v as f64),
            },
            |&v| Some(v),
        ),
        ColumnReader::FloatColumnReader(r) => typed(r, move |&v| number(v.into()), |_| None),
        ColumnReader::DoubleColumnReader(r) => typed(r, move |&v| number(v), |_| None),
        ColumnReader::BoolColumnReader(r) => typed(r, |&v| Value::Flag(v), |_| None),
        ColumnReader::Int96ColumnReader(_) => return None,
    })
}

struct Typed<T: DataType, F, G> {
    reader: ColumnReaderImpl<T>,
    decoded: Vec<T::T>,
    to_value: F,
    to_integer: G,
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    to_value: impl Fn(&T::T) -> Value<'_> + 'static,
    to_integer: impl Fn(&T::T) -> Option<i64> + 'static,
) -> Box<dyn Values> {
    let decoded = Vec::new();
    Box::new(Typed {
        reader,
        decoded,
        to_value,
        to_integer,
    })
}

impl<T: DataType, F, G> Values for Typed<T, F, G>
where
    F: Fn(&T::T) -> Value<'_>,
    G: Fn(&T::T) -> Option<i64>,
{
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

    fn len(&self) -> usize {
        self.decoded.len()
    }

    fn get(&self, index: usize) -> Value<'_> {
        self.decoded.get(index).map_or(Value::Null, &self.to_value)
    }

    fn add_cells(&self, cells: &mut Vec<u8>) {
        let digit = |value| {
            (self.to_integer)(value)
                .map_or(u64::MAX, i64::cast_unsigned)
                .min(10)
        };
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            cells.extend(self.decoded.iter().map(|value| b'0' + digit(value) as u8));
        });
    }
}
