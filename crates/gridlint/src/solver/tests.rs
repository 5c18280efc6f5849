use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Solver, Undecided, general};
use crate::{Board, DeadEnd, Rules, oracle};

const SOLVED: &[u8; 81] =
    b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn count(board: &Board, limit: u64) -> u64 {
    Solver::new().count_solutions(board, limit).unwrap()
}

fn count_generally(board: &Board, limit: u64) -> u64 {
    let solver = Solver::with_work_limit(u64::MAX);
    let mut tally = solver.tally(board, limit, false);
    let _ = general::search(&mut tally);
    tally.count
}

/// Tries every digit in the first blank, with nothing but the oracle to guide it.
fn count_by_brute_force(board: &mut Board) -> u64 {
    if !oracle::is_valid(board) {
        return 0;
    }
    let Some(cell) = board
        .rules()
        .cells()
        .find(|&cell| board.get(cell).is_none())
    else {
        return 1;
    };
    let counts = board.rules().digits().map(|digit| {
        board.set(cell, Some(digit)).unwrap();
        count_by_brute_force(board)
    });
    let total = counts.sum();
    board.set(cell, None).unwrap();
    total
}

#[test]
fn known_numbers_of_grids() {
    let grids = |rules: Rules| count(&Board::empty(&rules), u64::MAX);
    assert_eq!(grids(Rules::for_size(4).unwrap()), 288);
    assert_eq!(grids(Rules::for_size(4).unwrap().with_diagonals()), 48);
    assert_eq!(
        grids(Rules::from_boxes(1, 4).unwrap()),
        576,
        "Latin squares"
    );
}

#[test]
fn every_size_can_be_filled() {
    for size in [4, 6, 8, 9, 12, 16, 25] {
        let empty = Board::empty(&Rules::for_size(size).unwrap());
        let solutions = Solver::new().solutions(&empty, 2).unwrap();
        assert_ne!(solutions[0], solutions[1]);
        assert!(
            solutions
                .iter()
                .all(|s| s.is_complete() && oracle::is_valid(s))
        );
    }
}

/// Each has a contradiction that plain backtracking takes seconds or minutes to meet.
#[test]
fn sparse_unsolvable_boards_take_little_work() {
    let frugal = Solver::with_work_limit(Solver::DEFAULT_WORK_LIMIT / 100);
    for text in [
        "...........6.4.....3............5..8........5..1.7......2....5..45.8.......21....",
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    ] {
        assert_eq!(frugal.count_solutions(&text.parse().unwrap(), 2), Ok(0));
    }
}

#[test]
fn the_work_limit_gives_no_guess() {
    for size in [9, 16] {
        let empty = Board::empty(&Rules::for_size(size).unwrap());
        assert_eq!(
            Solver::with_work_limit(5).count_solutions(&empty, 2),
            Err(Undecided)
        );
        assert_eq!(count(&empty, 0), 0);
    }
}

#[test]
fn a_digit_without_a_place_is_named() {
    let board: Board = "12.. ...3 .... ....".parse().unwrap();
    let dead_end = board.dead_end().unwrap();
    assert!(matches!(dead_end, DeadEnd::NoPlace(..)));
    assert_eq!(alloc::format!("{dead_end}"), "3 has no place in row 1");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(36),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_classic_search_agrees_with_the_general_one(
        density in 15..70u8,
        rolls in prop::collection::vec(0..100u8, 81),
        overwrites in prop::collection::vec((0..81usize, 1..=9u8), 0..3),
    ) {
        let keep = |(digit, roll): (&u8, &u8)| if *roll < density { digit - b'0' } else { 0 };
        let mut values: Vec<u8> = SOLVED.iter().zip(&rolls).map(keep).collect();
        overwrites.into_iter().for_each(|(place, digit)| values[place] = digit);
        let board = Board::from_values(&values, &Rules::CLASSIC).unwrap();

        let mut solutions = Solver::new().solutions(&board, 40).unwrap();
        solutions.sort_by(|a, b| a.values().cmp(b.values()));
        solutions.dedup();
        prop_assert_eq!(solutions.len() as u64, count_generally(&board, 40));
        prop_assert!(board.dead_end().is_none() || solutions.is_empty());
        for solution in &solutions {
            prop_assert!(solution.is_complete() && solution.is_valid());
            prop_assert!(board.filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        }
    }

    #[test]
    fn the_general_search_agrees_with_brute_force(
        labels in Just(b"aaaabbbbccccdddd".to_vec()).prop_shuffle(),
        kind in 0..3,
        givens in prop::collection::vec((0..16usize, 1..=4u8), 3..7),
    ) {
        let plain = Rules::for_size(4).unwrap();
        let rules = [plain.clone(), plain.with_diagonals(), Rules::from_regions(&labels).unwrap()];
        let mut values = [0; 16];
        givens.into_iter().for_each(|(place, digit)| values[place] = digit);
        let mut board = Board::from_values(&values, &rules[kind as usize]).unwrap();
        prop_assert_eq!(count(&board, u64::MAX), count_by_brute_force(&mut board));
    }
}
