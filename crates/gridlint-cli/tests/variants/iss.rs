//! The text and links of the Interactive Sudoku Solver.

use gridlint::Constraint::*;
use gridlint::{Cell, DigitSet, Edge, Relation, Rules};
use serde_json::json;

use crate::{
    SOLVED, WRONG, assert_means, assert_refused, cells, check, digits, link, pair, read, run,
    run_with, thermometers,
};

/// The same puzzle as [`thermometers`].
const TEXT: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R3C1~R3C2~R3C3.Thermo~R2C1~R2C2";
const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";

/// Each row has cages of 2, 3 and 4 cells.
fn killer() -> String {
    "3<C<<U<<<".repeat(9)
}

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

#[test]
fn a_type_or_a_rule_can_be_left_out() {
    let text = format!("{TEXT}.Or.V~R1C1~R1C2.End.Cage~1~R1C1~R1C2");
    let solved = run(&[
        "solve",
        "--output",
        "lines",
        "--ignore-rule",
        "Or,killercage",
        &text,
    ]);
    assert_eq!(solved.out.trim(), SOLVED);
    let checked = run(&["check", "--ignore-rule", "Or,killercage", &text]).out;
    assert!(
        checked.contains("ignored rules: Or, killercage"),
        "{checked}"
    );
}

#[test]
fn every_way_to_write_a_puzzle_gives_the_same() {
    let in_lines = TEXT.replace('.', "\r\n  .");
    let wanted = read(&link(&thermometers()));
    for text in [
        TEXT.to_owned(),
        TEXT.replace('.', " ."),
        TEXT.replace('~', " ~ "),
        TEXT.replace("C2~", "C\n2~"),
        format!("\u{FEFF}# From https://sudokupad.app/abc, with .AntiKing~\n{in_lines}\n# The end"),
        TEXT.replace(".Thermo", "\n\n.Thermo"),
        format!("{ADDRESS}{TEXT}"),
        format!(
            "{ADDRESS}{}&debug=1",
            TEXT.replace('~', "%7E").replace(".T", "%0A+.T")
        ),
        format!("[Try it]({ADDRESS}{TEXT})."),
    ] {
        assert_eq!(read(&text), wanted, "{text}");
        for solved in [
            run(&["solve", "--output", "lines", &text]),
            run_with(&[("p", &text)], &["solve", "--output", "lines", "p"]),
        ] {
            assert_eq!(
                (solved.out.trim(), solved.status),
                (SOLVED, 0),
                "{text}: {}",
                solved.err
            );
        }
    }
}

#[test]
fn sections_add_up() {
    let board = read("12..\n....\n....\n...3\n\n.AntiKing").unwrap();
    assert_eq!(board.to_string(), "12.............3");
    assert_eq!(board.rules().variant_names(), ["antiking"]);
    let board = read(&format!("{}\n\n.~R1C1_2.Diagonal~1", killer())).unwrap();
    assert_eq!(board.rules().variant_names(), ["diagonal+", "killercage"]);
    assert_refused("12..\n....\n....\n...3\n\n.Shape~6x6", "both 6×6 and 4×4");
}

#[test]
fn killers_are_read_in_both_forms() {
    let row = |row| {
        [("12", 3), ("345", 12), ("6789", 30)].map(|(columns, sum): (&str, _)| {
            Cage(
                columns
                    .bytes()
                    .map(|column| Cell::new(row, usize::from(column - b'1')))
                    .collect(),
                Some(sum),
            )
        })
    };
    let cages = Vec::from_iter((0..9).flat_map(row));
    assert_means(&killer(), &Rules::CLASSIC, &cages);
    assert_means(&"3<C<<U<<<\n".repeat(9), &Rules::CLASSIC, &cages);
    let number = |at: usize| {
        [3, 3, 12, 12, 12, 30, 30, 30, 30][at % 9] * 256
            + at / 9 * 3
            + [0, 0, 1, 1, 1, 2, 2, 2, 2][at % 9]
    };
    let numbers = String::from_iter((0..81).map(|at| format!("{}:", number(at))));
    assert_means(&format!("3x3::k:{numbers}"), &Rules::CLASSIC, &cages);
    assert_means(
        &format!("3x3:d:k:{}", "7:".repeat(81)),
        &Rules::CLASSIC.with_diagonals(),
        &[],
    );

    let star = read(&format!(
        ".v,000000>j<000000'^`000000{}",
        "0<<<<<<<<".repeat(6)
    ))
    .unwrap();
    assert!(
        star.rules()
            .constraints()
            .contains(&Cage(cells("11 12 13 21 22 23 31 32 33"), Some(45)))
    );
    assert_refused(&killer()[..80], "81 characters, and this has 80");
    assert_refused(&format!("3x3::k:{}", &numbers[..100]), "81 numbers");
    assert_refused(&killer().replacen('3', ">", 1), "from r1c1 lead to no sum");

    let lines = format!("{0}\n\n{0}\n3x3::k:{numbers}\n", killer());
    assert_eq!(
        check("killers.txt", &lines, &[]).each("line"),
        json!([1, 3, 4])
    );
    let with_commas = format!(
        "{0}\n{0}\n",
        format!(".v,000000>j<000000'^`000000{}", "0<<<<<<<<".repeat(6))
    );
    assert_eq!(
        check("killers", &with_commas, &[]).each("status"),
        json!(["valid", "valid"])
    );
    // A slip in a plain board does not make a killer of it.
    let slip = "123456789".repeat(9).replacen('5', "<", 1);
    assert_eq!(
        check("slip.txt", &slip, &[]).each("status"),
        json!(["malformed"])
    );
}

#[test]
fn the_text_gives_its_rules_wherever_it_stands() {
    let in_lines = TEXT.replace('.', "\n.");
    for (name, text) in [
        ("a.txt", format!("{TEXT} {SOLVED}\n{TEXT} {WRONG}\n")),
        (
            "a.csv",
            format!("puzzle,solution\n{TEXT},{SOLVED}\n{TEXT},{WRONG}\n"),
        ),
        (
            "a",
            format!("id,puzzle,solution\n1,\"{in_lines}\",{SOLVED}\n2,\"{in_lines}\",{WRONG}\n"),
        ),
        (
            "a.jsonl",
            [SOLVED, WRONG]
                .map(|own| json!({"iss": in_lines, "solution": own}).to_string())
                .join("\n"),
        ),
    ] {
        let statuses = check(name, &text, &[]).each("status");
        assert_eq!(
            statuses,
            json!(["valid", "valid", "valid", "invalid"]),
            "{text}"
        );
        if name != "a.txt" {
            assert_eq!(
                check(name, &text, &["--field", "solution"]).each("status"),
                json!(["valid", "invalid"]),
                "{text}"
            );
        }
    }
    for rules in [TEXT, "p.iss"] {
        let checked = run_with(
            &[("p.iss", &in_lines)],
            &["check", "--output", "json", "--rules", rules, SOLVED, WRONG],
        );
        assert_eq!(checked.each("status"), json!(["valid", "invalid"]));
    }
    let flag_alone = json!({"rules": ".AntiKing", "board": "1234341221434321"});
    assert_eq!(
        check("a.jsonl", &flag_alone.to_string(), &["--field", "board"]).status,
        2
    );
}

#[test]
fn a_prompt_poses_the_whole_puzzle() {
    let score = |prompt: String| {
        let log =
            [SOLVED, WRONG].map(|reply| json!({"prompt": prompt, "response": reply}).to_string());
        run_with(
            &[("log.jsonl", &log.join("\n"))],
            &["score", "log.jsonl", "--output", "json"],
        )
    };
    let in_lines = TEXT.replace('.', "\n.");
    for prompt in [
        format!("Solve `{TEXT}` now."),
        format!("# Task\n```{in_lines}\n```\nGive 4 rows."),
        format!("Solve:{in_lines}\nGive 4 rows."),
    ] {
        assert_eq!(score(prompt).each("verdict"), json!(["solved", "conflict"]));
    }
    let apart = score(format!("Solve {TEXT} with the givens 2.......1......."));
    assert!(
        apart.status == 2 && apart.err.contains("other givens"),
        "{}",
        apart.err
    );
}

#[test]
fn lines_are_one_puzzle_unless_the_format_says_otherwise() {
    let text = ".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_2\n";
    assert!(check("a.txt", text, &[]).out.contains("say --format lines"));
    assert_eq!(
        check("a.txt", text, &["--format", "lines"]).each("status"),
        json!(["valid", "valid"])
    );
}

#[test]
fn a_killer_is_found_whatever_stands_around_it() {
    let (killer, rows) = (killer(), "3<C<<U<<<\n".repeat(9));
    let numbers = format!("3x3::k:{}", "769:769:".to_owned() + &"0:".repeat(79));
    let grid = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let wrapped = format!("{}\n{}", &numbers[..70], &numbers[70..]);
    for form in [&killer, &rows, &numbers, &wrapped] {
        for (before, after) in [
            ("<puzzle>", "</puzzle>"),
            ("`", "`"),
            ("**", "**"),
            ("puzzle=", ""),
            ("Solve:\n", ". Reply in rows."),
            ("('", "'),"),
        ] {
            let prompt = format!("{before}{}{after}", form.trim());
            let log = json!({"prompt": prompt, "response": grid}).to_string();
            let score = run_with(&[("log", &log)], &["score", "log", "--output", "json"]);
            // A mark that is one of its symbols makes a row too long.
            if form == &rows && !before.ends_with(['*', '=']) {
                assert!(
                    score.status == 2 && score.err.contains("81 characters"),
                    "{prompt}: {}",
                    score.err
                );
            } else {
                assert_eq!(
                    score.each("verdict"),
                    json!(["conflict"]),
                    "{prompt}: {}",
                    score.err
                );
            }
        }
        let statuses = check("a.txt", &format!("{} {grid}\n", form.trim()), &[]).each("status");
        assert_eq!(statuses, json!(["valid", "invalid"]), "{form}");
    }
    let listed = json!({"puzzle": Vec::from_iter(rows.lines()), "solution": grid});
    assert_eq!(
        check("a.jsonl", &listed.to_string(), &[]).each("status"),
        json!(["valid", "invalid"])
    );
    let xml = format!("<a><p>{}</p><s>{grid}</s></a>", killer.replace('<', "&lt;"));
    assert_eq!(check("a.xml", &xml, &[]).status, 2);
    let traceback = format!("{}\n{grid}\n", "^".repeat(60));
    assert_eq!(
        check("a.txt", &traceback, &[]).each("status"),
        json!(["valid"])
    );
}

#[test]
fn nothing_beside_the_items_is_lost() {
    for text in [
        ".Shape~4x4. AntiKnight",
        ".Shape~4x4.\nAntiKnight.",
        "**.Shape~4x4.AntiKnight**",
    ] {
        assert_means(text, &Rules::for_size(4).unwrap(), &[AntiKnight]);
    }
    assert_means(
        ".Shape~4x4.NoBoxes.Jigsaw~\n0001\n2011\n2231\n2333",
        &Rules::from_regions(b"0001201122312333").unwrap(),
        &[],
    );
    for text in [".Shape~4x4\n\n.antiknight", ".NonConsecutive\n.Shape~4x4"] {
        assert_refused(text, "a rule that gridlint does not know");
    }
    let with_words = run(&[
        "check",
        SOLVED,
        "--rules",
        "Anti-knight rules apply.\n\n.Shape~4x4",
    ]);
    assert!(
        with_words.status == 2 && with_words.out.contains("undecided"),
        "{}",
        with_words.out
    );
    for board in [WRONG, "1234\n3412\n4123\n2341"] {
        assert_eq!(
            check("a.txt", &format!("{TEXT}\n{board}\n"), &[]).each("status"),
            json!(["valid", "invalid"])
        );
    }
    let among_links = format!(
        "{TEXT}\n{}\nhttps://sudokupad.app/abc\n",
        link(&thermometers())
    );
    assert_eq!(
        check("a.txt", &among_links, &[]).each("status"),
        json!(["valid", "valid", "malformed"])
    );
    assert!(
        check("a.txt", &format!("{TEXT}\n{TEXT}\n"), &[])
            .err
            .contains("read as one puzzle")
    );
    assert_eq!(check("a.txt", &TEXT.replace('.', "\n."), &[]).err, "");
}

#[test]
fn a_reply_is_never_its_own_puzzle() {
    let log = json!({"prompt": "Solve the one in the picture.", "response": SOLVED}).to_string();
    let score = run_with(&[("log", &log)], &["score", "log"]);
    assert_eq!(score.status, 2, "{}", score.out);
}
