#![no_main]

use gridlint::{Board, Rules};
use gridlint_text::{Notation, Pick, StringReader};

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
        if let Ok(answer) =
            reader
                .habits()
                .read_answer(bytes, &puzzle, gridlint_text::Reasoning::after(bytes))
        {
            assert_eq!(answer.rules(), puzzle.rules());
        }
    }
});
