//! What the copy of one file is to hold, and whether that fits the first file.

use std::io;

use parquet::basic::Type as PhysicalType;
use parquet::errors::Result;
use parquet::file::metadata::ParquetMetaData;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::FileReader;
use parquet::schema::types::{Type, TypePtr};

use super::added::Added;
use super::arrow::Category;
use super::notes::Notes;
use super::{Table, partition};

const APART: &str = "keep the rows of each file in a run of its own";

pub(super) struct Plan {
    pub source: Table,
    /// They come after the source's own columns.
    pub added: Vec<Added>,
    /// For each of the source's own columns, the category that it is, if it is one.
    pub categories: Vec<Option<Category>>,
    /// The rows of the source and of all before it.
    pub rows_so_far: i64,
    /// The source's own, and then the added ones.
    fields: Vec<TypePtr>,
    notes: Notes,
}

impl Plan {
    /// Fails if the rows of `source` do not fit the columns and notes of the `first` file.
    pub fn new(
        source: &Table,
        folders: &[&str],
        first: Option<&Self>,
        earlier_rows: i64,
    ) -> io::Result<Self> {
        let file = source.0.file.metadata().file_metadata();
        let notes = Notes::of(file)?;
        let mut fields = file.schema().get_fields().to_vec();
        let is_own = |name: &str| fields.iter().any(|field| field.name() == name);

        let mut added = partition::keys(folders, |name| first?.is_text(name));
        added.retain(|key| !is_own(&key.name));
        let is_taken = |name: &str| is_own(name) || added.iter().any(|key| key.name == name);
        let (frame, rows) = (notes.pandas.as_ref(), file.num_rows());
        // It goes before the keys, which is where it is in a partition that stores its labels.
        if let Some(index) = frame.and_then(|frame| frame.index(rows, earlier_rows, is_taken)) {
            added.insert(0, index);
        }
        for column in &added {
            fields.push(column.field()?.into());
        }

        let plan = Self {
            source: source.clone(),
            added,
            categories: notes.categories(file.schema_descr()),
            rows_so_far: earlier_rows.saturating_add(rows),
            fields,
            notes,
        };
        match first.and_then(|first| plan.misfit(first)) {
            Some(misfit) => Err(io::Error::other(misfit)),
            None => Ok(plan),
        }
    }

    pub fn schema(&self) -> Result<Type> {
        let name = self.metadata().file_metadata().schema().name();
        let root = Type::group_type_builder(name);
        root.with_fields(self.fields.clone()).build()
    }

    pub fn properties(&self) -> WriterProperties {
        let mut properties = WriterProperties::builder();
        let first_group = self.metadata().row_groups().first();
        let columns = first_group.map_or(&[][..], |group| group.columns());
        // The added columns are compressed like the first.
        if let Some(first) = columns.first() {
            properties = properties.set_compression(first.compression());
        }
        for column in columns {
            let path = column.column_path().clone();
            properties = properties.set_column_compression(path, column.compression());
        }
        let notes = Some(self.notes.with(&self.added)).filter(|notes| !notes.is_empty());
        properties.set_key_value_metadata(notes).build()
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.source.0.file.metadata()
    }

    /// Whether the column with this name is of text, if there is one.
    fn is_text(&self, name: &str) -> Option<bool> {
        let field = self.fields.iter().find(|field| field.name() == name)?;
        Some(field.is_primitive() && field.get_physical_type() == PhysicalType::BYTE_ARRAY)
    }

    /// Why its rows do not fit the `first` file, and what to do, if they do not.
    fn misfit(&self, first: &Self) -> Option<String> {
        let added = (self.added_misfit(first)).or_else(|| first.added_misfit(self));
        let columns = || {
            let differ = self.fields != first.fields;
            differ.then(|| format!("its columns differ from those of the first file; {APART}"))
        };
        added
            .or_else(columns)
            .or_else(|| self.category_misfit(first))
    }

    fn added_misfit(&self, other: &Self) -> Option<String> {
        let is_shared = |column: &&Added| other.is_text(&column.name) == Some(column.is_text());
        let column = self.added.iter().find(|column| !is_shared(column))?;
        let name = &column.name;
        Some(match (column.is_index(), other.is_text(name)) {
            (true, _) => format!(
                "its pandas index is not of the same kind and name as the first file's; \
                 write both with one kind of index, or {APART}"
            ),
            (false, None) => format!(
                "it and the first file do not both have the partition key {name:?}; {APART}"
            ),
            (false, Some(_)) => format!(
                "the partition key {name:?} is an integer in some files and text in others; \
                 name a folder in which it is text first, or {APART}"
            ),
        })
    }

    fn category_misfit(&self, first: &Self) -> Option<String> {
        let mut pairs = first.categories.iter().zip(&self.categories);
        let index = pairs.position(|pair| match pair {
            (Some(first), Some(own)) => !first.holds(own),
            (first, own) => first.is_some() != own.is_some(),
        })?;
        let columns = self.metadata().file_metadata().schema_descr().columns();
        Some(format!(
            "the categories of {} do not fit those of the first file; \
             write both with the same categories, or {APART}",
            columns.get(index)?.path()
        ))
    }
}
