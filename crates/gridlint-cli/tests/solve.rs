//! `gridlint solve`, through the binary.

use gridlint::{AnswerVerdict, Board, Score};
use snapbox::cmd::{Command, OutputAssert};

const UNIQUE: &str = "2..4.4..4.3....1";
const SOLUTION: &str = "2314142341323241";
const AMBIGUOUS: &str = "12..34..........";
const UNSOLVABLE: &str = "123....4........";

fn run(args: &str, input: &str) -> OutputAssert {
    Command::new(env!("CARGO_BIN_EXE_gridlint"))
        .args(args.split(' '))
        .stdin(input)
        .assert()
}

#[test]
fn each_board_has_a_line_and_the_worst_sets_the_status() {
    for (second, line, status) in [
        (UNIQUE, SOLUTION, 0),
        (AMBIGUOUS, "12[..]", 0),
        (UNSOLVABLE, "unsolvable", 1),
        ("11..34..........", "unsolvable", 1),
        (&UNIQUE[1..], "malformed", 2),
    ] {
        let run = run(
            "solve --output lines",
            &format!("{UNIQUE}\n{second}\n{UNIQUE}\n"),
        );
        run.code(status)
            .stdout_eq(format!("{SOLUTION}\n{line}\n{SOLUTION}\n"));
    }
    run("solve --output lines --work-limit 1", &".".repeat(81))
        .code(2)
        .stdout_eq("undecided\n");
    run("solve --output lines", "").code(2).stdout_eq("");
}

#[test]
fn a_record_has_a_status_and_a_solution() {
    let input = format!("{UNIQUE}\n{AMBIGUOUS}\n{UNSOLVABLE}\n{}\n", &UNIQUE[1..]);
    run("solve --output json", &input)
        .code(2)
        .stdout_eq(concat!(
            r#"{[..]"line":1,"status":"unique","solution":"2314142341323241"}"#,
            "\n",
            r#"{[..]"line":2,"status":"ambiguous","solution":"12[..]"}"#,
            "\n",
            r#"{[..]"line":3,"status":"unsolvable","solution":null}"#,
            "\n",
            r#"{[..]"line":4,"status":"malformed","solution":null,"message":"15 cells[..]"}"#,
            "\n",
        ));
}

#[test]
fn each_solution_solves_its_own_board_on_any_threads() {
    let stdout =
        |run: OutputAssert| String::from_utf8(run.code(0).get_output().stdout.clone()).unwrap();
    let grids = stdout(run("generate --kind complete --count 3000", ""));
    let erase = |(at, cell)| {
        if at % 7 < 4 && cell != '\n' {
            '.'
        } else {
            cell
        }
    };
    let puzzles = String::from_iter(grids.chars().enumerate().map(erase));
    let solutions = stdout(run("solve --output lines", &puzzles));
    assert_eq!(solutions.lines().count(), 3000);
    assert!(solutions == stdout(run("solve --output lines --threads 1", &puzzles)));
    for (puzzle, solution) in puzzles.lines().zip(solutions.lines()) {
        let [puzzle, solution]: [Board; 2] = [puzzle, solution].map(|text| text.parse().unwrap());
        assert_eq!(
            Score::new(&puzzle, Some(&solution)).verdict,
            AnswerVerdict::Solved
        );
    }
}

#[test]
fn the_rules_and_the_symbols_are_the_board_s() {
    run("solve --output lines --diagonal", "1234....2.......")
        .code(0)
        .stdout_eq("1234432121433412\n");
    let letters = run("solve --output lines --symbols A-D", "B..D.D..D.C....A");
    letters.code(0).stdout_eq("BCADADBCDACBCBDA\n");
}
