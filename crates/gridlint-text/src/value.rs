use std::borrow::Cow;

use serde_json::Value as Json;

/// What a format holds in one place.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Nothing: `null`, or NaN.
    Null,
    /// True or false.
    Flag(bool),
    /// A number from a binary format.
    Number(f64),
    /// A number as a text format wrote it, with all its digits.
    Numeral(&'a [u8]),
    /// Text, which need not be UTF-8.
    Text(Cow<'a, [u8]>),
    /// Values in order.
    List(Vec<Field<'a>>),
    /// Values by name.
    Object(Vec<Field<'a>>),
}

/// A value, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Field<'a> {
    /// Its column or key. An item of a list need have none.
    pub name: Cow<'a, str>,
    /// The line that it starts on, counted as its format sees fit.
    pub line: u64,
    /// The value.
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    /// Text that is borrowed.
    pub fn text(text: &'a [u8]) -> Self {
        Self::Text(Cow::Borrowed(text))
    }

    /// The same as some JSON, with no lines.
    pub fn of_json(json: &'a Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Flag(*flag),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::text(text.as_bytes()),
            Json::Array(all) => Self::List(
                all.iter()
                    .map(|one| Self::of_json(one).named("", 0))
                    .collect(),
            ),
            Json::Object(all) => Self::Object(
                all.iter()
                    .map(|(key, one)| Self::of_json(one).named(key, 0))
                    .collect(),
            ),
        }
    }

    /// The value under a name.
    pub fn named(self, name: impl Into<Cow<'a, str>>, line: u64) -> Field<'a> {
        let (name, value) = (name.into(), self);
        Field { name, line, value }
    }

    /// How it is written, if it is text or a numeral.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text),
            Self::Numeral(text) => Some(text),
            _ => None,
        }
    }

    /// What a list or an object holds.
    pub fn members(&self) -> Option<&[Field<'a>]> {
        match self {
            Self::List(members) | Self::Object(members) => Some(members),
            _ => None,
        }
    }

    /// The same as JSON, in which the keys of an object are in order.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Flag(flag) => Json::Bool(*flag),
            Self::Number(number) => Json::from(*number),
            Self::Numeral(text) => {
                serde_json::from_slice(text).unwrap_or_else(|_| Value::text(text).to_json())
            }
            Self::Text(text) => Json::String(String::from_utf8_lossy(text).into()),
            Self::List(items) => items.iter().map(|item| item.value.to_json()).collect(),
            Self::Object(members) => members
                .iter()
                .map(|member| (&*member.name, member.value.to_json()))
                .collect(),
        }
    }

    /// How many single values it is made of.
    pub fn leaf_count(&self) -> usize {
        let count = |members: &[Field<'_>]| members.iter().map(|m| m.value.leaf_count()).sum();
        self.members().map_or(1, count)
    }
}
