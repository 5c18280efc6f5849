//! Links as they are pasted, and as they are damaged.

use serde_json::json;

use crate::{SOLVED, check, data, link, puzzle, run, run_with, thermometers};

#[test]
fn every_form_of_link_gives_the_puzzle() {
    let titled = |number: usize| {
        let mut puzzle = thermometers();
        puzzle["author"] = String::from_iter(('一'..).step_by(97).take(number)).into();
        data(&puzzle)
    };
    let data = (0..200)
        .map(titled)
        .find(|data| "+/=".chars().all(|c| data.contains(c)))
        .unwrap();
    let escaped = data
        .replace('+', "%2B")
        .replace('/', "%2f")
        .replace('=', "%3D");
    let starts = [
        "",
        "fpuzzles",
        "https://www.f-puzzles.com/?load=",
        "f-puzzles.com/?load=",
        "https://sudokupad.app/fpuzzles",
        "https://sudokupad.app/fpuz",
        "https://beta.sudokupad.app/sudoku/fpuzzles",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles",
    ];
    for start in starts {
        for data in [
            &data,
            &escaped,
            &data.replace('+', " "),
            data.trim_end_matches('='),
        ] {
            let solved = run(&["solve", "--output", "lines", &format!("{start}{data}")]);
            assert_eq!(
                (solved.out.trim(), solved.status),
                (SOLVED, 0),
                "{start}{data}"
            );
        }
    }
}

#[test]
fn a_file_of_links_may_have_titles_comments_and_other_sizes() {
    let (unique, open) = (
        link(&thermometers()),
        link(&puzzle(json!({"size": 7, "antiking": true}))),
    );
    let text = format!(
        "My puzzles\r\n{unique}\r\n\r\n# {open}\r\nNo. 2: [try it]({open}) by me\r\n<{unique}?setting-nogrid=1> {unique}\r\n"
    );
    let run = check("links.txt", &text, &["--require", "unique"]);
    assert_eq!(run.each("line"), json!([2, 5, 6, 6]));
    assert_eq!(run.each("reason"), json!([null, "ambiguous", null, null]));
    assert!(run.err.contains("links.txt:4: boards in # comments"));
}

#[test]
fn a_link_that_is_cut_anywhere_is_malformed() {
    let whole = link(&thermometers());
    let ends = whole.find('=').unwrap() + 1..whole.trim_end_matches('=').len();
    let text = String::from_iter(ends.clone().map(|end| format!("{}\n", &whole[..end])));
    let run = check("cut.txt", &text, &[]);
    let message = "f-puzzles: the link is cut short: it ends in the middle of its puzzle";
    assert_eq!(
        (run.each("message"), run.status),
        (json!(vec![message; ends.len()]), 2)
    );
}

#[test]
fn an_address_at_any_site_is_not_taken_for_a_file() {
    for address in ["https://example.com/puzzle.json", "www.example.com/a"] {
        for run in [
            run(&["check", address]),
            run(&["check", SOLVED, "--rules", address]),
        ] {
            assert!(
                run.status == 2 && run.err.contains("never goes online"),
                "{}",
                run.err
            );
        }
    }
}

#[test]
fn a_link_with_no_puzzle_says_why() {
    let packed = |text: &str| {
        format!(
            "https://f-puzzles.com/?load={}",
            lz_str::compress_to_base64(text)
        )
    };
    let cases = [
        (
            link(&thermometers()).replacen("N4Ig", "N4Ig////", 1),
            "the link is corrupt",
        ),
        (
            packed("{\"size\": 4, \"gr"),
            "the link is corrupt: it unpacks to no JSON",
        ),
        (
            packed(&" ".repeat(2 << 20)),
            "more than the limit of 1,048,576 characters",
        ),
        (packed(&"[".repeat(100_000)), "it unpacks to no JSON"),
        (packed("{\"cells\": []}"), "holds no puzzle's data"),
        ("https://sudokupad.app/abc123xyz".into(), "a short link"),
        (
            "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZNb9s4".into(),
            "a Penpa link",
        ),
        (
            "https://sudokumaker.app/?puzzle=N4IgZg9g".into(),
            "SudokuMaker: the link is cut short",
        ),
    ];
    for (bad, cause) in cases {
        let among_others = check(
            "links.txt",
            &format!("{}\n{bad}\n", link(&thermometers())),
            &[],
        );
        assert_eq!(among_others.each("status"), json!(["valid", "malformed"]));
        for run in [
            among_others,
            run(&["check", &bad]),
            run(&["check", SOLVED, "--rules", &bad]),
        ] {
            assert_eq!(run.status, 2);
            assert!(
                run.out.contains(cause) || run.err.contains(cause),
                "{}{}",
                run.out,
                run.err
            );
        }
    }
}

#[test]
fn among_links_any_other_address_is_a_puzzle_that_was_not_read() {
    let text = format!("{}\nhttps://example.com/abc\n", link(&thermometers()));
    assert_eq!(
        check("links.txt", &text, &[]).each("status"),
        json!(["valid", "malformed"])
    );
}

#[test]
fn a_short_link_beside_plain_boards_may_hide_their_rules() {
    let source = "https://sudokupad.app/abc";
    let texts = [
        format!("{source}\n{SOLVED}\n"),
        format!("board,url\n{SOLVED},{source}\n"),
        json!({"board": SOLVED, "url": source}).to_string(),
    ];
    for text in texts {
        assert_eq!(
            check("boards", &text, &[]).each("status"),
            json!(["undecided"]),
            "{text}"
        );
        assert_eq!(
            check("boards", &text, &["--ignore-rule", "link,url"]).status,
            0
        );
    }
}

#[test]
fn titles_prose_and_keys_stay_text() {
    let (evil, drawing) = (
        "\u{1b}[2J\u{9b}\u{202e}",
        json!([{"lines": [["R1C1", "R1C2"]]}]),
    );
    let told =
        puzzle(json!({"title": evil, "ruleset": format!("No {evil} sevens"), "line": drawing}));
    let field = json!({"board": SOLVED, format!("{evil} cages"): [1]}).to_string();
    let keyed = link(&puzzle(json!({evil: true, "killercage": []})));
    for run in [
        run_with(&[("f", &field)], &["check", "f"]),
        run(&["check", &keyed]),
        run(&["check", &keyed, "--ignore-rule", evil]),
    ] {
        let all = run.out + &run.err;
        assert!(
            all.contains("[2J") && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{all}"
        );
    }
    assert_eq!(
        run(&[
            "check",
            SOLVED,
            "--rules",
            &link(&told),
            "--ignore-rule",
            "ruleset,line"
        ])
        .status,
        0
    );
}
