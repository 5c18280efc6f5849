//! Every step is right, and is what it claims to be.

use std::collections::BTreeSet;

use gridlint::logic::{Candidate, PencilMarks, Rating, Technique};
use gridlint::{Board, Rules, Solver};

use crate::dice::Dice;
use crate::marks::{Marks, Shape};
use crate::{patterns, puzzle, replay, samples};

const JIGSAW: &[u8; 49] = b"aaaabbbaacbbbbaccccddeeccdddeeefddgeeffgggffffggg";

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Returns the techniques that it takes.
fn assert_sound(shape: &Shape, puzzle: &Board, solution: Board) -> Vec<Technique> {
    let (explanation, difficulty) = (Solver::new().explain(puzzle), Solver::new().rate(puzzle));
    let mut marks = Marks::new(shape, puzzle);
    replay(&mut marks, &explanation.steps, puzzle, &[solution]);
    assert_eq!(
        explanation.is_finished(),
        !marks.values.contains(&0),
        "{puzzle}"
    );
    assert_eq!(
        (explanation.rating, explanation.at_least),
        (difficulty.rating, difficulty.at_least),
        "{puzzle}"
    );
    if explanation.is_finished() {
        let hardest = explanation
            .steps
            .iter()
            .find(|step| step.rating >= explanation.rating)
            .unwrap();
        assert_eq!(
            (hardest.rating, Some(hardest.technique)),
            (difficulty.rating, difficulty.technique),
            "{puzzle}"
        );
        assert!(
            explanation
                .steps
                .iter()
                .all(|step| step.rating <= hardest.rating),
            "{puzzle}"
        );
    }
    assert!(
        Rating::scale().any(|rating| Some(rating) == difficulty.rating),
        "{puzzle}"
    );
    Vec::from_iter(explanation.steps.iter().map(|step| step.technique))
}

/// `GRIDLINT_SEED` picks other puzzles, and `GRIDLINT_PUZZLES` says how many of the classic ones.
#[test]
fn steps_hold_on_random_puzzles_of_several_sizes_and_shapes() {
    let (mut dice, count) = (
        Dice::new(setting("GRIDLINT_SEED", 0)),
        setting("GRIDLINT_PUZZLES", 1500),
    );
    let sized = |size| Rules::for_size(size).unwrap();
    for (rules, share) in [
        (Rules::CLASSIC, 1),
        (sized(4), 30),
        (sized(6), 5),
        (sized(8), 10),
        (sized(6).with_diagonals(), 20),
        (sized(9).with_diagonals(), 100),
        (Rules::from_regions(JIGSAW).unwrap(), 50),
        (Rules::from_boxes(1, 6).unwrap(), 50),
        (sized(12), 750),
        (sized(16), 1500),
    ] {
        let shape = Shape::new(&rules);
        for _ in 0..count.div_ceil(share) {
            let (puzzle, solution) = puzzle(&rules, &mut dice);
            assert_sound(&shape, &puzzle, solution);
        }
    }
}

#[test]
fn each_technique_has_a_sample_that_keeps_its_rating() {
    let mut seen = BTreeSet::new();
    for (puzzle, rating, technique) in samples() {
        let shape = Shape::new(puzzle.rules());
        let difficulty = Solver::new().rate(&puzzle);
        let found = (
            difficulty.rating.unwrap().to_string(),
            difficulty.technique.unwrap().name(),
        );
        assert_eq!(found, (rating.into(), technique), "{puzzle}");
        seen.extend(assert_sound(
            &shape,
            &puzzle,
            Solver::new().solve(&puzzle).solution.unwrap(),
        ));
    }
    // The two that are left are for variants.
    assert_eq!(seen.len(), Technique::Clue as usize);
}

#[test]
fn the_check_of_patterns_refuses_a_step_that_removes_a_right_digit() {
    for (puzzle, ..) in samples() {
        let shape = Shape::new(puzzle.rules());
        let (solution, mut marks) = (
            Solver::new().solve(&puzzle).solution.unwrap(),
            Marks::new(&shape, &puzzle),
        );
        let mut at_first = Marks::new(&shape, &Board::empty(puzzle.rules()));
        at_first.values.clone_from(&marks.values);
        for step in Solver::new().explain(&puzzle).steps {
            let mut wrong = step.clone();
            for Candidate { cell, digit } in &mut wrong.removed {
                *digit = solution.get(*cell).unwrap();
            }
            assert!(
                step.removed.is_empty() || !patterns::holds(&marks, &wrong),
                "{step}"
            );
            assert!(
                step.technique == Technique::LastCell || !patterns::holds(&at_first, &step),
                "{step}"
            );
            marks.apply(&step);
        }
    }
}

#[test]
fn with_several_solutions_the_steps_keep_to_them_all_and_never_rely_on_uniqueness() {
    let (shape, mut dice, mut harder) = (Shape::new(&Rules::CLASSIC), Dice::new(1), 0);
    for _ in 0..300 {
        let (mut puzzle, _) = puzzle(&Rules::CLASSIC, &mut dice);
        let (given, _) = puzzle.filled().nth(dice.below(17)).unwrap();
        puzzle.set(given, None).unwrap();
        let (solutions, explanation) = (
            Solver::new().solutions(&puzzle, 200).unwrap(),
            Solver::new().explain(&puzzle),
        );
        replay(
            &mut Marks::new(&shape, &puzzle),
            &explanation.steps,
            &puzzle,
            &solutions,
        );
        assert!(solutions.len() > 1 && explanation.rating.is_none() && !explanation.is_finished());
        let uniqueness = [
            Technique::UniqueRectangle,
            Technique::UniqueLoop,
            Technique::Bug,
        ];
        assert!(
            explanation
                .steps
                .iter()
                .all(|step| !uniqueness.contains(&step.technique)),
            "{puzzle}"
        );
        harder += explanation
            .steps
            .iter()
            .filter(|step| !step.is_single())
            .count();
    }
    assert!(harder > 300, "{harder}");
}

#[test]
fn pencil_marks_follow_the_steps() {
    for (puzzle, ..) in samples() {
        let shape = Shape::new(puzzle.rules());
        let (mut plain, mut marks) = (Marks::new(&shape, &puzzle), PencilMarks::new(&puzzle));
        for step in Solver::new().explain(&puzzle).steps {
            for cell in puzzle.rules().cells() {
                let digits = marks.get(cell).iter().map(|digit| usize::from(digit.get()));
                assert!(
                    digits.eq(plain.digits(shape.place(cell))),
                    "{puzzle}: {step}"
                );
            }
            plain.apply(&step);
            marks.apply(&step);
        }
        assert_eq!(
            Some(marks.board()),
            Solver::new().solve(&puzzle).solution.as_ref()
        );
    }
}

#[test]
fn the_units_of_a_step_hold_its_whole_pattern() {
    let mut counts = BTreeSet::new();
    for (puzzle, ..) in samples() {
        for step in Solver::new().explain(&puzzle).steps {
            let count = match step.technique {
                Technique::NakedSingle | Technique::XyWing | Technique::XyzWing => 0,
                Technique::HiddenSingle | Technique::Pointing | Technique::NakedPair => 1,
                Technique::XWing => 2,
                Technique::Swordfish => 3,
                _ => continue,
            };
            assert_eq!(step.units().len(), count, "{step}");
            let is_within =
                |&cell| (puzzle.rules().units_of(cell)).any(|unit| step.units().contains(&unit));
            assert!(count == 0 || step.cells.iter().all(is_within), "{step}");
            counts.insert(count);
        }
    }
    assert_eq!(counts.len(), 4);
}
