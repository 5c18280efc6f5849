//! Finding a table's separator, its header, and the columns that have a cell each.

use std::ops::Range;

use gridlint_text::{FEWEST_CELLS, Found, Kind, Notation, Value, classify, is_cell, whole_number};

use super::rows::{Row, Rows, is_open};
use super::table::Table;
use crate::layout::{Claim, Form, Layout, Sample};
use crate::record::lines;

/// Rows enough to find the header and the width.
const ROWS_SNIFFED: usize = 256;

pub(in crate::formats) fn sniff(sample: &Sample<'_>) -> Option<Layout> {
    let is_claimed = sample.is_hinted(&["csv", "tsv"]) || sample.field.is_some();
    let best_of = |separators: &[u8]| {
        let present = separators
            .iter()
            .filter(|&&s| memchr::memchr(s, sample.lines()).is_some());
        let tables = present
            .rev()
            .filter_map(|&separator| with_separator(sample, separator, is_claimed));
        tables.max_by_key(|(rank, _)| *rank)
    };
    let usual = best_of(b",;\t");
    // Other separators make columns only for someone who asks for one that is not there otherwise.
    let has_field = usual
        .as_ref()
        .is_some_and(|((has_field, ..), _)| *has_field);
    let other = || best_of(b":| ").filter(|((has_field, ..), _)| *has_field);
    let other = (sample.field.is_some() && !has_field).then(other).flatten();
    let one_column = || is_claimed.then(|| with_separator(sample, b',', true))?;
    other
        .or(usual)
        .or_else(one_column)
        .map(|(_, layout)| layout)
}

/// Whether it has the field that is asked for, how many fields are a board, and its width.
type Rank = (bool, usize, usize);

fn with_separator(sample: &Sample<'_>, separator: u8, is_claimed: bool) -> Option<(Rank, Layout)> {
    let notation = sample.notation;
    let rows =
        Rows::new(sample.lines(), separator).take_while(|row| row.is_ended || sample.is_whole);
    let rows: Vec<Row<'_>> = rows.take(ROWS_SNIFFED).collect();
    let held = |field: &[u8]| match notation.is_negligible(field) {
        true => Vec::new(),
        false => classify(&Value::text(field), notation),
    };
    let is_data = |row: &Row<'_>| {
        let cells = row
            .fields
            .iter()
            .filter(|field| whole_number(field).is_some() || field.len() == 1);
        let is_cells = row.fields.len() >= FEWEST_CELLS && 4 * cells.count() > row.fields.len() / 2;
        (is_cells && !numbers_columns(row))
            || row
                .fields
                .iter()
                .any(|f| held(f).iter().any(Found::is_meant))
    };
    let first_data = rows
        .iter()
        .position(|row| !row.is_comment() && is_data(row));
    // A row is a row whatever it starts with.
    let first_data = first_data.or_else(|| {
        rows.iter()
            .position(|row| row.fields.len() > 1 && is_data(row))
    });
    let first_data = first_data.or(is_claimed.then_some(rows.len()))?;
    let width =
        usual_width(&rows[first_data..], is_data).or_else(|| usual_width(&rows, |_| true))?;
    let data: Vec<&Row<'_>> = rows[first_data..]
        .iter()
        .filter(|row| row.fields.len() == width)
        .collect();
    let header = find_header(&rows[..first_data], &data, width, sample);
    let heading: Vec<Vec<u8>> = header
        .iter()
        .flat_map(|&at| &rows[at].fields)
        .map(|f| f.to_vec())
        .collect();
    let names: Vec<String> = (0..width).map(|index| name(&heading, index)).collect();
    let cell_runs = cell_runs(&data, &heading, width, notation);

    let fields = data
        .iter()
        .take(ROWS_SNIFFED / 8)
        .flat_map(|row| &row.fields);
    let is_bare = |found: &[Found]| matches!(found, [one] if one.is_meant() && !one.is_among_words);
    let bare = fields.filter(|field| is_bare(&held(field))).count();
    let has_boards = bare > 0 || !cell_runs.is_empty();
    // JSON among other lines has commas too, and would lose its keys.
    let is_json = data.iter().any(|row| row.bytes.starts_with(b"{\""));
    if !is_claimed && (width == 1 || is_json || !(has_boards || header.is_some())) {
        return None;
    }
    // With no header, rows of the right width are data even if they hold no board.
    let is_preamble = |row: &&Row<'_>| match &row.fields[..] {
        _ if is_data(row) && row.fields.len() == width => false,
        // A block may end after such a row, and so it cannot be a part of a passage.
        _ if lines(row.bytes).next().is_some_and(is_open) => false,
        [title, rest @ ..] if rest.len() + 1 == width => {
            let is_title = title.contains(&b' ') || !title.iter().any(u8::is_ascii_digit);
            row.is_comment() || (width > 1 && is_title && rest.iter().all(|field| field.is_empty()))
        }
        // Excel takes the separator from a first line such as `sep=;`.
        fields => fields.len() == 1 || row.is_comment() || row.bytes.starts_with(b"sep="),
    };
    let preamble =
        header.unwrap_or_else(|| rows[..first_data].iter().take_while(is_preamble).count());
    let length = |count: usize| rows[..count].iter().map(|row| row.bytes.len()).sum();
    let has_field = sample.field.is_some_and(|wanted| {
        let is_number = wanted
            .parse()
            .is_ok_and(|number| (1..=width).contains(&number));
        (is_number && width > 1) || names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
    });
    let claim = match header {
        _ if sample.field.is_some() => Claim::Certain,
        Some(at) if !numbers_columns(&rows[at]) => Claim::Likely,
        // Sixteen cells in a row may be a row of a grid, and more may not.
        _ if cell_runs.iter().any(|run| run.len() > 2 * FEWEST_CELLS) => Claim::Likely,
        _ => Claim::Possible,
    };
    let columns = String::from_utf8_lossy(&heading.join(&separator)).into_owned();
    let table = Table {
        separator,
        names,
        cell_runs,
        heading,
        preamble: length(preamble),
        notation: notation.clone(),
    };
    let mut layout = Layout::blocks(table, claim);
    layout.form = header.map_or(Form::Lines, |_| Form::Table(columns));
    layout.header_length = header.map_or(0, |at| length(at + 1));
    (layout.traits.is_sheet, layout.traits.has_bare_lines) = (true, width == 1);
    Some(((has_field, bare, width), layout))
}

/// The commonest number of fields among the rows that count. Of two, the greater: rows get cut.
fn usual_width(rows: &[Row<'_>], counts: impl Fn(&Row<'_>) -> bool) -> Option<usize> {
    let rows = rows
        .iter()
        .filter(|row| !row.is_comment() && !row.bytes.trim_ascii().is_empty());
    let rows = rows.filter(|row| counts(row)).take(ROWS_SNIFFED / 8);
    let mut widths: Vec<usize> = rows.map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    Some(
        widths
            .chunk_by(|a, b| a == b)
            .max_by_key(|equal| equal.len())?[0],
    )
}

/// Whether they are numbers that go up by one, but for a corner and any that are empty.
fn counts_up<F: AsRef<[u8]>>(fields: impl Iterator<Item = F>) -> bool {
    let fields = fields.filter(|field| !field.as_ref().is_empty());
    let numbers: Vec<Option<i64>> = fields.map(|field| whole_number(field.as_ref())).collect();
    let numbers = numbers.strip_prefix(&[None]).unwrap_or(&numbers);
    numbers.len() > 1
        && numbers.is_sorted_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a.checked_add(1) == Some(b)))
}

/// A sparse board may count up too, but it has many empty fields.
fn numbers_columns(row: &Row<'_>) -> bool {
    row.fields.iter().filter(|field| field.is_empty()).count() <= 2 && counts_up(row.fields.iter())
}

fn name(heading: &[impl AsRef<[u8]>], index: usize) -> String {
    let name = heading
        .get(index)
        .map(|name| String::from_utf8_lossy(name.as_ref()));
    match name
        .as_deref()
        .map(|name| name.trim_start_matches('#').trim())
    {
        None | Some("") => (index + 1).to_string(),
        Some(name) => name.to_owned(),
    }
}

/// Among the rows before the data, the one that names the wanted field, or else the most columns.
fn find_header(
    rows: &[Row<'_>],
    data: &[&Row<'_>],
    width: usize,
    sample: &Sample<'_>,
) -> Option<usize> {
    // What is left of a board, or stands for a missing one, is no name.
    let is_name = |field: &[u8]| {
        let is_cells = |found: &Found| matches!(found.kind, Kind::Scrap(_));
        let is_letter = matches!(field, [letter] if letter.is_ascii_alphabetic());
        let has_letter = field
            .iter()
            .any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        let is_cell_name = field.len() <= 3 && field.first().is_some_and(u8::is_ascii_alphabetic);
        has_letter
            && (is_letter
                || is_cell_name
                || !classify(&Value::text(field), sample.notation)
                    .iter()
                    .any(is_cells))
    };
    let names = |row: &Row<'_>| match numbers_columns(row) {
        true => width,
        false => row.fields.iter().filter(|field| is_name(field)).count(),
    };
    let has_wanted = |row: &Row<'_>| {
        let is_wanted =
            |at: usize| !row.fields[at].is_empty() && sample.field == Some(&name(&row.fields, at));
        names(row) > 0 && (0..row.fields.len()).any(is_wanted)
    };
    let fits = |row: &Row<'_>| {
        let is_value = |(at, field): (usize, &std::borrow::Cow<'_, [u8]>)| {
            let others = || data.iter().filter(|other| other.fields != row.fields);
            let column = || others().filter_map(|row| row.fields.get(at));
            match field.is_empty() {
                true => column().any(|value| value.len() > 2 * FEWEST_CELLS),
                false => {
                    column().any(|value| value == field)
                        || !(is_name(field) || width > FEWEST_CELLS || field[0] == b'#')
                }
            }
        };
        let is_title = width > 2 && names(row) == 1;
        let is_prose = row.is_comment() && (width == 1 || row.fields.len() != width);
        let is_data = !numbers_columns(row) && row.fields.iter().enumerate().any(is_value);
        row.fields.len().abs_diff(width) <= 1
            && 2 * names(row) >= width
            && !(is_data || is_title || is_prose)
    };
    let candidates = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| has_wanted(row) || fits(row));
    let rank = |(_, row): &(usize, &Row<'_>)| {
        let is_sentence = |field: &[u8]| field.iter().filter(|&&byte| byte == b' ').count() > 1;
        let is_terse = !row.fields.iter().any(|field| is_sentence(field));
        (
            has_wanted(row),
            !row.is_comment(),
            row.fields.len() == width,
            names(row),
            is_terse,
        )
    };
    candidates.rev().max_by_key(rank).map(|(at, _)| at)
}

/// The runs of columns with a cell each. A run with a column to spare needs a reason to drop it.
fn cell_runs(
    rows: &[&Row<'_>],
    heading: &[Vec<u8>],
    width: usize,
    notation: &Notation,
) -> Vec<Range<usize>> {
    let values = |column: usize| rows.iter().map(move |row| &row.fields[column]);
    // One row in ten may be wrong in a column, and one in any case.
    let holds_cells = |column: usize| {
        let cells = values(column)
            .filter(|value| is_cell(value, notation))
            .count();
        cells > 0 && rows.len() - cells <= rows.len() / 10 + 1
    };
    let stem = |column: usize| name(heading, column).replace(|c: char| c.is_ascii_digit(), "");
    let columns: Vec<usize> = (0..width).filter(|&column| holds_cells(column)).collect();
    let mut runs = Vec::new();
    for mut run in columns.chunk_by(|a, b| a + 1 == *b) {
        // A column that the header does not name is the index, or follows a last separator.
        while let [named @ .., last] = run
            && named.len() > FEWEST_CELLS
            && heading.get(*last).is_some_and(Vec::is_empty)
        {
            run = named;
        }
        if notation.cells_per_board(run.len() - 1).is_some() {
            let is_index = run[0] == 0 && heading.first().is_some_and(Vec::is_empty);
            let is_last_empty = rows.len() > 1 && values(run[run.len() - 1]).all(|v| v.is_empty());
            match (
                is_index || counts_up(values(run[0])),
                is_last_empty && !is_index,
            ) {
                (true, false) => run = &run[1..],
                (false, true) => run = &run[..run.len() - 1],
                _ => {}
            }
        }
        let is_boards = notation.cells_per_board(run.len()).is_some();
        for part in run.chunk_by(|&a, &b| is_boards || stem(a) == stem(b)) {
            // Too many for a row, and no board: they are reported together.
            let too_many = Some(part.len()).filter(|&length| length > 3 * FEWEST_CELLS);
            let boards = notation
                .cells_per_board(part.len())
                .or(too_many)
                .map(|n| part.chunks(n));
            runs.extend(
                boards
                    .into_iter()
                    .flatten()
                    .map(|board| board[0]..board[0] + board.len()),
            );
        }
    }
    runs
}
