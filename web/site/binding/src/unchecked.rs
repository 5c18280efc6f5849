//! Unchecked rules as the address holds them: a JSON list of each one's name and prose.

use gridlint::UncheckedRule;
use serde::de::IgnoredAny;

// These keep a link short enough for a browser. No verdict turns on what they cut.
const MOST_RULES: usize = 16;
const LONGEST_NAME: usize = 40;
/// The characters of one rule. A setter's prose is seldom a tenth as long.
const MOST_PROSE: usize = 20_000;

/// A drawing keeps only its name, and long prose is cut short.
pub fn pack(rules: &[UncheckedRule]) -> String {
    let rules = &rules[..rules.len().min(MOST_RULES)];
    let pairs = rules.iter().map(|rule| {
        let prose = prose_of(rule).unwrap_or_default();
        [cut(&rule.name, LONGEST_NAME), cut(prose, MOST_PROSE)]
    });
    serde_json::to_string(&Vec::from_iter(pairs)).expect("strings are always JSON")
}

pub fn unpack(packed: &str) -> Option<Vec<UncheckedRule>> {
    let pairs: Vec<[String; 2]> = serde_json::from_str(packed).ok()?;
    let rule = |[name, prose]: [String; 2]| UncheckedRule::new(name, prose);
    Some(pairs.into_iter().map(rule).collect())
}

/// What is drawn is stated in JSON, which would tell a player nothing.
fn prose_of(rule: &UncheckedRule) -> Option<&str> {
    let is_json = serde_json::from_str::<IgnoredAny>(&rule.text).is_ok();
    (!is_json).then(|| rule.text.trim())
}

fn cut(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
