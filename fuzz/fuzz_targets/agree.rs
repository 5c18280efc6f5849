#![no_main]

use gridlint::{Board, Kernel, Rules, Solver, Verdict, oracle};

// Each pair of bytes changes a cell of the board before, so that most boards are near a valid one.
libfuzzer_sys::fuzz_target!(|changes: &[u8]| {
    let mut text = [b'.'; 81];
    let change = |&[place, byte]: &[u8; 2]| {
        text[usize::from(place) % 81] = if place < 243 { b'0' + byte % 10 } else { byte };
        text
    };
    let texts: Vec<[u8; 81]> = changes.as_chunks().0.iter().take(130).map(change).collect();
    let parse = |text| Board::parse(str::from_utf8(text).ok()?, &Rules::CLASSIC).ok();
    let boards: Vec<Option<Board>> = texts.iter().map(|text| parse(text)).collect();
    for board in boards.iter().flatten() {
        let is_valid = oracle::is_valid(board);
        assert_eq!(
            [
                board.is_valid(),
                board.scan(|_| {}),
                board.conflicts().is_empty()
            ],
            [is_valid; 3]
        );
    }
    let wanted = boards
        .iter()
        .map(|board| board.as_ref().map_or(Verdict::Malformed, Board::verdict));
    for kernel in Kernel::available() {
        let mut verdicts = Vec::new();
        kernel.check_text(&texts, &mut verdicts);
        assert!(wanted.clone().eq(verdicts), "{}", kernel.name());
    }

    for size in [4, 6, 9] {
        let rules = Rules::for_size(size).unwrap().with_diagonals();
        let texts = texts.iter().map(|text| &text[..size * size]);
        let verdict = |text| {
            let board = str::from_utf8(text)
                .ok()
                .and_then(|text| Board::parse(text, &rules).ok());
            board.map_or(Verdict::Malformed, |board| board.verdict())
        };
        let mut verdicts = Vec::new();
        Kernel::best().check_text_under(&rules, texts.clone(), &mut verdicts);
        assert!(texts.map(verdict).eq(verdicts), "{rules:?}");
    }

    let Some(board) = boards.iter().flatten().rfind(|board| board.is_valid()) else {
        return;
    };
    let solutions = Solver::new()
        .solutions(board, 2)
        .expect("a classic board is never undecided");
    assert!(solutions.is_empty() || board.dead_end().is_none());
    for solution in &solutions {
        assert!(solution.is_complete() && oracle::is_valid(solution));
        assert!(
            board
                .filled()
                .all(|(cell, digit)| solution.get(cell) == Some(digit))
        );
    }
});
