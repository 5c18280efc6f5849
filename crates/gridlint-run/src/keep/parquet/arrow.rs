//! The Arrow schema that pyarrow and polars store, for the types that Parquet lacks.
//!
//! It is converted only to add columns, since polars has types that Arrow's crates refuse.

use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::{Field, KeyValue, root_as_message};
use arrow_schema::Schema;
use base64::prelude::{BASE64_STANDARD, Engine};
use gridlint_read::without_panics;

use super::pandas;

/// The keys under which older and newer releases of polars list the values of an `Enum`.
const ENUM_KEYS: [&str; 2] = ["_PL_ENUM_VALUES", "_PL_ENUM_VALUES2"];
/// This comes before the length of a message, except in the oldest files.
const MARKER: [u8; 4] = [0xFF; 4];

pub(super) struct StoredSchema {
    /// pyarrow reads this note on the frame, and not the file's own.
    pub pandas: Option<String>,
    /// For each column of the Parquet file, the category that it is, if it is one.
    pub categories: Vec<Option<Category>>,
    pub converted: Option<Schema>,
}

impl StoredSchema {
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let framed = bytes.strip_prefix(&MARKER).unwrap_or(&bytes);
        let message = root_as_message(framed.get(size_of::<u32>()..)?).ok()?;
        let schema = message.header_as_schema()?;
        Some(Self {
            pandas: note(
                schema.custom_metadata().into_iter().flatten(),
                &[pandas::KEY],
            ),
            categories: schema.fields()?.iter().flat_map(categories).collect(),
            converted: without_panics(|| Ok(try_fb_to_schema(schema)?)).ok(),
        })
    }
}

/// The type of a column of categories, which Arrow calls a dictionary.
#[derive(Clone, Default)]
pub(super) struct Category {
    /// The width of the codes that readers give its values.
    width: i32,
    is_ordered: bool,
    /// The values of a polars `Enum`, as polars lists them.
    enum_values: Option<String>,
}

impl Category {
    /// Whether a column of this type can be read with the values of the `other` in it.
    pub fn holds(&self, other: &Self) -> bool {
        self.width >= other.width
            && self.is_ordered == other.is_ordered
            && self.enum_values == other.enum_values
    }
}

/// Parquet has a column for each field that has no children.
fn categories(field: Field<'_>) -> Vec<Option<Category>> {
    if let Some(children) = field.children().filter(|children| !children.is_empty()) {
        return children.iter().flat_map(categories).collect();
    }
    vec![field.dictionary().map(|dictionary| {
        Category {
            width: dictionary
                .indexType()
                .map_or(i32::BITS.cast_signed(), |codes| codes.bitWidth()),
            is_ordered: dictionary.isOrdered(),
            enum_values: note(field.custom_metadata().into_iter().flatten(), &ENUM_KEYS),
        }
    })]
}

fn note<'a>(mut notes: impl Iterator<Item = KeyValue<'a>>, keys: &[&str]) -> Option<String> {
    let note = notes.find(|note| note.key().is_some_and(|key| keys.contains(&key)))?;
    note.value().map(str::to_owned)
}
