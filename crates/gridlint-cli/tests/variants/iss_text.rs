//! Finding the text of ISS in arguments, links, files, fields and prompts.

use gridlint::Constraint::*;
use gridlint::Rules;
use serde_json::json;

use crate::killers::killer;
use crate::{
    SOLVED, WRONG, assert_means, assert_refused, check, link, read, run, run_with, thermometers,
};

/// The same puzzle as [`thermometers`].
const TEXT: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R3C1~R3C2~R3C3.Thermo~R2C1~R2C2";
const ADDRESS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=";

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
