//! The Arrow schema that pyarrow and polars store, for the types that Parquet lacks.
//!
//! It is a message of Arrow's IPC format, in base64. Arrow's own crates would take far longer to
//! build than the little that is needed here.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flatbuffers::{FlatBufferBuilder, TableFinishedWIPOffset, VOffsetT as Slot, WIPOffset};

use super::added::Added;
use super::flatbuffer::Table;

// These numbers are from Arrow's Message.fbs and Schema.fbs.
const MESSAGE_VERSION: Slot = 4;
const MESSAGE_HEADER_TAG: Slot = 6;
const MESSAGE_HEADER: Slot = 8;
const MESSAGE_BODY_LENGTH: Slot = 10;
const SCHEMA_FIELDS: Slot = 6;
const SCHEMA_NOTES: Slot = 8;
const FIELD_NAME: Slot = 4;
const FIELD_IS_NULLABLE: Slot = 6;
const FIELD_TYPE_TAG: Slot = 8;
const FIELD_TYPE: Slot = 10;
const FIELD_DICTIONARY: Slot = 12;
const FIELD_CHILDREN: Slot = 14;
const FIELD_NOTES: Slot = 16;
const DICTIONARY_CODES: Slot = 6;
const DICTIONARY_IS_ORDERED: Slot = 8;
const INT_BITS: Slot = 4;
const INT_IS_SIGNED: Slot = 6;
const NOTE_KEY: Slot = 4;
const NOTE_VALUE: Slot = 6;
const SCHEMA_TAG: u8 = 1;
const INT_TAG: u8 = 2;
const UTF8_TAG: u8 = 5;
const DEFAULT_CODE_BITS: i32 = 32;

/// The keys under which older and newer releases of polars list the values of an `Enum`.
const ENUM_KEYS: [&str; 2] = ["_PL_ENUM_VALUES", "_PL_ENUM_VALUES2"];
/// This comes before the length of a message, except in the oldest files.
const MARKER: [u8; 4] = [0xFF; 4];
/// The length of a message is a multiple of this.
const ALIGNMENT: usize = 8;
/// No real column is nested so deep, and it bounds the work on a damaged schema.
const MOST_DEPTH: usize = 64;

type Built = WIPOffset<TableFinishedWIPOffset>;

pub(super) struct Schema {
    message: Vec<u8>,
}

/// The type of a column of categories, which Arrow calls a dictionary.
#[derive(Clone, Default)]
pub(super) struct Category {
    /// The width of the codes that readers give its values.
    bits: i32,
    is_ordered: bool,
    /// The values of a polars `Enum`, as polars lists them.
    enum_values: Option<Vec<u8>>,
}

impl Category {
    /// Whether a column of this type can be read with the values of the `other` in it.
    pub fn holds(&self, other: &Self) -> bool {
        self.bits >= other.bits
            && self.is_ordered == other.is_ordered
            && self.enum_values == other.enum_values
    }

    fn of(field: Table<'_>) -> Option<Self> {
        let dictionary = field.table(FIELD_DICTIONARY)?;
        let bits = (dictionary.table(DICTIONARY_CODES)).and_then(|codes| codes.scalar(INT_BITS));
        let is_enum = |note: &Table<'_>| ENUM_KEYS.iter().any(|key| has_key(*note, key));
        let note = field.tables(FIELD_NOTES).find(is_enum);
        Some(Self {
            bits: bits.map_or(DEFAULT_CODE_BITS, i32::from_le_bytes),
            is_ordered: dictionary.scalar(DICTIONARY_IS_ORDERED) == Some([1]),
            enum_values: note.and_then(|note| note.bytes(NOTE_VALUE)).map(Vec::from),
        })
    }
}

impl Schema {
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE64_STANDARD.decode(text).ok()?;
        let framed = bytes.strip_prefix(&MARKER).unwrap_or(&bytes);
        let mut message = framed.get(size_of::<u32>()..)?.to_vec();
        message.resize(message.len().next_multiple_of(ALIGNMENT), 0);
        Table::root(&message)?.table(MESSAGE_HEADER)?;
        Some(Self { message })
    }

    pub fn note(&self, key: &str) -> Option<&str> {
        let note = self.list(SCHEMA_NOTES).find(|note| has_key(*note, key))?;
        str::from_utf8(note.bytes(NOTE_VALUE)?).ok()
    }

    /// For each column of the Parquet file, in order, the category that it is, if it is one.
    pub fn categories(&self) -> impl Iterator<Item = Option<Category>> {
        let fields = self.list(SCHEMA_FIELDS);
        fields.flat_map(|field| leaves(field, 0)).map(Category::of)
    }

    /// The text of the schema with these columns too, and with `note` in place of any with its key.
    ///
    /// The old message goes whole at the end of the new one, which points into it. So its fields
    /// are kept without being understood.
    pub fn with(&self, added: &[Added], note: Option<(&str, &str)>) -> String {
        let mut builder = FlatBufferBuilder::new();
        builder.create_vector(&self.message);
        let kept = |table: Table<'_>| Built::new(table.distance_from_end());

        let mut fields = Vec::from_iter(self.list(SCHEMA_FIELDS).map(kept));
        fields.extend(added.iter().map(|column| build_field(&mut builder, column)));
        let is_replaced = |old: &Table<'_>| note.is_some_and(|(key, _)| has_key(*old, key));
        let others = self.list(SCHEMA_NOTES).filter(|old| !is_replaced(old));
        let mut notes = Vec::from_iter(others.map(kept));
        notes.extend(note.map(|(key, value)| build_note(&mut builder, key, value)));

        let [fields, notes] = [fields, notes].map(|list| builder.create_vector(&list));
        let schema = builder.start_table();
        builder.push_slot_always(SCHEMA_FIELDS, fields);
        builder.push_slot_always(SCHEMA_NOTES, notes);
        let schema = builder.end_table(schema);

        let version = Table::root(&self.message).and_then(|old| old.scalar(MESSAGE_VERSION));
        let message = builder.start_table();
        // This one value of 64 bits makes the builder keep the old message aligned.
        builder.push_slot_always(MESSAGE_BODY_LENGTH, 0_i64);
        builder.push_slot_always(MESSAGE_HEADER, schema);
        builder.push_slot_always(MESSAGE_VERSION, version.map_or(0, i16::from_le_bytes));
        builder.push_slot_always(MESSAGE_HEADER_TAG, SCHEMA_TAG);
        let message = builder.end_table(message);
        builder.finish_minimal(message);

        let message = builder.finished_data();
        let length = (message.len() as u32).to_le_bytes();
        BASE64_STANDARD.encode([&MARKER, &length, message].concat())
    }

    fn list(&self, slot: Slot) -> impl Iterator<Item = Table<'_>> {
        let schema = Table::root(&self.message).and_then(|message| message.table(MESSAGE_HEADER));
        (schema.into_iter()).flat_map(move |schema| schema.tables(slot))
    }
}

/// The fields within `field` that have no children. Parquet has a column for each.
fn leaves<'a>(field: Table<'a>, depth: usize) -> Box<dyn Iterator<Item = Table<'a>> + 'a> {
    let mut children = field.tables(FIELD_CHILDREN).peekable();
    if children.peek().is_none() || depth == MOST_DEPTH {
        return Box::new([field].into_iter());
    }
    Box::new(children.flat_map(move |child| leaves(child, depth + 1)))
}

fn has_key(note: Table<'_>, key: &str) -> bool {
    note.bytes(NOTE_KEY) == Some(key.as_bytes())
}

fn build_field(builder: &mut FlatBufferBuilder<'_>, column: &Added) -> Built {
    let name = builder.create_string(&column.name);
    let children = builder.create_vector::<Built>(&[]);
    let kind = builder.start_table();
    let tag = if column.is_text() {
        UTF8_TAG
    } else {
        builder.push_slot_always(INT_BITS, i64::BITS);
        builder.push_slot_always(INT_IS_SIGNED, true);
        INT_TAG
    };
    let kind = builder.end_table(kind);
    let field = builder.start_table();
    builder.push_slot_always(FIELD_NAME, name);
    builder.push_slot_always(FIELD_TYPE, kind);
    builder.push_slot_always(FIELD_CHILDREN, children);
    builder.push_slot_always(FIELD_TYPE_TAG, tag);
    builder.push_slot_always(FIELD_IS_NULLABLE, true);
    builder.end_table(field)
}

fn build_note(builder: &mut FlatBufferBuilder<'_>, key: &str, value: &str) -> Built {
    let [key, value] = [key, value].map(|text| builder.create_string(text));
    let note = builder.start_table();
    builder.push_slot_always(NOTE_KEY, key);
    builder.push_slot_always(NOTE_VALUE, value);
    builder.end_table(note)
}

#[cfg(test)]
mod tests {
    use super::super::added::Values;
    use super::*;

    /// pyarrow's schema for a record `s` of a number and a category, a number `n`, and two notes.
    const SCHEMA: &str = "\
        /////4gBAAAQAAAAAAAKAA4ABgAFAAgACgAAAAABBAAQAAAAAAAKAAwAAAAEAAgACgAAAFwAAAAEAAAAAgAAADAA\
        AAAEAAAA4P///xAAAAAEAAAAAwAAAENDMAAHAAAAbGljZW5jZQAIAAwABAAIAAgAAAAQAAAABAAAAAMAAABvbGQA\
        BgAAAHBhbmRhcwAAAgAAADQAAAAEAAAAUP///wAAAQIQAAAAFAAAAAQAAAAAAAAAAQAAAG4AAABA////AAAAAUAA\
        AAB8////AAABDRgAAAAcAAAABAAAAAIAAAB8AAAAIAAAAAEAAABzAAAArP///xAAGAAIAAYABwAMABAAFAAQAAAA\
        AAABBRQAAAA4AAAAHAAAAAQAAAAAAAAAAQAAAGIAAAAIAAgAAAAEAAgAAAAEAAAAvP///wAAAAEIAAAABAAEAAQA\
        AAAQABQACAAGAAcADAAAABAAEAAAAAAAAQIQAAAAHAAAAAQAAAAAAAAAAQAAAGEAAAAIAAwACAAHAAgAAAAAAAAB\
        CAAAAA==";

    fn extended(schema: &Schema) -> Schema {
        let columns = [
            ("level", Values::Text(None)),
            ("size", Values::Integer(None)),
        ];
        let added = columns.map(|(name, values)| Added {
            name: name.into(),
            values,
        });
        Schema::parse(&schema.with(&added, Some(("pandas", "new")))).unwrap()
    }

    fn names(schema: &Schema) -> Vec<&[u8]> {
        Vec::from_iter(
            schema
                .list(SCHEMA_FIELDS)
                .filter_map(|field| field.bytes(FIELD_NAME)),
        )
    }

    #[test]
    fn added_columns_leave_the_rest_as_it_was() {
        let schema = extended(&Schema::parse(SCHEMA).unwrap());
        assert_eq!(
            names(&schema),
            ["s", "n", "level", "size"].map(str::as_bytes)
        );
        let tags = schema
            .list(SCHEMA_FIELDS)
            .map(|field| field.scalar(FIELD_TYPE_TAG));
        assert!(
            tags.skip(1)
                .eq([INT_TAG, UTF8_TAG, INT_TAG].map(|tag| Some([tag])))
        );
        let bits = schema.categories().map(|category| Some(category?.bits));
        assert_eq!(Vec::from_iter(bits), [None, Some(8), None, None, None]);
        assert_eq!(schema.note("pandas"), Some("new"));
        assert_eq!(schema.note("licence"), Some("CC0"));
    }

    #[test]
    fn a_damaged_schema_is_refused_or_still_extended() {
        let whole = BASE64_STANDARD.decode(SCHEMA).unwrap();
        for at in 0..whole.len() {
            let changed = [0, 4, 0x7F, 0x80, 0xFF]
                .map(|byte| [&whole[..at], &[byte], &whole[at + 1..]].concat());
            for bytes in changed.iter().map(Vec::as_slice).chain([&whole[..at]]) {
                if let Some(schema) = Schema::parse(&BASE64_STANDARD.encode(bytes)) {
                    let columns = schema.categories().count();
                    let schema = extended(&schema);
                    assert!(names(&schema).ends_with(&[b"level", b"size"]), "{at}");
                    assert_eq!(schema.categories().count(), columns + 2, "{at}");
                }
            }
        }
    }
}
