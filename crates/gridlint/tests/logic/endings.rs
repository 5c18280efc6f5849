//! Puzzles that the steps do not solve.

use gridlint::logic::Explanation;
use gridlint::{Board, Digit, Rules, SolveStatus, Solver};

use crate::dice::Dice;
use crate::marks::{Marks, Shape};
use crate::{puzzle, replay, samples};

/// Arto Inkala's of 2012, which takes chains within chains.
const HARDEST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn ending(explanation: &Explanation) -> String {
    explanation
        .describe_ending(|digit| digit.to_string())
        .unwrap()
}

#[test]
fn a_puzzle_past_all_the_techniques_is_rated_at_least_nine() {
    let puzzle: Board = HARDEST.parse().unwrap();
    let (difficulty, explanation) = (Solver::new().rate(&puzzle), Solver::new().explain(&puzzle));
    assert_eq!(
        (
            difficulty.rating.unwrap().whole(),
            difficulty.at_least,
            difficulty.technique
        ),
        (9, true, None)
    );
    assert!(difficulty.guesses > 10 && explanation.at_least);
    assert_eq!(
        ending(&explanation),
        "there is one solution, but no technique gets any further"
    );

    let mut attempt = puzzle.clone();
    attempt.set("r1c2".parse().unwrap(), Digit::new(2)).unwrap();
    let review = Solver::new().review(&puzzle, &attempt).unwrap();
    assert!(
        !review.mistakes[0].is_explained()
            && review.mistakes[0].steps.is_empty()
            && review.next.is_empty()
    );
}

#[test]
fn with_no_solution_the_steps_hold_up_to_a_dead_end() {
    let (shape, mut dice, mut dead_ends) = (Shape::new(&Rules::CLASSIC), Dice::new(3), 0);
    for _ in 0..300 {
        let (mut puzzle, solution) = puzzle(&Rules::CLASSIC, &mut dice);
        let marks = Marks::new(&shape, &puzzle);
        let all = solution.filled().flat_map(|(cell, right)| {
            let digits = marks
                .digits(shape.place(cell))
                .into_iter()
                .filter_map(|digit| Digit::new(digit as u8));
            digits
                .filter(move |&digit| digit != right)
                .map(move |digit| (cell, digit))
        });
        let wrong = Vec::from_iter(all);
        let (cell, digit) = wrong[dice.below(wrong.len())];
        puzzle.set(cell, Some(digit)).unwrap();
        let explanation = Solver::new().explain(&puzzle);
        replay(
            &mut Marks::new(&shape, &puzzle),
            &explanation.steps,
            &puzzle,
            &[],
        );
        assert_eq!(
            (explanation.status, explanation.rating),
            (SolveStatus::Unsolvable, None)
        );
        dead_ends += usize::from(ending(&explanation).starts_with("there is no solution: "));
    }
    assert_eq!(dead_ends, 300);
}

#[test]
fn givens_that_clash_get_no_steps() {
    let explanation = Solver::new().explain(&"11.. .... .... ...4".parse().unwrap());
    assert_eq!(explanation.steps, []);
    assert_eq!(
        ending(&explanation),
        "there is no solution: 1 appears twice in row 1 (r1c1, r1c2) and twice in box 1 (r1c1, r1c2)"
    );
}

#[test]
fn the_guesses_that_a_rating_counts_are_no_part_of_what_solve_finds() {
    let puzzle: Board = HARDEST.parse().unwrap();
    let found = Solver::new().solve(&puzzle);
    assert_eq!(Solver::new().solve(found.solution.as_ref().unwrap()), found);
}

#[test]
fn a_full_board_is_rated_zero() {
    let difficulty = Solver::new().rate(&"2314 1423 4132 3241".parse().unwrap());
    assert_eq!(
        (difficulty.rating.unwrap().value(), difficulty.technique),
        (0.0, None)
    );
}

#[test]
fn a_low_work_limit_gives_the_first_steps_and_no_rating() {
    let mut cut_short = 0;
    for (puzzle, ..) in samples() {
        let whole = Solver::new().explain(&puzzle);
        for solver in [0, 30, 300, 3000].map(Solver::with_work_limit) {
            let (explanation, difficulty) = (solver.explain(&puzzle), solver.rate(&puzzle));
            assert!(
                explanation.is_finished()
                    || ending(&explanation) == "the steps reached the work limit"
            );
            for (status, rating) in [
                (explanation.status, explanation.rating),
                (difficulty.status, difficulty.rating),
            ] {
                assert!(
                    [(SolveStatus::Undecided, None), (whole.status, whole.rating)]
                        .contains(&(status, rating)),
                    "{puzzle}"
                );
            }
            cut_short += usize::from(!explanation.is_finished() && !explanation.steps.is_empty());
        }
    }
    assert!(cut_short > 30, "{cut_short}");
}

#[test]
fn an_empty_board_of_any_size_keeps_to_the_work_limit() {
    for size in [4, 9, 16, 25] {
        let explanation = Solver::with_work_limit(200_000)
            .explain(&Board::empty(&Rules::for_size(size).unwrap()));
        assert!(explanation.steps.is_empty() && explanation.rating.is_none());
    }
}
