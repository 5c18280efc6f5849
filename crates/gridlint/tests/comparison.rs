//! Two groups of answers, side by side.

mod dice;

use dice::Dice;
use gridlint::{Board, Comparison, Evaluation, Label, Score};

/// Each answer is a puzzle, a model, and whether it is solved.
fn compare(answers: impl IntoIterator<Item = (u64, i64, bool)>) -> Vec<Comparison> {
    let board: Board = "1234 3412 2143 4321".parse().unwrap();
    let scores = [Score::new(&board, None), Score::new(&board, Some(&board))];
    let mut evaluation = Evaluation::comparing();
    for (puzzle, model, is_solved) in answers {
        evaluation.add(
            puzzle,
            Some(&Label::Integer(model)),
            &scores[usize::from(is_solved)],
        );
    }
    evaluation.into_comparisons()
}

#[test]
fn the_interval_covers_the_true_difference_about_95_times_in_100() {
    const RUNS: usize = 2000;
    // For each kind of puzzle, the chance in 100 that each model solves it.
    let worlds: [&[[usize; 2]]; 3] = [
        &[[90, 90], [50, 50], [10, 10]],
        &[[95, 85], [70, 30], [10, 20], [30, 5]],
        &[[100, 90], [80, 10], [40, 0]],
    ];
    let mut dice = Dice::new(95);
    for kinds in worlds {
        let truth = kinds
            .iter()
            .map(|[a, b]| *a as f64 - *b as f64)
            .sum::<f64>()
            / (100 * kinds.len()) as f64;
        for (puzzles, samples) in [(30, [1, 1]), (200, [1, 1]), (30, [8, 8]), (60, [4, 2])] {
            let mut covers = || {
                let mut answers = Vec::new();
                for puzzle in 0..puzzles {
                    let chances = kinds[dice.below(kinds.len())];
                    for model in [0, 1] {
                        let each = (0..samples[model]).map(|_| dice.below(100) < chances[model]);
                        answers.extend(each.map(|is_solved| (puzzle, model as i64, is_solved)));
                    }
                }
                let found = &compare(answers)[0];
                let (low, high) = found.interval().unwrap();
                (low..=high).contains(&if found.a == Label::Integer(0) {
                    truth
                } else {
                    -truth
                })
            };
            let share = (0..RUNS).filter(|_| covers()).count() as f64 / RUNS as f64;
            assert!(
                (0.93..=0.975).contains(&share),
                "{share} of {kinds:?} at {puzzles} × {samples:?}"
            );
        }
    }
}

#[test]
fn with_one_answer_a_puzzle_it_is_clear_where_mcnemars_test_says_so() {
    for (wins, losses) in (1..30).flat_map(|wins| (0..=wins).map(move |losses| (wins, losses))) {
        let outcome = |puzzle| {
            [
                (puzzle, 0, puzzle < wins),
                (puzzle, 1, (wins..wins + losses).contains(&puzzle)),
            ]
        };
        let found = &compare((0..100).flat_map(outcome))[0];
        assert_eq!(
            (found.puzzles(), found.wins(), found.losses()),
            (100, wins, losses)
        );
        let statistic = (wins - losses).pow(2) as f64 / (wins + losses) as f64;
        assert_eq!(found.is_clear(), statistic > 3.8415, "{wins} to {losses}");
    }
}

#[test]
fn only_shared_puzzles_count_and_each_weighs_the_same() {
    let first = [
        (1, 1, true),
        (2, 1, false),
        (2, 1, true),
        (2, 1, true),
        (2, 1, true),
    ];
    // This one has the higher rate, but only by puzzles of its own.
    let second = (3..50)
        .map(|puzzle| (puzzle, 2, true))
        .chain([(1, 2, false), (2, 2, true)]);
    let all = compare(first.into_iter().chain(second).chain([(99, 3, false)]));
    let figures = |own: &Comparison| {
        (
            own.a.to_string(),
            own.b.to_string(),
            own.puzzles(),
            own.difference(),
        )
    };
    let wanted = [
        ("1", "2", 2, Some(0.375)),
        ("2", "3", 0, None),
        ("1", "3", 0, None),
    ];
    assert_eq!(
        Vec::from_iter(all.iter().map(figures)),
        wanted.map(|(a, b, n, d)| (a.into(), b.into(), n, d))
    );
    assert_eq!(
        (all[0].interval(), all[1].interval()),
        (Some((-1.0, 1.0)), None)
    );
}

#[test]
fn models_that_always_agree_may_still_differ_a_little() {
    let found = &compare((0..100).flat_map(|puzzle| [(puzzle, 0, true), (puzzle, 1, true)]))[0];
    let (low, high) = found.interval().unwrap();
    assert!(low == -high && (0.015..0.03).contains(&high) && !found.is_clear());
}
