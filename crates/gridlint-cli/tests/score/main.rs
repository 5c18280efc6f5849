//! `gridlint score`, through the binary.

mod chats;
mod comparisons;
mod games;
mod ids;
mod logs;
mod mistakes;
mod moves;

use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};

const PUZZLE: &str = "1200340000000000";
const STORED: &str = "1234341221434321";
const OTHER: &str = "1234341243212143";
/// A puzzle with one solution, and that.
const UNIQUE: (&str, &str) = ("2..4.4..4.3....1", "2314142341323241");

/// In a folder with these files, of which the first is also standard input.
fn score_files(files: &[(&str, &str)], args: &str) -> OutputAssert {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let command = Command::new(env!("CARGO_BIN_EXE_gridlint")).current_dir(folder.path());
    command
        .arg("score")
        .args(args.split(' '))
        .stdin(files[0].1)
        .assert()
}

fn score(first: &str, second: &str, args: &str) -> OutputAssert {
    score_files(&[("a", first), ("b", second)], args)
}

fn json_lines(records: impl IntoIterator<Item = Value>) -> String {
    records
        .into_iter()
        .map(|record| format!("{record}\n"))
        .collect()
}

fn records(run: OutputAssert) -> Vec<Value> {
    let run = run.code(0);
    let records = serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter();
    records.map(Result::unwrap).collect()
}

fn verdicts(run: OutputAssert) -> String {
    let records = records(run);
    Vec::from_iter(
        records
            .iter()
            .map(|record| record["verdict"].as_str().unwrap()),
    )
    .join(" ")
}

#[test]
fn a_bad_answer_keeps_its_place() {
    let puzzles = format!("# Five\n{}", format!("{PUZZLE}\n").repeat(5));
    let answers = format!("<pad>\n{OTHER}\n\n1234\n{PUZZLE}\n\n\n");
    let wanted = "unreadable solved unreadable unreadable incomplete";
    assert_eq!(
        verdicts(score(&puzzles, &answers, "a b --output json")),
        wanted
    );
}

#[test]
fn both_can_come_from_one_file_or_one_pipe() {
    let answers = [
        format!(", \"a\": \"{OTHER}\""),
        String::new(),
        format!(", \"a\": \"{PUZZLE}\""),
    ];
    let records = answers.map(|answer| format!("{{\"p\": \"Solve {PUZZLE}, please\"{answer}}}"));
    let files = [
        records.join("\n"),
        format!("{{\"runs\": [{}]}}", records.join(",")),
        format!("p,a\n{PUZZLE},{OTHER}\n{PUZZLE},\n{PUZZLE},{PUZZLE}\n"),
        format!(
            "{{\"p\": {:?}, \"a\": {:?}}}",
            [PUZZLE; 3],
            [OTHER, "", PUZZLE]
        ),
    ];
    for (text, input) in files.iter().flat_map(|text| [(text, "a"), (text, "-")]) {
        let run = score(
            text,
            "",
            &format!("{input} --puzzle-field p --answer-field a --output json"),
        );
        assert_eq!(verdicts(run), "solved unreadable incomplete", "{text}");
    }
}

#[test]
fn the_totals_against_stored_solutions() {
    let table = format!("p,s\n{PUZZLE},{STORED}\n{PUZZLE},{STORED}\n{PUZZLE},{PUZZLE}\n");
    let answers = format!("{STORED}\n{OTHER}\nno\n");
    let run = score(
        &table,
        &answers,
        "a b --puzzle-field p --solution-field s --output json --summary",
    );
    run.code(0).stdout_eq(concat!(
        r#"{"answers":3,"unreadable":1,"changed_given":0,"conflict":0,"incomplete":0,"solved":2,"#,
        r#""solved_rate":0.666[..],"solved_interval":[0.0941[..],0.9746[..]],"failed":0,"echoes":0,"#,
        r#""puzzles":1,"pass_at":{"1":0.666[..],"2":1.0,"3":1.0},"samples":[[3,2,1]],"exact_matches":1,"#,
        r#""solved_but_different":1,"wrong_solutions":1,"blank_accuracy":0.444[..],"blanks":36,"matching_blanks":16}"#,
        "\n"
    ));
}

/// Runs of classic boards are totalled at once, and anything else one by one.
#[test]
fn the_totals_of_a_long_table_count_each_row() {
    const SOLVED: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let puzzle = format!("{}{}", &SOLVED[..72], ".".repeat(9));
    let kinds = [
        ("solved", SOLVED.to_owned()),
        ("solved", format!("It is {SOLVED}")),
        ("incomplete", puzzle.replace('.', "0")),
        ("conflict", format!("{}7", &SOLVED[..80])),
        ("changed_given", format!(".{}", &SOLVED[1..])),
        ("unreadable", SOLVED[1..].to_owned()),
        ("unreadable", STORED.to_owned()),
    ];
    // Runs of every length up to a few hundred.
    let rows = (0..20_000_usize).map(|row| &kinds[(3 * row).isqrt() % kinds.len()]);
    let table = rows
        .clone()
        .map(|(_, answer)| format!("{puzzle},{answer},{SOLVED}\n"));
    let table = "p,a,s\n".to_owned() + &table.collect::<String>();
    let args = "a --puzzle-field p --answer-field a --solution-field s --output json";
    let wanted: Vec<&str> = rows.map(|(verdict, _)| *verdict).collect();
    assert!(verdicts(score(&table, "", args)) == wanted.join(" "));

    let totals = &records(score(&table, "", &format!("{args} --summary")))[0];
    for (verdict, _) in &kinds {
        assert_eq!(
            totals[verdict],
            wanted.iter().filter(|own| *own == verdict).count()
        );
    }
    assert_eq!(totals["exact_matches"], totals["solved"]);
}

#[test]
fn each_row_of_a_long_table_pairs_its_own_fields_in_any_order_of_columns() {
    const GRID: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let without = |cell: usize| format!("{}.{}", &GRID[..cell], &GRID[cell + 1..]);
    let cells = (0..3000_usize).map(|row| (row % 3, row % 7));
    let wanted = Vec::from_iter(cells.clone().map(|(puzzle, answer)| match answer {
        3.. => "solved",
        _ if answer == puzzle => "incomplete",
        _ => "changed_given",
    }));
    for (header, layout) in [
        ("p,a,n\n", "P,A,N\n"),
        ("a,n,p\n", "A,\"N\",P\n"),
        ("", "{\"a\":\"A\",\"n\":N,\"p\":\"P\"}\n"),
    ] {
        let rows = cells.clone().enumerate().map(|(row, (puzzle, answer))| {
            let answer = if answer < 3 { &without(answer) } else { GRID };
            let numbered = layout.replace('N', &row.to_string());
            numbered.replace('P', &without(puzzle)).replace('A', answer)
        });
        let table = header.to_owned() + &rows.collect::<String>();
        let run = score(
            &table,
            "",
            "a --puzzle-field p --answer-field a --output json",
        );
        assert!(verdicts(run) == wanted.join(" "), "{layout}");
    }
}

#[test]
fn what_cannot_be_scored_has_no_totals() {
    let (one, two) = (format!("{PUZZLE}\n"), format!("{PUZZLE}\n{PUZZLE}\n"));
    let several = format!("{{\"a\": {:?}}}\n", [STORED, OTHER]).repeat(2);
    for (first, second, args, message) in [
        (&*one, &*two, "a b", "1 puzzles but 2 answers"),
        (&two, &one, "a b", "2 puzzles but 1 answers"),
        (&two, &one, "a a --solutions b", "2 puzzles but 1 solutions"),
        (
            &format!("{one}{}\n", &PUZZLE[1..]),
            &two,
            "a b",
            "a:2: the puzzle is malformed: 15 cells",
        ),
        (
            &format!("p,s\n{PUZZLE},{PUZZLE}\n"),
            &one,
            "a b",
            "(p, s); name the one to read with --puzzle-field",
        ),
        (
            &several,
            &two,
            "a b --puzzle-field a",
            "a:1: several boards",
        ),
        (
            &two,
            &several,
            "a b --answer-field answer",
            "the fields are a",
        ),
        (&one, "", "a missing", "no such file"),
    ] {
        score(first, second, args)
            .code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: [..]{message}[..]\n"));
    }
}
