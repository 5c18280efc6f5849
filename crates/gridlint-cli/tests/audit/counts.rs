//! What is found, and how it is told.

use serde_json::json;

use super::*;

const UNIQUE: &str = "2..4.4..4.3....1";
const MIRRORED: &str = "4..2..4..3.41...";

fn planted() -> Folder {
    let all = pairs(2100);
    let (own, others) = all.split_at(2000);
    let mut set = shifted(own, 500..530);
    set.extend_from_slice(&own[..10]);
    set.extend(own[5..25].iter().map(disguised));
    set.extend(own[5..8].iter().map(disguised));
    let mut training = others.to_vec();
    training.extend(own[100..190].iter().map(disguised));
    training.extend_from_slice(&own[100..140]);
    training.extend(
        own[200..260]
            .iter()
            .map(|(_, grid)| (grid.clone(), grid.clone())),
    );
    Folder::with(&[
        ("a.csv", csv(&set[..1000])),
        ("b.csv", csv(&set[1000..])),
        ("train.txt", puzzles(&training)),
    ])
}

#[test]
fn planted_faults_are_counted_exactly() {
    let run = planted()
        .audit("a.csv b.csv --against train.txt --output json --summary")
        .code(1);
    let mut summary = records(&run).remove(0);
    let clues = summary["clues"].take();
    assert_eq!(
        summary,
        json!({
            "puzzles": 2033, "solutions": 2033, "against": 290, "skipped_lines": 2, "skipped_files": 0,
            "malformed": 0, "undecided": 0, "invalid": 0, "unsolvable": 0, "ambiguous": 0,
            "wrong_solutions": 30, "duplicates": 13, "equivalents": 20,
            "leaks": 40, "equivalent_leaks": 50, "solution_leaks": 60,
            "distinct_grids": 2000, "shared_grids": 150, "exact_only": 0, "clues": null,
        })
    );
    let counts = ["54", "60", "64"].map(|count| clues[count].as_u64().unwrap_or(0));
    assert_eq!(counts.iter().sum::<u64>(), 2033);
}

#[test]
fn each_finding_has_its_place_and_that_of_its_twin_on_any_threads() {
    let folder = planted();
    let run = |rest| {
        folder
            .audit(&format!("a.csv b.csv --against train.txt {rest}"))
            .code(1)
    };
    let one = run("--output json --threads 1");
    assert_eq!(stdout(&one), stdout(&run("--output json --threads 5")));
    assert_eq!(stdout(&run("--threads 1")), stdout(&run("--threads 5")));

    let place = |at: &Value| format!("{}:{}", at["file"].as_str().unwrap(), at["line"]);
    let text_at = |at: &Value| {
        let text = String::from_utf8(folder.read(at["file"].as_str().unwrap())).unwrap();
        let line = text.lines().nth(at["line"].as_u64().unwrap() as usize - 1);
        line.unwrap().to_owned()
    };
    let mut firsts = Vec::new();
    for record in records(&one) {
        let other = record.get("same_as").unwrap_or(&record["solution"]);
        for at in [&record, other] {
            assert!(
                text_at(at).contains(at["board"].as_str().unwrap()),
                "{record}"
            );
        }
        if !firsts.iter().any(|(kind, _)| *kind == record["kind"]) {
            firsts.push((
                record["kind"].clone(),
                format!("{} {}", place(&record), place(other)),
            ));
        }
    }
    assert_eq!(records(&one).len(), 213);
    assert_eq!(
        json!(firsts),
        json!([
            ["leaks", "a.csv:102 train.txt:191"],
            ["equivalent_leaks", "a.csv:142 train.txt:141"],
            ["solution_leaks", "a.csv:202 train.txt:231"],
            ["wrong_solutions", "a.csv:502 a.csv:502"],
            ["duplicates", "b.csv:1002 a.csv:2"],
            ["equivalents", "b.csv:1012 a.csv:7"],
        ])
    );
}

#[test]
fn only_allowed_kinds_pass() {
    let cases = [
        ("invalid", "11..34.........."),
        ("unsolvable", "123....4........"),
        ("ambiguous", "12..34.........."),
        ("wrong-solutions", ".314142341323241 1234341221434321"),
        ("duplicates", UNIQUE),
        ("equivalents", MIRRORED),
        ("leaks", "..14142341323241"),
        ("equivalent-leaks", "..24241342313142"),
    ];
    for (kind, line) in cases {
        let folder = Folder::with(&[("first", UNIQUE), ("a", line), ("b", cases[6].1)]);
        let others = cases
            .map(|case| case.0)
            .into_iter()
            .filter(|other| *other != kind);
        let others = Vec::from_iter(others).join(",");
        folder
            .audit(&format!("first a --against b --allow {others}"))
            .code(1);
        for word in [kind, &kind.replace('-', "_")] {
            let run = folder
                .audit(&format!("first a --against b --allow {word}"))
                .code(0);
            run.stdout_eq("...\npassed: nothing was found but what is allowed\n");
        }
    }
    Folder::with(&[("a", UNIQUE)])
        .audit("a --allow malformed")
        .code(2);
}

#[test]
fn trouble_is_reported_and_the_rest_is_audited() {
    let all = pairs(30);
    let text = csv(&all) + &format!("{},{}\n{},\n", &all[0].0[1..], all[0].1, all[1].0);
    let folder = Folder::with(&[
        ("a.csv", text),
        ("b.txt", puzzles(&all[..2]) + &all[2].0[1..]),
    ]);
    let keys = ["puzzles", "malformed", "duplicates", "leaks"];
    assert_eq!(
        folder.counts("a.csv --allow duplicates", keys),
        ([32, 2, 1, 0], 2)
    );
    assert_eq!(
        folder.counts("a.csv --against b.txt", keys),
        ([32, 3, 1, 3], 2)
    );
    let run = folder.audit("a.csv --output json");
    let found = records(&run)
        .into_iter()
        .map(|r| json!([r["kind"], r["line"], r["field"]]));
    assert_eq!(
        json!(Vec::from_iter(found)),
        json!([
            ["malformed", 32, "puzzle"],
            ["duplicates", 33, "puzzle"],
            ["malformed", 33, "solution"]
        ])
    );

    folder.write("c.csv", csv(&all));
    assert_eq!(folder.counts("c.csv", keys), ([30, 0, 0, 0], 0));
    for args in [
        "gone c.csv",
        "c.csv --against gone",
        "c.csv --solutions gone",
    ] {
        assert_eq!(folder.counts(args, keys), ([30, 0, 0, 0], 2));
        (folder
            .audit(args)
            .stdout_eq("...\nfailed: 1 input not audited in full[..]\n"))
        .stderr_eq("...\nerror: gone: no such file[..]\n...");
    }
    folder.write("d.txt", ".".repeat(81));
    assert_eq!(
        folder.counts("d.txt --work-limit 1", ["undecided"]),
        ([1], 2)
    );
}

#[test]
fn where_there_is_no_form_it_says_that_equivalents_were_not_looked_for() {
    let text = ["1", "2", "1"]
        .map(|digit| format!("{digit}{}\n", ".".repeat(255)))
        .concat();
    let folder = Folder::with(&[
        ("large", &*text),
        ("small", UNIQUE),
        ("regions", "1112132233243444"),
    ]);
    let warning = "warning: equivalents were not looked for in 3 puzzles, only exact repeats[..]\n";
    let run = folder
        .audit("large --output json --summary")
        .stderr_eq(warning);
    let summary = &records(&run)[0];
    assert_eq!(
        (&summary["duplicates"], &summary["equivalents"]),
        (&json!(1), &Value::Null)
    );
    folder
        .audit("large small")
        .stdout_eq(format!("...\n{warning}..."));
    (folder.audit("small --regions regions"))
        .stdout_eq("...\nequivalents       -  not looked for\n...");
}

#[test]
fn a_shift_is_named() {
    let all = pairs(6);
    let mut late = all.clone();
    (1..6).for_each(|row| late[row].1 = all[row - 1].1.clone());
    let folder = Folder::with(&[("early", csv(&shifted(&all, 0..5))), ("late", csv(&late))]);
    let hints = |args, hint| stdout(&folder.audit(args)).matches(hint).count();
    assert_eq!(
        hints("early", "the solution before it solves this puzzle"),
        2
    );
    assert_eq!(hints("late", "it solves the puzzle before this one"), 3);
    assert_eq!(hints("late --limit 0", "wrong solution: "), 5);
    assert_eq!(hints("late", "wrong solutions: 2 more not shown"), 1);
    assert_eq!(hints("late --summary", "wrong solution: "), 0);
}

#[test]
fn names_stay_text() {
    let text = format!("{{\"\\u001b[2J\": \"{UNIQUE}\"}}\n").repeat(2);
    let run = Folder::with(&[("a.jsonl", text)]).audit("a.jsonl").code(1);
    assert_eq!(stdout(&run).matches(r"(\u{1b}[2J)").count(), 2);
}
