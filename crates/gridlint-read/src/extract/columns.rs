//! The fast path of formats that keep each column apart.

use std::ops::Range;

use gridlint_text::{Puzzle, Stated, Topic, Value};

use super::entries::Entries;
use crate::findings::{Content, Findings, RawEntry};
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
    let offset = entries.notation().offset;
    let is_alone = |column: &Column<'_>| {
        let is_label = |name: &String| name.eq_ignore_ascii_case(column.name);
        !schema.labels.iter().flatten().any(is_label)
            && !shapes_its_record(column.name)
            && column.name.parse::<u64>().is_err()
    };
    if !columns.iter().all(is_alone) {
        return 0;
    }
    let (mut end, mut with_boards) = (rows.end, Vec::new());
    for column in columns {
        path.enter_column(column.name);
        let (role, values) = (schema.role(path), column.values[rows.start..end].iter());
        let is_board =
            |value: &&Flat<'_>| entries.notation().plain_size(cells(value, offset)) == Some(size);
        let states_nothing = |value: &Value<'_>| {
            let mut stated = Stated::default();
            stated.note_field(
                column.name,
                path.level.topic,
                value,
                &entries.notation().rulebook,
            );
            stated.is_empty()
        };
        let needs_no_look = |value: Value<'_>| {
            entries.is_passed(&value, role)
                && (path.level.topic == Topic::Other || states_nothing(&value))
        };
        let is_passed = |value: &&Flat<'_>| match **value {
            Flat::Nothing => needs_no_look(Value::Null),
            Flat::Flag(flag) => needs_no_look(Value::Flag(flag)),
            Flat::Number(number) => needs_no_look(Value::Number(number)),
            Flat::Text(text) => needs_no_look(Value::text(text)) && !Puzzle::may_be(text),
            Flat::Cells(_) | Flat::Other => false,
        };
        end = rows.start
            + match role {
                Role::Boards if !path.level.topic.is_rule() => {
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
    let Findings {
        entries, copies, ..
    } = &mut entries.findings;
    let (mut start, length) = (copies.len(), size * size);
    entries.reserve((end - rows.start) * with_boards.len());
    copies.reserve((end - rows.start) * with_boards.len() * length);
    for (row, line) in (rows.start..end).zip(first_line..) {
        for &(column, field) in &with_boards {
            copies.extend_from_slice(cells(&column.values[row], offset));
            entries.push(RawEntry::new(
                Content::Copied,
                start,
                size,
                field,
                line,
                0..0,
            ));
            start += length;
        }
    }
    end - rows.start
}

#[inline]
fn cells<'v>(value: &'v Flat<'_>, offset: i64) -> &'v [u8] {
    match value {
        Flat::Text(text) => text,
        Flat::Cells(cells) if offset == 0 => cells,
        _ => &[],
    }
}
