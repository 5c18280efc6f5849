//! `gridlint pitfalls`, through the real binary.

use gridlint::{Board, UnitKind, oracle};
use serde_json::Value;
use snapbox::cmd::{Command, cargo_bin};

fn gridlint(args: &str) -> String {
    let run = Command::new(cargo_bin!("gridlint"))
        .args(args.split(' '))
        .assert()
        .success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}

#[test]
fn the_figures_are_those_of_the_generated_boards() {
    let (mut invalid, mut only_in_boxes) = (0, 0);
    for line in gridlint("generate --count 3000 --seed 5").lines() {
        let conflicts = oracle::conflicts(&line.parse().unwrap());
        if !conflicts.is_empty() {
            invalid += 1;
            only_in_boxes += u64::from(conflicts.iter().all(|c| c.unit.kind() == UnitKind::Box));
        }
    }
    let study: Value = gridlint("pitfalls --count 3000 --seed 5 --output json")
        .parse()
        .unwrap();
    assert_eq!(study["boards"], 3000);
    assert_eq!(study["invalid"], invalid);
    assert!(study["pitfalls"].as_array().unwrap().len() >= 12);

    let first = &study["pitfalls"][0];
    assert_eq!(first["name"], "no-box-check");
    assert_eq!(first["false_valid"], only_in_boxes);
    assert_eq!(first["false_invalid"], 0);
    let witness: Board = first["witness"].as_str().unwrap().parse().unwrap();
    assert_eq!(witness.filled().count(), 2);
    assert_eq!(witness.conflicts()[0].unit.kind(), UnitKind::Box);
}

#[test]
fn people_get_shares_intervals_and_bars() {
    let text = gridlint("pitfalls");
    assert!(text.starts_with("Of 20,000 random boards, 8,114 are invalid (40.6%).\n"));
    let row = text
        .lines()
        .find(|line| line.starts_with("no-box-check"))
        .unwrap();
    let words: Vec<&str> = row.split_whitespace().collect();
    assert_eq!(words[1..], ["683", "8.4%", "7.83", "to", "9.04", "█▊"]);
}

#[test]
fn no_boards_give_no_shares() {
    let text = gridlint("pitfalls --count 0");
    assert!(text.starts_with("Of 0 random boards, 0 are invalid (-).\n"));
    assert!(!text.contains("NaN"));
}
