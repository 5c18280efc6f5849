//! `--keep clean` and `--out`.

use super::*;

#[test]
fn clean_records_are_copied_byte_for_byte() {
    let all = pairs(6);
    let row = |id: &str, (puzzle, solution): &Pair| format!("{id},\"{puzzle}\",{solution}\r\n");
    let header = "\u{FEFF}id,puzzle,solution\r\n";
    let [first, second, twin, copy, wrong, leaked, cut] = [
        row("\"1\n\"", &all[0]),
        row("é", &all[1]),
        row("3", &disguised(&all[0])),
        row("4", &all[1]),
        row("5", &shifted(&all, 2..3)[2]),
        row("6", &all[4]),
        row("7", &(all[5].0.clone(), all[5].1[1..].into())),
    ];
    let folder = Folder::with(&[
        ("a.csv", [header, &first, &twin, &wrong].concat()),
        ("b.csv", [header, &leaked, &second, &copy, &cut].concat()),
        ("train.json", format!("[\"{}\"]", all[4].0)),
    ]);
    let args = "a.csv b.csv --against train.json --keep clean";
    let run = folder.audit(args).code(2);
    assert_eq!(stdout(&run), [header, &first, &second].concat());
    run.stderr_eq("...\nmalformed: 80 [..]\n  --> b.csv:5 (solution)\n...");
    let run = folder.audit(&format!("{args} --allow equivalents,leaks"));
    assert_eq!(
        stdout(&run),
        [header, &first, &twin, &leaked, &second].concat()
    );

    let run = folder
        .audit(&format!("{args} --out c.csv --output json"))
        .code(2);
    assert_eq!(records(&run).len(), 5);
    assert_eq!(
        folder.read("c.csv"),
        [header, &first, &second].concat().as_bytes()
    );
    folder.audit("c.csv --against train.json").code(0);
    (folder.audit(&format!("{args} --output json")).code(2)).stderr_eq("[..]give --out FILE\n");
}

#[test]
fn a_file_of_solutions_is_said_to_fall_out_of_step() {
    let all = pairs(3);
    let solutions = |pairs: &[Pair]| lines(pairs, |_, solution| solution.to_owned());
    let folder = Folder::with(&[
        ("a", puzzles(&all)),
        ("right", solutions(&all)),
        ("wrong", solutions(&shifted(&all, 0..2))),
    ]);
    let run = |name| folder.audit(&format!("a --solutions {name} --keep clean --out b"));
    (run("right").code(0).stderr_eq("")).stdout_eq("...\npassed: nothing was found\n");
    (run("wrong")
        .code(1)
        .stderr_eq("warning: [..]out of step[..]\n"))
    .stdout_eq("...\nfailed: wrong solutions; 2 records not kept\n");
    assert_eq!(folder.read("b"), puzzles(&all[2..]).as_bytes());
}

#[test]
fn only_files_of_one_form_are_joined() {
    let all = pairs(4);
    let (first, second) = all.split_at(2);
    let folder = Folder::with(&[
        ("a.csv", csv(first)),
        (
            "windows.csv",
            format!("\u{FEFF}{}", csv(second).replace('\n', "\r\n")),
        ),
        (
            "swapped.csv",
            "solution,puzzle\n".to_owned() + &lines(second, |p, s| format!("{s},{p}")),
        ),
        ("semicolons.csv", csv(second).replace(',', ";")),
        (
            "b.jsonl",
            lines(second, |p, _| format!("{{\"puzzle\": \"{p}\"}}")),
        ),
        ("b.txt", puzzles(second)),
    ]);
    let rows = lines(second, |p, s| format!("{p},{s}\r"));
    let run = folder.audit("a.csv windows.csv --keep clean").code(0);
    assert_eq!(stdout(&run), csv(first) + &rows);
    for other in ["swapped.csv", "semicolons.csv", "b.jsonl", "b.txt"] {
        let misfit = format!("{other}: it has [..] the columns \"puzzle,solution\", so[..]");
        let run = folder.audit(&format!("a.csv {other} --keep clean --out new"));
        run.code(2).stderr_eq(format!("...\nerror: {misfit}\n"));
        let run = folder
            .command(&format!("check a.csv {other} --keep valid"))
            .assert();
        run.code(2).stderr_eq(format!("error: {misfit}\n"));
    }
    assert!(!folder.names().contains(&"new".to_owned()));
}

#[test]
fn a_file_may_be_cleaned_in_place() {
    let text = puzzles(&pairs(1000));
    let folder = Folder::with(&[("a.txt", text.repeat(2))]);
    folder.audit("a.txt --keep clean --out a.txt").code(1);
    assert_eq!(folder.read("a.txt"), text.as_bytes());
    assert_eq!(folder.names(), ["a.txt"]);
}

#[test]
fn no_part_of_a_file_appears_under_its_name() {
    let all = pairs(3);
    let folder = Folder::with(&[("a.txt", puzzles(&all)), ("old", "as it was".into())]);
    folder.write("b.json", format!("{{\n\"a\": \"{}\"\n}}", all[0].0));
    for args in [
        "audit a.txt gone --keep clean",
        "audit a.txt --against gone --keep clean",
        "audit a.txt b.json --keep clean",
        "check a.txt gone --keep valid",
        "audit a.txt --box 2x2 --keep clean",
        "check a.txt --box 2x2 --keep valid",
    ] {
        for out in ["old", "new"] {
            let run = folder
                .command(&format!("{args} --out {out}"))
                .assert()
                .code(2);
            run.stderr_eq(format!("...\nnote: [..]{out} is not written[..]\n..."));
        }
    }
    (folder.audit("a.txt --keep clean --out new.parquet").code(2))
        .stderr_eq("[..]plain text[..]\n");
    (folder.audit("a.txt --keep clean --out no/new").code(2))
        .stderr_eq("error: cannot write no/new[..]\n");
    folder.audit("a.txt --out new").code(2);
    for other in ["--against old", "--against .", "--solutions ./old"] {
        let run = folder.audit(&format!("a.txt {other} --keep clean --out old"));
        run.code(2)
            .stderr_eq("error: --out would replace old[..]\n");
    }
    assert_eq!(folder.names(), ["a.txt", "b.json", "old"]);
    assert_eq!(folder.read("old"), b"as it was");
}

#[cfg(unix)]
#[test]
fn links_devices_and_permissions_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let text = puzzles(&pairs(3));
    let folder = Folder::with(&[("a.txt", &*text), ("private", "")]);
    let path = |name| folder.0.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(path("private"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private", path("link")).unwrap();
    for out in ["link", "new"] {
        folder
            .audit(&format!("a.txt --keep clean --out {out}"))
            .code(0);
    }
    assert_eq!(folder.read("private"), text.as_bytes());
    assert_eq!([mode("private"), mode("new")], [0o600, mode("a.txt")]);

    assert!(
        std::process::Command::new("mkfifo")
            .arg(path("fifo"))
            .status()
            .unwrap()
            .success()
    );
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| folder.read("fifo"));
        folder.audit("a.txt --keep clean --out fifo").code(0);
        assert_eq!(reader.join().unwrap(), text.as_bytes());
    });
}

#[test]
fn grids_are_kept_with_their_titles_and_frames() {
    let (good, bad) = ("12..\n34..\n....\n....\n", "11..\n....\n....\n....\n");
    let styles: [fn(usize, &str) -> String; 5] = [
        |number, grid| format!("Grid {number:02}\n{grid}"),
        |_, grid| format!("{grid}\n"),
        |number, grid| format!("{grid}level {number}\n"),
        |number, grid| format!("Puzzle {number}\n{grid}It took {number} minutes.\n\n"),
        |_, grid| {
            format!(
                "+------+\n{}+------+\n\n",
                String::from_iter(grid.lines().map(|row| format!("| {row} |\n")))
            )
        },
    ];
    for write in styles {
        // So many that some titles fall in another block than their grids.
        let all = Vec::from_iter((0..30_000).map(|number| {
            (
                number % 3 == 1,
                write(number, if number % 3 == 1 { good } else { bad }),
            )
        }));
        let text = |is_wanted: fn(bool) -> bool| {
            String::from_iter(
                all.iter()
                    .filter(|(is_good, _)| is_wanted(*is_good))
                    .map(|(_, text)| &**text),
            )
        };
        let folder = Folder::with(&[("a.txt", text(|_| true))]);
        for (keep, kept) in [
            ("valid", text(|is_good| is_good)),
            ("invalid", text(|is_good| !is_good)),
        ] {
            folder
                .command(&format!("check a.txt --keep {keep} --out kept"))
                .assert()
                .code(1);
            assert!(
                folder.read("kept") == kept.as_bytes(),
                "{keep}: {}",
                all[0].1
            );
        }
    }
}

#[test]
fn an_item_of_a_json_array_may_be_a_list() {
    let (good, bad) = ("12..34..........", "11..............");
    let items = serde_json::json!([[1, good], [2, bad], [3, good]]);
    let folder = Folder::with(&[("a.json", items.to_string())]);
    let run = folder.command("check a.json --keep valid").assert().code(1);
    let kept: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(kept, serde_json::json!([[1, good], [3, good]]));
}

#[test]
fn a_json_array_stays_one() {
    let (good, bad) = ("12..34..........", "11..............");
    let record = |id, board| serde_json::json!({"id": id, "board": board, "tags": ["a,]"]});
    let all = Vec::from_iter((0..5000).map(|id| record(id, if id % 2 == 1 { good } else { bad })));
    let kept = |folder: &Folder, args: &str| {
        let run = folder.command(&format!("check {args}")).assert();
        serde_json::from_slice::<Vec<Value>>(&run.get_output().stdout).unwrap()
    };
    for text in [
        serde_json::to_string(&all),
        serde_json::to_string_pretty(&all),
    ] {
        let folder = Folder::with(&[
            ("a.json", text.unwrap()),
            ("b.json", format!("[\"{good}\"]")),
        ]);
        let valid = Vec::from_iter(all.iter().skip(1).step_by(2).cloned());
        assert_eq!(kept(&folder, "a.json --keep valid"), valid);
        assert_eq!(
            kept(&folder, "a.json b.json --keep valid"),
            [valid, vec![good.into()]].concat()
        );
        assert_eq!(kept(&folder, "b.json --keep invalid"), [] as [Value; 0]);
        folder.write("cut.json", &folder.read("a.json")[..9000]);
        folder
            .command("check cut.json --keep valid --out cut")
            .assert()
            .code(2);
        assert!(!folder.names().contains(&"cut".into()));
    }
}

#[test]
fn a_late_rule_is_no_part_of_the_record_before_it() {
    let boards = "12..34..........\n".repeat(10_000);
    for late in ["https://f-puzzles.com/?load=N4Ig", "# Killer cages"] {
        let folder = Folder::with(&[("a.txt", format!("{boards}{late}\n"))]);
        let run = folder.command("check a.txt --keep valid").assert().code(2);
        assert!(run.get_output().stdout == boards.as_bytes(), "{late}");
    }
}
