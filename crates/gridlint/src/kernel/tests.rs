//! Every kernel against the oracle.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::GROUP;
use crate::{Board, Cell, Kernel, Rules, Verdict, oracle};

type Text = [u8; 81];
type Check = Box<dyn Fn(&[&Text]) -> Vec<Verdict>>;

const EMPTY: Text = [b'.'; 81];
const SOLVED: Text =
    *b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn checks() -> Vec<(String, Check)> {
    let mut checks: Vec<(String, Check)> = Vec::new();
    for kernel in Kernel::available() {
        let text = move |boards: &[&Text]| {
            let mut verdicts = Vec::new();
            kernel.check_text(boards.iter().copied(), &mut verdicts);
            verdicts
        };
        let values = move |boards: &[&Text]| {
            let value = |byte: u8| if byte == b'.' { 0 } else { byte ^ b'0' };
            let boards: Vec<_> = boards.iter().map(|board| board.map(value)).collect();
            let mut verdicts = Vec::new();
            kernel.check_values(&boards, 0, &mut verdicts);
            verdicts
        };
        checks.push((format!("{} on text", kernel.name()), Box::new(text)));
        checks.push((format!("{} on values", kernel.name()), Box::new(values)));
    }
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if let Some(lanes) = doubled_avx2() {
        let text = move |boards: &[&Text]| {
            let mut verdicts = Vec::new();
            super::classic::check(
                lanes,
                boards.iter().copied(),
                super::Encoding::TEXT,
                &mut verdicts,
            );
            verdicts
        };
        checks.push(("64 lanes on avx2".into(), Box::new(text)));
    }
    checks
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn doubled_avx2() -> Option<super::lanes::x86::Doubled> {
    fearless_simd::Level::new()
        .as_avx2()
        .map(super::lanes::x86::Doubled)
}

fn expected(text: &Text) -> Verdict {
    if !text.iter().all(|byte| b".0123456789".contains(byte)) {
        return Verdict::Malformed;
    }
    let board = Board::parse(str::from_utf8(text).unwrap(), &Rules::CLASSIC).unwrap();
    let valid = oracle::is_valid(&board);
    assert_eq!(board.is_valid(), valid, "is_valid on {board}");
    assert_eq!(board.scan(|_| {}), valid, "the scan on {board}");
    match (valid, text.iter().any(|byte| b".0".contains(byte))) {
        (false, _) => Verdict::Conflict,
        (true, true) => Verdict::Incomplete,
        (true, false) => Verdict::Complete,
    }
}

fn assert_agree<'a>(boards: impl IntoIterator<Item = &'a Text>) -> Vec<Verdict> {
    let boards: Vec<&Text> = boards.into_iter().collect();
    let wanted: Vec<Verdict> = boards.iter().map(|board| expected(board)).collect();
    for (name, check) in checks() {
        let verdicts = check(&boards);
        assert_eq!(verdicts.len(), boards.len(), "{name}");
        for ((board, verdict), wanted) in boards.iter().zip(verdicts).zip(&wanted) {
            assert_eq!(verdict, *wanted, "{name}: {}", board.escape_ascii());
        }
    }
    wanted
}

fn with(mut board: Text, cells: impl IntoIterator<Item = (usize, u8)>) -> Text {
    cells.into_iter().for_each(|(at, byte)| board[at] = byte);
    board
}

/// A kernel that is missing would otherwise pass every test here.
#[test]
fn the_expected_kernels_are_tested() {
    let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
    let expected = std::env::var("GRIDLINT_EXPECT_KERNELS").unwrap_or("scalar".into());
    for name in expected.split_whitespace() {
        assert!(names.contains(&name), "{name} is not among {names:?}");
        assert_eq!(name.parse::<Kernel>().unwrap().name(), name);
    }
    assert_eq!(Kernel::best().name(), names[0]);
    assert!("mmx".parse::<Kernel>().is_err());
}

#[test]
fn every_pair_of_cells_with_every_digit() {
    let mut boards = Vec::new();
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for digit in b'1'..=b'9' {
            let next = b'1' + (digit - b'0') % 9;
            boards.push(with(EMPTY, [(a, digit), (b, digit)]));
            boards.push(with(EMPTY, [(a, digit), (b, next)]));
        }
    }
    let verdicts = assert_agree(&boards);
    let conflicts = verdicts.iter().filter(|v| !v.is_valid()).count();
    assert_eq!(conflicts, 81 * 20 / 2 * 9, "each cell has 20 peers");
}

/// Sums that wrap pass every pair, and fail here.
#[test]
fn three_to_nine_equal_digits_in_a_unit() {
    let rules = Rules::CLASSIC;
    let mut boards = Vec::new();
    for unit in rules.units() {
        let place = |cell: Cell| cell.row() * 9 + cell.column();
        let places: Vec<usize> = rules.cells_of(unit).map(place).collect();
        for subset in (0u32..512).filter(|subset| subset.count_ones() >= 3) {
            let chosen = (0..9).filter(|i| subset >> i & 1 == 1).map(|i| places[i]);
            for digit in b'1'..=b'9' {
                let cells = chosen.clone().map(|place| (place, digit));
                boards.extend([with(EMPTY, cells.clone()), with(SOLVED, cells)]);
            }
        }
    }
    assert!(
        assert_agree(&boards)
            .iter()
            .all(|v| *v == Verdict::Conflict)
    );
}

#[test]
fn every_byte_in_every_cell() {
    let changes = (0..81).flat_map(|place| (0..=255).map(move |byte| [(place, byte)]));
    let boards: Vec<Text> = changes
        .flat_map(|change| [with(EMPTY, change), with(SOLVED, change)])
        .collect();
    let verdicts = assert_agree(&boards);
    let malformed = verdicts.iter().filter(|v| **v == Verdict::Malformed);
    assert_eq!(malformed.count(), 2 * 81 * (256 - 11));
}

#[test]
fn every_batch_length_and_alignment() {
    let kinds = [
        SOLVED,
        with(SOLVED, [(80, b'.')]),
        with(EMPTY, [(0, b'9'), (72, b'9')]),
        with(SOLVED, [(80, b'\n')]),
        EMPTY,
    ];
    let boards: Vec<Text> = (0..GROUP + 2).map(|i| kinds[i * i / 3 % 5]).collect();
    let wanted = assert_agree(&boards);
    for (name, check) in checks() {
        for alignment in 0..64 {
            let buffer = [&vec![b'!'; alignment], boards.as_flattened()].concat();
            let boards: Vec<&Text> = buffer[alignment..].as_chunks().0.iter().collect();
            for length in 0..=boards.len() {
                assert_eq!(check(&boards[..length]), wanted[..length], "{name}");
            }
        }
    }
}

#[test]
fn values_are_range_checked_before_they_are_narrowed() {
    fn verdict<T: crate::CellValue>(blank: T, value: T, offset: i64) -> Verdict {
        let mut board = [blank; 81];
        board[80] = value;
        let mut verdicts = Vec::new();
        Kernel::available().for_each(|k| k.check_values(&[board], offset, &mut verdicts));
        assert!(verdicts.iter().all(|verdict| *verdict == verdicts[0]));
        verdicts[0]
    }
    let malformed = [
        verdict(0u16, 257, 0),
        verdict(0i16, -255, 0),
        verdict(0i8, -1, 0),
        verdict(0u32, 1 << 16, 0),
        verdict(0i64, i64::MIN, 0),
        verdict(0u64, u64::MAX, 0),
        verdict(1u8, 0, 1),
        verdict(250u8, 1, 250),
        verdict(0u8, 255, -1),
        verdict(i64::MAX, i64::MIN, i64::MAX),
        verdict(1u8, 1, 257),
    ];
    assert_eq!(malformed, [Verdict::Malformed; 11]);
    let valid = [
        verdict(1u8, 10, 1),
        verdict(-1i32, 8, -1),
        verdict(2, 11, 2),
    ];
    assert_eq!(valid, [Verdict::Incomplete; 3]);
}

/// Every size with every box shape, and a jigsaw, each with and without diagonals.
fn other_rules() -> impl Iterator<Item = Rules> {
    let shapes = (1..=25).flat_map(|rows| (1..=25).map(move |columns| (rows, columns)));
    let boxed = shapes.filter_map(|(rows, columns)| Rules::from_boxes(rows, columns).ok());
    let jigsaw = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
    (boxed.chain([jigsaw])).flat_map(|rules| [rules.clone().with_diagonals(), rules])
}

fn assert_agree_under(rules: &Rules, boards: &[Vec<u8>]) {
    let expected = |text: &Vec<u8>| {
        let value = |byte: &u8| match byte {
            b'.' => Some(0),
            _ => char::from(*byte).to_digit(36),
        };
        let values: Option<Vec<u32>> = text.iter().map(value).collect();
        match values.and_then(|values| Board::from_values(&values, rules).ok()) {
            None => Verdict::Malformed,
            Some(board) if !oracle::is_valid(&board) => Verdict::Conflict,
            Some(board) if board.values().contains(&0) => Verdict::Incomplete,
            Some(_) => Verdict::Complete,
        }
    };
    let wanted: Vec<Verdict> = boards.iter().map(expected).collect();
    for kernel in Kernel::available() {
        let mut verdicts = Vec::new();
        kernel.check_text_under(rules, boards.iter().map(|text| &text[..]), &mut verdicts);
        assert_eq!(verdicts, wanted, "{} under {rules:?}", kernel.name());
    }
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if let Some(lanes) = doubled_avx2() {
        let (boards, mut verdicts) = (boards.iter().map(|text| &text[..]), Vec::new());
        super::any_rules::check(lanes, rules, boards, &mut verdicts);
        assert_eq!(verdicts, wanted, "64 lanes under {rules:?}");
    }
}

#[test]
fn pairs_of_cells_under_other_rules() {
    for rules in other_rules() {
        let (size, count) = (rules.size(), rules.cell_count());
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        // All of them on small boards, and a spread on large ones.
        let pairs = pairs.step_by(if size <= 9 { 1 } else { count * size / 30 + 1 });
        let board = |(index, (a, b)): (usize, (usize, usize))| {
            let mut board = vec![b'.'; count];
            let symbol = |digit: usize| b"123456789ABCDEFGHIJKLMNOP"[digit % size];
            // Every third pair differs by eight, and so has the same bit in another pass.
            board[a] = symbol(index);
            board[b] = symbol(index + if index % 3 == 2 { 8 } else { 0 }).to_ascii_lowercase();
            board
        };
        assert_agree_under(&rules, &pairs.enumerate().map(board).collect::<Vec<_>>());
    }
}

#[test]
fn every_byte_and_length_under_other_rules() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 3), (2, 5), (4, 4), (5, 5)] {
        let (rules, size) = (Rules::from_boxes(rows, columns).unwrap(), rows * columns);
        let digit = |c: Cell| (c.row() % rows * columns + c.row() / rows + c.column()) % size;
        let symbol = |cell| b"123456789ABCDEFGHIJKLMNOP"[digit(cell)];
        let solved: Vec<u8> = rules.cells().map(symbol).collect();
        let mut boards = vec![
            solved.clone(),
            solved[1..].to_vec(),
            solved.repeat(2),
            vec![],
        ];
        for byte in 0..=255 {
            for place in [0, usize::from(byte) % solved.len(), solved.len() - 1] {
                boards.push(solved.clone());
                boards.last_mut().unwrap()[place] = byte;
            }
        }

        assert_agree_under(&rules, &boards);
        assert_agree_under(&rules.with_diagonals(), &boards);
    }
}

fn boards() -> impl Strategy<Value = Text> {
    let overwrites = prop::collection::vec((0..81usize, b'0'..=b'9'), 0..3);
    (0..=100u8, prop::collection::vec(0..100u8, 81), overwrites).prop_map(
        |(density, rolls, overwrites)| {
            let blanks = (0..81).filter(|&place| rolls[place] >= density);
            with(with(SOLVED, blanks.map(|place| (place, b'.'))), overwrites)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(36), ..Default::default() })]

    #[test]
    fn random_batches(boards in prop::collection::vec(boards(), 0..150)) {
        assert_agree(&boards);
    }

    #[test]
    fn symmetries_keep_the_verdict(
        board in boards(),
        labels in Just(b"123456789".to_vec()).prop_shuffle(),
        bands in Just(vec![0usize, 1, 2]).prop_shuffle(),
    ) {
        let relabel = |byte: u8| if byte > b'0' { labels[usize::from(byte - b'1')] } else { byte };
        let transposed = core::array::from_fn(|place| board[place % 9 * 9 + place / 9]);
        let swapped = core::array::from_fn(|place| board[bands[place / 27] * 27 + place % 27]);
        let verdicts = assert_agree(&[board, board.map(relabel), transposed, swapped]);
        prop_assert_eq!(&verdicts, &[verdicts[0]; 4]);
    }
}
