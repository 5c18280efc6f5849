//! One Parquet column, decoded a few rows at a time.

use gridlint_text::{Field, Value};
use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::Type;

const MOST_LEVELS: usize = 128;

pub(super) struct Column {
    /// The way from a row to one of its values.
    levels: Vec<Level>,
    values: Box<dyn Values>,
    /// For each slot, how many of the optional levels above it are there. The most means a value.
    definitions: Vec<i16>,
    most_defined: i16,
    /// For each slot, the list that it continues. 0 starts a row.
    repetitions: Vec<i16>,
}

enum Level {
    Member(String),
    /// With the definition that a slot needs for the list to have an item.
    List(i16),
}

/// How far the decoded rows of a column have been taken.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    slot: usize,
    value: usize,
    /// The place of the last value in each list around it.
    places: Vec<usize>,
}

impl Column {
    pub fn all_in(group: &dyn RowGroupReader) -> Result<Vec<Self>> {
        let schema = group.metadata().schema_descr();
        let mut columns = Vec::new();
        for (index, descriptor) in schema.columns().iter().enumerate() {
            let number = |n: f64| {
                if n.is_nan() {
                    Value::Null
                } else {
                    Value::Number(n)
                }
            };
            let values = match group.get_column_reader(index)? {
                ColumnReader::ByteArrayColumnReader(r) => typed(r, |v| Value::text(v.data())),
                ColumnReader::FixedLenByteArrayColumnReader(r) => {
                    typed(r, |v| Value::text(v.data()))
                }
                ColumnReader::Int32ColumnReader(r) => typed(r, |&v| Value::Number(v.into())),
                ColumnReader::Int64ColumnReader(r) => typed(r, |&v| Value::Number(v as f64)),
                ColumnReader::FloatColumnReader(r) => typed(r, move |&v| number(v.into())),
                ColumnReader::DoubleColumnReader(r) => typed(r, move |&v| number(v)),
                ColumnReader::BoolColumnReader(r) => typed(r, |&v| Value::Flag(v)),
                ColumnReader::Int96ColumnReader(_) => continue,
            };
            columns.push(Self {
                levels: levels(schema.root_schema(), descriptor.path().parts())?,
                values,
                definitions: Vec::new(),
                most_defined: descriptor.max_def_level(),
                repetitions: Vec::new(),
            });
        }
        Ok(columns)
    }

    /// Replaces what was decoded with up to `rows` more rows, and says how many.
    pub fn decode(&mut self, rows: usize) -> Result<usize> {
        self.definitions.clear();
        self.repetitions.clear();
        self.values
            .decode(rows, &mut self.definitions, &mut self.repetitions)
    }

    /// Puts the values of the next row into `record`, beside those of the columns before.
    pub fn add_row<'a>(&'a self, cursor: &mut Cursor, record: &mut Value<'a>, row: u64) {
        let depth = self
            .levels
            .iter()
            .filter(|level| matches!(level, Level::List(_)))
            .count();
        cursor.places.clear();
        loop {
            let defined = self.definition(cursor);
            match (self.levels.split_last(), self.take(cursor)) {
                // The items of a list of single values need the way there only once.
                (Some((&Level::List(needed), way)), value) if defined >= needed => {
                    let mut items = vec![value.named("", row)];
                    while self.repetitions.get(cursor.slot) == Some(&(depth as i16)) {
                        items.push(self.take(cursor).named("", row));
                    }
                    if let Some(at) = reach(way, record, defined, &mut cursor.places, row) {
                        *at = Value::List(items);
                    }
                }
                (_, value) => {
                    if let Some(at) = reach(&self.levels, record, defined, &mut cursor.places, row)
                    {
                        *at = value;
                    }
                }
            }
            let next = self
                .repetitions
                .get(cursor.slot)
                .map_or(0, |&level| level.max(0));
            cursor.places.truncate(next as usize);
            match cursor.places.last_mut() {
                Some(place) => *place += 1,
                None if next > 0 => {}
                None => return,
            }
        }
    }

    fn definition(&self, cursor: &Cursor) -> i16 {
        (self.definitions.get(cursor.slot).copied()).unwrap_or(self.most_defined)
    }

    /// The value of the next slot.
    #[inline]
    fn take(&self, cursor: &mut Cursor) -> Value<'_> {
        let is_there = self.definition(cursor) == self.most_defined;
        (cursor.slot, cursor.value) = (cursor.slot + 1, cursor.value + usize::from(is_there));
        if is_there {
            self.values.get(cursor.value - 1)
        } else {
            Value::Null
        }
    }
}

/// Where a slot's value belongs, unless a list on the way is null or empty.
fn reach<'a, 'v>(
    levels: &'a [Level],
    mut at: &'v mut Value<'a>,
    defined: i16,
    places: &mut Vec<usize>,
    row: u64,
) -> Option<&'v mut Value<'a>> {
    let mut lists = 0;
    for level in levels {
        let (name, place) = match *level {
            Level::Member(ref name) => (&**name, None),
            Level::List(needed) if defined < needed => return None,
            Level::List(_) => {
                lists += 1;
                places.resize(places.len().max(lists), 0);
                ("", Some(places[lists - 1]))
            }
        };
        if at.members().is_none() {
            *at = place.map_or(Value::Object(Vec::new()), |_| Value::List(Vec::new()));
        }
        let (Value::List(members) | Value::Object(members)) = at else {
            return None;
        };
        // The columns of one member follow each other, so it is the last if it is there.
        let is_last = members
            .last()
            .is_some_and(|last: &Field<'_>| last.name == name);
        let index = place
            .unwrap_or(members.len() - usize::from(is_last))
            .min(members.len());
        if index == members.len() {
            members.push(Value::Null.named(name, row));
        }
        at = &mut members[index].value;
    }
    Some(at)
}

/// Parquet spells a list as two more levels, whose names mean nothing to a user.
fn levels(mut node: &Type, path: &[String]) -> Result<Vec<Level>> {
    let (mut levels, mut defined, mut is_wrapper) = (Vec::new(), 0, false);
    for name in path {
        let is_in_list = node.get_basic_info().converted_type() == ConvertedType::LIST;
        let child = node.get_fields().iter().find(|child| child.name() == name);
        node = child
            .filter(|_| path.len() <= MOST_LEVELS)
            .ok_or(ParquetError::General("its schema is too deep".into()))?;
        if !is_in_list && !is_wrapper {
            levels.push(Level::Member(name.clone()));
        }
        let repetition = node.get_basic_info().repetition();
        defined += i16::from(repetition != Repetition::REQUIRED);
        if repetition == Repetition::REPEATED {
            levels.push(Level::List(defined));
        }
        is_wrapper = is_in_list && node.is_group() && node.get_fields().len() == 1;
    }
    Ok(levels)
}

/// The values of a column, whatever their type.
trait Values {
    fn decode(
        &mut self,
        rows: usize,
        definitions: &mut Vec<i16>,
        repetitions: &mut Vec<i16>,
    ) -> Result<usize>;
    fn get(&self, index: usize) -> Value<'_>;
}

struct Typed<T: DataType, F> {
    reader: ColumnReaderImpl<T>,
    decoded: Vec<T::T>,
    to_value: F,
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    to_value: impl Fn(&T::T) -> Value<'_> + 'static,
) -> Box<dyn Values> {
    let decoded = Vec::new();
    Box::new(Typed {
        reader,
        decoded,
        to_value,
    })
}

impl<T: DataType, F: Fn(&T::T) -> Value<'_>> Values for Typed<T, F> {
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

    fn get(&self, index: usize) -> Value<'_> {
        self.decoded.get(index).map_or(Value::Null, &self.to_value)
    }
}
