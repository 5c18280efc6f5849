//! A file's notes: the keys and values in which its writer describes the table.

use std::io;

use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::SchemaDescriptor;

use super::added::Added;
use super::arrow::{Category, Schema};
use super::pandas::Frame;

const ARROW: &str = "ARROW:schema";
const PANDAS: &str = "pandas";
/// These would hide an added column from their readers, which do without them if they are absent.
const OTHER_SCHEMAS: [&str; 3] = [
    "org.apache.spark.sql.parquet.row.metadata",
    "parquet.avro.schema",
    "avro.schema",
];

pub(super) struct Notes {
    all: Vec<KeyValue>,
    pub arrow: Option<Schema>,
    pub pandas: Option<Frame>,
}

impl Notes {
    pub fn of(file: &FileMetaData) -> io::Result<Self> {
        let all = file.key_value_metadata().cloned().unwrap_or_default();
        let note = |key| all.iter().find(|note| note.key == key)?.value.as_deref();
        let arrow = parse(ARROW, note(ARROW), Schema::parse)?;
        // The Arrow schema has notes of its own, and pyarrow reads only those.
        let pandas = arrow.as_ref().and_then(|arrow| arrow.note(PANDAS));
        let pandas = parse(PANDAS, pandas.or(note(PANDAS)), Frame::parse)?;
        Ok(Self { all, arrow, pandas })
    }

    /// For each column of the `schema`, the category that it is, if it is one.
    pub fn categories(&self, schema: &SchemaDescriptor) -> Vec<Option<Category>> {
        let mut in_arrow = self.arrow.iter().flat_map(Schema::categories);
        Vec::from_iter(schema.columns().iter().map(|column| {
            // fastparquet stores no Arrow schema, so only the frame tells of its categories.
            let is_one = |frame: &Frame| frame.is_category(&column.path().string());
            let in_frame = self.pandas.as_ref().is_some_and(is_one);
            (in_arrow.next()).unwrap_or_else(|| in_frame.then(Category::default))
        }))
    }

    /// The notes for the table with these columns too.
    pub fn with(&self, added: &[Added]) -> Vec<KeyValue> {
        let mut notes = self.all.clone();
        if added.is_empty() {
            return notes;
        }
        notes.retain(|note| !OTHER_SCHEMAS.contains(&&*note.key));
        let pandas = self.pandas.as_ref().map(|frame| frame.with(added));
        let inner = pandas.as_deref().map(|text| (PANDAS, text));
        let arrow = self.arrow.as_ref().map(|schema| schema.with(added, inner));
        for note in &mut notes {
            match &*note.key {
                ARROW => note.value.clone_from(&arrow),
                PANDAS => note.value.clone_from(&pandas),
                _ => {}
            }
        }
        notes
    }
}

fn parse<T>(key: &str, text: Option<&str>, parse: fn(&str) -> Option<T>) -> io::Result<Option<T>> {
    let unreadable = || {
        io::Error::other(format!(
            "its {key:?} metadata cannot be read, so an index or a category could be lost; \
             write the file again, or without that metadata"
        ))
    };
    (text.map(|text| parse(text).ok_or_else(unreadable))).transpose()
}
