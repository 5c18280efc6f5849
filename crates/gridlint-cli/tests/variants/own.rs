//! gridlint's own forms of a board with rules must never pass for a plain board.

use gridlint::{Board, Constraint, Rules};
use serde_json::{Value, json};

/// Only the rule makes it invalid.
fn saved() -> Value {
    let rules = Rules::CLASSIC.with_constraints([Constraint::AntiKnight]);
    json!(Board::parse(&format!("{:.<81}", "..1..........1"), &rules.unwrap()).unwrap())
}

fn checked(text: &str) -> Vec<Value> {
    crate::check("input", text, &[]).records()
}

#[test]
fn a_board_that_an_app_saved_is_judged_by_its_rules() {
    let saved = saved();
    let in_csv = saved.to_string().replace('"', "\"\"");
    for (text, count) in [
        (saved.to_string(), 1),
        (format!("{saved:#}"), 1),
        (json!([saved, saved]).to_string(), 2),
        (
            format!("{}\n", json!({"id": 1, "game": saved})).repeat(3000),
            3000,
        ),
        (json!({"game": saved.to_string()}).to_string(), 1),
        (format!("id,game\n1,\"{in_csv}\"\n"), 1),
        (format!("Is {saved} right?"), 1),
    ] {
        let records = checked(&text);
        assert_eq!(records.len(), count, "{text:.300}");
        for record in records {
            assert_eq!(record["violations"][0]["rule"], "antiknight", "{text:.300}");
        }
    }
}

#[test]
fn a_saved_rule_that_is_unknown_is_refused() {
    let records = checked(&saved().to_string().replace("anti_knight", "fog"));
    assert_eq!(records[0]["status"], "malformed");
    assert!(records[0]["message"].as_str().unwrap().contains("fog"));
}

#[test]
fn a_link_to_the_site_is_refused_if_it_has_rules() {
    let link = format!("http://localhost/#cells={:0<81}", "00100000000001");
    assert_eq!(checked(&link)[0]["status"], "valid");
    let link = link + "&rules=AAMDAQA";
    for text in [
        format!("See {link}"),
        format!("id,link\n1,{link}\n"),
        json!({"link": link}).to_string(),
        link,
    ] {
        assert_eq!(checked(&text)[0]["status"], "malformed", "{text}");
    }
}

#[test]
fn another_kind_of_tiling_is_no_saved_board() {
    let text = format!(
        r#"With {{"tiling": {{"gap": 2}}}}, is {:.<81} right?"#,
        "53..7"
    );
    assert_eq!(checked(&text)[0]["status"], "valid");
    assert_eq!(
        checked(&json!({"text": text}).to_string())[0]["status"],
        "valid"
    );
}

#[test]
fn a_saved_jigsaw_is_found_in_a_text() {
    let rules = Rules::from_regions(b"aaabcabbccdbcddd").unwrap();
    let saved = json!(Board::parse("..1..1..........", &rules).unwrap());
    let records = checked(&json!({"text": format!("Is {saved:#} right?")}).to_string());
    assert_eq!(records[0]["conflicts"][0]["unit"], "region");
}

#[test]
fn a_saved_tiling_that_is_unknown_is_refused() {
    let rules = r#"{"tiling": {"hexagons": 3}, "constraints": []}"#;
    let text = format!(
        r#"Is {{"cells": "{:.<81}", "rules": {rules}}} right?"#,
        "53..7"
    );
    let records = checked(&json!({"text": text}).to_string());
    assert!(records[0]["message"].as_str().unwrap().contains("hexagons"));
}
