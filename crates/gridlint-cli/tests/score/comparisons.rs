//! Models side by side, several groupings, and the mean reward.

use serde_json::{Value, json};

use crate::{UNIQUE, json_lines, records, score_files};

/// Ten puzzles with one solution, each with other blanks.
fn puzzles() -> Vec<String> {
    let puzzle = |at: usize| format!("{}..{}", &UNIQUE.1[..at], &UNIQUE.1[at + 2..]);
    (0..10).map(puzzle).collect()
}

/// That of a model which solves so many of the first puzzles.
fn log(model: &str, solved: usize, keys: &[&str]) -> String {
    json_lines(puzzles().into_iter().enumerate().map(|(id, puzzle)| {
        let reply = if id < solved { UNIQUE.1 } else { "I give up." };
        let level = if id < 5 { "easy" } else { "hard" };
        let all =
            json!({"id": id, "model": model, "level": level, "puzzle": puzzle, "reply": reply});
        Value::from_iter(keys.iter().map(|&key| (key, all[key].clone())))
    }))
}

fn summary(files: &[(&str, &str)], args: &str) -> Value {
    records(score_files(
        files,
        &format!("{args} --output json --summary"),
    ))
    .remove(0)
}

#[test]
fn two_runs_are_compared_however_they_are_kept() {
    let logs = |keys: &[&str]| [log("old", 2, keys), log("new", 9, keys)];
    let (whole, by_id, in_order) = (
        logs(&["model", "puzzle", "reply"]),
        logs(&["id", "model", "reply"]),
        logs(&["reply"]),
    );
    let (with_ids, plain) = (log("", 0, &["id", "puzzle"]), puzzles().join("\n"));
    for (puzzles, [old, new], args, names) in [
        (&whole.concat(), &whole, "p --compare model", ["new", "old"]),
        (&plain, &whole, "runs --compare model", ["new", "old"]),
        (
            &plain,
            &whole,
            "runs/old runs/new --compare file",
            ["runs/new", "runs/old"],
        ),
        (&with_ids, &by_id, "p runs --compare model", ["new", "old"]),
        (
            &with_ids,
            &by_id,
            "p runs/old runs/new --compare file",
            ["runs/new", "runs/old"],
        ),
        (
            &plain,
            &in_order,
            "p runs/old runs/new --compare file",
            ["runs/new", "runs/old"],
        ),
    ] {
        let found = summary(
            &[("p", puzzles), ("runs/old", old), ("runs/new", new)],
            args,
        );
        let mut own = found["comparisons"].clone();
        let low = own[0].as_object_mut().unwrap().remove("interval").unwrap()[0]
            .as_f64()
            .unwrap();
        let wanted = json!([{"a": names[0], "b": names[1], "puzzles": 10, "difference": 0.7, "wins": 7, "losses": 0}]);
        assert_eq!((own, &found["answers"]), (wanted, &json!(20)), "{args}");
        assert!(
            (low - (0.7 - 1.96 * (0.21_f64 / 6.1585).sqrt())).abs() < 1e-4,
            "{low}"
        );
    }
}

#[test]
fn a_sentence_says_whether_each_difference_is_more_than_noise() {
    let keys = ["model", "puzzle", "reply"];
    let all =
        [("c", 2), ("a", 9), ("b", 8), ("d", 2)].map(|(model, solved)| log(model, solved, &keys));
    let run = score_files(&[("p", &all.concat())], "p --compare model").code(0);
    let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert_eq!(
        Vec::from_iter(printed.lines().filter(|line| line.ends_with("noise."))),
        [
            "a is ahead of b by 10.0 points, which may be only noise.",
            "a is ahead of c by 70.0 points, which is more than noise.",
            "a is ahead of d by 70.0 points, which is more than noise.",
            "b is ahead of c by 60.0 points, which is more than noise.",
            "b is ahead of d by 60.0 points, which is more than noise.",
            "c and d are level: any difference is within the noise.",
        ]
    );
}

#[test]
fn what_cannot_be_compared_is_said() {
    let keys = ["model", "puzzle", "reply"];
    let many = String::from_iter((0..101).map(|model| log(&model.to_string(), 1, &keys)));
    for (text, field, status, wanted) in [
        (
            log("a", 1, &keys),
            "model",
            0,
            "\"model\" does not have two values",
        ),
        (
            log("a", 1, &keys) + &log("", 1, &keys[1..]),
            "model",
            0,
            "10 of the answers have no \"model\"",
        ),
        (log("a", 1, &keys), "modle", 2, "has a field \"modle\""),
        (many, "model", 2, "more than 100 values"),
    ] {
        let run = score_files(&[("p", &text)], &format!("p --compare {field}")).code(status);
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn a_log_that_gives_only_its_puzzles_gets_a_warning() {
    let keys = ["model", "puzzle", "reply"];
    let [old, new, puzzles] = [
        log("old", 2, &keys),
        log("new", 9, &keys),
        log("", 0, &["puzzle"]),
    ];
    for (first, is_warned) in [(&old, true), (&puzzles, false)] {
        let run = score_files(&[("a", first), ("b", &new)], "a b --group-by model").code(0);
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert_eq!(
            said.contains("its own answers are not scored"),
            is_warned,
            "{said}"
        );
    }
}

#[test]
fn two_fields_make_a_group_of_each_two_values_with_its_mean_reward() {
    let (puzzles, keys) = (
        log("", 0, &["id", "level", "puzzle"]),
        ["id", "model", "reply"],
    );
    let half = json!({"id": 9, "model": "new", "reply": "r3c2=1"});
    let answers = log("old", 2, &keys) + &log("new", 9, &keys) + &json_lines([half]);
    let files = [("p", &*puzzles), ("a", &*answers)];
    let found = summary(&files, "p a --group-by model --group-by level --reward");
    let groups = found["groups"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(groups.map(|own| json!([
            own["value"],
            own["solved"],
            own["mean_reward"]
        ]))),
        json!([
            [["new", "easy"], 5, 1.0],
            [["new", "hard"], 4, 0.75],
            [["old", "easy"], 2, 0.4],
            [["old", "hard"], 0, 0.0]
        ])
    );
    assert!((found["mean_reward"].as_f64().unwrap() - 11.5 / 21.0).abs() < 1e-12);
    let last = records(score_files(
        &files,
        "p a --group-by model --group-by size --reward --output json",
    ))
    .pop()
    .unwrap();
    assert_eq!(
        (&last["group"], &last["reward"]),
        (&json!(["new", 4]), &json!(0.5))
    );
}
