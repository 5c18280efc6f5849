//! Scoring answers, one at a time and in batches.

use gridlint::{AnswerVerdict, Board, Error, Kernel, Rules, Score, ScoreSummary, oracle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn an_answer_gets_the_first_verdict_that_applies() {
    let puzzle = board("12.. 34.. .... ....");
    let verdict = |text| Score::new(&puzzle, Some(&board(text))).verdict;
    assert_eq!(verdict("1234 3412 2143 4321"), AnswerVerdict::Solved);
    assert_eq!(verdict("1234 3412 2143 432."), AnswerVerdict::Incomplete);
    assert_eq!(verdict("1234 3412 2143 433."), AnswerVerdict::Conflict);
    assert_eq!(verdict(".234 3412 2143 433."), AnswerVerdict::ChangedGiven);
    assert_eq!(verdict("2134 3412 1243 4321"), AnswerVerdict::ChangedGiven);
    assert_eq!(verdict(&".".repeat(81)), AnswerVerdict::Unreadable);
}

#[test]
fn stored_solutions_are_compared_and_scored_too() {
    let puzzle = board("12.. 34.. .... ....");
    let (stored, other) = (board("1234 3412 2143 4321"), board("1234 3412 4321 2143"));
    let mut summary = ScoreSummary::default();
    for (answer, stored) in [
        (Some(&stored), Some(&stored)),
        (Some(&other), Some(&stored)),
        (None, Some(&stored)),
        (Some(&puzzle), Some(&puzzle)),
        (None, None),
    ] {
        summary.add(&Score::with_stored(&puzzle, answer, stored));
    }
    let totals = summary.stored().unwrap();
    assert_eq!(
        AnswerVerdict::ALL.map(|verdict| summary.count(verdict)),
        [2, 0, 0, 1, 2]
    );
    assert_eq!((totals.exact_matches, totals.solved_but_different), (2, 1));
    assert_eq!((totals.matching_blanks, totals.blanks), (12 + 4, 5 * 12));
    assert_eq!(totals.wrong_solutions, 2);
}

#[test]
fn a_batch_fails_on_a_malformed_puzzle_or_unequal_lengths() {
    let mut puzzles = [[0u8; 81]; 100];
    puzzles[70][3] = 10;
    let score = |answers| Kernel::best().score_values(&puzzles, answers, None, &mut Vec::new());
    assert_eq!(score(&puzzles), Err(Error::MalformedPuzzle(70)));
    assert_eq!(score(&puzzles[1..]), Err(Error::UnequalBatches(100, 99)));
}

fn damaged_solution(most: i32, changes: usize) -> impl Strategy<Value = [i32; 81]> {
    prop::collection::vec((0..81usize, 0..=most), 0..changes).prop_map(|changes| {
        let mut values = std::array::from_fn(|i| (i / 9 * 3 + i / 27 + i) as i32 % 9 + 1);
        changes
            .into_iter()
            .for_each(|(at, value)| values[at] = value);
        values
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(36),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_batch_scores_as_single_answers_do(rows in prop::collection::vec(
        (damaged_solution(0, 300), prop_oneof![damaged_solution(10, 3), damaged_solution(2, 200)], damaged_solution(10, 2)),
        0..140,
    )) {
        let read = |values: &[i32; 81]| Board::from_values(values, &Rules::CLASSIC).ok();
        let mut wanted = Vec::new();
        for (puzzle, answer, stored) in &rows {
            let answer = read(answer);
            let score = Score::with_stored(&read(puzzle).unwrap(), answer.as_ref(), read(stored).as_ref());
            prop_assert_eq!(usize::from(score.conflict_count), answer.map_or(0, |a| oracle::conflicts(&a).len()));
            wanted.push(score);
        }
        let shifted = |values: [i32; 81]| values.map(|value| value + 1);
        let (puzzles, answers, stored): (Vec<_>, Vec<_>, Vec<_>) =
            rows.into_iter().map(|(p, a, s)| (shifted(p), shifted(a), shifted(s))).collect();
        for kernel in Kernel::available() {
            let mut scores = Vec::new();
            let narrow = |boards| kernel.narrow(boards, 1, &mut Vec::new()).to_vec();
            let (puzzles, answers, stored) = (narrow(&puzzles), narrow(&answers), narrow(&stored));
            kernel.score_values(&puzzles, &answers, Some(&stored), &mut scores).unwrap();
            prop_assert_eq!(&scores, &wanted);
        }
    }
}
