//! Audits, against a plain one that keeps every board.

mod dice;

use dice::Dice;
use gridlint::audit::{Audit, Examined, Fault, Kind};
use gridlint::{Board, Checker, Requirement, Rules, SolveStatus, Solver};
use gridlint_lab::generate;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn examined(board: &Board) -> Examined {
    Examined::new(board.clone(), &Solver::new())
}

fn kinds(faults: &[Fault]) -> Vec<Kind> {
    faults.iter().map(|fault| fault.kind).collect()
}

/// The board with its digits shifted, and perhaps upside down, mirrored or transposed.
fn disguise(board: &Board, dice: &mut Dice) -> Board {
    let (size, shift) = (board.rules().size(), dice.below(2));
    let (height, width) = board.rules().box_shape().unwrap();
    let [flips, mirrors, transposes] = [(); 3].map(|()| dice.below(2) == 1);
    let values = (0..size * size).map(|place| {
        let turned = |line, turns| if turns { size - 1 - line } else { line };
        let (row, column) = (turned(place / size, flips), turned(place % size, mirrors));
        let source = match transposes && height == width {
            true => column * size + row,
            false => row * size + column,
        };
        match usize::from(board.values()[source]) {
            0 => 0,
            digit => ((digit + shift) % size + 1) as u8,
        }
    });
    Board::from_values(&Vec::from_iter(values), board.rules()).unwrap()
}

/// Boards of every kind under several rules, most of them one of a few in disguise.
fn data_set(seed: u64, count: usize) -> Vec<Board> {
    let mut dice = Dice::new(1);
    let classic = [generate::Kind::Mixed, generate::Kind::Complete]
        .into_iter()
        .flat_map(|kind| generate::boards(1, kind).take(20));
    let mut pool =
        Vec::from_iter(classic.map(|values| Board::from_values(&values, &Rules::CLASSIC).unwrap()));
    let symmetric = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
    let mut grids = vec![Vec::<u8>::from_iter(symmetric)];
    for sparse in generate::boards(2, generate::Kind::Complete).take(5) {
        let sparse = Vec::from_iter((0..81).map(|cell| sparse[cell] * u8::from(cell % 4 == 0)));
        let found = Solver::new().solve(&Board::from_values(&sparse, &Rules::CLASSIC).unwrap());
        grids.push(found.solution.unwrap().values().to_vec());
    }
    for grid in grids.iter().cycle().take(40) {
        let values = grid.iter().map(|&v| v * u8::from(dice.below(3) > 0));
        pool.push(Board::from_values(&Vec::from_iter(values), &Rules::CLASSIC).unwrap());
    }
    let small = [4, 6].map(|size| Rules::for_size(size).unwrap());
    for rules in [&small[0], &small[1], &small[0].clone().with_diagonals()] {
        let grid = Solver::new().solve(&Board::empty(rules)).solution.unwrap();
        for share in 0..30 {
            let values = grid
                .values()
                .iter()
                .map(|&v| v * u8::from(dice.below(30) < share));
            pool.push(Board::from_values(&Vec::from_iter(values), rules).unwrap());
        }
    }
    let mut dice = Dice::new(seed);
    (0..count)
        .map(|_| disguise(&pool[dice.below(pool.len())], &mut dice))
        .collect()
}

fn twin(boards: &[Board], forms: &[Option<Board>], wanted: &Board) -> Option<(usize, bool)> {
    let form = wanted.canonical();
    let equal = boards.iter().position(|board| board == wanted);
    let equivalent = || {
        forms[..boards.len()]
            .iter()
            .position(|other| *other == form)
    };
    (equal.map(|at| (at, true))).or_else(|| Some((equivalent()?, false)))
}

fn grid(board: &Board) -> Option<Board> {
    let found = Solver::new().solve(board);
    found
        .solution
        .filter(|_| found.status == SolveStatus::Unique)?
        .canonical()
}

#[test]
fn twins_and_grids_are_those_that_a_plain_search_finds() {
    let (own, other) = (data_set(2, 1500), data_set(3, 150));
    let forms = |boards: &[Board]| Vec::from_iter(boards.iter().map(Board::canonical));
    let (own_forms, other_forms) = (forms(&own), forms(&other));
    let only_solution = |board: &Board| {
        let mut solutions = Solver::new().solutions(board, 2).unwrap();
        solutions
            .pop()
            .filter(|_| solutions.is_empty() && board.rules().size() >= 6)
    };
    let other_solutions = Vec::from_iter(other.iter().map(only_solution));
    let mut audit = Audit::new();
    for (place, board) in (0..).zip(&other) {
        audit.add_against(u64::MAX - place, &examined(board));
    }
    for (index, board) in own.iter().enumerate() {
        let repeat = twin(&own[..index], &own_forms, board).map(|(at, is_equal)| {
            let kind = [Kind::Equivalent, Kind::Duplicate][usize::from(is_equal)];
            (kind, at as u64, own[at].clone())
        });
        let leak = twin(&other, &other_forms, board).map(|(at, is_equal)| {
            let kind = [Kind::EquivalentLeak, Kind::Leak][usize::from(is_equal)];
            (kind, u64::MAX - at as u64, other[at].clone())
        });
        let leak = leak.or_else(|| {
            let own = only_solution(board)?;
            let at = other_solutions.iter().position(|other| {
                other
                    .as_ref()
                    .is_some_and(|other| other.values() == own.values())
            })?;
            Some((Kind::SolutionLeak, u64::MAX - at as u64, own))
        });
        let faults = audit.add(index as u64, &examined(board), None).into_iter();
        let found = faults.filter_map(|f| f.same_as.map(|twin| (f.kind, twin.place, twin.board)));
        let expected = repeat.into_iter().chain(leak);
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{board}");
    }

    let summary = audit.summary();
    for kind in [
        Kind::Duplicate,
        Kind::Equivalent,
        Kind::Leak,
        Kind::EquivalentLeak,
    ] {
        assert!(summary.count(kind) > Some(50), "{kind:?} is hardly tested");
    }
    assert!(summary.count(Kind::SolutionLeak) > Some(0));
    let grids = Vec::from_iter(own.iter().filter_map(grid));
    let theirs = Vec::from_iter(other.iter().filter_map(grid));
    let distinct = (0..grids.len()).filter(|&at| !grids[..at].contains(&grids[at]));
    let shared = grids.iter().filter(|grid| theirs.contains(grid));
    assert_eq!(summary.distinct_grids(), Some(distinct.count() as u64));
    assert_eq!(summary.shared_grids(), Some(shared.count() as u64));
    assert_eq!((summary.puzzles, summary.against), (1500, 150));
    for (clues, puzzles) in summary.clues() {
        let having = own.iter().filter(|board| board.filled().count() == clues);
        assert_eq!(puzzles, having.count() as u64);
    }
    assert_eq!(summary.clues().map(|(_, count)| count).sum::<u64>(), 1500);
}

/// The lines of each band and each stack in any order, and the bands and the stacks too.
fn shuffled(grid: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut three = || {
        let (first, step) = (dice.below(3), 1 + dice.below(2));
        [0, 1, 2].map(|at| (first + step * at) % 3)
    };
    let [rows, columns] = [(); 2].map(|()| three().map(|band| three().map(|at| 3 * band + at)));
    let (rows, columns) = (rows.as_flattened(), columns.as_flattened());
    Vec::from_iter((0..81).map(|cell| grid[9 * rows[cell / 9] + columns[cell % 9]]))
}

#[test]
fn shuffles_of_very_symmetric_grids_count_as_those_grids() {
    let shifted = |row: usize, column: usize| (3 * row + row / 3 + column) % 9;
    let rotated = |row: usize, column: usize| 3 * ((row + column / 3) % 3) + (row / 3 + column) % 3;
    let patterns: [fn(usize, usize) -> usize; 2] = [shifted, rotated];
    let grids =
        patterns.map(|digit| Vec::from_iter((0..81).map(|at| digit(at / 9, at % 9) as u8 + 1)));
    let (mut audit, mut dice) = (Audit::new(), Dice::new(6));
    for (place, grid) in (0..600).zip(grids.iter().cycle()) {
        let mut values = shuffled(grid, &mut dice);
        values[dice.below(81)] = 0;
        let puzzle = Board::from_values(&values, &Rules::CLASSIC).unwrap();
        assert!(puzzle.is_valid());
        audit.add(place, &examined(&disguise(&puzzle, &mut dice)), None);
    }
    assert_eq!(audit.summary().distinct_grids(), Some(2));
}

#[test]
fn a_puzzle_is_what_a_checker_finds_it_to_be() {
    for solver in [Solver::new(), Solver::with_work_limit(3)] {
        let checker = Checker::new()
            .requiring(Requirement::Unique)
            .with_solver(solver);
        for board in data_set(4, 400) {
            let found = Examined::new(board.clone(), &solver);
            assert_eq!(*found.finding(), checker.check(board));
        }
    }
}

#[test]
fn twins_are_found_whatever_the_work_limit() {
    let twins = |limits: &[u64]| {
        let (mut audit, boards) = (Audit::new(), data_set(5, 600));
        let solvers = limits
            .iter()
            .cycle()
            .map(|&limit| Solver::with_work_limit(limit));
        let faults = (0..)
            .zip(boards)
            .zip(solvers)
            .flat_map(|((place, board), solver)| {
                audit.add(place, &Examined::new(board, &solver), None)
            });
        Vec::from_iter(faults.filter(|fault| fault.same_as.is_some()))
    };
    assert_eq!(twins(&[0, 1000]), twins(&[1000]));
}

#[test]
fn each_fault_of_a_puzzle_by_itself_has_its_kind() {
    let cases = [
        (examined(&board("2..4 .4.. 4.3. ...1")), vec![]),
        (examined(&board("11.. .... .... ....")), vec![Kind::Invalid]),
        (
            examined(&board(".123 .... 4... ....")),
            vec![Kind::Unsolvable],
        ),
        (
            examined(&board("12.. 34.. .... ....")),
            vec![Kind::Ambiguous],
        ),
        (Examined::malformed("cut short"), vec![Kind::Malformed]),
        (Examined::malformed("cut short"), vec![Kind::Malformed]),
        (
            Examined::new(Board::empty(&Rules::CLASSIC), &Solver::with_work_limit(1)),
            vec![Kind::Undecided],
        ),
    ];
    let mut audit = Audit::new();
    for (puzzle, expected) in cases {
        assert_eq!(kinds(&audit.add(0, &puzzle, None)), expected);
    }
    audit.add_against(0, &Examined::malformed("cut short"));
    let summary = audit.summary();
    assert_eq!((summary.puzzles, summary.against), (7, 0));
    assert_eq!(summary.count(Kind::Malformed), Some(3));
}

#[test]
fn a_solution_is_wrong_unless_it_solves_its_puzzle() {
    let larger = ".".repeat(81);
    let faults = |puzzle, solution| {
        kinds(&Audit::new().add(0, &examined(&board(puzzle)), Some(&board(solution))))
    };
    let puzzle = "2..4 .4.. 4.3. ...1";
    assert_eq!(faults(puzzle, "2314 1423 4132 3241"), []);
    let (other, clashing) = ("1234 3412 2143 4321", "2314 1423 4132 3221");
    for solution in [other, clashing, puzzle, &larger] {
        assert_eq!(
            faults(puzzle, solution),
            [Kind::WrongSolution],
            "{solution}"
        );
    }
    for solution in [other, "1234 3421 2143 4312"] {
        assert_eq!(faults("12.. 34.. .... ....", solution), [Kind::Ambiguous]);
    }
}

#[test]
fn without_a_form_only_exact_twins_are_found() {
    let first = board(&format!("1{}", ".".repeat(255)));
    let mut audit = Audit::new();
    let mut add = |board| kinds(&audit.add(0, &examined(board), None));
    assert_eq!(add(&first), [Kind::Ambiguous]);
    let relabelled = board(&format!("2{}", ".".repeat(255)));
    assert_eq!(add(&relabelled), [Kind::Ambiguous]);
    assert_eq!(add(&first), [Kind::Ambiguous, Kind::Duplicate]);
    let summary = audit.summary();
    assert_eq!(
        (summary.exact_only, summary.count(Kind::Duplicate)),
        (3, Some(1))
    );
    assert_eq!(
        (summary.count(Kind::Equivalent), summary.distinct_grids()),
        (None, None)
    );

    audit.add(0, &examined(&board("2..4 .4.. 4.3. ...1")), None);
    assert_eq!(audit.summary().count(Kind::Equivalent), Some(0));
}
