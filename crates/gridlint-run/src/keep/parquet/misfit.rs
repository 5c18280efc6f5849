//! Refusing a file whose rows do not fit the columns and notes of the first.

use anyhow::{Result, bail, ensure};

use super::original::Original;

const APART: &str = "keep the rows of each file in a run of its own";

pub(super) fn ensure_fit(original: &Original, first: &Original) -> Result<()> {
    ensure_added_fit(original, first)?;
    ensure_added_fit(first, original)?;
    ensure!(
        original.schema.root_schema().get_fields() == first.schema.root_schema().get_fields(),
        "its columns differ from those of the first file; {APART}"
    );
    let pairs = first.categories.iter().zip(&original.categories);
    for (pair, column) in pairs.zip(original.schema.columns()) {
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

fn ensure_added_fit(original: &Original, other: &Original) -> Result<()> {
    for column in &original.added {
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
