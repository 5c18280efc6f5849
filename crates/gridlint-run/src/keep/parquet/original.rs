//! One input, and what its copy is to hold.

use anyhow::Result;
use arrow_schema::Schema;
use gridlint_read::Table;
use parquet::arrow::ArrowSchemaConverter;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::basic::Type as PhysicalType;
use parquet::file::properties::WriterProperties;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::added::Added;
use super::arrow::Category;
use super::failure::guarded;
use super::notes::Notes;
use super::partition;

pub(super) struct Original {
    pub table: Table,
    pub reader: ArrowReaderMetadata,
    /// The original's own columns, and then the added ones.
    pub schema: SchemaDescriptor,
    pub added: Vec<Added>,
    /// For each of the original's own columns, the category that it is, if it is one.
    pub categories: Vec<Option<Category>>,
    /// How many rows come before each row group.
    pub first_rows: Vec<u64>,
    /// The rows of the original and of all before it.
    pub rows_so_far: i64,
    notes: Notes,
}

impl Original {
    pub fn open(
        table: &Table,
        folders: &[&str],
        first: Option<&Self>,
        earlier_rows: i64,
    ) -> Result<Self> {
        // The types in the notes would only convert values that are to be written back as they were.
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let reader = guarded(|| ArrowReaderMetadata::load(table, options))?;
        let file = reader.metadata().file_metadata();
        let notes = Notes::of(file)?;

        let is_own = |name: &str| reader.schema().fields().find(name).is_some();
        let mut added = partition::keys(folders, |name| first?.is_text(name));
        added.retain(|key| !is_own(&key.name));
        let is_taken = |name: &str| is_own(name) || added.iter().any(|key| key.name == name);
        let (frame, rows) = (notes.pandas.as_ref(), file.num_rows());
        // It goes before the keys, which is where it is in a partition that stores its labels.
        if let Some(index) = frame.and_then(|frame| frame.index(rows, earlier_rows, is_taken)) {
            added.insert(0, index);
        }

        let groups = reader.metadata().row_groups().iter();
        let first_rows = groups.scan(0, |sum: &mut u64, group| {
            let first_row = *sum;
            *sum = sum.saturating_add(group.num_rows().unsigned_abs());
            Some(first_row)
        });
        Ok(Self {
            table: table.clone(),
            schema: extended(file.schema(), &added)?,
            added,
            categories: notes.categories(file.schema_descr()),
            first_rows: first_rows.collect(),
            rows_so_far: earlier_rows.saturating_add(rows),
            notes,
            reader,
        })
    }

    /// The row group of a `row` that counts from 1, and its index there.
    pub fn locate(&self, row: u64) -> (usize, usize) {
        let started = self.first_rows.partition_point(|&first| first < row);
        let group = started.saturating_sub(1);
        (group, (row - 1 - self.first_rows[group]) as usize)
    }

    /// Whether the column with this name is of text, if there is one.
    pub fn is_text(&self, name: &str) -> Option<bool> {
        let fields = self.schema.root_schema().get_fields();
        let field = fields.iter().find(|field| field.name() == name)?;
        Some(field.is_primitive() && field.get_physical_type() == PhysicalType::BYTE_ARRAY)
    }

    /// Its compression and its notes.
    pub fn properties(&self) -> Result<WriterProperties> {
        let mut properties = WriterProperties::builder();
        let first_group = self.reader.metadata().row_groups().first();
        let columns = first_group.map_or(&[][..], |group| group.columns());
        // The added columns are compressed like the first.
        if let Some(first) = columns.first() {
            properties = properties.set_compression(first.compression());
        }
        for column in columns {
            let path = column.column_path().clone();
            properties = properties.set_column_compression(path, column.compression());
        }
        let notes = Some(self.notes.with(&self.added)?).filter(|notes| !notes.is_empty());
        Ok(properties.set_key_value_metadata(notes).build())
    }
}

fn extended(own: &Type, added: &[Added]) -> Result<SchemaDescriptor> {
    let added = Schema::new(Vec::from_iter(added.iter().map(Added::field)));
    let added = ArrowSchemaConverter::new().convert(&added)?;
    let fields = [own.get_fields(), added.root_schema().get_fields()].concat();
    let root = Type::group_type_builder(own.name()).with_fields(fields);
    Ok(SchemaDescriptor::new(root.build()?.into()))
}
