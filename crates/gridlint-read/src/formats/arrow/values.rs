//! Arrow's arrays as the values of records.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float16Type, Float32Type, Float64Type};
use arrow_array::{
    Array, ArrayRef, FixedSizeBinaryArray, StructArray, downcast_integer_array,
    downcast_temporal_array,
};
use arrow_schema::DataType;
use gridlint_text::Value;

/// Gives the value in a row, which is on this line.
type ValueAt<'a> = Box<dyn Fn(usize, u64) -> Value<'a> + 'a>;
/// Gives the places of a row's items.
type ItemsAt<'a> = Box<dyn Fn(usize) -> Range<usize> + 'a>;

/// Hands `take` each row with its line. One object serves them all.
pub(super) fn each_row(
    rows: &StructArray,
    is_exact: bool,
    first_line: u64,
    mut take: impl FnMut(&Value<'_>, u64),
) {
    let readers = Vec::from_iter(rows.columns().iter().map(|column| reader(column, is_exact)));
    let names = rows.fields().iter().map(|field| &**field.name());
    let mut object = Value::Object(names.map(|name| Value::Null.named(name, 0)).collect());
    for (row, line) in (0..rows.len()).zip(first_line..) {
        if let Value::Object(members) = &mut object {
            for (member, value_at) in members.iter_mut().zip(&readers) {
                (member.value, member.line) = (value_at(row, line), line);
            }
        }
        take(&object, line);
    }
}

/// An integer that `is_exact` and too large for a float is given as text. What no board is written in is null.
fn reader(array: &dyn Array, is_exact: bool) -> ValueAt<'_> {
    fn texts<'a, T: AsRef<[u8]> + ?Sized + 'a>(
        text_at: impl Fn(usize) -> &'a T + 'a,
    ) -> ValueAt<'a> {
        Box::new(move |row, _| Value::text(text_at(row).as_ref()))
    }
    fn floats<'a>(number_at: impl Fn(usize) -> f64 + 'a) -> ValueAt<'a> {
        Box::new(move |row, _| {
            Some(number_at(row))
                .filter(|n| !n.is_nan())
                .map_or(Value::Null, Value::Number)
        })
    }
    let integer =
        move |number: i128| match is_exact && number.unsigned_abs() >> f64::MANTISSA_DIGITS > 0 {
            true => Value::Text(number.to_string().into_bytes().into()),
            false => Value::Number(number as f64),
        };
    let value_at: ValueAt<'_> = match array.data_type() {
        DataType::Utf8 => {
            let array = array.as_string::<i32>();
            texts(|row| array.value(row))
        }
        DataType::LargeUtf8 => texts(|row| array.as_string::<i64>().value(row)),
        DataType::Utf8View => texts(|row| array.as_string_view().value(row)),
        DataType::Binary => texts(|row| array.as_binary::<i32>().value(row)),
        DataType::LargeBinary => texts(|row| array.as_binary::<i64>().value(row)),
        DataType::BinaryView => texts(|row| array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => texts(|row| array.as_fixed_size_binary().value(row)),
        DataType::Boolean => Box::new(|row, _| Value::Flag(array.as_boolean().value(row))),
        DataType::Float16 => floats(|row| array.as_primitive::<Float16Type>().value(row).into()),
        DataType::Float32 => floats(|row| array.as_primitive::<Float32Type>().value(row).into()),
        DataType::Float64 => floats(|row| array.as_primitive::<Float64Type>().value(row)),
        DataType::Dictionary(..) if !array.as_any_dictionary().values().is_empty() => {
            let dictionary = array.as_any_dictionary();
            let keys = dictionary.normalized_keys();
            let value_at = reader(dictionary.values(), is_exact);
            Box::new(move |row, line| value_at(keys[row], line))
        }
        DataType::Struct(fields) => {
            let columns = fields.iter().zip(array.as_struct().columns());
            let members = Vec::from_iter(
                columns.map(|(field, column)| (&**field.name(), reader(column, is_exact))),
            );
            Box::new(move |row, line| {
                Value::Object(
                    members
                        .iter()
                        .map(|(name, value_at)| value_at(row, line).named(*name, line))
                        .collect(),
                )
            })
        }
        _ => match list(array) {
            Some((items, items_at)) => {
                let value_at = reader(items, is_exact);
                Box::new(move |row, line| {
                    Value::List(
                        items_at(row)
                            .map(|item| value_at(item, line).named("", line))
                            .collect(),
                    )
                })
            }
            None => downcast_integer_array!(
                array => Box::new(move |row, _| integer(array.value(row).into())),
                _ => downcast_temporal_array!(
                    array => Box::new(move |row, _| integer(array.value(row).into())),
                    _ => Box::new(|_, _| Value::Null)
                )
            ),
        },
    };
    match array.nulls().filter(|nulls| nulls.null_count() > 0) {
        Some(nulls) => Box::new(move |row, line| {
            if nulls.is_null(row) {
                Value::Null
            } else {
                value_at(row, line)
            }
        }),
        None => value_at,
    }
}

/// The items of all the lists of an array, and which are in each.
fn list(array: &dyn Array) -> Option<(&dyn Array, ItemsAt<'_>)> {
    fn between<O: Copy + Into<i64>>(offsets: &[O]) -> ItemsAt<'_> {
        Box::new(|row| offsets[row].into() as usize..offsets[row + 1].into() as usize)
    }
    Some(match *array.data_type() {
        DataType::List(_) => (
            array.as_list::<i32>().values(),
            between(array.as_list::<i32>().value_offsets()),
        ),
        DataType::LargeList(_) => (
            array.as_list::<i64>().values(),
            between(array.as_list::<i64>().value_offsets()),
        ),
        DataType::Map(..) => (
            array.as_map().entries(),
            between(array.as_map().value_offsets()),
        ),
        DataType::FixedSizeList(_, length) => (
            array.as_fixed_size_list().values(),
            Box::new(move |row| row * length as usize..(row + 1) * length as usize),
        ),
        _ => return None,
    })
}

/// The same rows, where each column of nothing but lists of a plain board's digits has become one of texts.
pub(super) fn shortened(rows: StructArray, plain_size: Option<usize>) -> StructArray {
    let shorten = |column: &ArrayRef| -> Option<ArrayRef> {
        let size = plain_size?;
        let cells = digits(column, 0..column.len(), size * size, size)?;
        Some(Arc::new(
            FixedSizeBinaryArray::try_new((size * size) as i32, cells.into(), None).ok()?,
        ))
    };
    let columns = rows.fields().iter().zip(rows.columns());
    let named = columns.map(|(field, column)| {
        (
            &**field.name(),
            shorten(column).unwrap_or_else(|| Arc::clone(column)),
        )
    });
    StructArray::try_from(Vec::from_iter(named)).unwrap_or(rows)
}

/// The characters of some `rows` that each have so many `cells` of a board of this size.
fn digits(array: &dyn Array, rows: Range<usize>, cells: usize, size: usize) -> Option<Vec<u8>> {
    if array.null_count() > 0 {
        return None;
    } else if let Some((items, items_at)) = list(array) {
        let first = items_at(rows.start);
        let is_even = [size, cells].contains(&first.len())
            && cells > 1
            && rows.clone().all(|row| items_at(row).len() == first.len());
        return is_even.then(|| {
            digits(
                items,
                first.start..items_at(rows.end - 1).end,
                cells / first.len(),
                size,
            )
        })?;
    }
    let digit = |number: i128| b'0' + (number as u64).min(size as u64 + 1) as u8;
    let text: Vec<u8> = downcast_integer_array!(
        array => fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => {
            array.values()[rows].iter().map(|&number| digit(number.into())).collect()
        }),
        _ => return None
    );
    (cells == 1 && text.iter().fold(0, |most, &byte| byte.max(most)) <= b'0' + size as u8)
        .then_some(text)
}
