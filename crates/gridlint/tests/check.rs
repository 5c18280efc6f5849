//! A `Checker` gives a board one status, however it is asked.

use gridlint::{Board, Checker, Requirement, Status};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[test]
fn each_requirement_alone_and_in_a_batch() {
    use Status::{Ambiguous, Conflict, Incomplete, Unsolvable, Valid};
    let texts = [
        SOLVED,
        PUZZLE,
        "1",
        ".123456781",
        ".12345678.........9",
        "11",
    ]
    .map(|start| format!("{start:.<81}"));
    let cases = [
        (None, [Valid, Valid, Valid, Conflict, Valid, Conflict]),
        (
            Some(Requirement::Complete),
            [
                Valid, Incomplete, Incomplete, Conflict, Incomplete, Conflict,
            ],
        ),
        (
            Some(Requirement::Solvable),
            [Valid, Valid, Valid, Conflict, Unsolvable, Conflict],
        ),
        (
            Some(Requirement::Unique),
            [Valid, Valid, Ambiguous, Conflict, Unsolvable, Conflict],
        ),
    ];
    for (requirement, wanted) in cases {
        let checker = requirement
            .into_iter()
            .fold(Checker::new(), Checker::requiring);
        let batch = texts.iter().map(|text| text.as_bytes().as_array().unwrap());
        assert_eq!(checker.statuses(batch), wanted);
        for (text, status) in texts.iter().zip(wanted) {
            let finding = checker.check(text.parse::<Board>().unwrap());
            assert_eq!(finding.status, status);
            assert_eq!(finding.conflicts.is_empty(), status != Conflict);
            assert_eq!(
                finding.solutions.len(),
                if status == Ambiguous { 2 } else { 0 }
            );
        }
    }
}

#[test]
fn text_that_is_no_board_is_counted_as_malformed() {
    let checker = Checker::new();
    let mut totals = checker.summary();
    totals.add(&checker.statuses([&[b'.'; 81], &[b'1'; 81], &[b'!'; 81]].into_iter()));
    assert_eq!(
        (
            totals.valid,
            totals.invalid,
            totals.malformed,
            totals.boards()
        ),
        (1, 1, 1, 3)
    );
}
