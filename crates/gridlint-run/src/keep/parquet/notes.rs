//! A file's notes: the keys and values in which its writer describes the table.

use anyhow::{Context, Result};
use arrow_schema::SchemaBuilder;
use parquet::arrow::{ARROW_SCHEMA_META_KEY as ARROW, encode_arrow_schema};
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::SchemaDescriptor;

use super::added::Added;
use super::arrow::{Category, StoredSchema};
use super::pandas::{Frame, KEY as PANDAS};

/// These would hide an added column from their readers, which do without them if they are absent.
const OTHER_SCHEMAS: [&str; 3] = [
    "org.apache.spark.sql.parquet.row.metadata",
    "parquet.avro.schema",
    "avro.schema",
];

pub(super) struct Notes {
    all: Vec<KeyValue>,
    arrow: Option<StoredSchema>,
    pub pandas: Option<Frame>,
}

impl Notes {
    pub fn of(file: &FileMetaData) -> Result<Self> {
        let all = file.key_value_metadata().cloned().unwrap_or_default();
        let note = |key| all.iter().find(|note| note.key == key)?.value.as_ref();
        let arrow = parse(ARROW, note(ARROW), StoredSchema::parse)?;
        let pandas = arrow.as_ref().and_then(|arrow| arrow.pandas.as_ref());
        let pandas = parse(PANDAS, pandas.or(note(PANDAS)), Frame::parse)?;
        Ok(Self { all, arrow, pandas })
    }

    /// For each column of the `schema`, the category that it is, if it is one.
    pub fn categories(&self, schema: &SchemaDescriptor) -> Vec<Option<Category>> {
        let mut in_arrow = self.arrow.iter().flat_map(|arrow| &arrow.categories);
        Vec::from_iter(schema.columns().iter().map(|column| {
            // fastparquet stores no Arrow schema, so only the frame tells of its categories.
            let is_one = |frame: &Frame| frame.is_category(&column.path().string());
            let in_frame = self.pandas.as_ref().is_some_and(is_one);
            (in_arrow.next().cloned()).unwrap_or_else(|| in_frame.then(Category::default))
        }))
    }

    /// The notes for the table with these columns too.
    pub fn with(&self, added: &[Added]) -> Result<Vec<KeyValue>> {
        let mut notes = self.all.clone();
        if added.is_empty() {
            return Ok(notes);
        }
        notes.retain(|note| !OTHER_SCHEMAS.contains(&&*note.key));
        let pandas = self.pandas.as_ref().map(|frame| frame.with(added));
        let mut arrow = None;
        if let Some(stored) = &self.arrow {
            let mut schema = SchemaBuilder::from(stored.converted.as_ref().context(
                "it has a type, such as an Int128, beside which no index or partition key can be added; \
                 cast that column, or write the index and the keys as columns",
            )?);
            schema.extend(added.iter().map(Added::field));
            if let Some(pandas) = &pandas {
                schema.metadata_mut().insert(PANDAS, pandas);
            }
            arrow = Some(encode_arrow_schema(&schema.finish()));
        }
        for note in &mut notes {
            match &*note.key {
                ARROW => note.value.clone_from(&arrow),
                PANDAS => note.value.clone_from(&pandas),
                _ => {}
            }
        }
        Ok(notes)
    }
}

fn parse<T>(key: &str, text: Option<&String>, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let unreadable = || {
        format!(
            "its {key:?} metadata cannot be read, so an index or a category could be lost; \
             write the file again, or without that metadata"
        )
    };
    (text.map(|text| parse(text).with_context(unreadable))).transpose()
}
