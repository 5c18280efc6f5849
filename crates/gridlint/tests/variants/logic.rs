//! Steps under variant rules.

use gridlint::Constraint::{AntiKnight, Cage};
use gridlint::logic::{Candidate, PencilMarks, Technique};
use gridlint::{Board, Digit, Rules, Solver};

use crate::dice::Dice;
use crate::random::{self, KINDS, erased, under};
use crate::{cells, starting};

#[test]
fn under_each_kind_of_rule_the_steps_keep_to_every_solution() {
    let (mut dice, mut from_clues, mut finished) = (Dice::new(9), 0, 0);
    for (size, kind) in [4, 4, 6, 6, 6, 9, 9]
        .into_iter()
        .flat_map(|size| (0..KINDS).map(move |kind| (size, kind)))
    {
        let grid = random::solved(&Rules::for_size(size).unwrap(), &mut dice);
        let kinds = [kind, kind, dice.below(KINDS), dice.below(KINDS)];
        let constraints = Vec::from_iter(
            kinds
                .iter()
                .filter_map(|&kind| random::kept_by(&grid, kind, &mut dice)),
        );
        let puzzle = erased(&under(&grid, &constraints), 70, &mut dice);
        let (explanation, solutions) = (
            Solver::new().explain(&puzzle),
            Solver::new().solutions(&puzzle, 100).unwrap(),
        );
        let mut marks = PencilMarks::new(&puzzle);
        for step in &explanation.steps {
            for solution in &solutions {
                let is_right = |own: &Candidate| solution.get(own.cell) == Some(own.digit);
                assert!(
                    step.placed.iter().all(is_right) && !step.removed.iter().any(is_right),
                    "{puzzle:?}: {step}"
                );
            }
            assert!(
                step.placed
                    .iter()
                    .chain(&step.removed)
                    .all(|own| marks.get(own.cell).contains(own.digit)),
                "{step}"
            );
            marks.apply(step);
            from_clues += usize::from(step.rating.is_none());
        }
        assert!(explanation.rating.is_none() || puzzle.rules().constraints().is_empty());
        assert_eq!(explanation.is_finished(), marks.board().is_complete());
        finished += usize::from(explanation.is_finished());
    }
    assert!(from_clues > 300 && finished > 30, "{from_clues} {finished}");
}

#[test]
fn with_random_clues_the_steps_never_finish_a_board_that_has_no_solution() {
    let mut dice = Dice::new(10);
    for kind in (0..10).flat_map(|_| 0..KINDS) {
        let grid = random::solved(&Rules::for_size(4).unwrap(), &mut dice);
        let constraints =
            [kind, dice.below(KINDS)].map(|kind| random::constraint(kind, 4, &mut dice));
        let puzzle = erased(&under(&grid, &constraints), 70, &mut dice);
        let explanation = Solver::new().explain(&puzzle);
        assert!(
            explanation
                .steps
                .iter()
                .all(|step| step.to_string().ends_with('.'))
        );
        assert!(
            !explanation.is_finished() || Solver::new().count_solutions(&puzzle, 2) == Ok(1),
            "{puzzle:?}"
        );
    }
}

fn sentences(puzzle: &Board, technique: Technique) -> Vec<String> {
    let steps = Solver::new().explain(puzzle).steps.into_iter();
    Vec::from_iter(
        steps
            .filter(|step| step.technique == technique)
            .map(|step| step.to_string()),
    )
}

#[test]
fn a_cage_narrows_its_cells_and_then_its_neighbours() {
    let sentences = sentences(
        &starting("", &[Cage(cells("11 12"), Some(3))]),
        Technique::Clue,
    );
    assert_eq!(
        sentences[0],
        "The cage at r1c1 must sum to 3, which leaves r1c1 and r1c2 only 1 or 2."
    );
    assert!(sentences[1].starts_with(
        "The cage at r1c1 must sum to 3. That means r1c1 or r1c2 is 1. So r1c3, r1c4,"
    ));
}

#[test]
fn the_cages_of_a_row_leave_a_sum_for_the_rest() {
    let cages = [
        Cage(cells("11 12 13 14"), Some(20)),
        Cage(cells("15 16 17 18"), Some(21)),
    ];
    assert_eq!(
        sentences(&starting("", &cages), Technique::ImpliedSum),
        [
            "The total of row 1, with the cage at r1c1 and the cage at r1c5, must make r1c9 = 4, which leaves r1c9 only 4."
        ]
    );
}

#[test]
fn a_clue_that_rules_an_entry_out_at_once_is_its_whole_reason() {
    let puzzle = starting("..345678", &[Cage(cells("11 21"), Some(5))]);
    let mut attempt = puzzle.clone();
    attempt.set(cells("21")[0], Digit::new(9)).unwrap();
    let steps = &Solver::new().review(&puzzle, &attempt).unwrap().mistakes[0].steps;
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| step.technique)),
        [Technique::Clue]
    );
}

#[test]
fn a_clue_that_cannot_hold_is_named() {
    let explanation = Solver::new().explain(&starting("", &[Cage(cells("11 12"), Some(40))]));
    let ending = explanation
        .describe_ending(|digit| digit.to_string())
        .unwrap();
    assert_eq!(
        ending,
        "there is no solution: the cage at r1c1 must sum to 40, which is impossible"
    );
}

#[test]
fn cells_that_a_clue_keeps_apart_see_each_other() {
    let puzzle = starting("..5", &[AntiKnight]);
    let mut attempt = puzzle.clone();
    attempt.set(cells("25")[0], Digit::new(5)).unwrap();
    let review = Solver::new().review(&puzzle, &attempt).unwrap();
    assert_eq!(
        review.mistakes[0].to_string(),
        "r2c5 cannot be 5, because r1c3 is 5 and a clue keeps the two apart."
    );
}
