//! The checker and the solver beside the oracle, which knows only complete boards.

use std::collections::BTreeSet;

use gridlint::{Board, Constraint, Rules, Solver, oracle};

use crate::dice::Dice;
use crate::random::{self, KINDS, erased, under};
use crate::{cells, starting};

fn extends(grid: &Board, board: &Board) -> bool {
    board
        .filled()
        .all(|(cell, digit)| grid.get(cell) == Some(digit))
}

/// The solutions of a board, from those that it has under its units alone.
fn by_brute_force(board: &Board, grids: &[Board]) -> Vec<Board> {
    let fitting = grids.iter().filter(|grid| extends(grid, board));
    let ruled = fitting.map(|grid| grid.with_rules(board.rules()).unwrap());
    ruled.filter(oracle::is_valid).collect()
}

fn assert_solutions(board: &Board, wanted: &[Board]) {
    let sorted = |boards: &[Board]| {
        let mut texts = Vec::from_iter(boards.iter().map(Board::to_string));
        texts.sort();
        texts
    };
    let found = Solver::new().solutions(board, u64::MAX).unwrap();
    assert_eq!(sorted(&found), sorted(wanted), "{board:?}");
}

#[test]
fn complete_boards_break_just_the_rules_that_the_oracle_says() {
    let mut dice = Dice::new(1);
    let mut outcomes = BTreeSet::new();
    for size in [4, 6, 8, 9, 12] {
        let rules = Rules::for_size(size).unwrap();
        let grids = Vec::from_iter((0..6).map(|_| random::solved(&rules, &mut dice)));
        for (kind, round) in (0..KINDS).flat_map(|kind| (0..90).map(move |round| (kind, round))) {
            // Digits at random repeat in units too, which must not confuse a clue.
            let junk = Vec::from_iter(rules.cells().map(|_| 1 + dice.below(size) as u8));
            let junk = Board::from_values(&junk, &rules).unwrap();
            let kinds = [kind, dice.below(KINDS)];
            let constraints = kinds.map(|kind| random::constraint(kind, size, &mut dice));
            let board = under(grids.get(round % 8).unwrap_or(&junk), &constraints);
            let wanted =
                BTreeSet::from_iter(oracle::broken(&board).into_iter().map(Constraint::rule));
            let found = BTreeSet::from_iter(board.violations().iter().map(|one| one.rule));
            assert_eq!(found, wanted, "{board:?}");
            assert_eq!(board.is_valid(), oracle::is_valid(&board), "{board:?}");
            outcomes.insert((kind, wanted.contains(constraints[0].rule())));
        }
    }
    let has_both =
        |&kind: &usize| outcomes.contains(&(kind, true)) && outcomes.contains(&(kind, false));
    assert!((8..KINDS).all(|kind| has_both(&kind)), "{outcomes:?}");
}

#[test]
fn on_4x4_no_board_that_can_be_completed_is_invalid_and_every_count_is_right() {
    let mut dice = Dice::new(2);
    let tilings = [
        Rules::for_size(4),
        Rules::from_regions(b"aaabcabbccdbcddd"),
        Rules::from_boxes(1, 4),
    ];
    let (mut solvable, mut caught_early) = (0, 0);
    for rules in tilings.map(Result::unwrap) {
        let grids = Solver::new()
            .solutions(&Board::empty(&rules), u64::MAX)
            .unwrap();
        for (kind, others) in (0..KINDS).flat_map(|kind| [0, 0, 0, 1, 1, 2].map(|n| (kind, n))) {
            let kinds = Vec::from_iter((0..others).map(|_| dice.below(KINDS)).chain([kind]));
            let constraints = Vec::from_iter(
                kinds
                    .iter()
                    .map(|&kind| random::constraint(kind, 4, &mut dice)),
            );
            let empty = under(&Board::empty(&rules), &constraints);
            let solutions = by_brute_force(&empty, &grids);
            assert_solutions(&empty, &solutions);
            for percent in (0..40).map(|round| 20 + 2 * round) {
                let board = erased(&grids[dice.below(grids.len())], percent, &mut dice);
                let board = board.with_rules(empty.rules()).unwrap();
                let Some(solution) = solutions.iter().find(|grid| extends(grid, &board)) else {
                    assert_eq!(Solver::new().count_solutions(&board, 1), Ok(0), "{board:?}");
                    caught_early += usize::from(!board.is_complete() && !board.is_valid());
                    continue;
                };
                solvable += 1;
                assert!(board.is_valid() && board.dead_end().is_none(), "{board:?}");
                assert!(
                    solution
                        .filled()
                        .all(|(cell, digit)| board.allows(cell, digit)),
                    "{board:?}"
                );
            }
        }
    }
    assert!(
        solvable > 5000 && caught_early > 5000,
        "{solvable} {caught_early}"
    );
}

#[test]
fn larger_boards_have_the_solutions_that_brute_force_finds() {
    let mut dice = Dice::new(3);
    let (mut boards, mut narrowed) = (0, 0);
    for (size, percent) in [(6, 72), (9, 62), (12, 53), (16, 47)] {
        let rules = Rules::for_size(size).unwrap();
        for kind in 0..KINDS {
            let grid = random::solved(&rules, &mut dice);
            let kinds = [kind, kind, kind, 8 + dice.below(KINDS - 8)];
            let kept = Vec::from_iter(
                kinds
                    .into_iter()
                    .filter_map(|kind| random::kept_by(&grid, kind, &mut dice)),
            );
            let plain = erased(&grid, percent, &mut dice);
            let board = under(&plain, &kept);
            assert!(board.is_valid(), "{board:?}");
            let grids = Solver::new().solutions(&plain, 400).unwrap();
            if grids.len() < 400 {
                let wanted = by_brute_force(&board, &grids);
                assert_solutions(&board, &wanted);
                boards += 1;
                narrowed += usize::from(wanted.len() < grids.len());
            }
        }
    }
    assert!(boards > 100 && narrowed > 50, "{boards} {narrowed}");
}

/// With so few givens the search fails hundreds of times, and so learns, restarts and drops clauses between solutions.
#[test]
fn long_searches_find_each_solution_once() {
    let (mut dice, rules) = (Dice::new(6), Rules::for_size(6).unwrap());
    let plain = Board::parse(&format!("{:.<36}", "145236"), &rules).unwrap();
    let grids = Solver::new().solutions(&plain, u64::MAX).unwrap();
    for kind in 8..KINDS {
        let grid = &grids[dice.below(grids.len())];
        let kinds = [kind, kind, 8 + dice.below(KINDS - 8)].into_iter();
        let kept = Vec::from_iter(kinds.filter_map(|kind| random::kept_by(grid, kind, &mut dice)));
        let board = under(&plain, &kept);
        let all = grids
            .iter()
            .map(|grid| grid.with_rules(board.rules()).unwrap());
        let wanted = Vec::from_iter(all.filter(|grid| grid.violations().is_empty()));
        assert_solutions(&board, &wanted);
    }
}

#[test]
fn the_rules_of_the_miracle_sudoku_have_72_solutions() {
    use Constraint::*;
    // They leave one grid, in 8 symmetries and 9 shifts of its digits.
    let miracle = starting("", &[AntiKnight, AntiKing, NonConsecutive]);
    assert_eq!(Solver::new().count_solutions(&miracle, 100), Ok(72));
}

/// Sums that cover the board are where the solver adds sums of its own.
#[test]
fn killers_with_no_givens_have_the_solutions_that_brute_force_finds() {
    let (mut dice, rules) = (Dice::new(4), Rules::from_boxes(1, 4).unwrap());
    let grids = Solver::new()
        .solutions(&Board::empty(&rules), u64::MAX)
        .unwrap();
    for _ in 0..200 {
        let grid = &grids[dice.below(grids.len())];
        let mut cells = Vec::from_iter(rules.cells());
        cells.rotate_left(dice.below(16));
        let mut constraints = Vec::from_iter(random::kept_by(grid, 26, &mut dice));
        for cage in cells.chunks(2 + dice.below(4)).skip(dice.below(2)) {
            let sum = cage
                .iter()
                .map(|&cell| u32::from(grid.get(cell).unwrap().get()))
                .sum();
            constraints.push(Constraint::LittleKiller(cage.to_vec(), sum));
        }
        let board = under(&Board::empty(&rules), &constraints);
        assert_solutions(&board, &by_brute_force(&board, &grids));
    }
}

#[test]
fn mistakes_are_the_fewest_under_the_constraints() {
    let (mut dice, rules) = (Dice::new(5), Rules::for_size(4).unwrap());
    let grids = Solver::new()
        .solutions(&Board::empty(&rules), u64::MAX)
        .unwrap();
    for kind in 0..KINDS {
        let kept = random::kept_by(&grids[dice.below(grids.len())], kind, &mut dice);
        let puzzle = under(&Board::empty(&rules), kept.as_slice());
        let solutions = by_brute_force(&puzzle, &grids);
        for _ in 0..10 {
            let attempt = erased(&grids[dice.below(grids.len())], 20, &mut dice);
            let attempt = attempt.with_rules(puzzle.rules()).unwrap();
            let distance = |grid: &Board| {
                attempt
                    .filled()
                    .filter(|&(cell, digit)| grid.get(cell) != Some(digit))
                    .count()
            };
            let mistakes = Solver::new().mistakes(&puzzle, &attempt).unwrap();
            assert_eq!(
                Some(mistakes.len()),
                solutions.iter().map(distance).min(),
                "{attempt:?}"
            );
        }
    }
}

/// No grid at random keeps these, so the tests above see them only broken.
#[test]
fn the_oracle_accepts_what_keeps_a_rule_for_the_whole_board() {
    use Constraint::*;
    let dot = Difference(cells("11 12").try_into().unwrap(), 1);
    for rule in [AntiKnight, AntiKing, NonConsecutive, NegativeRatio] {
        let empty = starting("12", &[rule, dot.clone()]);
        let solution = Solver::new().solutions(&empty, 1).unwrap().remove(0);
        assert!(oracle::is_valid(&solution), "{solution:?}");
    }
}
