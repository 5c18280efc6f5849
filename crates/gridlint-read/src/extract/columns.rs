//! The fast path of formats that keep each column apart.

use std::ops::Range;

use gridlint_text::Value;

use super::entries::Entries;
use crate::batch::{Content, RawEntry};
use crate::record::{Column, Flat};
use crate::schema::Role;
use crate::walk::{Path, shapes_its_record};

/// Adds the first of these rows for as long as each value is a plain board or is passed over, and
/// counts them. The first has this `line`.
pub(super) fn skim(
    entries: &mut Entries<'_>,
    path: &mut Path,
    columns: &[Column<'_>],
    rows: Range<usize>,
    line: u64,
) -> usize {
    let (schema, size) = (entries.schema, entries.habits().size());
    let is_alone = |column: &Column<'_>| {
        !shapes_its_record(column.name) && column.name.parse::<u64>().is_err()
    };
    if !columns.iter().all(is_alone) {
        return 0;
    }
    let (mut end, mut with_boards) = (rows.end, Vec::new());
    for column in columns {
        path.enter_column(column.name);
        let (role, values) = (schema.role(path), column.values[rows.start..end].iter());
        let is_board =
            |value: &&Flat<'_>| entries.notation().plain_size(cells(value, entries)) == Some(size);
        let is_passed = |value: &&Flat<'_>| match value {
            Flat::Single(value) => entries.is_passed(value, role),
            Flat::Cells(_) | Flat::Other => false,
        };
        end = rows.start
            + match role {
                Role::Boards => {
                    with_boards.push((column, path.name().to_owned()));
                    values.take_while(is_board).count()
                }
                _ => values.take_while(is_passed).count(),
            };
        if end == rows.start {
            return 0;
        }
    }
    if with_boards.is_empty() || (schema.pick.is_some() && with_boards.len() > 1) {
        return 0;
    }
    let first_line = entries.relative(line);
    entries.findings.unparsed_records += (end - rows.start) as u64;
    entries.findings.sizes |= 1 << size;
    let numbered = |(column, name): (_, String)| (column, entries.findings.field(&name));
    let with_boards: Vec<(&Column<'_>, u32)> = with_boards.into_iter().map(numbered).collect();
    for (row, line) in (rows.start..end).zip(first_line..) {
        for &(column, field) in &with_boards {
            let (cells, findings) = (cells(&column.values[row], entries), &mut entries.findings);
            let start = findings.copies.len();
            findings.copies.extend_from_slice(cells);
            (findings.entries).push(RawEntry::new(
                Content::Copied,
                start,
                size,
                field,
                line,
                0..0,
            ));
        }
    }
    end - rows.start
}

#[inline]
fn cells<'v>(value: &'v Flat<'_>, entries: &Entries<'_>) -> &'v [u8] {
    match value {
        Flat::Single(Value::Text(text)) => text,
        Flat::Cells(cells) if entries.notation().offset == 0 => cells,
        _ => &[],
    }
}
