//! Why an entry is wrong, and the next hint.

use gridlint::logic::{Mistake, Rating, Step};
use gridlint::{Board, Cell, Digit, Rules, Solver, Unjudged};

use crate::dice::Dice;
use crate::marks::{Marks, Shape};
use crate::{patterns, puzzle, replay, samples};

/// Some right entries, and some wrong ones that clash with no given.
fn attempt(marks: &Marks<'_>, puzzle: &Board, solution: &Board, dice: &mut Dice) -> Board {
    let mut attempt = puzzle.clone();
    for cell in puzzle
        .rules()
        .cells()
        .filter(|&cell| puzzle.get(cell).is_none())
    {
        let digits = marks.digits(marks.shape.place(cell));
        let any = Digit::new(digits[dice.below(digits.len())] as u8);
        attempt
            .set(cell, [any, solution.get(cell), None, None][dice.below(4)])
            .unwrap();
    }
    attempt
}

fn rules_out(mut marks: Marks<'_>, steps: &[Step], mistake: &Mistake) -> bool {
    let mut holds = |step: &Step| {
        patterns::holds(&marks, step)
            .then(|| marks.apply(step))
            .is_some()
    };
    steps.iter().all(&mut holds)
        && !marks.has((marks.shape.place(mistake.cell), mistake.digit.get().into()))
}

#[test]
fn a_reason_holds_by_itself_and_has_no_step_to_spare() {
    let (mut dice, mut lengths) = (Dice::new(2), Vec::new());
    let random = Vec::from_iter((0..60).map(|_| puzzle(&Rules::CLASSIC, &mut dice).0));
    for puzzle in samples().map(|(puzzle, ..)| puzzle).chain(random) {
        let shape = Shape::new(puzzle.rules());
        let (solution, marks) = (
            Solver::new().solve(&puzzle).solution.unwrap(),
            Marks::new(&shape, &puzzle),
        );
        let attempt = attempt(&marks, &puzzle, &solution, &mut dice);
        let review = Solver::new().review(&puzzle, &attempt).unwrap();
        let wrong = attempt
            .filled()
            .filter(|&(cell, digit)| solution.get(cell) != Some(digit));
        assert!(wrong.eq(review.mistakes.iter().map(|own| (own.cell, own.digit))));
        let is_easy = Solver::new().rate(&puzzle).rating <= Some(Rating::from_tenths(23));
        for mistake in &review.mistakes {
            let is_in_the_way = |&(cell, digit): &(Cell, Digit)| {
                digit == mistake.digit && shape.sees[shape.place(cell)][shape.place(mistake.cell)]
            };
            let in_the_way = review.board.filled().filter(is_in_the_way);
            assert!(
                in_the_way
                    .map(|(cell, _)| cell)
                    .eq(mistake.clashes.iter().copied())
            );
            assert!(mistake.is_explained() && !mistake.uses_entries);
            assert!(
                rules_out(marks.clone(), &mistake.steps, mistake),
                "{puzzle}: {mistake}"
            );
            // A harder step may hold with more candidates than it was found with.
            for left_out in
                (0..mistake.steps.len()).filter(|_| mistake.steps.iter().all(Step::is_single))
            {
                let mut fewer = mistake.steps.clone();
                fewer.remove(left_out);
                assert!(
                    !rules_out(marks.clone(), &fewer, mistake),
                    "{puzzle}: {mistake}"
                );
            }
            lengths.extend(is_easy.then_some(mistake.steps.len()));
        }

        let (last, others) = review.next.split_last().unwrap();
        assert!(last.placed.len() == 1 && others.iter().all(|step| step.placed.is_empty()));
        assert!(
            review
                .mistakes
                .iter()
                .all(|own| review.board.get(own.cell).is_none())
        );
        replay(
            &mut Marks::new(&shape, &review.board),
            &review.next,
            &review.board,
            &[solution],
        );
    }
    lengths.sort();
    assert!(
        lengths.len() > 200 && lengths[lengths.len() / 2] <= 5,
        "{lengths:?}"
    );
}

#[test]
fn a_hint_has_only_the_removals_that_its_placement_needs() {
    let mut shortened = 0;
    for (puzzle, ..) in samples() {
        let shape = Shape::new(puzzle.rules());
        let steps = Solver::new().explain(&puzzle).steps;
        let (mut board, solution) = (
            puzzle.clone(),
            Solver::new().solve(&puzzle).solution.unwrap(),
        );
        for placed in steps.iter().map_while(|step| step.placed.first()) {
            board.set(placed.cell, Some(placed.digit)).unwrap();
        }
        let (all, next) = (
            Solver::new().explain(&board).steps,
            Solver::new().review(&puzzle, &board).unwrap().next,
        );
        replay(&mut Marks::new(&shape, &board), &next, &board, &[solution]);
        let first = all.iter().position(|step| !step.placed.is_empty());
        assert_eq!(next.last(), first.map(|first| &all[first]));
        shortened += usize::from(Some(next.len()) <= first);
    }
    assert!(shortened > 10, "{shortened}");
}

fn reasons(puzzle: &str, attempt: &str) -> Vec<(usize, String)> {
    let review = Solver::new().review(&puzzle.parse().unwrap(), &attempt.parse().unwrap());
    let mistakes = review.unwrap().mistakes;
    Vec::from_iter(
        mistakes
            .iter()
            .map(|own| (own.steps.len(), own.to_string())),
    )
}

#[test]
fn a_given_needs_no_step_to_rule_an_entry_out() {
    let wanted = [
        "r1c1 cannot be 3, because it is given as 2.",
        "r2c1 cannot be 4, because r2c2 is 4 and both are in row 2.",
    ];
    assert_eq!(
        reasons("2..4 .4.. 4.3. ...1", "3..4 44.. 4.3. ...1"),
        wanted.map(|text| (0, text.into()))
    );
}

#[test]
fn with_several_solutions_a_reason_may_start_from_the_other_entries() {
    let (puzzle, attempt) = (
        "1... .... .... ....".parse().unwrap(),
        "1234 34.. .... 33..".parse().unwrap(),
    );
    let review = Solver::new().review(&puzzle, &attempt).unwrap();
    assert_eq!(review.mistakes[0].cell, Cell::new(3, 0));
    assert!(review.mistakes.len() == 1 && review.mistakes[0].uses_entries);
    assert_eq!(
        review.mistakes[0].to_string(),
        "With the other entries, r4c1 cannot be 3, because r2c1 is 3 and both are in column 1."
    );
}

#[test]
fn a_puzzle_with_no_solution_has_no_mistakes_to_tell() {
    let puzzle = ".123 .... 4... ....".parse().unwrap();
    assert_eq!(
        Solver::new().review(&puzzle, &puzzle),
        Err(Unjudged::Unsolvable)
    );
}
