use gridlint::{Board, Cell};
use snapbox::cmd::Command;

use crate::{CLASHING, SOLVED, VALID, check, generate, records, stdout};

const UNSOLVABLE: &str =
    ".12345678...........................9............................................";

#[test]
fn each_requirement_gives_its_reason() {
    let empty = ".".repeat(81);
    let boards = [SOLVED, VALID, &empty, UNSOLVABLE, CLASHING];
    let reasons = |requirement| {
        let run = check(&boards)
            .args(["--output", "json", "--require", requirement])
            .assert();
        let reason =
            |record: &serde_json::Value| record["reason"].as_str().unwrap_or("-").to_owned();
        records(&run.code(1))
            .iter()
            .map(reason)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        reasons("complete"),
        "- incomplete incomplete incomplete conflict"
    );
    assert_eq!(reasons("solvable"), "- - - unsolvable conflict");
    assert_eq!(reasons("unique"), "- - ambiguous unsolvable conflict");
}

#[test]
fn proofs_are_given() {
    let run = check(&[
        "12343412.1.3.3.1",
        "--require",
        "unique",
        "--output",
        "json",
    ])
    .assert();
    let mut solutions: Vec<String> =
        serde_json::from_value(records(&run)[0]["solutions"].take()).unwrap();
    solutions.sort();
    assert_eq!(solutions, ["1234341221434321", "1234341241232341"]);
    let run = check(&[UNSOLVABLE, "--require", "solvable"]).assert();
    run.stdout_eq("invalid: no solution: no digit can go in r1c1\n...\n 1 │[.] 1  2 │[..]\n...");
}

#[test]
fn the_work_limit_leaves_a_board_undecided() {
    let run = |output| {
        check(&[
            &".".repeat(81),
            "--require",
            "unique",
            "--work-limit",
            "2",
            "--output",
            output,
        ])
        .assert()
        .code(2)
    };
    assert_eq!(records(&run("json"))[0]["status"], "undecided");
    run("bool")
        .stdout_eq("error\n")
        .stderr_eq("[..]--work-limit[..]\n");
}

#[test]
fn sparse_boards_need_little_of_the_work_limit() {
    let args = [
        "--require",
        "unique",
        "--work-limit",
        "1000000",
        "--output",
        "json",
        "--summary",
    ];
    let run = check(&args)
        .stdin(generate(&["--count", "20000"]))
        .assert()
        .code(1);
    assert_eq!(records(&run)[0]["undecided"], 0);
}

#[test]
#[ignore = "needs qqwing"]
fn counts_agree_with_qqwing() {
    let qqwing = |args: &[&str], input: &str| {
        stdout(
            &Command::new("qqwing")
                .args(args)
                .stdin(input)
                .assert()
                .success(),
        )
        .to_owned()
    };
    let mut puzzles = String::new();
    for (index, line) in qqwing(&["--generate", "250", "--one-line"], "")
        .repeat(8)
        .lines()
        .enumerate()
    {
        let mut board: Board = line.parse().unwrap();
        // In turn, a clue is added, rightly or not, and one is taken away. None may clash, since
        // qqwing gives no count for an invalid board.
        let adds = index / 250 % 2 == 0;
        let mut cells = (0..81)
            .map(|step| (index * 7 + step) % 81)
            .map(|at| Cell::new(at / 9, at % 9));
        let cell = cells
            .find(|&cell| board.get(cell).is_none() == adds)
            .unwrap();
        let digit = board
            .rules()
            .digits()
            .find(|&digit| adds && board.allows(cell, digit));
        board.set(cell, digit).unwrap();
        puzzles += &format!("{board}\n");
    }
    let answers = qqwing(&["--solve", "--count-solutions", "--nosolution"], &puzzles);
    let count = |line: &str| match line.split_whitespace().find_map(|word| word.parse().ok()) {
        Some(count) => count,
        None => u64::from(line.contains("unique")),
    };
    let theirs: Vec<u64> = answers.lines().map(count).collect();
    let solver = gridlint::Solver::new();
    let ours: Vec<u64> = puzzles
        .lines()
        .map(|line| {
            solver
                .count_solutions(&line.parse().unwrap(), u64::MAX)
                .unwrap()
        })
        .collect();
    assert!(ours.len() == 2000 && [0, 1, 2].iter().all(|count| ours.contains(count)));
    assert_eq!(ours, theirs);
}
