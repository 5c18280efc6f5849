//! Refusing a file whose rows do not fit the columns and notes of the first.

use anyhow::{Result, bail, ensure};

use super::source::Source;

const APART: &str = "keep the rows of each file in a run of its own";

pub(super) fn ensure_fit(source: &Source, first: &Source) -> Result<()> {
    ensure_added_fit(source, first)?;
    ensure_added_fit(first, source)?;
    ensure!(
        source.schema.root_schema().get_fields() == first.schema.root_schema().get_fields(),
        "its columns differ from those of the first file; {APART}"
    );
    let pairs = first.categories.iter().zip(&source.categories);
    for (pair, column) in pairs.zip(source.schema.columns()) {
        let fits = match pair {
            (Some(first), Some(own)) => first.holds(own),
            (first, own) => first.is_none() && own.is_none(),
        };
        ensure!(
            fits,
            "the categories of {} do not fit those of the first file; \
             write both with the same categories, or {APART}",
            column.path()
        );
    }
    Ok(())
}

fn ensure_added_fit(source: &Source, other: &Source) -> Result<()> {
    for column in &source.added {
        let name = &column.name;
        match other.is_text(name) {
            Some(is_text) if is_text == column.is_text() => {}
            _ if column.is_index() => bail!(
                "its pandas index is not of the same kind and name as the first file's; \
                 write both with one kind of index, or {APART}"
            ),
            None => {
                bail!("it and the first file do not both have the partition key {name:?}; {APART}")
            }
            Some(_) => bail!(
                "the partition key {name:?} is an integer in some files and text in others; \
                 name a folder in which it is text first, or {APART}"
            ),
        }
    }
    Ok(())
}
