//! Every file under `solutions/` gets the verdict that its folder is named for.
//!
//! Where a line says `fails here`, the judge must point to that line. A `diagnosis:` has words of the judge's.

use std::fs;
use std::path::Path;

use crate::{Desk, digit_count, text};

fn judge_all(extension: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let files: Vec<_> = (entries(&root).flat_map(|folder| entries(&folder)))
        .filter(|file| file.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(files.len() >= 4);
    for file in files {
        let kind = file
            .parent()
            .unwrap()
            .file_name()
            .unwrap()
            .to_str()
            .unwrap();
        let source = fs::read_to_string(&file).unwrap();
        // As an editor on Windows might save it, under a name that must stay out of every command.
        let name = format!("my $(answer) 1.{extension}");
        let saved = format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
        let record = Desk::new().with(&name, saved).verdict(&[&name]);

        let context = format!("{}: {record}", file.display());
        assert_eq!(
            record.get("reason").unwrap_or(&record["verdict"]),
            kind,
            "{context}"
        );
        if let Some(index) = source.lines().position(|line| line.contains("fails here")) {
            assert_eq!(record["line"], index + 1, "{context}");
        }
        if let Some((_, words)) = source
            .lines()
            .find_map(|line| line.split_once("diagnosis: "))
        {
            assert!(
                record["diagnosis"]
                    .as_str()
                    .is_some_and(|own| own.contains(words)),
                "{context}"
            );
            assert!(!context.contains("endless loop"), "{context}");
        } else if matches!(kind, "crash" | "timeout") {
            assert_eq!(record.get("diagnosis"), None, "{context}");
        }
        let output = record["output"].as_str().unwrap_or_default();
        assert!(
            !output.contains("driver.") && !output.contains("glue."),
            "{context}"
        );
        if record.get("board").is_some() {
            let most = match kind {
                "wrong_answer" if source.contains("full row") => 9,
                "wrong_answer" => 2,
                "timeout" if source.contains("solved") => 2,
                _ => 1,
            };
            assert!(digit_count(&record) <= most, "{context}");
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn python() {
    judge_all("py");
}

#[test]
#[ignore = "needs javac and java"]
fn java() {
    judge_all("java");
}

#[test]
#[ignore = "needs go"]
fn go() {
    judge_all("go");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    judge_all("js");
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    judge_all("cpp");
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    judge_all("c");
}

#[test]
#[ignore = "needs tsc and node"]
fn typescript() {
    judge_all("ts");
}

#[test]
#[ignore = "needs dotnet"]
fn csharp() {
    judge_all("cs");
}

#[test]
fn rust() {
    judge_all("rs");
}

#[test]
#[ignore = "needs all nine toolchains"]
fn the_built_in_solutions_pass() {
    let output = Desk::new().run(&[]);
    let table = text(&output.stdout);
    assert!(output.status.success(), "{table}");
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect())
        .collect();
    let languages: Vec<&str> = rows.iter().map(|row| row[0]).collect();
    assert_eq!(
        languages,
        [
            "Python",
            "Python",
            "Java",
            "Go",
            "JavaScript",
            "C++",
            "Rust",
            "C",
            "TypeScript",
            "C#"
        ]
    );
    for row in rows {
        assert!(row[2].starts_with(|c: char| c.is_ascii_digit()), "{table}");
        assert_eq!(
            [row[3], row[5], row[7], row[8]],
            ["12/12", "20,000/20,000", "µs", "accepted"]
        );
    }
}
