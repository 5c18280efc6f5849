//! A phrase as the page gets it, to say in its reader's language: see `script/words/say.js`.

use gridlint::phrase::{Conjunction, Phrase};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};
use wasm_bindgen::JsValue;

/// What the page is to say.
#[derive(PartialEq)]
pub struct Words(pub Phrase);

fn json_of(phrase: &Phrase) -> Json {
    match phrase {
        Phrase::Verbatim(text) => json!(text),
        Phrase::Template(template, values) => {
            let named = |(name, value): &(&str, Phrase)| ((*name).to_owned(), json_of(value));
            json!({ "template": template, "values": Map::from_iter(values.iter().map(named)) })
        }
        Phrase::List(conjunction, items) => {
            let list = match conjunction {
                Conjunction::And => "and",
                Conjunction::Or => "or",
                Conjunction::Comma => "comma",
            };
            json!({ "list": list, "items": Vec::from_iter(items.iter().map(json_of)) })
        }
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json_of(&self.0).serialize(serializer)
    }
}

impl From<Phrase> for Words {
    fn from(phrase: Phrase) -> Self {
        Self(phrase)
    }
}

impl From<gridlint::Error> for Words {
    fn from(error: gridlint::Error) -> Self {
        Self(Phrase::from(&error))
    }
}

impl From<Words> for JsValue {
    fn from(words: Words) -> Self {
        json_of(&words.0).to_string().into()
    }
}
