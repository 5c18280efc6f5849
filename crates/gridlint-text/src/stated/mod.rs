//! What a record states beside its boards: rules that are not checked, and reasoning that a prompt opens.

mod words;

use gridlint::UncheckedRule;

use crate::nearly::SMALLEST;
use crate::reply::keys_in;
use crate::{Chat, Puzzle, Reasoning, Rulebook, Value, has_address, is_other_link};
pub use words::Topic;
use words::names_a_rule;

/// The name for what has no field of its own.
const PROMPT: &str = "prompt";
/// The name for a link that is in no field.
pub const LINK: &str = "link";

/// What some fields state.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    /// Rules for any board beside them.
    pub rules: Vec<UncheckedRule>,
    /// Links that hold no puzzle. They are rules for a board that has no puzzle beside it.
    pub links: Vec<UncheckedRule>,
    /// What the reply to a prompt among them starts in.
    pub reasoning: Reasoning,
}

impl Stated {
    /// Whether they state nothing.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.links.is_empty() && self.reasoning == Reasoning::Closed
    }

    /// Adds what other fields state.
    pub fn append(&mut self, other: Self) {
        self.rules.extend(other.rules);
        self.links.extend(other.links);
        self.reasoning = self.reasoning.max(other.reasoning);
    }

    /// Notes what a field with this `name` and `topic` states. Says whether that covers all within it.
    pub fn note_field(
        &mut self,
        name: &str,
        topic: Topic,
        value: &Value<'_>,
        rulebook: &Rulebook,
    ) -> bool {
        if let Some(chat) = Chat::of(value) {
            chat.prompts()
                .for_each(|text| self.note_words(name, &text, rulebook));
            // A prompt may end in the first words of the reply.
            let start = chat
                .reply()
                .filter(|text| chat.ends_in_reply() && !text.iter().any(u8::is_ascii_digit));
            self.reasoning = self
                .reasoning
                .max(Reasoning::after(&start.unwrap_or_default()));
            return true;
        }
        match (topic, value.bytes()) {
            (_, Some(text)) if is_other_link(text) => self.note_link(name, text, rulebook),
            (Topic::Words, Some(text)) => self.note_prompt(name, text, rulebook),
            (Topic::Words | Topic::Other, _) => return false,
            // Its rules are checked.
            _ if Puzzle::of(value, rulebook).is_some() => {}
            (Topic::Rule | Topic::Regions, _) => {
                // A shorter text is the name of a place.
                let least = if topic == Topic::Regions {
                    SMALLEST * SMALLEST
                } else {
                    1
                };
                let text = Some(contents(value)).filter(|text| text.len() >= least);
                self.rules
                    .extend(text.and_then(|text| rule(name, &text, rulebook)));
            }
        }
        true
    }

    /// Notes a text that poses a puzzle.
    pub fn note_prompt(&mut self, name: &str, text: &[u8], rulebook: &Rulebook) {
        // Most are only cells. All are tested, so that vectors can do it.
        if text.iter().fold(0, |most, &byte| byte.max(most)) >= b'A' {
            self.note_words(name, text, rulebook);
            self.reasoning = self.reasoning.max(Reasoning::after(text));
        }
    }

    /// Notes any rule that a text names, and any link in it that holds no puzzle.
    fn note_words(&mut self, name: &str, text: &[u8], rulebook: &Rulebook) {
        let name = if name.is_empty() { PROMPT } else { name };
        // The keys of a puzzle name rules too, but those are checked.
        let split = Puzzle::all_in(text, rulebook);
        let words = split.as_ref().map_or(text, |(_, rest)| rest);
        if names_a_rule(words) || keys_in(words).any(|key| Topic::of(key).is_rule()) {
            self.rules.extend(rule(name, words, rulebook));
        } else if has_address(words) {
            self.note_link(name, words, rulebook);
        }
    }

    /// Notes a link behind which there may be rules.
    pub fn note_link(&mut self, name: &str, text: &[u8], rulebook: &Rulebook) {
        self.links.extend(rule(
            if name.is_empty() { LINK } else { name },
            text,
            rulebook,
        ));
    }
}

fn rule(name: &str, text: &[u8], rulebook: &Rulebook) -> Option<UncheckedRule> {
    let name = name.trim().trim_matches(['<', '>']);
    (!rulebook.ignores(name)).then(|| UncheckedRule::new(name, String::from_utf8_lossy(text)))
}

/// All that a value holds, as words. What is empty is left out, with its key.
fn contents(value: &Value<'_>) -> Vec<u8> {
    /// How a table of text writes that there is nothing.
    const NOTHING: [&str; 10] = [
        "", "0", "-", "[]", "{}", "false", "no", "none", "null", "nan",
    ];
    match value {
        Value::Null | Value::Flag(false) => Vec::new(),
        Value::Flag(true) => b"true".to_vec(),
        Value::Number(number) => contents(&Value::text(number.to_string().as_bytes())),
        Value::Numeral(_) | Value::Text(_) => {
            let text = value.bytes().unwrap_or_default().trim_ascii();
            let is_nothing = NOTHING
                .iter()
                .any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
            if is_nothing {
                Vec::new()
            } else {
                text.to_vec()
            }
        }
        Value::List(members) | Value::Object(members) => {
            let parts = members.iter().map(|member| match contents(&member.value) {
                inner if inner.is_empty() => inner,
                inner => [member.name.as_bytes(), b" ", &inner].concat(),
            });
            let text = Vec::from_iter(parts).join(&b',');
            if text.iter().all(|&byte| byte == b',') {
                Vec::new()
            } else {
                text
            }
        }
    }
}
