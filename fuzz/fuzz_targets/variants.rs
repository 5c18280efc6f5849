#![no_main]

use gridlint::logic::Candidate;
use gridlint::{Board, Solver, oracle};
use gridlint_text::{Puzzle, Rulebook};

const KEYS: &str = "antiknight antiking disjointgroups nonconsecutive diagonal+ diagonal- negative \
    even odd maximum minimum rowindexer columnindexer boxindexer difference ratio xv killercage \
    extraregion littlekillersum quadruple clone arrow thermometer palindrome renban nabner whispers \
    betweenline lockout entropicline modularline regionsumline zipperline doublearrow sandwichsum \
    skyscraper xsum";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, json) = (String::from_utf8_lossy(bytes), puzzle(bytes));
    let (data, link) = (
        format!("?load=N4Ig{text}"),
        lz_str::compress_to_base64(&json),
    );
    let read = |text: &str| Puzzle::only_in(text, &Rulebook::default());
    let found = [&*text, &data, &json, &format!("?load={link}")].map(read);
    let [.., direct, packed] = found
        .each_ref()
        .map(|one| one.as_ref().map(|own| &own.played));
    assert_eq!(direct, packed);
    found
        .iter()
        .flatten()
        .for_each(|puzzle| examine(&puzzle.played, bytes));
});

/// Bytes at random are seldom a puzzle, so each eight of them also choose a clue.
fn puzzle(bytes: &[u8]) -> String {
    let size = [4, 4, 5, 6, 9, 12][bytes.len() % 8 % 6];
    let keys = Vec::from_iter(KEYS.split_whitespace());
    let row = format!("[{}]", vec!["{}"; size].join(","));
    let mut json = format!(r#"{{"grid":[{}]"#, vec![row; size].join(","));
    for &[key, value, length, ref places @ ..] in bytes.as_chunks::<8>().0.iter().take(12) {
        let name = |place: u8, rim: usize| {
            let [row, column] =
                [place / 16, place % 16].map(|at| 1 - rim + usize::from(at) % (size + 2 * rim));
            format!("R{row}C{column}")
        };
        let line = Vec::from_iter(
            places
                .iter()
                .take(usize::from(length % 6))
                .map(|&at| name(at, 0)),
        );
        let cells = &line[..line.len().min(usize::from(length / 6 % 6))];
        let (cell, digits) = (name(places[0], 1), [value % 5, value / 32]);
        let value = match key % 38 {
            0..6 => "true".to_owned(),
            6 => format!("[{:?}]", ["xv", "ratio"][usize::from(value % 2)]),
            index => {
                let value = match (index, value) {
                    (16, _) => ["X", "V"][usize::from(value % 2)].to_owned(),
                    (_, 255) => u32::MAX.to_string(),
                    _ => (value % 64).to_string(),
                };
                format!(
                    r#"[{{"cell":{cell:?},"cells":{cells:?},"cloneCells":{line:?},"lines":[{line:?}],"value":{value:?},"values":{digits:?}}}]"#
                )
            }
        };
        json += &format!(",{:?}:{value}", keys[usize::from(key % 38)]);
    }
    json + "}"
}

fn examine(board: &Board, bytes: &[u8]) {
    let rules = board.rules();
    let digits = bytes.iter().chain(&[0]).cycle().take(rules.cell_count());
    let digits = Vec::from_iter(digits.map(|byte| 1 + byte % rules.size() as u8));
    let full = Board::from_values(&digits, rules).unwrap();
    assert_eq!(
        full.violations().is_empty(),
        oracle::broken(&full).is_empty(),
        "{full:?}"
    );

    let solutions = Solver::with_work_limit(3000)
        .solutions(board, 2)
        .unwrap_or_default();
    for step in Solver::with_work_limit(3000).explain(board).steps {
        let is_right = |own: &Candidate| {
            solutions
                .iter()
                .any(|one| one.get(own.cell) == Some(own.digit))
        };
        let is_wrong = |own: &Candidate| {
            solutions
                .iter()
                .any(|one| one.get(own.cell) != Some(own.digit))
        };
        assert!(
            !step.removed.iter().any(is_right) && !step.placed.iter().any(is_wrong),
            "{step}"
        );
    }
    let is_hopeless = !board.violations().is_empty() || board.dead_end().is_some();
    for solution in &solutions {
        assert!(!is_hopeless && solution.is_complete() && oracle::is_valid(solution));
        let erased = solution
            .values()
            .iter()
            .zip(&digits)
            .map(|(value, coin)| value * (coin % 2));
        assert!(
            Board::from_values(&Vec::from_iter(erased), rules)
                .unwrap()
                .is_valid()
        );
    }
}
