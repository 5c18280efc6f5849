//! What each type of the Interactive Sudoku Solver means.

use gridlint::Constraint::*;
use gridlint::{Cell, DigitSet, Edge, Relation, Rules};

use crate::{assert_means, assert_refused, cells, digits, pair, read};

#[test]
fn each_type_has_its_meaning() {
    let line = || cells("11 12 23");
    let arrow = |circle, line| Arrow {
        circle: cells(circle),
        line: cells(line),
    };
    let cases = [
        (".Diagonal~1", vec![RisingDiagonal]),
        (".Diagonal~-1..", vec![FallingDiagonal]),
        (
            ".AntiKnight.AntiKing.DisjointSets",
            vec![AntiKnight, AntiKing, DisjointGroups],
        ),
        (".AntiConsecutive", vec![NonConsecutive]),
        (
            ".AntiConsecutive.BlackDot~R1C1~R1C2",
            vec![
                Negative(Relation::Difference(1), vec![]),
                Ratio(pair("11 12"), 2),
            ],
        ),
        (
            ".StrictKropki.StrictXV",
            vec![NonConsecutive, NegativeRatio, NegativeXv],
        ),
        (
            ".WhiteDot~R1C1~R2C2~r1c2",
            vec![Difference(pair("11 12"), 1), Difference(pair("12 22"), 1)],
        ),
        (
            ".X~R1C1~R2C1.V~R5C5~R5C4",
            vec![X(pair("11 21")), V(pair("54 55"))],
        ),
        (
            ".GreaterThan~R2C2~R1C2~R1C1",
            vec![Thermometer(cells("12 22")), Thermometer(cells("11 12"))],
        ),
        (
            ".Thermo~R1C1~R1C2~R2C3.Thermo~R9C9",
            vec![Thermometer(line())],
        ),
        (".Renban~R1C1~R1C2~R2C3", vec![Renban(line())]),
        (".Palindrome~R1C1~R1C2~R2C3", vec![Palindrome(line())]),
        (".Between~R1C1~R1C2~R2C3", vec![Between(line())]),
        (".Zipper~R1C1~R1C2~R2C3", vec![Zipper(line())]),
        (".DoubleArrow~R1C1~R1C2~R2C3", vec![DoubleArrow(line())]),
        (".AllDifferent~R1C1~R1C2~R2C3", vec![ExtraRegion(line())]),
        (".Whisper~R1C1~R1C2~R2C3", vec![Whispers(line(), 5)]),
        (".Whisper~3~R1C1~R1C2~R2C3", vec![Whispers(line(), 3)]),
        (".Lockout~4~R1C1~R1C2~R2C3", vec![Lockout(line())]),
        (".Lockout~6~R1C1~R1C2~R2C3", vec![LockoutBy(line(), 6)]),
        (".Modular~3~R1C1~R1C2~R2C3", vec![Modular(line())]),
        (".Modular~2~R1C1~R1C2~R2C3", vec![ModularBy(line(), 2)]),
        (".Entropic~R1C1~R1C2~R2C3", vec![Entropic(line())]),
        (".RegionSumLine~R1C1~R1C2~R2C3", vec![RegionSum(line())]),
        (".Arrow~R1C1~R1C2~R2C3", vec![arrow("11", "12 23")]),
        (
            ".PillArrow~2~R1C2~R1C1~R2C3~R2C2",
            vec![arrow("11 12", "23 22")],
        ),
        (
            ".Cage~7~R1C1~R1C2~R2C3.Cage~0~R1C1.Cage~~R9C9",
            vec![
                Cage(line(), Some(7)),
                Cage(cells("11"), None),
                Cage(cells("99"), None),
            ],
        ),
        (
            ".Sum~7~R1C1~R1C2~R2C3.Sum~3~R1C1",
            vec![LittleKiller(line(), 7), LittleKiller(cells("11"), 3)],
        ),
        (
            ".LittleKiller~9~R7C1.LittleKiller~8~R1C2",
            vec![
                LittleKiller(cells("71 82 93"), 9),
                LittleKiller(cells("12 21"), 8),
            ],
        ),
        (
            ".LittleKiller~9~R2C9.LittleKiller~8~R9C8",
            vec![
                LittleKiller(cells("29 18"), 9),
                LittleKiller(cells("98 89"), 8),
            ],
        ),
        (
            ".Sandwich~5~R3.Sandwich~0~R3.Sandwich~9~C1",
            vec![Sandwich(Edge::Left(2), 0), Sandwich(Edge::Top(0), 9)],
        ),
        (
            ".XSum~R3~~9.XSum~C2~8",
            vec![XSum(Edge::Right(2), 9), XSum(Edge::Top(1), 8)],
        ),
        (
            ".Skyscraper~C3~2~4",
            vec![Skyscraper(Edge::Top(2), 2), Skyscraper(Edge::Bottom(2), 4)],
        ),
        (
            ".Quad~R1C2~9.Quad~R1C2~1~4~4",
            vec![Quadruple(cells("12 13 22 23"), digits(&[1, 4, 4]))],
        ),
        (
            ".Indexing~R~R1C2.Indexing~C~R3C4",
            vec![RowIndexer(Cell::new(0, 1)), ColumnIndexer(Cell::new(2, 3))],
        ),
        (
            ".PairX~8H_xf8H_xf8H_B~_It's%20(odd)~R1C1~R1C2~R2C3~~R9C9~R9C8",
            vec![Nabner(line()), Nabner(cells("98 99"))],
        ),
        (
            ".BinaryX~8H-xf8H-xf8H-B~~R1C1~R1C2~R2C3",
            vec![Nabner(line())],
        ),
        (".~R1C2_2_4", vec![OneOf(Cell::new(0, 1), digits(&[2, 4]))]),
    ];
    for (text, constraints) in cases {
        assert_means(text, &Rules::CLASSIC, &constraints);
    }
}

#[test]
fn a_table_counts_its_bits_from_the_lowest() {
    let table = |rows: [&[u8]; 4]| rows.map(|row| DigitSet::from_iter(digits(row))).to_vec();
    let (units, rising) = (
        Rules::for_size(4).unwrap(),
        table([&[2, 3, 4], &[3, 4], &[4], &[]]),
    );
    let lines = ["12 11", "31 32 33"].map(|line| AllowedPairs(cells(line), rising.clone()));
    assert_means(
        ".Shape~4x4.Pair~Oj~_up~R1C2~R1C1~_b~R3C1~R3C2~R3C3",
        &units,
        &lines,
    );
    assert_refused(
        ".Shape~4x4.PairX~Oj~~R1C1~R1C2",
        "PairX: its table is not symmetric",
    );
    let equal = table([&[1], &[2], &[3], &[4]]);
    let pairs = ["11 23", "11 32", "23 32"].map(|two| AllowedPairs(cells(two), equal.clone()));
    assert_means(".Shape~4x4.PairX~hQI~~R1C1~R2C3~R3C2", &units, &pairs);
}

#[test]
fn shapes_and_regions_give_the_units() {
    let (boxes, none) = (
        Rules::for_size(4).unwrap(),
        Rules::from_boxes(1, 4).unwrap(),
    );
    let jigsaw = Rules::from_regions(b"0001201122312333").unwrap();
    let extra = |groups: &[&str]| Vec::from_iter(groups.iter().map(|own| ExtraRegion(cells(own))));
    let regions = extra(&["11 12 13 22", "14 23 24 34", "21 31 32 41", "33 42 43 44"]);
    let groups = extra(&["11 13 31 33", "12 14 32 34", "21 23 41 43", "22 24 42 44"]);
    assert_means(
        ".Jigsaw~0001201122312333.NoBoxes.Shape~4x4~1-4~Sudoku",
        &jigsaw,
        &[],
    );
    assert_means(".Shape~4x4~4.Jigsaw~4x4~0001201122312333", &boxes, &regions);
    assert_means(
        ".Shape~4x4.NoBoxes.Jigsaw~0001101111111111",
        &none,
        &regions[..1],
    );
    assert_means(
        ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333.DisjointSets",
        &jigsaw,
        &groups,
    );
    assert_means(
        ".Shape~4x4.NoBoxes.RegionSumLine~R1C1~R1C2~R1C3",
        &none,
        &[],
    );
    assert_means(".Shape~5x5.Windoku", &Rules::from_boxes(1, 5).unwrap(), &[]);
    assert_means(
        ".Shape~6x6.Windoku",
        &Rules::for_size(6).unwrap(),
        &extra(&["22 23 24 32 33 34"]),
    );
    for (size, corners) in [(4, "22"), (8, "22 52"), (9, "22 26 62 66")] {
        let board = read(&format!(".Shape~{size}x{size}.Windoku")).unwrap();
        let first = |one: &_| {
            if let ExtraRegion(own) = one {
                own[0]
            } else {
                panic!()
            }
        };
        assert_eq!(
            Vec::from_iter(board.rules().constraints().iter().map(first)),
            cells(corners)
        );
    }
    let large = read(".Shape~16x16.~RaCg_16").unwrap();
    assert_eq!(large.get(Cell::new(9, 15)), gridlint::Digit::new(16));
}

#[test]
fn what_cannot_be_checked_is_refused_by_name() {
    for (text, cause) in [
        (
            ".Cage~3~R1C1~R1C2.Lunchbox~3~R1C1.GlobalMod",
            "\"GlobalMod\", \"Lunchbox\"",
        ),
        (
            ".Or.Cage~3~R1C1~R1C2.And.X~R1C1~R1C2.End.End",
            "know: \"Or\"",
        ),
        (".Shape~9x9~0-8", "Shape: the digits are \"0-8\""),
        (".Shape~4x7", "Shape: \"4x7\" is no square"),
        (
            ".Shape~9x9~9~Raw",
            "Shape: gridlint does not check a grid that is \"Raw\"",
        ),
        (
            ".Sum~0_=_2_-1~R1C1~R1C2",
            "Sum: gridlint does not check a sum with weights",
        ),
        (".Shape~6x6.Entropic~R1C1~R1C2", "only for a 9×9"),
        (".Shape~4x4.Jigsaw~0001101111111122", "do not have 4 cells"),
        (".WhiteDot~R1C1~R2C2", "share an edge"),
        (".LittleKiller~5~R9C1", "no diagonal starts at r9c1"),
        (".LittleKiller~5~R9C9", "no diagonal starts at r9c9"),
        (".XSum~R1~0", "cannot be 0"),
        (".Modular~0~R1C1~R1C2", "remainder by 0"),
        (".Quad~R9C9~1", "quadruple"),
        (".AntiKing~1", "a field too many"),
        (".Cage~3~R1C1~R1", "ISS: Cage: \"R1\" is no cell's name"),
        (".Cage~3~R1C1 R1C2", "is no cell's name"),
        (".~R1C1_0", "0 is no digit"),
        (".~R1C1_1\n.~R1C1_2", "r1c1 is given as 1 and as 2"),
        (".Cage~3~R1C1~R1C2\nand also\n.AntiKing", "must be together"),
    ] {
        assert_refused(text, cause);
    }
    assert_refused(&".X~R1C1~R1C2".repeat(100_000), "limit of 1,048,576");
}
