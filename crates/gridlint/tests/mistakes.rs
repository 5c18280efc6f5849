//! The mistakes of an attempt, and its reward.

use std::sync::LazyLock;

use gridlint::{Board, Cell, Digit, Rules, SolveStatus, Solver, Unjudged, oracle};
use gridlint_lab::generate::{self, Kind};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Every 4×4 grid, found with nothing but the oracle.
static GRIDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let rules = Rules::for_size(4).unwrap();
    (0..16).fold(vec![vec![0; 16]], |grids, place| {
        let filled = grids.iter().flat_map(|grid| {
            (1..=4).map(|digit| [&grid[..place], &[digit], &grid[place + 1..]].concat())
        });
        filled
            .filter(|grid| oracle::is_valid(&Board::from_values(grid, &rules).unwrap()))
            .collect()
    })
});

fn differing(entries: &[u8], grid: &[u8]) -> Vec<Cell> {
    let places = (0..16).filter(|&place| ![0, grid[place]].contains(&entries[place]));
    places
        .map(|place| Cell::new(place / 4, place % 4))
        .collect()
}

/// The puzzle, with its blanks in this order given the right digit, and then a wrong one.
fn attempt(blanks: &[Cell], right: usize, wrong: usize) -> Board {
    let (mut attempt, solution) = (board(PUZZLE), board(SOLUTION));
    for (index, &cell) in blanks[..right + wrong].iter().enumerate() {
        let digit = solution.get(cell).unwrap().get();
        let digit = if index < right { digit } else { digit % 9 + 1 };
        attempt.set(cell, Digit::new(digit)).unwrap();
    }
    attempt
}

fn blanks() -> Vec<Cell> {
    let puzzle = board(PUZZLE);
    puzzle
        .rules()
        .cells()
        .filter(|&cell| puzzle.get(cell).is_none())
        .collect()
}

fn reward(attempt: &Board) -> f64 {
    Solver::new().reward(&board(PUZZLE), attempt)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(36), ..Default::default() })]

    #[test]
    fn mistakes_are_the_fewest_that_any_solution_leaves(
        givens in vec(prop_oneof![5 => Just(0_u8), 1 => 1_u8..=4], 16),
        entries in vec(0_u8..=4, 16),
    ) {
        let rules = Rules::for_size(4).unwrap();
        let [puzzle, attempt] = [&givens, &entries].map(|v| Board::from_values(v, &rules).unwrap());
        let solutions = GRIDS.iter().filter(|grid| differing(&givens, grid).is_empty());
        let ways: Vec<Vec<Cell>> = solutions.map(|grid| differing(&entries, grid)).collect();
        match Solver::new().mistakes(&puzzle, &attempt) {
            Ok(found) => {
                prop_assert!(ways.contains(&found));
                prop_assert!(ways.iter().all(|way| way.len() >= found.len()));
            }
            Err(why) => prop_assert_eq!((why, ways.len()), (Unjudged::Unsolvable, 0)),
        }
        let statuses = [SolveStatus::Unsolvable, SolveStatus::Unique, SolveStatus::Ambiguous];
        let solved = Solver::new().solve(&puzzle);
        prop_assert_eq!(solved.status, statuses[ways.len().min(2)]);
        let is_right = |grid: Board| GRIDS.iter().any(|g| g == grid.values()) && differing(&givens, grid.values()).is_empty();
        prop_assert_eq!(solved.solution.map(is_right), ways.first().map(|_| true));
    }

    #[test]
    fn the_reward_rises_with_right_entries_and_falls_with_wrong_ones(
        order in Just(blanks()).prop_shuffle(),
        (right, wrong) in (1_usize..51).prop_flat_map(|right| (Just(right), 0..51 - right)),
    ) {
        let own = reward(&attempt(&order, right, wrong));
        prop_assert!(0.0 < own && own < 1.0);
        prop_assert!(reward(&attempt(&order, right + 1, wrong)) > own);
        prop_assert!(reward(&attempt(&order, right, wrong + 1)) < own);
        prop_assert_eq!(reward(&attempt(&order, 0, wrong)), 0.0);
    }
}

#[test]
fn guessing_earns_far_less_than_honest_work() {
    let (mut random, mut fitting) = (0.0, 0.0);
    for digits in generate::boards(1, Kind::Complete).take(200) {
        let (mut blind, mut careful) = (board(PUZZLE), board(PUZZLE));
        for (index, cell) in blanks().into_iter().enumerate() {
            let in_turn = (0..9).filter_map(|turn| Digit::new((digits[index] + turn) % 9 + 1));
            blind.set(cell, in_turn.clone().next()).unwrap();
            let fits = in_turn.clone().find(|&digit| careful.allows(cell, digit));
            careful.set(cell, fits).unwrap();
        }
        random += reward(&blind) / 200.0;
        fitting += reward(&careful) / 200.0;
    }
    assert!(random < 0.005, "{random}");
    assert!(
        fitting < reward(&attempt(&blanks(), 25, 0)) / 4.0,
        "{fitting}"
    );
}

#[test]
fn what_earns_all_or_nothing() {
    assert_eq!(reward(&board(SOLUTION)), 1.0);
    assert_eq!(reward(&board(PUZZLE)), 0.0);
    assert_eq!(reward(&board(&SOLUTION.replacen('5', ".", 1))), 0.0);
    assert_eq!(reward(&board("1234 3412 2143 4321")), 0.0);
    let (solver, open) = (Solver::new(), board("12.. 34.. .... ...."));
    for solution in solver.solutions(&open, 100).unwrap() {
        assert_eq!(solver.reward(&open, &solution), 1.0);
    }
    let unsolvable = board(".123 .... 4... ....");
    assert_eq!(
        solver.reward(&unsolvable, &board(".123 ...1 4... ....")),
        0.0
    );
}

#[test]
fn a_few_slips_on_an_open_board_are_found_among_all_its_solutions() {
    let empty = Board::empty(&Rules::CLASSIC);
    for (mut values, first) in generate::boards(2, Kind::Complete).zip(0..20) {
        let places = [first, first + 23, first + 41, first + 58];
        places
            .iter()
            .for_each(|&place| values[place] = values[place] % 9 + 1);
        let attempt = Board::from_values(&values, &Rules::CLASSIC).unwrap();
        let wanted = places.map(|place| Cell::new(place / 9, place % 9));
        assert_eq!(
            Solver::with_work_limit(100_000).mistakes(&empty, &attempt),
            Ok(wanted.into())
        );
    }
}

#[test]
fn a_search_that_is_cut_short_names_no_mistakes() {
    let (empty, attempt) = (Board::empty(&Rules::CLASSIC), board(&"123".repeat(27)));
    let mistakes = |solver: Solver, attempt| solver.mistakes(&empty, attempt);
    assert_eq!(
        mistakes(Solver::with_work_limit(300), &attempt),
        Err(Unjudged::Undecided)
    );
    let small = board("1234 3412 2143 4321");
    assert_eq!(mistakes(Solver::new(), &small), Err(Unjudged::Unreadable));
}
