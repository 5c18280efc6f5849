//! Games, beside brute force over all solutions.

mod dice;

use dice::Dice;
use gridlint::{
    Board, Cell, Constraint, Digit, Game, GameSummary, MoveVerdict, Placement, Rules, Solver,
    UncheckedRule, oracle,
};

/// Every solution, by trying each digit in each blank with nothing but the oracle.
fn all_solutions(board: &Board) -> Vec<Board> {
    let Some(blank) = board
        .rules()
        .cells()
        .find(|&cell| board.get(cell).is_none())
    else {
        return Vec::from_iter(oracle::is_valid(board).then(|| board.clone()));
    };
    let plain = Rules::for_size(board.rules().size()).unwrap();
    let each = board
        .rules()
        .digits()
        .map(|digit| with(board, blank, Some(digit)));
    each.filter(|next| oracle::is_valid(&next.with_rules(&plain).unwrap()))
        .flat_map(|next| all_solutions(&next))
        .collect()
}

fn with(board: &Board, cell: Cell, digit: Option<Digit>) -> Board {
    let mut next = board.clone();
    next.set(cell, digit).unwrap();
    next
}

/// With so many givens of a random solution.
fn puzzle(rules: &Rules, givens: usize, dice: &mut Dice) -> Board {
    let solutions = Solver::new().solutions(&Board::empty(rules), 300).unwrap();
    let (solution, mut cells) = (
        &solutions[dice.below(solutions.len())],
        Vec::from_iter(rules.cells()),
    );
    (0..givens).fold(Board::empty(rules), |board, _| {
        let cell = cells.swap_remove(dice.below(cells.len()));
        with(&board, cell, solution.get(cell))
    })
}

/// Most are from one of the solutions, and a few are off the board.
fn random_move(solutions: &[Board], dice: &mut Dice) -> Placement {
    let solution = &solutions[dice.below(solutions.len())];
    let size = solution.rules().size();
    let cell = Cell::new(dice.below(size), dice.below(size));
    let mut number = |bound| dice.below(bound) as i32;
    match number(4) {
        0 => Placement::new(number(size + 2), number(size + 2), number(size + 2)),
        _ => (cell, solution.get(cell).unwrap()).into(),
    }
}

/// Each with the number of its givens.
fn kinds() -> [(Rules, usize); 5] {
    let (small, cage) = (
        Rules::for_size(4).unwrap(),
        vec![Cell::new(0, 0), Cell::new(1, 2)],
    );
    let killer = small
        .clone()
        .with_constraints([Constraint::Cage(cage, Some(5))]);
    [
        (small.clone(), 2),
        (small.clone(), 7),
        (small.with_diagonals(), 1),
        (killer.unwrap(), 2),
        (Rules::for_size(6).unwrap(), 11),
    ]
}

#[test]
fn each_verdict_agrees_with_brute_force_over_all_solutions() {
    let (mut dice, mut seen, mut ambiguous) = (Dice::new(29), GameSummary::default(), 0);
    for (rules, givens) in kinds().iter().cycle().take(200) {
        let puzzle = puzzle(rules, *givens, &mut dice);
        let (solutions, size) = (all_solutions(&puzzle), rules.size() as i32);
        ambiguous += usize::from(solutions.len() > 1);
        let mut game = Game::new(puzzle.clone());
        let (mut board, mut right, mut moves) = (puzzle.clone(), puzzle.clone(), Vec::new());
        for _ in 0..120 {
            let own = random_move(&solutions, &mut dice);
            let is_in_range = [own.row, own.column, own.digit]
                .iter()
                .all(|n| (1..=size).contains(n));
            let (cell, digit) = (
                own.cell().filter(|_| is_in_range),
                Digit::new(own.digit as u8),
            );
            let wanted = match cell.filter(|&cell| puzzle.get(cell).is_none()) {
                None => MoveVerdict::Illegal,
                Some(cell) if board.get(cell) == digit => MoveVerdict::Repeat,
                Some(cell) => {
                    let tried = with(&right, cell, digit);
                    let has_it =
                        |all: &Board| tried.filled().all(|(at, own)| all.get(at) == Some(own));
                    let fits = solutions.iter().any(has_it);
                    (board, right) = (
                        with(&board, cell, digit),
                        with(&right, cell, digit.filter(|_| fits)),
                    );
                    match (fits, tried.is_valid()) {
                        (true, _) => MoveVerdict::Right,
                        (_, true) => MoveVerdict::Mistake,
                        _ => MoveVerdict::Conflict,
                    }
                }
            };
            moves.push(game.play(own));
            assert_eq!(
                moves.last().unwrap().verdict(),
                wanted,
                "{own:?} on {right}"
            );
            assert_eq!((game.board(), game.right_board()), (&board, &right));
            assert_eq!(game.is_solved(), solutions.contains(&board));
        }
        seen.merge(&GameSummary::of(&moves, game.is_solved()));
    }
    assert!(ambiguous > 150, "{ambiguous}");
    for &verdict in MoveVerdict::ALL {
        assert_eq!(
            seen.count(verdict) > 200,
            verdict != MoveVerdict::Undecided,
            "{seen:?}"
        );
    }
}

/// The reward depends on the board alone, so no way back to a board can earn anything.
#[test]
fn the_reward_is_that_of_the_board_and_is_1_only_if_that_is_solved() {
    let (mut dice, mut solved) = (Dice::new(30), 0);
    for (rules, givens) in kinds().iter().cycle().take(100) {
        let puzzle = puzzle(rules, *givens, &mut dice);
        let (solutions, mut game) = (all_solutions(&puzzle), Game::new(puzzle.clone()));
        let mut moves = Vec::from_iter((0..40).map(|_| random_move(&solutions, &mut dice)));
        moves.extend(solutions[0].filled().map(Placement::from));
        moves.extend((0..10).map(|_| random_move(&solutions, &mut dice)));
        for own in moves {
            game.play(own);
            assert_eq!(game.reward(), Solver::new().reward(&puzzle, game.board()));
            assert_eq!(game.reward() == 1.0, game.is_solved());
            solved += usize::from(game.is_solved());
        }
    }
    assert!(solved >= 100);
}

#[test]
fn each_verdict_has_its_sentence() {
    let mut game = Game::new("2..4 .4.. 4.3. ...1".parse().unwrap());
    for ((row, column, digit), sentence) in [
        ((0, 2, 3), "r0c2 is not on the 4×4 board."),
        (
            (i32::MIN, i32::MAX, -1),
            "r-2147483648c2147483647 is not on the 4×4 board.",
        ),
        ((1, 2, 5), "r1c2 takes a digit from 1 to 4."),
        ((1, 1, 2), "r1c1 is given as 2, and cannot be played."),
        (
            (1, 2, 2),
            "2 in r1c2 clashes with the 2 in r1c1, in the same row.",
        ),
        (
            (1, 2, 1),
            "1 in r1c2 breaks no rule yet, but leads to no solution.",
        ),
        ((1, 2, 1), "r1c2 is 1 already."),
        // The wrong entry beside it does not count against it.
        ((1, 3, 1), "1 in r1c3 is right."),
    ] {
        assert_eq!(
            game.play(Placement::new(row, column, digit)).to_string(),
            sentence
        );
    }
    let rules = Rules::for_size(4)
        .unwrap()
        .with_constraints([Constraint::NonConsecutive]);
    let mut game = Game::new(Board::parse("1... .... .... ....", &rules.unwrap()).unwrap());
    assert_eq!(
        game.play(Placement::new(1, 2, 2)).to_string(),
        "2 in r1c2 breaks a rule: neighbours must not be consecutive, but r1c1 is 1 and r1c2 is 2."
    );
}

#[test]
fn no_move_is_right_or_a_mistake_without_proof() {
    let rules = Rules::for_size(4)
        .unwrap()
        .with_unchecked([UncheckedRule::new("cages", "")]);
    let puzzle = Board::parse("12.. 34.. .... ....", &rules).unwrap();
    let solution: Board = "1234 3412 2143 4321".parse().unwrap();
    let verdicts =
        |mut game: Game| [3, 4, 1].map(|digit| game.play(Placement::new(1, 3, digit)).verdict());
    let unknown = [
        MoveVerdict::Undecided,
        MoveVerdict::Undecided,
        MoveVerdict::Conflict,
    ];
    assert_eq!(verdicts(Game::new(puzzle.clone())), unknown);
    let plain = "12.. 34.. .... ....".parse().unwrap();
    assert_eq!(
        verdicts(Game::with_solver(plain, Solver::with_work_limit(1))),
        unknown
    );
    let known = Solver::new().with_known_solution(puzzle.clone(), Some(&solution));
    assert_eq!(
        verdicts(Game::new(known)),
        [
            MoveVerdict::Right,
            MoveVerdict::Mistake,
            MoveVerdict::Conflict
        ]
    );

    let mut game = Game::new(puzzle);
    let moves = Vec::from_iter(solution.filled().map(|own| game.play(own)));
    assert_eq!((game.is_solved(), game.reward()), (false, 0.0));
    assert_eq!(GameSummary::of(&moves[2..4], true).flawless, 0);
}
