//! The kernels beside the scan and the `sudoku-solver` crate, on one thread.

mod race;

use gridlint::{Board, Kernel, Rules, Verdict};
use gridlint_lab::generate::{self, Kind};
use race::{Contender, race};

/// Too many for the branch predictor to learn, and few enough to stay in the last cache.
const BOARDS: usize = 100_000;

fn main() {
    let values: &Vec<[u8; 81]> = &generate::boards(0, Kind::Mixed).take(BOARDS).collect();
    let symbol = |value: u8| b".123456789"[usize::from(value)];
    let texts: &Vec<[u8; 81]> = &values.iter().map(|board| board.map(symbol)).collect();
    let board = |values: &[u8; 81]| Board::from_values(values, &Rules::CLASSIC).unwrap();
    let peer = |values: &[u8; 81]| {
        let rows: &[[u8; 9]; 9] = values.as_chunks().0.try_into().unwrap();
        sudoku_solver::valid(&sudoku_solver::Board::from(rows))
    };

    let mut contenders = vec![
        one_by_one("`sudoku-solver` 0.6.1", values, peer),
        one_by_one("`Board::scan`", values, |v| board(v).scan(|_| {})),
        one_by_one("`Board::is_valid`", values, |v| board(v).is_valid()),
    ];
    for kernel in Kernel::available() {
        let check = move || {
            let mut verdicts = Vec::with_capacity(BOARDS);
            kernel.check_text(texts, &mut verdicts);
            verdicts.into_iter().map(Verdict::is_valid).collect()
        };
        contenders.push((
            format!("`{}` kernel, from text", kernel.name()),
            Box::new(check),
        ));
    }
    race("100,000 mixed boards", &contenders);
}

fn one_by_one<'a>(
    name: &str,
    boards: &'a [[u8; 81]],
    check: impl Fn(&[u8; 81]) -> bool + 'a,
) -> Contender<'a, bool> {
    (
        name.to_owned(),
        Box::new(move || boards.iter().map(&check).collect()),
    )
}
