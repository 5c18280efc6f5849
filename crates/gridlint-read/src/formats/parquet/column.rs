//! One Parquet column, decoded a few rows at a time.

use gridlint_text::{Field, Value};
use parquet::basic::{ConvertedType, Repetition};

use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::Type;

use super::strings::Strings;
use super::values::{self, Values};
use crate::record::{self, Flat};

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
    /// Where they are the items of lists, each value added to `0`, or else a byte that is no cell.
    cells: Vec<u8>,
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
    pub fn all_in(group: &dyn RowGroupReader, is_exact: bool) -> Result<Vec<Self>> {
        let schema = group.metadata().schema_descr();
        let mut columns = Vec::new();
        for (index, descriptor) in schema.columns().iter().enumerate() {
            let is_text = descriptor.physical_type() == parquet::basic::Type::BYTE_ARRAY;
            let values: Option<Box<dyn Values>> = match is_text && descriptor.max_rep_level() == 0 {
                true => Some(Box::new(Strings::new(
                    descriptor.clone(),
                    group.get_column_page_reader(index)?,
                ))),
                false => values::of(group.get_column_reader(index)?, is_exact),
            };
            let Some(values) = values else {
                continue;
            };
            columns.push(Self {
                levels: levels(schema.root_schema(), descriptor.path().parts())?,
                values,
                definitions: Vec::new(),
                most_defined: descriptor.max_def_level(),
                repetitions: Vec::new(),
                cells: Vec::new(),
            });
        }
        Ok(columns)
    }

    /// Replaces what was decoded with up to `rows` more rows, and says how many.
    pub fn decode(&mut self, rows: usize) -> Result<usize> {
        self.definitions.clear();
        self.repetitions.clear();
        self.cells.clear();
        let rows = self
            .values
            .decode(rows, &mut self.definitions, &mut self.repetitions)?;
        if let [Level::Member(_), Level::List(_), ..] = self.levels[..] {
            self.values.add_cells(&mut self.cells);
        }
        Ok(rows)
    }

    /// The decoded rows, if each has one value here, or one list of them or of such lists.
    pub fn flat(&self) -> Option<record::Column<'_>> {
        let (name, values) = match &self.levels[..] {
            [Level::Member(name)] => (name, self.singles()),
            [Level::Member(name), Level::List(_)] => (name, self.lists(|_| 1)),
            [Level::Member(name), Level::List(_), Level::List(_)] => {
                (name, self.lists(|cell| if cell % 9 == 0 { 1 } else { 2 }))
            }
            _ => return None,
        };
        Some(record::Column { name, values })
    }

    fn singles(&self) -> Vec<Flat<'_>> {
        let (present, mut cursor) = (self.values.flat(), Cursor::default());
        if present.len() >= self.definitions.len() {
            return present;
        }
        (self.definitions.iter())
            .map(|_| self.take(&mut cursor).into())
            .collect()
    }

    /// For a column in which each cell of a board but the first continues the list at this `depth`.
    fn lists(&self, depth: fn(usize) -> i16) -> Vec<Flat<'_>> {
        let shape: [i16; 81] = std::array::from_fn(|cell| if cell == 0 { 0 } else { depth(cell) });
        let defined = [self.most_defined; 81];
        let (mut cursor, mut lists) = (Cursor::default(), Vec::new());
        while cursor.slot < self.repetitions.len() {
            let (slot, value) = (cursor.slot, cursor.value);
            let is_board = self.repetitions[slot..].starts_with(&shape)
                && self
                    .repetitions
                    .get(slot + 81)
                    .is_none_or(|&next| next == 0)
                && self.definitions.get(slot..slot + 81) == Some(&defined);
            match self.cells.get(value..value + 81).filter(|_| is_board) {
                Some(cells) => {
                    lists.push(Flat::Cells(cells));
                    (cursor.slot, cursor.value) = (slot + 81, value + 81);
                }
                None => {
                    lists.push(Flat::Other);
                    self.skip_rows(&mut cursor, 1);
                }
            }
        }
        lists
    }

    pub fn skip_rows(&self, cursor: &mut Cursor, rows: usize) {
        for _ in 0..rows {
            self.step(cursor);
            while self
                .repetitions
                .get(cursor.slot)
                .is_some_and(|&level| level > 0)
            {
                self.step(cursor);
            }
        }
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

    /// Goes to the next slot, and says whether this one has a value.
    #[inline]
    fn step(&self, cursor: &mut Cursor) -> bool {
        let is_there = self.definition(cursor) == self.most_defined;
        (cursor.slot, cursor.value) = (cursor.slot + 1, cursor.value + usize::from(is_there));
        is_there
    }

    /// The value of the next slot.
    #[inline]
    fn take(&self, cursor: &mut Cursor) -> Value<'_> {
        match self.step(cursor) {
            true => self.values.get(cursor.value - 1),
            false => Value::Null,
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
