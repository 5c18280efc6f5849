//! Finding a table's separator, its header, and the columns that have a cell each.

use std::ops::Range;

use gridlint_text::thresholds::{FEWEST_CELLS, LARGEST, WIDEST_ROW};
use gridlint_text::{
    Found, Kind, Notation, Value, classify, is_cell, is_comment, is_negligible, whole_number,
};

use super::sample::{Claim, Sample};
use crate::formats::csv::{Dialect, Row, Rows};
use crate::formats::{Form, Layout, Reader};

/// Rows enough to find the header and the columns of cells.
const ROWS_TRIED: usize = 256;
/// Rows of data enough to show the width, and which separator leaves boards whole.
const DATA_ROWS_TRIED: usize = 32;
/// One row in so many may be wrong in a column of cells, and one in any case.
const ROWS_PER_SLIP: usize = 10;
/// In a row of cells, at least one field in so many is a number, however sparse the board.
const FIELDS_PER_CLUE: usize = 8;
/// Such as `c80`.
const LONGEST_CELL_NAME: usize = 3;
/// A header may leave an index and a last column unnamed.
const MOST_UNNAMED: usize = 2;

pub(super) fn claim(sample: &Sample<'_>) -> Option<(Layout, Claim)> {
    let is_claimed =
        sample.is_forced() || sample.is_named(&["csv", "tsv"]) || sample.field().is_some();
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
    let other = (sample.field().is_some() && !has_field)
        .then(other)
        .flatten();
    let one_column = || is_claimed.then(|| with_separator(sample, b',', true))?;
    other
        .or(usual)
        .or_else(one_column)
        .map(|(_, claimed)| claimed)
}

/// Whether it has the field that is asked for, how many fields are a board, and its width.
type Rank = (bool, usize, usize);

fn with_separator(
    sample: &Sample<'_>,
    separator: u8,
    is_claimed: bool,
) -> Option<(Rank, (Layout, Claim))> {
    let notation = &sample.notation;
    let mut reader = Rows::new(sample.lines(), separator);
    let mut row = Row::default();
    let rows = std::iter::from_fn(|| reader.read(&mut row).then(|| row.clone()));
    let rows = Vec::from_iter(
        rows.take_while(|row| row.is_ended || sample.is_whole)
            .take(ROWS_TRIED),
    );
    let held = |field: &[u8]| match is_negligible(field, notation) {
        true => Vec::new(),
        false => classify(&Value::text(field), notation),
    };
    let is_data = |row: &Row<'_>| {
        let cells = row
            .fields
            .iter()
            .filter(|field| whole_number(field).is_some() || field.len() == 1);
        let is_cells =
            row.fields.len() >= FEWEST_CELLS && FIELDS_PER_CLUE * cells.count() > row.fields.len();
        (is_cells && !numbers_columns(row))
            || row
                .fields
                .iter()
                .any(|f| held(f).iter().any(Found::is_meant))
    };
    let first_data = rows
        .iter()
        .position(|row| !is_comment(row.bytes) && is_data(row));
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
        .take(DATA_ROWS_TRIED)
        .flat_map(|row| &row.fields);
    let is_bare =
        |found: &[Found]| matches!(found, [one] if one.is_meant() && !one.is_among_words());
    let bare = fields.filter(|field| is_bare(&held(field))).count();
    let has_boards = bare > 0 || !cell_runs.is_empty();
    // JSON and the lists of a program have commas too, and brackets that close on another line.
    let is_code = |row: &Row<'_>| {
        row.bytes.starts_with(b"{\"")
            || row.bytes.trim_ascii_end().ends_with(b"[")
            || row.bytes.trim_ascii_start().starts_with(b"]")
    };
    if !is_claimed
        && (width == 1
            || rows.iter().any(|row| !row.is_open && is_code(row))
            || !(has_boards || header.is_some()))
    {
        return None;
    }
    // With no header, rows of the right width are data even if they hold no board.
    let is_preamble = |row: &&Row<'_>| match &row.fields[..] {
        _ if is_data(row) && row.fields.len() == width => false,
        // A block may end after such a row, and so it cannot be a part of a passage.
        _ if row.is_open => false,
        [title, rest @ ..] if rest.len() + 1 == width => {
            let is_title = title.contains(&b' ') || !title.iter().any(u8::is_ascii_digit);
            is_comment(row.bytes)
                || (width > 1 && is_title && rest.iter().all(|field| field.is_empty()))
        }
        // Excel takes the separator from a first line such as `sep=;`.
        fields => fields.len() == 1 || is_comment(row.bytes) || row.bytes.starts_with(b"sep="),
    };
    let preamble =
        header.unwrap_or_else(|| rows[..first_data].iter().take_while(is_preamble).count());
    let length = |count: usize| rows[..count].iter().map(|row| row.bytes.len()).sum();
    let has_field = sample.field().is_some_and(|wanted| {
        let is_number = wanted
            .parse()
            .is_ok_and(|number| (1..=width).contains(&number));
        (is_number && width > 1) || names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
    });
    let claim = match header {
        _ if sample.field().is_some() => Claim::Certain,
        Some(at) if !numbers_columns(&rows[at]) => Claim::Likely,
        // Sixteen cells in a row may be a row of a grid, and more may not.
        _ if cell_runs.iter().any(|run| run.len() >= LARGEST) => Claim::Likely,
        _ => Claim::Possible,
    };
    let form = Form::Table {
        separator: Some(separator).filter(|_| width > 1),
        header: header.map(|_| String::from_utf8_lossy(&heading.join(&separator)).into_owned()),
    };
    let dialect = Dialect {
        separator,
        names,
        cell_runs,
        heading,
        preamble: length(preamble),
    };
    let mut layout = Layout::new(Reader::Blocks(Box::new(dialect)), form);
    layout.header_length = header.map_or(0, |at| length(at + 1));
    Some(((has_field, bare, width), (layout, claim)))
}

/// The commonest number of fields among the rows that count. Of two, the greater: rows get cut.
fn usual_width(rows: &[Row<'_>], counts: impl Fn(&Row<'_>) -> bool) -> Option<usize> {
    let rows = rows
        .iter()
        .filter(|row| !is_comment(row.bytes) && !row.bytes.trim_ascii().is_empty());
    let rows = rows.filter(|row| counts(row)).take(DATA_ROWS_TRIED);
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
    row.fields.iter().filter(|field| field.is_empty()).count() <= MOST_UNNAMED
        && counts_up(row.fields.iter())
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
        let is_cell_name =
            field.len() <= LONGEST_CELL_NAME && field.first().is_some_and(u8::is_ascii_alphabetic);
        has_letter
            && (is_letter
                || is_cell_name
                || !classify(&Value::text(field), &sample.notation)
                    .iter()
                    .any(is_cells))
    };
    let names = |row: &Row<'_>| match numbers_columns(row) {
        true => width,
        false => row.fields.iter().filter(|field| is_name(field)).count(),
    };
    let has_wanted = |row: &Row<'_>| {
        let is_wanted = |at: usize| {
            !row.fields[at].is_empty() && sample.field() == Some(&name(&row.fields, at))
        };
        names(row) > 0 && (0..row.fields.len()).any(is_wanted)
    };
    let fits = |row: &Row<'_>| {
        let is_value = |(at, field): (usize, &std::borrow::Cow<'_, [u8]>)| {
            let others = || data.iter().filter(|other| other.fields != row.fields);
            let column = || others().filter_map(|row| row.fields.get(at));
            match field.is_empty() {
                true => column().any(|value| value.len() >= LARGEST),
                false => {
                    column().any(|value| value == field)
                        || !(is_name(field) || width > FEWEST_CELLS || field[0] == b'#')
                }
            }
        };
        let is_title = width > MOST_UNNAMED && names(row) == 1;
        let is_prose = is_comment(row.bytes) && (width == 1 || row.fields.len() != width);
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
            !is_comment(row.bytes),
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
    let holds_cells = |column: usize| {
        let cells = values(column)
            .filter(|value| is_cell(value, notation))
            .count();
        cells > 0 && rows.len() - cells <= rows.len() / ROWS_PER_SLIP + 1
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
            let too_many = Some(part.len()).filter(|&length| length > WIDEST_ROW);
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
