//! Which boards are puzzles, and which solution goes with each.

use serde_json::json;

use super::*;

const KEYS: [&str; 4] = ["puzzles", "solutions", "wrong_solutions", "malformed"];

fn npy<'a>(boards: impl ExactSizeIterator<Item = &'a String>) -> Vec<u8> {
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, 81), }}",
        boards.len()
    );
    let mut bytes = [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{header:<117}\n").as_bytes(),
    ]
    .concat();
    bytes.extend(
        boards
            .flat_map(|board| board.bytes())
            .map(|byte| byte.saturating_sub(b'0')),
    );
    bytes
}

fn by_id(values: impl Iterator<Item = Value>) -> Value {
    values
        .enumerate()
        .map(|(id, value)| (format!("id{id:04}"), value))
        .collect()
}

#[test]
fn puzzles_and_solutions_are_told_by_their_content_in_any_layout() {
    for count in [3, 1200] {
        let all = shifted(&pairs(count), 0..2);
        let objects = || all.iter().map(|(p, s)| json!({"a": s, "b": p}));
        let column = |pick: fn(&Pair) -> &String| all.iter().map(move |pair| json!(pick(pair)));
        let (puzzles, solutions) = (|| column(|pair| &pair.0), || column(|pair| &pair.1));
        let chat = |p: &str, s: &str| json!({"messages": [{"role": "user", "content": p}, {"role": "assistant", "content": s}]});
        let layouts = [
            csv(&all),
            lines(&all, |p, s| format!("{s},{p}")),
            lines(&all, |p, s| format!("{p}:1:{s}")),
            lines(&all, |p, s| json!({"solution": p, "puzzle": s}).to_string()),
            lines(&all, |p, s| json!([p, s]).to_string()),
            lines(&all, |p, s| chat(p, s).to_string()),
            Value::from_iter(objects()).to_string(),
            format!("{:#}", by_id(objects())),
            format!(
                "{:#}",
                json!({"x": by_id(puzzles()), "y": by_id(solutions())})
            ),
            format!(
                "{:#}",
                json!({"x": Value::from_iter(solutions()), "y": Value::from_iter(puzzles())})
            ),
        ];
        for text in layouts {
            let found = Folder::with(&[("a", &text)]).counts("a", KEYS);
            assert_eq!(
                found,
                ([count as u64, count as u64, 2, 0], 1),
                "{text:.400}"
            );
        }
    }
}

#[test]
fn boards_with_no_second_field_are_all_puzzles() {
    let all = pairs(200);
    let layouts = [
        puzzles(&all),
        lines(&all, |_, solution| solution.to_owned()),
        format!("{:#}", by_id(all.iter().map(|pair| json!(pair.0)))),
        format!(
            "{:#}",
            by_id(all.iter().map(|pair| json!({"grid": pair.0})))
        ),
        (all.chunks(4)
            .map(|four| json!({"set": Vec::from_iter(four.iter().map(|pair| &pair.0))})))
        .map(|record| format!("{record}\n"))
        .collect(),
    ];
    for text in layouts {
        let found = Folder::with(&[("a", &text)]).counts("a", KEYS);
        assert_eq!(found, ([200, 0, 0, 0], 0), "{text:.400}");
    }
}

#[test]
fn solutions_do_not_pass_as_puzzles_without_a_word() {
    let all = shifted(&pairs(1200), 0..2);
    let solutions = lines(&all, |_, solution| solution.to_owned());
    let folder = Folder::with(&[
        ("turns", lines(&all, |p, s| format!("{p}\n{s}"))),
        ("halves", puzzles(&all) + &solutions),
        ("x", puzzles(&all)),
        ("y", solutions),
        ("small", "2..4.4..4.3....1".into()),
        (
            "three",
            puzzles(&all[..3]) + &lines(&all[..3], |_, solution| solution.to_owned()),
        ),
        (
            "empty.csv",
            "puzzle,solution\n".to_owned() + &lines(&all[..9], |puzzle, _| format!("{puzzle},")),
        ),
        (
            "truth.csv",
            "puzzle,ground_truth\n".to_owned()
                + &lines(&all[..9], |puzzle, _| format!("{puzzle},")),
        ),
        (
            "null.jsonl",
            lines(&all[..9], |puzzle, _| {
                format!(r#"{{"puzzle":"{puzzle}","solved_board":null}}"#)
            }),
        ),
        ("few", lines(&all[..9], |_, solution| solution.to_owned())),
    ]);
    for (args, status, message) in [
        (
            "turns",
            1,
            "note: turns: its full boards are taken as the solutions[..]\n",
        ),
        (
            "turns --keep clean",
            2,
            "...\nerror: turns: --keep would part[..]\n",
        ),
        (
            "x y",
            2,
            "error: y: [..]name solutions with --solutions[..]\n",
        ),
        (
            "halves",
            1,
            "note: halves: its full boards are taken as the solutions[..]\n",
        ),
        ("x few", 0, ""),
        ("x --against y", 1, ""),
        ("x --against small", 0, "warning: no leak is possible[..]\n"),
        ("three", 1, "note: three: its full boards[..]\n"),
        (
            "empty.csv",
            2,
            "error: empty.csv: its field \"solution\" has no solutions to check[..]\n",
        ),
        (
            "null.jsonl",
            2,
            "error: null.jsonl: its field \"solved_board\" has no solutions[..]\n",
        ),
        (
            "truth.csv",
            2,
            "error: truth.csv: its field \"ground_truth\" has no[..]\n",
        ),
        ("empty.csv --puzzle-field puzzle", 0, ""),
    ] {
        let run = folder.audit(&format!("{args} --allow duplicates,leaks"));
        run.code(status).stderr_eq(message);
    }
    assert_eq!(folder.counts("turns", KEYS), ([1200, 1200, 2, 0], 1));
    assert_eq!(folder.counts("halves", KEYS), ([1200, 1200, 2, 0], 1));
    assert_eq!(
        folder.counts("x --solutions turns", KEYS),
        ([1200, 1200, 2, 0], 1)
    );
    assert_eq!(
        folder.counts("x --against turns", ["against", "leaks"]),
        ([1200, 1200], 1)
    );
    folder.write("cut", &folder.read("turns")[82..]);
    assert_eq!(folder.counts("cut", KEYS), ([1199, 0, 0, 0], 2));
}

#[test]
fn flags_decide_what_content_cannot() {
    let all = pairs(20);
    let row = |p: &str, s: &str| {
        let (twin, other) = disguised(&(p.to_owned(), s.to_owned()));
        format!("{p},{twin},{s},{other}")
    };
    let text = "first,second,third,fourth\n".to_owned() + &lines(&all, row);
    let folder = Folder::with(&[("a.csv", text), ("b.csv", csv(&all))]);
    for (args, error) in [
        (
            "a.csv",
            "it is not clear which field has the puzzles (first, second); name it with --puzzle-field",
        ),
        (
            "a.csv --puzzle-field first",
            "[..] the solutions (third, fourth); name it with --solution-field",
        ),
        (
            "a.csv --puzzle-field fifth",
            "no field \"fifth\" holds boards; those that do are first, second, third, fourth",
        ),
    ] {
        folder
            .audit(args)
            .code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: a.csv: {error}\n"));
    }
    let counts = |args| folder.counts(args, KEYS);
    assert_eq!(counts("a.csv b.csv"), ([20, 20, 0, 0], 2));
    assert_eq!(
        counts("a.csv --puzzle-field First --solution-field 3"),
        ([20, 20, 0, 0], 0)
    );
    assert_eq!(
        counts("a.csv --puzzle-field second --solution-field third"),
        ([20, 20, 20, 0], 1)
    );
    assert_eq!(
        counts("b.csv --solutions a.csv --solution-field fourth"),
        ([20, 20, 20, 0], 1)
    );
    let args = "a.csv --puzzle-field second --solution-field fourth --against b.csv";
    assert_eq!(
        folder.counts(args, ["leaks", "equivalent_leaks"]),
        ([0, 20], 1)
    );
    (folder.audit("b.csv --against a.csv").code(2))
        .stderr_eq("...\nerror: a.csv: [..]name it with --against-field\n");
    for (field, leaks) in [("first", [20, 0]), ("second", [0, 20])] {
        let args = format!("b.csv --against a.csv --against-field {field}");
        assert_eq!(
            folder.counts(&args, ["leaks", "equivalent_leaks"]),
            (leaks, 1)
        );
    }
    assert_eq!(counts("b.csv --box 2x2"), ([20, 0, 0, 40], 2));
}

#[test]
fn a_record_that_lacks_its_puzzle_or_its_solution_is_malformed_and_shifts_nothing() {
    let all = pairs(30);
    let record = |p: &str, s: &str| match p {
        _ if p == all[3].0 => json!({"solution": s}).to_string(),
        _ if p == all[7].0 => json!({"puzzle": p}).to_string(),
        _ if p == all[9].0 => format!("{{\"puzzle\": \"{p:.40}"),
        _ => json!({"puzzle": p, "solution": s}).to_string(),
    };
    let folder = Folder::with(&[("a.jsonl", lines(&all, record))]);
    assert_eq!(folder.counts("a.jsonl", KEYS), ([30, 27, 0, 3], 2));

    folder.write(
        "a.txt",
        format!("{}:1:{}\n{:.<81}:0\n", all[0].0, all[0].1, "11"),
    );
    assert_eq!(folder.counts("a.txt", KEYS), ([2, 1, 0, 0], 1));

    // On one line, they are all one record.
    let objects = lines(&all[4..9], record).trim_end().replace('\n', ",");
    folder.write("a.json", format!("[{objects}]"));
    assert_eq!(folder.counts("a.json", KEYS), ([5, 0, 0, 5], 2));
}

#[test]
fn an_allowed_fault_does_not_hide_solutions_that_cannot_be_paired() {
    let all = pairs(2);
    let puzzles = all.iter().map(|pair| format!("{:.<81}", &pair.1[..27]));
    let record = json!({"puzzles": Vec::from_iter(puzzles), "solutions": [all[1].1]});
    let folder = Folder::with(&[("a.jsonl", format!("{record}\n"))]);
    let args = "a.jsonl --allow ambiguous,equivalents";
    assert_eq!(folder.counts(args, KEYS), ([2, 0, 0, 2], 2));
}

#[test]
fn files_that_are_passed_over_are_counted() {
    let folder = Folder::with(&[("a.txt", puzzles(&pairs(3))), ("empty", String::new())]);
    assert_eq!(
        folder.counts(".", ["puzzles", "skipped_files"]),
        ([3, 1], 0)
    );
    (folder.audit(".")).stdout_eq("...\npassed: nothing was found; 1 file passed over\n");
}

#[test]
fn solutions_in_another_file_go_by_order() {
    let all = shifted(&pairs(3000), 2500..2510);
    let folder = Folder::with(&[
        ("x1.npy", npy(all[..1000].iter().map(|pair| &pair.0))),
        ("x2.npy", npy(all[1000..].iter().map(|pair| &pair.0))),
        ("y.npy", npy(all.iter().map(|pair| &pair.1))),
    ]);
    let args = "x1.npy x2.npy --solutions y.npy";
    assert_eq!(folder.counts(args, KEYS), ([3000, 3000, 10, 0], 1));
    let first = &records(&folder.audit(&format!("{args} --output json")))[0];
    assert_eq!(
        json!([
            first["file"],
            first["row"],
            first["solution"]["file"],
            first["solution"]["row"]
        ]),
        json!(["x2.npy", 1501, "y.npy", 2501])
    );
    assert_eq!(
        folder.counts("x1.npy --solutions y.npy", KEYS),
        ([1000, 0, 0, 0], 2)
    );
    (folder.audit("x1.npy --solutions y.npy"))
        .stderr_eq("error: there are 1,000 puzzles but 3,000 solutions[..]\n");
}

#[test]
fn a_pipe_is_audited_as_a_file_is() {
    let all = shifted(&pairs(1500), 0..4);
    let folder = Folder::with(&[("a", puzzles(&all))]);
    for (args, input) in [
        ("audit", csv(&all)),
        (
            "audit a --solutions -",
            lines(&all, |_, solution| solution.to_owned()),
        ),
    ] {
        let run = folder
            .command(&format!("{args} --output json"))
            .stdin(input)
            .assert();
        assert_eq!(records(&run.code(1)).len(), 4);
    }
}
