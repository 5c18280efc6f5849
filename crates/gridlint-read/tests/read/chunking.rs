//! Odd and damaged files give the same entries however they are cut into blocks.

use std::io::Cursor;
use std::ops::ControlFlow;

use gridlint::Rules;
use gridlint_read::{Input, Options, Use};

use crate::dice::Dice;
use crate::{styles, write};

/// Side values of every kind: short, long, numbers that JSON has and has not, and boards.
const VALUES: &[&str] = &[
    "",
    "7",
    "42",
    "-3",
    "0",
    "007",
    "1.5",
    "-0.25",
    "1.",
    ".5",
    "1.2.3",
    "--1",
    "1-1",
    "1e5",
    "4E+78",
    "4.30021E+78",
    "web",
    "a b",
    " a",
    "a ",
    "#4",
    "a,b",
    "a;b",
    "a|b",
    "a:b",
    "a\"b",
    "a\"\"b",
    "a\\\"b",
    "a\\nb",
    "a\\",
    "\\q",
    "\\u12",
    "\\ud83d",
    "a\tb",
    "é",
    "１２３４",
    "null",
    "true",
    "\"q\"",
    "[1]",
    "{}",
    "0.7382910384756123",
    "0.12341234123412",
    "1234341221434321",
    "12..34..........",
    "1234 3412 2143 4321",
    "123456789012",
    "2024-01-15 12:00:00",
    "2024-01-15T12:00:00+01:00",
    "puzzles4_forum_hardest_1905",
    "New York Times (hard)",
    "550e8400-e29b-41d4-a716-446655440000",
    "xxxxxxxxxxxxxxxx",
    "123456456123231564564231312645645312",
    "53..7....6..195....98....6.8...6...34..8.3..17",
    "a long remark that goes on for more than the sixty-four bytes of one vector",
    crate::C,
];
const USUAL_VALUES: &[&str] = &["7", "42", "123", "0"];

/// `@` is a side value, and `$` a board.
const TABLES: &[(&str, &str)] = &[
    ("source,question,answer,rating\n", "@,$,$,@\n"),
    (
        "\"source\",\"question\",\"rating\"\r\n",
        "\"@\",\"$\",\"@\"\r\n",
    ),
    ("id; question; rating\n", "@; $; @\n"),
    ("id\tquestion\n", "@\t$\n"),
    ("", "@,$,@\n"),
    ("", "@ $ @\n"),
    ("", "@\t$\n"),
    ("", "$ # @\n"),
    ("", "Daily puzzle @: $\n"),
    (
        "",
        "{\"id\": @, \"source\": \"@\", \"question\": \"$\", \"answer\": \"$\"}\n",
    ),
    (
        "",
        "{\"meta\":{\"id\":@,\"tags\":[\"@\"]},\"question\":\"$\"}\n",
    ),
    (
        "[\n",
        "  {\n    \"id\": @,\n    \"note\": \"@\",\n    \"question\": \"$\"\n  },\n",
    ),
    (
        "",
        "{\"reply\" : \"So\\n@\\\"\\u00e9 @\", \"question\": \"$\"}\n",
    ),
    ("{\"rows\": [", "[@, \"$\"], "),
];

/// Every entry with all that is known of it.
fn read(bytes: &[u8], options: &Options) -> Vec<String> {
    let (mut lines, mut skipped) = (Vec::new(), 0);
    let input = Input::Reader("input".into(), Box::new(Cursor::new(bytes.to_vec())));
    let problems = gridlint_read::read(
        input,
        options,
        |_| (),
        |batch, ()| {
            lines.extend(batch.entries().map(|entry| {
                let (place, record) =
                    ((entry.line(), entry.field()), entry.record().escape_ascii());
                format!(
                    "{place:?} {:?} {:?} {record}",
                    crate::board_of(batch, entry),
                    entry.spelling()
                )
            }));
            skipped += batch.skipped_lines();
            ControlFlow::Continue(())
        },
    );
    lines.push(format!("{skipped} skipped, {problems:?}"));
    lines
}

#[track_caller]
fn assert_same(name: &str, bytes: &[u8], options: &Options) {
    let in_pieces = Options {
        block_size: 53,
        ..options.clone()
    };
    let (wanted, found) = (read(bytes, &in_pieces), read(bytes, options));
    let difference = found.iter().zip(&wanted).find(|(a, b)| a != b);
    assert!(
        difference.is_none() && found.len() == wanted.len(),
        "{name}: {difference:#?}"
    );
}

/// From empty to full, with rows or columns that count up, that are empty, or that look like other things.
fn board(size: usize, dice: &mut Dice) -> String {
    let symbols = &b"123456789ABCDEFGHIJKLMNOP"[..size];
    let (filled, digits) = (
        [0, 5, 30, 50, 100][dice.below(5)],
        [2, 4, size, size][dice.below(4)],
    );
    let row = |_| match dice.below(12) {
        0 => symbols.to_vec(),
        1 => vec![b'.'; size],
        _ => (0..size)
            .map(|_| {
                if dice.below(100) < filled {
                    symbols[dice.below(digits)]
                } else {
                    b'.'
                }
            })
            .collect(),
    };
    let cells: Vec<u8> = (0..size).flat_map(row).collect();
    let is_turned = dice.below(3) == 0;
    let place = |at: usize| {
        if is_turned {
            at % size * size + at / size
        } else {
            at
        }
    };
    (0..cells.len())
        .map(|at| char::from(cells[place(at)]))
        .collect()
}

/// Changes, adds or drops a byte here and there, past the first few records.
fn damage(text: &str, dice: &mut Dice) -> Vec<u8> {
    const BYTES: &[u8] = b"0159./:-_xAG ,;\"\\\n\r\t#]}\0\xFF";
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..8 {
        let (at, byte) = (
            bytes.len() - 1 - dice.below(bytes.len() / 2),
            BYTES[dice.below(BYTES.len())],
        );
        match dice.below(4) {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, byte),
            _ => bytes[at] = byte,
        }
    }
    bytes
}

fn table(&(header, row): &(&str, &str), rows: usize, size: usize, dice: &mut Dice) -> String {
    let mut text = header.to_owned();
    for index in 0..rows {
        for part in row.chars() {
            match part {
                '$' => text += &board(size, dice),
                '@' if index > rows / 2 && dice.below(3) == 0 => {
                    text += VALUES[dice.below(VALUES.len())]
                }
                '@' => text += USUAL_VALUES[dice.below(USUAL_VALUES.len())],
                _ => text.push(part),
            }
        }
    }
    text
}

#[test]
fn every_layout_with_odd_boards_and_damage() {
    let dice = &mut Dice::from_env();
    for (name, style) in styles::all() {
        let boards: Vec<String> = (0..120)
            .map(|index| match index {
                ..40 => dice.valid(),
                _ => board(9, dice),
            })
            .collect();
        let text = style(&boards);
        assert_same(name, text.as_bytes(), &Options::default());
        for block_size in [1000, 1 << 20] {
            let options = Options {
                block_size,
                ..Options::default()
            };
            assert_same(name, &damage(&text, dice), &options);
        }
    }
}

#[test]
fn every_size_in_lines_grids_and_lists() {
    let dice = &mut Dice::from_env();
    let layouts: [fn(&str, &str) -> String; 9] = [
        |board, blank| format!("{{\"board\": \"{}\"}}", write::cells(board, blank, "")),
        |board, blank| format!("7,{},web", write::cells(board, blank, "")),
        |board, blank| {
            let rows = write::each_row(board, |_, row| write::cells(row, blank, ""));
            format!("{{\"rows\": {:?}}}", Vec::from_iter(rows.lines()))
        },
        |board, blank| write::cells(board, blank, ""),
        |board, blank| write::cells(board, blank, " "),
        |board, blank| write::each_row(board, |_, row| write::cells(row, blank, "")),
        |board, blank| write::each_row(board, |_, row| write::cells(row, blank, " ")),
        |board, blank| write::each_row(board, |_, row| write::cells(row, blank, ",")),
        |board, _| {
            format!(
                "{{\"board\": {}}}",
                write::matrix(board, |value| value.to_string())
            )
        },
    ];
    for (size, blank) in [4, 6, 8, 9, 16, 25]
        .into_iter()
        .flat_map(|size| [".", "0", "_", "-", "x"].map(|b| (size, b)))
    {
        for (index, layout) in layouts.iter().enumerate() {
            let mut text = String::new();
            while text.len() < 8000.max(30 * size * size) {
                text += &(layout(&board(size, dice), blank) + "\n");
            }
            let name = format!("layout {index} at {size}×{size} with {blank}");
            for rules in [None, Rules::for_size(size).ok()] {
                let options = Options {
                    rules,
                    ..Options::default()
                };
                assert_same(&name, text.as_bytes(), &options);
                assert_same(&name, &damage(&text, dice), &options);
            }
        }
    }
}

#[test]
fn every_kind_of_side_value() {
    let dice = &mut Dice::from_env();
    for layout in TABLES {
        // A document ends at its first fault, so it needs many tries.
        let tries = if layout.0.starts_with(['[', '{']) {
            60
        } else {
            3
        };
        for (size, usage, field) in [
            (9, Use::Board, None),
            (6, Use::Board, None),
            (4, Use::Board, None),
            (4, Use::Answer, Some("question")),
            (9, Use::Answer, Some("question")),
        ] {
            for _ in 0..tries {
                let text = table(layout, 1200 / tries, size, dice);
                let mut options = Options::default();
                crate::take(&mut options, usage, field);
                assert_same(layout.1, text.as_bytes(), &options);
            }
        }
    }
}

/// A key that says who speaks has a record walked in full, where another is taken plainly.
#[test]
fn a_record_that_is_walked_gives_what_a_plain_one_does() {
    let dice = &mut Dice::from_env();
    for layout in TABLES
        .iter()
        .filter(|(header, row)| header.is_empty() && row.starts_with('{'))
    {
        let text = table(layout, 1200, 9, dice);
        let walked = text.replace("\n{", "\n{\"from\":0,");
        let boards = |text: &str| {
            let outcome = crate::read(text);
            let is_syntax = |entry: &&String| entry.contains("not JSON");
            (
                Vec::from_iter(
                    outcome
                        .entries
                        .iter()
                        .filter(|entry| !is_syntax(entry))
                        .cloned(),
                ),
                outcome.places,
            )
        };
        assert!(boards(&text) == boards(&walked), "{}", layout.1);
    }
}

/// Lines of one length are tested many at a time, so a fault must be seen wherever it lies among them.
#[test]
fn a_fault_at_every_place_of_a_stride() {
    let lines = format!("{}\n", crate::A).repeat(40).into_bytes();
    for at in 82 * 10..82 * 25 {
        let mut bytes = lines.clone();
        bytes[at] = if bytes[at] == b'\n' { b'1' } else { b'\n' };
        assert!(
            crate::read(&bytes)
                .entries
                .iter()
                .any(|entry| entry.starts_with('!')),
            "{at}"
        );
    }
}

/// A sample that is all plain lines is thinned, unless it has a comment.
#[test]
fn a_line_that_the_sample_passes_over_is_read_as_if_it_had_been_seen() {
    let dice = &mut Dice::from_env();
    for _ in 0..100 {
        let mut lines = Vec::from_iter((0..200).map(|_| dice.valid() + "\n"));
        lines[dice.below(200)] = board(9, dice) + "\n";
        let text = lines.concat();
        let (thinned, whole) = (crate::read(&text), crate::read(text + "# The end\n"));
        assert_eq!(thinned.entries, whole.entries);
        assert_eq!(thinned.problems, whole.problems);
    }
}

#[test]
fn a_large_grid_among_small_boards_is_not_taken_for_more_of_them() {
    let (small, row) = ("12..34.....3...1\n".repeat(5000), "1...5..........G\n");
    let outcome = crate::read([&*small, &row.repeat(16), &small].concat());
    assert_eq!(
        (outcome.entries.len(), outcome.entries[5000].len()),
        (10_001, 256)
    );
}

#[test]
fn a_full_stop_does_not_become_a_cell() {
    let line = |board: &str| format!("Daily puzzle 7: {board}\n");
    let text = line(crate::B).repeat(50) + &line(&format!("{}.", &crate::B[..80]));
    assert!(crate::read(text).entries[50].starts_with("!80 cells"));
}

#[test]
fn a_long_document_with_any_ending() {
    let dice = &mut Dice::new(0);
    let record = |id| {
        format!(
            "  {{\n    \"id\": {id},\n    \"puzzle\": \"{}\"\n  }}",
            dice.valid()
        )
    };
    let records: Vec<String> = (0..25_000).map(record).collect();
    for end in ["\n]", ",\n]", ",", ",,]"] {
        let text = format!("[\n{}{end}", records.join(",\n"));
        assert_eq!(crate::read(text).entries.len(), records.len(), "{end}");
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_columns_with_odd_rows() {
    let dice = &mut Dice::from_env();
    let odd = |index| match dice.below(if index < 600 { 1 } else { 30 }) {
        1 => board(4, dice),
        2 => dice.valid()[1..].to_owned(),
        3 => dice.valid() + "1",
        4 => dice.valid().replacen('.', "A", 1),
        5 => dice.valid().repeat(2),
        _ => board(9, dice),
    };
    let boards: Vec<String> = (0..3000).map(odd).collect();
    let bytes = write::parquet(&boards, 700, parquet::basic::Compression::SNAPPY);
    let alone = read(&bytes, &Options::default());
    for threads in [1, 2, 3, 12] {
        let options = Options {
            threads,
            ..Options::default()
        };
        assert!(read(&bytes, &options) == alone, "on {threads} threads");
    }
}
