//! JSON as SudokuPad shortens it: bare and short keys, single quotes, and nothing for an empty object.

use gridlint::phrase;
use gridlint::phrase::Phrase;
use serde_json::{Map, Value as Json};

/// A puzzle's values lie five deep.
const DEEPEST: usize = 32;
/// A longer run of digits is a solution, which a number would round.
const LONGEST_NUMBER: usize = 9;

/// The short keys that matter here. The others are about looks.
const KEYS: [(&str, &str); 13] = [
    ("a", "arrows"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("d", "duration"),
    ("l", "lines"),
    ("o", "overlays"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
];

/// The object that a text is, in plain JSON or in this form. The settings of a link may follow it.
pub fn parse(text: &str) -> Result<Json, Phrase> {
    let mut parser = Parser { rest: text };
    let object = parser.value(0).filter(Json::is_object);
    let is_all = parser.rest.trim().is_empty()
        || (parser.rest.starts_with('?') && !parser.rest.contains([' ', ',']));
    let plain = serde_json::from_str(text).ok();
    plain.or(object.filter(|_| is_all)).ok_or_else(|| {
        phrase!(
            "it breaks off at byte {count}",
            count = text.len() - parser.rest.len()
        )
    })
}

struct Parser<'t> {
    rest: &'t str,
}

impl<'t> Parser<'t> {
    fn value(&mut self, depth: usize) -> Option<Json> {
        if depth > DEEPEST {
            None
        } else if self.takes('{') {
            self.object(depth)
        } else if self.takes('[') {
            self.list(depth)
        } else if let Some(quote) = self.quote() {
            self.string(quote).map(Json::String)
        } else {
            Some(match self.word()? {
                "t" | "true" => Json::Bool(true),
                "f" | "false" => Json::Bool(false),
                "null" => Json::Null,
                word => {
                    let number = word.parse().ok().filter(|_| word.len() <= LONGEST_NUMBER);
                    number.map_or_else(|| word.into(), Json::Number)
                }
            })
        }
    }

    fn object(&mut self, depth: usize) -> Option<Json> {
        let mut members = Map::new();
        while !self.takes('}') {
            (members.is_empty() || self.takes(',')).then_some(())?;
            let key = match self.quote() {
                Some(quote) => self.string(quote)?,
                None => self.word()?.into(),
            };
            let long = KEYS.iter().find(|(short, _)| *short == key);
            self.takes(':').then_some(())?;
            members.insert(long.map_or(key, |own| own.1.into()), self.value(depth + 1)?);
        }
        Some(Json::Object(members))
    }

    fn list(&mut self, depth: usize) -> Option<Json> {
        let mut items = Vec::new();
        loop {
            items.push(match self.rest.trim_start().starts_with([',', ']']) {
                true => Json::Object(Map::new()),
                false => self.value(depth + 1)?,
            });
            if !self.takes(',') {
                return self.takes(']').then_some(Json::Array(items));
            }
        }
    }

    fn quote(&mut self) -> Option<char> {
        ['"', '\''].into_iter().find(|&quote| self.takes(quote))
    }

    /// It has the escapes of JSON, and `\'` too.
    fn string(&mut self, quote: char) -> Option<String> {
        let (mut json, mut characters) = (String::from('"'), self.rest.chars());
        loop {
            match characters.next()? {
                own if own == quote => break,
                '\\' => match characters.next()? {
                    '\'' => json.push('\''),
                    escaped => json.extend(['\\', escaped]),
                },
                own => json.push(own),
            }
        }
        self.rest = characters.as_str();
        serde_json::from_str(&(json + "\"")).ok()
    }

    fn word(&mut self) -> Option<&'t str> {
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find([',', ':', ']', '}'])?);
        Some(word.trim()).filter(|word| !word.is_empty())
    }

    fn takes(&mut self, mark: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        rest.inspect(|rest| self.rest = rest).is_some()
    }
}
