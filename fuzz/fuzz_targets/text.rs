#![no_main]

use gridlint::{Board, Game, Rules};
use gridlint_text::{Attempt, Notation, Pick, Reasoning, Spelling, StringReader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&bits, bytes)) = data.split_last() else {
        return;
    };
    let options = gridlint_fuzz::options(bits);
    if bits & 128 == 0 {
        return gridlint_fuzz::read_each_way(bytes, options);
    }

    let notation = Notation {
        size: options.rules.as_ref().map(Rules::size),
        offset: options.offset,
        ..Notation::default()
    };
    let pick = if bits & 1 == 0 {
        Pick::Only
    } else {
        Pick::Puzzle
    };
    let reader = StringReader::new([bytes].into_iter(), &notation, pick);
    if let Ok(rules) = Rules::for_size(reader.size())
        && let Ok(board) = reader.read(bytes, &rules, |_| Board::empty(&rules))
    {
        assert_eq!(board.rules(), &rules);
    }
    for size in [4, 9, 16] {
        let puzzle = Board::empty(&Rules::for_size(size).unwrap());
        match (reader.habits()).read_attempt(bytes, &puzzle, Reasoning::after(bytes)) {
            Ok(Attempt::Grid(answer)) => assert_eq!(answer.rules(), puzzle.rules()),
            // A search of a larger board would take most of the time.
            Ok(Attempt::Game(moves)) if size == 4 => {
                let mut game = Game::new(puzzle);
                for written in moves.list {
                    game.play(written.placement(bits >> 1 & 1, &Spelling::default()));
                    assert!(game.right_board().is_valid());
                }
            }
            _ => {}
        }
    }
});
