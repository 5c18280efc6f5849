//! Columns that a copy has and its original does not.

use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, StringArray};
use arrow_schema::{DataType, Field};

pub(super) struct Added {
    pub name: String,
    pub values: Values,
}

pub(super) enum Values {
    /// The labels of a pandas index, from that of the original's first row.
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
    pub fn field(&self) -> Field {
        match self.is_text() {
            true => Field::new(&self.name, DataType::Utf8, true),
            false => Field::new(&self.name, DataType::Int64, true),
        }
    }

    /// Its values for these `rows` of a row group, which starts at `first_row` of the original.
    pub fn array(&self, first_row: u64, rows: &[usize]) -> ArrayRef {
        match &self.values {
            Values::Labels { start, step } => {
                let steps = rows.iter().map(|&row| first_row.wrapping_add(row as u64));
                // Labels fit in 64 bits, so a product that wraps still gives the right sum.
                let label = |steps: u64| start.wrapping_add(step.wrapping_mul(steps.cast_signed()));
                Arc::new(Int64Array::from_iter_values(steps.map(label)))
            }
            Values::Integer(value) => Arc::new(Int64Array::from(vec![*value; rows.len()])),
            Values::Text(value) => Arc::new(StringArray::from(vec![value.as_deref(); rows.len()])),
        }
    }
}
