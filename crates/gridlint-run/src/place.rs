//! Where a board is.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

/// It displays as `boards.csv:3 (puzzle)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    /// That of the file, or what the items of a list are called.
    pub name: Cow<'a, str>,
    /// What its number counts.
    pub counted: Counted,
    /// Lines and rows count from 1, and items from 0.
    pub number: u64,
    /// Its field, if the file has fields.
    pub field: Option<Cow<'a, str>>,
}

/// What the number of a place counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The lines of a text.
    Lines,
    /// The rows of a binary file.
    Rows,
    /// What a program holds.
    Items,
}

/// A finding, after the place of its board.
#[derive(Serialize)]
pub struct Placed<'a, T> {
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    finding: T,
}

impl<'a> Place<'a> {
    /// The JSON of a `finding` that is here.
    pub fn before<T>(self, finding: T) -> Placed<'a, T> {
        Placed {
            place: self,
            finding,
        }
    }

    /// The start of a sentence about what is here, which is such a `noun`.
    pub fn subject(&self, noun: &str) -> String {
        match self.counted {
            Counted::Items => self.to_string(),
            Counted::Lines | Counted::Rows => format!("{self}: the {noun}"),
        }
    }

    /// That of its whole record.
    pub(crate) fn of_record(self) -> Self {
        Self {
            field: None,
            ..self
        }
    }

    /// The same, to keep.
    pub fn into_owned(self) -> Place<'static> {
        let name = self.name.into_owned().into();
        let field = self.field.map(|field| field.into_owned().into());
        Place {
            name,
            field,
            ..self
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = [":", ", row ", " "][self.counted as usize];
        write!(f, "{}{separator}{}", self.name, self.number)?;
        self.field
            .iter()
            .try_for_each(|field| write!(f, " ({field})"))
    }
}

impl Serialize for Place<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &self.name)?;
        map.serialize_entry(
            ["line", "row", "index"][self.counted as usize],
            &self.number,
        )?;
        self.field
            .iter()
            .try_for_each(|field| map.serialize_entry("field", field))?;
        map.end()
    }
}

/// Places in the order in which they came. It holds only where each stretch of evenly spaced ones starts.
#[derive(Default)]
pub(crate) struct Places {
    /// Each file and field, once for each time that the file came.
    names: Vec<Place<'static>>,
    stretches: Vec<Stretch>,
    count: u64,
}

struct Stretch {
    first: u64,
    number: u64,
    step: u32,
    name: u32,
}

impl Places {
    /// Returns how many came before it.
    pub fn add(&mut self, place: &Place<'_>) -> u64 {
        /// Where each board has a field of its own, looking further back would be slow.
        const RECENT: usize = 8;
        let is_same = |known: &Place<'_>| known.name == place.name && known.field == place.field;
        let back = self.names.iter().rev().take(RECENT).position(is_same);
        self.names
            .extend(back.is_none().then(|| place.clone().into_owned()));
        let index = self.count;
        let name = (self.names.len() - 1 - back.unwrap_or(0)) as u32;
        let goes_on = self.stretches.last_mut().is_some_and(|stretch| {
            if index == stretch.first + 1 {
                stretch.step = place.number.wrapping_sub(stretch.number) as u32;
            }
            stretch.name == name && stretch.number_of(index) == place.number
        });
        self.stretches.extend((!goes_on).then_some(Stretch {
            first: index,
            number: place.number,
            step: 0,
            name,
        }));
        self.count += 1;
        index
    }

    /// The place before which so many came.
    pub fn get(&self, index: u64) -> Place<'static> {
        let stretch = &self.stretches[self
            .stretches
            .partition_point(|stretch| stretch.first <= index)
            - 1];
        Place {
            number: stretch.number_of(index),
            ..self.names[stretch.name as usize].clone()
        }
    }
}

impl Stretch {
    fn number_of(&self, index: u64) -> u64 {
        self.number + (index - self.first) * u64::from(self.step)
    }
}
