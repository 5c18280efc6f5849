//! Finding the header, and the columns that hold boards. Content decides, never a column's name.

use super::Table;
use super::rows::Rows;
use crate::dialect::Dialect;
use crate::formats::Sample;

use crate::text::{Alphabet, free};

/// Rows enough to tell columns apart.
const ROWS_SURVEYED: usize = 256;

pub(super) struct Column {
    /// From the header, or else its number.
    pub name: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Ignored,
    /// Not known to hold boards, but any that it has are checked.
    Searched,
    /// Anything but a board is malformed.
    Boards,
    /// The first of a board's cells, one a column.
    FirstCell,
    /// The first of this many columns of cells, of which nothing shows which are the board.
    TooManyCells(usize),
}

struct SampledRow {
    fields: Vec<Vec<u8>>,
    length: usize,
    is_comment: bool,
}

/// The table that the sample is, if it is one with this separator. One that `is_claimed` needs less proof.
pub(super) fn survey(
    sample: &Sample<'_>,
    dialect: &Dialect,
    separator: u8,
    is_claimed: bool,
) -> Option<Table> {
    let alphabet = &dialect.alphabet;
    let rows = sample_rows(sample, separator);
    let is_data = |row: &SampledRow| {
        let has_entry = |field: &Vec<u8>| !free::readings(field, alphabet, false).is_empty();
        !row.is_comment && (row.fields.iter().any(has_entry) || is_row_of_cells(row, alphabet))
    };
    let first_data = rows
        .iter()
        .position(is_data)
        .or(is_claimed.then_some(rows.len()))?;
    let data: Vec<&SampledRow> = rows[first_data..]
        .iter()
        .filter(|row| !row.is_comment)
        .collect();
    let width = usual_width(data.iter().copied()).or_else(|| usual_width(rows.iter()))?;

    let header = find_header(&rows[..first_data], &data, width, dialect);
    let heading = header.map_or_else(Vec::new, |at| rows[at].fields.clone());
    let mut columns: Vec<Column> = (0..width).map(|index| column(&heading, index)).collect();
    let values = |index: usize| data.iter().filter_map(move |row| row.fields.get(index));
    let is_board = |text: &Vec<u8>| {
        alphabet.is_plain_board(text)
            || (text.len() >= alphabet.cell_count()
                && matches!(free::readings(text, alphabet, false)[..], [Ok(_)])
                && !free::is_prose(text, alphabet))
    };
    for (index, column) in columns.iter_mut().enumerate() {
        if values(index).any(is_board) {
            column.role = Role::Boards;
        }
    }
    mark_cell_columns(
        &mut columns,
        &data,
        heading.first().is_some_and(Vec::is_empty),
        alphabet,
    );
    if let Some(wanted) = &dialect.field {
        select(&mut columns, wanted)?;
    }
    let has_boards = columns
        .iter()
        .any(|c| matches!(c.role, Role::Boards | Role::FirstCell));
    if !(has_boards && width > 1 || is_claimed || header.is_some() && width > 1) {
        return None;
    }

    // With no header, rows of the right width are data even if they hold no board.
    let is_preamble = |row: &&SampledRow| {
        row.is_comment
            || row.fields.len() != width
            || (!is_number(&row.fields[0]) && row.fields.iter().skip(1).all(Vec::is_empty))
    };
    let preamble = || rows[..first_data].iter().take_while(is_preamble).count();
    let header_rows = header.map_or_else(preamble, |at| at + 1);
    Some(Table {
        separator,
        columns,
        heading,
        header_length: rows[..header_rows].iter().map(|row| row.length).sum(),
    })
}

fn sample_rows(sample: &Sample<'_>, separator: u8) -> Vec<SampledRow> {
    let mut rows = Rows::new(sample.lines, separator, sample.newline);
    let next = || {
        let row = rows.next().filter(|row| row.is_ended || sample.is_whole)?;
        Some(SampledRow {
            fields: row.fields().map(<[u8]>::to_vec).collect(),
            length: row.record.len(),
            is_comment: row.is_comment(),
        })
    };
    std::iter::from_fn(next).take(ROWS_SURVEYED).collect()
}

/// The commonest number of fields, among rows that are not blank.
fn usual_width<'a>(rows: impl Iterator<Item = &'a SampledRow>) -> Option<usize> {
    let rows = rows.filter(|row| row.fields.len() > 1 || !row.fields[0].is_empty());
    let mut widths: Vec<usize> = rows.map(|row| row.fields.len()).collect();
    let first = *widths.first()?;
    widths.sort_unstable();
    let commonest = widths
        .chunk_by(|a, b| a == b)
        .max_by_key(|equal| (equal.len(), equal[0] == first));
    commonest.map(|equal| equal[0])
}

fn is_row_of_cells(row: &SampledRow, alphabet: &Alphabet) -> bool {
    let cells = row
        .fields
        .iter()
        .filter(|field| alphabet.word(field).is_some());
    let has_digit = row.fields.iter().any(|field| field.len() == 1);
    cells.count() + 2 >= alphabet.cell_count() && has_digit && !counts_up(&row.fields)
}

fn is_number(field: &[u8]) -> bool {
    !field.is_empty()
        && field
            .iter()
            .all(|byte| byte.is_ascii_digit() || *byte == b'.')
}

/// A header that only numbers its columns.
fn counts_up(fields: &[Vec<u8>]) -> bool {
    let number = |field: &Vec<u8>| str::from_utf8(field).ok()?.parse::<u64>().ok();
    let numbers: Vec<u64> = fields.iter().filter_map(number).collect();
    numbers.len() > 1
        && numbers.len() + 1 >= fields.len()
        && numbers
            .windows(2)
            .all(|n| n[1].checked_sub(n[0]) == Some(1))
}

/// Among the rows before the data, the one that names the wanted field, or else the most columns.
fn find_header(
    rows: &[SampledRow],
    data: &[&SampledRow],
    width: usize,
    dialect: &Dialect,
) -> Option<usize> {
    let names = |row: &SampledRow| {
        let is_name = |field: &&Vec<u8>| {
            field
                .iter()
                .any(|b| b.is_ascii_alphabetic() || !b.is_ascii())
        };
        if counts_up(&row.fields) {
            width
        } else {
            row.fields.iter().filter(is_name).count()
        }
    };
    let has_wanted = |row: &SampledRow| {
        let is_wanted = |index| Some(column(&row.fields, index).name) == dialect.field;
        names(row) > 0 && (0..row.fields.len()).any(|i| !row.fields[i].is_empty() && is_wanted(i))
    };
    let fits = |row: &SampledRow| {
        let is_title = width > 2 && names(row) == 1;
        let is_prose = row.is_comment && (width == 1 || row.fields.len() != width);
        let is_value = |(index, field): (usize, &Vec<u8>)| {
            is_number(field)
                || (!field.is_empty()
                    && data.iter().any(|row| row.fields.get(index) == Some(field)))
        };
        let is_data = !counts_up(&row.fields) && row.fields.iter().enumerate().any(is_value);
        !is_data
            && row.fields.len().abs_diff(width) <= 1
            && names(row) >= width.div_ceil(2)
            && !is_title
            && !is_prose
    };
    let candidates = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| has_wanted(row) || fits(row));
    let rank = |(_, row): &(usize, &SampledRow)| {
        let words = row
            .fields
            .iter()
            .map(|field| field.iter().filter(|&&b| b == b' ').count());
        (
            has_wanted(row),
            !row.is_comment,
            names(row),
            words.max() < Some(2),
        )
    };
    candidates.rev().max_by_key(rank).map(|(at, _)| at)
}

fn column(heading: &[Vec<u8>], index: usize) -> Column {
    let name = heading.get(index).map(|name| String::from_utf8_lossy(name));
    let name = name
        .as_deref()
        .map(|name| name.trim_start_matches('#').trim());
    Column {
        name: (name.filter(|name| !name.is_empty()))
            .map_or_else(|| (index + 1).to_string(), str::to_owned),
        role: Role::Searched,
    }
}

/// Finds runs of columns with a cell each. A run with a column to spare needs a reason to drop it.
fn mark_cell_columns(
    columns: &mut [Column],
    data: &[&SampledRow],
    has_index: bool,
    alphabet: &Alphabet,
) {
    let (width, cell_count) = (columns.len(), alphabet.cell_count());
    let rows: Vec<&[Vec<u8>]> = data
        .iter()
        .map(|row| &row.fields[..])
        .filter(|f| f.len() == width)
        .collect();
    let values = |index: usize| rows.iter().map(move |fields| fields[index].clone());
    let holds_cells = |index: usize| {
        let cells = values(index)
            .filter(|value| alphabet.word(value).is_some())
            .count();
        rows.len() - cells <= rows.len() / 10 + usize::from(cells > 0)
    };
    if width < cell_count || rows.is_empty() {
        return;
    }
    let stem = |index: usize| {
        columns[index]
            .name
            .replace(|c: char| c.is_ascii_digit(), "")
    };
    let is_cell: Vec<bool> = (0..width).map(holds_cells).collect();
    let indices: Vec<usize> = (0..width).collect();
    let (mut firsts, mut unclear) = (Vec::new(), Vec::new());
    for mut run in indices
        .chunk_by(|&a, &b| is_cell[a] == is_cell[b])
        .filter(|run| is_cell[run[0]])
    {
        if run.len() % cell_count == 1 && run.len() > 1 {
            let is_id =
                (has_index && run[0] == 0) || counts_up(&values(run[0]).collect::<Vec<_>>());
            let is_trailing =
                run.ends_with(&[width - 1]) && values(width - 1).all(|v| v.is_empty());
            match (is_id, is_trailing && rows.len() > 1) {
                (true, false) => run = &run[1..],
                (false, true) => run = &run[..run.len() - 1],
                _ => {}
            }
        }
        let is_boards = |run: &&[usize]| run.len().is_multiple_of(cell_count);
        let parts = run.chunk_by(|&a, &b| is_boards(&run) || stem(a) == stem(b));
        let too_long = parts
            .clone()
            .filter(|part| part.len() > cell_count && !is_boards(part));
        unclear.extend(too_long.map(|part| (part[0], part.len())));
        firsts.extend(
            parts
                .filter(is_boards)
                .flat_map(|part| part.iter().step_by(cell_count)),
        );
    }
    for (first, count) in unclear {
        columns[first].role = Role::TooManyCells(count);
    }
    for first in firsts {
        let board: &mut [Column] = &mut columns[first..first + cell_count];
        board
            .iter_mut()
            .for_each(|column| column.role = Role::Ignored);
        board[0].role = Role::FirstCell;
    }
}

/// Leaves only the column with this name, in any letter case, or with this number.
fn select(columns: &mut [Column], wanted: &str) -> Option<()> {
    let named = |same: fn(&str, &str) -> bool| columns.iter().position(|c| same(&c.name, wanted));
    let numbered = wanted
        .parse()
        .ok()
        .filter(|n| (1..=columns.len()).contains(n));
    let chosen = (named(|a, b| a == b))
        .or_else(|| named(str::eq_ignore_ascii_case))
        .or(numbered.map(|number| number - 1))?;
    for (index, column) in columns.iter_mut().enumerate() {
        column.role = match column.role {
            _ if index != chosen => Role::Ignored,
            Role::FirstCell | Role::TooManyCells(_) => column.role,
            _ => Role::Boards,
        };
    }
    Some(())
}
