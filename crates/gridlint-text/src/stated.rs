//! What a record states beside its boards: rules that they do not carry, and reasoning that a prompt opens.

use gridlint::UncheckedRule;

use crate::speech::keys_in;
use crate::thresholds::{BOARD_OR_ROW, SMALLEST};
use crate::words::{Grouping, Topic, names_a_rule, names_only_units};
use crate::{Chat, Field, Puzzle, Reasoning, Rulebook, Value, has_address, other_link};

/// The name for what has no field of its own.
const PROMPT: &str = "prompt";
/// The name for a link that is in no field.
pub const LINK: &str = "link";

/// What some fields state.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    /// Rules for any board beside them. They are unchecked, unless the [`Rulebook`] can read them.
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
    pub fn note_field<'n>(
        &mut self,
        name: impl FnOnce() -> &'n str,
        topic: Topic,
        value: &Value<'_>,
        rulebook: &Rulebook,
    ) -> bool {
        let (chat, topic) = (
            Chat::of(value),
            if are_cages(value) { Topic::Rule } else { topic },
        );
        if topic == Topic::Other && chat.is_none() && value.bytes().and_then(other_link).is_none() {
            return false;
        }
        let name = name();
        if let Some(chat) = chat {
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
        // Rules that are given as data, and not in words, are never the classic ones.
        let is_object = |item: &Field<'_>| matches!(item.value, Value::Object(_));
        let is_data =
            name == "rules" && matches!(value, Value::List(all) if all.iter().any(is_object));
        let topic = if is_data { Topic::Rule } else { topic };
        match (topic, value.bytes()) {
            (_, Some(text)) if other_link(text).is_some() => self.note_link(name, text, rulebook),
            (Topic::Words, Some(text)) => self.note_prompt(name, text, rulebook),
            (Topic::Words | Topic::Other, _) => return false,
            // Its rules are checked.
            _ if Puzzle::of(value, rulebook).is_some() => {}
            (Topic::Rule | Topic::Layout, _) => {
                let text = contents(value);
                if !names_only_units(&text) && (topic == Topic::Rule || is_laid_out(value, &text)) {
                    // Cages and regions are read from it once the size of their board is known.
                    let is_read =
                        value.members().is_some() && Grouping::named(name.as_bytes()).is_some();
                    let text = if is_read {
                        value.to_json().to_string().into_bytes()
                    } else {
                        text
                    };
                    self.rules.extend(rule(name, &text, rulebook));
                }
            }
        }
        true
    }

    /// Whether a text that may be a prompt is sure to state nothing. It is quick for a few words.
    #[inline]
    pub fn is_silent(text: &[u8]) -> bool {
        !text.iter().any(|byte| b"/<[{:".contains(byte)) && text.is_ascii() && !names_a_rule(text)
    }

    /// Notes a text that poses a puzzle.
    pub fn note_prompt(&mut self, name: &str, text: &[u8], rulebook: &Rulebook) {
        // Most are only cells. All are tested, so that vectors can do it.
        if text.iter().fold(0, |most, &byte| byte.max(most)) >= b'A' {
            self.note_words(name, text, rulebook);
            self.reasoning = self.reasoning.max(Reasoning::after(text));
        }
    }

    /// The rules that are named by lines which are in no field, such as a title.
    pub fn rules_in(text: &[u8], rulebook: &Rulebook) -> Vec<UncheckedRule> {
        let mut stated = Self::default();
        stated.note_prompt("", text, rulebook);
        stated.rules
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

/// Whether it is a list of cells with their sums, whatever it is called.
fn are_cages(value: &Value<'_>) -> bool {
    let Value::List(items) = value else {
        return false;
    };
    let members = items
        .first()
        .and_then(|first| first.value.members())
        .unwrap_or_default();
    let has = |key: &str| members.iter().find(|member| member.name == key);
    let is_group = |cells: &Field<'_>| {
        cells
            .value
            .members()
            .is_some_and(|own| own.len() < BOARD_OR_ROW)
    };
    has("cells").is_some_and(is_group) && has("sum").or(has("total")).is_some()
}

/// Whether it is true, or has members, or a label that comes as often as a region has cells.
fn is_laid_out(value: &Value<'_>, text: &[u8]) -> bool {
    let is_label = |byte: &u8| memchr::memchr_iter(*byte, text).nth(SMALLEST - 1).is_some();
    value.members().is_some()
        || text.eq_ignore_ascii_case(b"true")
        || (text.len() >= SMALLEST * SMALLEST && text.iter().any(is_label))
}

/// All that a value holds, as words. What is empty is left out, with its key.
fn contents(value: &Value<'_>) -> Vec<u8> {
    /// How a table of text writes that there is nothing.
    const NOTHING: [&str; 13] = [
        "", "0", "0.0", "-", "[]", "{}", "false", "n/a", "na", "nan", "no", "none", "null",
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
