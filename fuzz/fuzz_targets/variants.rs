#![no_main]

use gridlint::logic::Candidate;
use gridlint::{Board, Rules, Solver, UncheckedRule, oracle};
use gridlint_text::{Puzzle, Rulebook};

const KEYS: &str = "antiknight antiking disjointgroups nonconsecutive diagonal+ diagonal- negative \
    even odd maximum minimum rowindexer columnindexer boxindexer difference ratio xv killercage \
    extraregion littlekillersum quadruple clone arrow thermometer palindrome renban nabner whispers \
    betweenline lockout entropicline modularline regionsumline zipperline doublearrow sandwichsum \
    skyscraper xsum";

/// `#` stands for a number, and `*` for a label for each cell.
const ISS_TYPES: &str = "~R1C1_# NoBoxes Jigsaw~* Diagonal~# DisjointSets Windoku AntiConsecutive StrictKropki \
    WhiteDot X GreaterThan Thermo Renban Zipper DoubleArrow Whisper Whisper~# Lockout~# Modular~# RegionSumLine \
    Arrow PillArrow~2 Cage~# Sum~# LittleKiller~# Sandwich~#~R2 XSum~C1~#~# Quad~R#C1~# Indexing~R Pair~#Oj~ \
    PairX~hQI~_ Or End";
const SUDOKUMAKER_TYPES: [u32; 24] = [
    1, 14, 15, 102, 200, 201, 202, 300, 301, 302, 303, 305, 400, 401, 404, 406, 407, 408, 409, 500,
    501, 503, 600, 1000,
];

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

    let packed = |text: &str| format!("sudokupad.app/scl{}", lz_str::compress_to_base64(text));
    let others = [
        iss(bytes),
        sudokumaker(bytes),
        packed(&text),
        packed(&sudokupad(bytes)),
        format!("sudokupad.app/scf{text}"),
        format!("/Interactive-Sudoku-Solver/?q={text}"),
        spelled(bytes.iter().cycle().take(81), b"<<<<^^^^>v`',.09Aj"),
    ];
    for puzzle in others.iter().flat_map(|text| read(text)) {
        examine(&puzzle.played, bytes);
    }
    for name in ["cages", "regions", "extra_regions"] {
        let groups = clues(bytes)
            .map(|[sum, _, _, places @ ..]| format!("[{sum},{}]", positions(&places[..2])));
        for text in [
            text.to_string(),
            format!("[{}]", Vec::from_iter(groups).join(",")),
        ] {
            let (plain, stated) = (
                Rules::for_size(4).unwrap(),
                [UncheckedRule::new(name, text)],
            );
            let rules = Rulebook::default().with_stated(&plain, &stated);
            rules
                .iter()
                .for_each(|rules| examine(&Board::empty(rules), bytes));
        }
    }
});

fn clues(bytes: &[u8]) -> impl Iterator<Item = [u8; 8]> {
    bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .take(1 + bytes.len() % 4)
}

fn spelled<'b>(bytes: impl Iterator<Item = &'b u8>, alphabet: &[u8]) -> String {
    bytes
        .map(|&byte| char::from(alphabet[usize::from(byte) % alphabet.len()]))
        .collect()
}

fn positions(places: &[u8]) -> String {
    format!(
        "{:?}",
        Vec::from_iter(places.iter().map(|at| [at / 16 % 5, at % 4]))
    )
}

fn iss(bytes: &[u8]) -> String {
    let types = Vec::from_iter(ISS_TYPES.split_whitespace());
    let item = |[kind, value, length, ref places @ ..]: [u8; 8]| {
        let kind = types[usize::from(kind) % types.len()].replace('#', &(value % 12).to_string());
        let cells = places.iter().take(usize::from(length % 6));
        let cells = cells.map(|at| format!("~R{}C{}", 1 + at / 16 % 4, 1 + at % 4));
        let labels = spelled(bytes.iter().cycle().take(16), b"0123");
        format!(
            ".{}{}",
            kind.replace('*', &labels),
            String::from_iter(cells)
        )
    };
    String::from_iter(clues(bytes).map(item)) + ".Shape~4x4"
}

fn sudokumaker(bytes: &[u8]) -> String {
    let entry = |[kind, value, length, ref places @ ..]: [u8; 8]| {
        let kind = SUDOKUMAKER_TYPES[usize::from(kind) % SUDOKUMAKER_TYPES.len()];
        let cells = Vec::from_iter(
            places
                .iter()
                .take(usize::from(length % 6))
                .map(|at| at % 17),
        );
        let (value, place, slope) = (value % 12, places[0] % 40, i32::from(length % 2) * 2 - 1);
        let clue = format!(
            r#"{{"value":{value},"edge":{place},"corner":{place},"outerCell":{place},"diagonal":{slope},"digits":[{value}],"cells":{cells:?},"bulbCells":{:?},"arrows":[{cells:?}]}}"#,
            &cells[..cells.len().min(1)]
        );
        let lists = ["lines", "thermometers", "groups"].map(|key| format!("{key:?}:[{cells:?}],"));
        let clues = ["clues", "cages", "bulbsWithArrows"].map(|key| format!("{key:?}:[{clue}],"));
        let keys = lists.concat() + &clues.concat();
        format!(r#",{{{keys}"cells":{cells:?},"negative":[{value}],"type":{kind}}}"#)
    };
    let (cells, entries) = (
        ["{}"; 16].join(","),
        String::from_iter(clues(bytes).map(entry)),
    );
    let boxes = r#"{"type":1,"regions":[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]}"#;
    format!(
        r#"{{"formatVersion":"1","puzzle":{{"size":4,"cells":[{cells}],"constraints":[{boxes}{entries}]}}}}"#
    )
}

fn sudokupad(bytes: &[u8]) -> String {
    let cage = |[sum, _, _, places @ ..]: [u8; 8]| {
        format!(
            "{{ce:{},v:{},unique:t}},",
            positions(&places[..2]),
            sum % 12
        )
    };
    let region = |[_, _, _, places @ ..]: [u8; 8]| positions(&places[1..]) + ",";
    let (cages, regions) = (
        String::from_iter(clues(bytes).map(cage)),
        String::from_iter(clues(bytes).skip(1).map(region)),
    );
    format!("{{ce:[[,,,],[,,,],[,,,],[,,,]],ca:[{cages}],re:[{regions}]}}")
}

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
