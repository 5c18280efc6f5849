//! What is said to a user, as a template and its values, so that a front end can say it in another language.
//!
//! It is for gridlint's own crates, and may change in any release.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::Cell;

/// A word, a clause or a sentence. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Phrase {
    /// What reads the same in any language, such as a number, a cell's name or a user's own text.
    Verbatim(String),
    /// English words with a `{gap}` for each value. A translation is looked up by them.
    Template(&'static str, Vec<(&'static str, Phrase)>),
    /// Items with commas between them, and the conjunction before the last.
    List(Conjunction, Vec<Phrase>),
}

/// What ends a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conjunction {
    /// `a, b and c`.
    And,
    /// `a, b or c`.
    Or,
    /// `a, b, c`.
    Comma,
}

/// Makes a [`Phrase`] of a template and a value for each gap, as `name` or `name = value`.
#[doc(hidden)]
#[macro_export]
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks that the gaps and the values match.
        let _ = ::core::format_args!(::core::concat!($template) $(, $name = 0)*);
        $crate::phrase::Phrase::Template(
            $template,
            [$((
                ::core::stringify!($name),
                $crate::phrase::Phrase::from($crate::phrase!(@value $name $($value)?)),
            )),*]
            .into(),
        )
    }};
}

/// For text that is not to be translated. No string fills a gap without it, so none is English by mistake.
pub fn verbatim(text: impl fmt::Display) -> Phrase {
    Phrase::Verbatim(text.to_string())
}

/// The same, in quotes and with its control characters escaped.
pub fn quoted(text: impl fmt::Debug) -> Phrase {
    verbatim(format_args!("{text:?}"))
}

impl Conjunction {
    /// A list of these items.
    pub fn list(self, items: impl IntoIterator<Item: Into<Phrase>>) -> Phrase {
        Phrase::List(self, items.into_iter().map(Into::into).collect())
    }
}

impl Default for Phrase {
    fn default() -> Self {
        Self::Verbatim(String::new())
    }
}

impl From<&Self> for Phrase {
    fn from(phrase: &Self) -> Self {
        phrase.clone()
    }
}

macro_rules! are_verbatim {
    ($($type:ty),*) => {$(
        impl From<$type> for Phrase {
            fn from(value: $type) -> Self {
                verbatim(value)
            }
        }
    )*};
}

are_verbatim!(Cell, i32, u32, u64, usize, i64, i128);

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Verbatim(text) => f.write_str(text),
            Self::Template(template, values) => {
                let mut pieces = template.split(['{', '}']);
                while let Some(words) = pieces.next() {
                    f.write_str(words)?;
                    let gap = pieces.next();
                    if let Some((_, value)) = values.iter().find(|(name, _)| Some(*name) == gap) {
                        value.fmt(f)?;
                    }
                }
                Ok(())
            }
            Self::List(conjunction, items) => {
                items.iter().enumerate().try_for_each(|(at, item)| {
                    f.write_str(match (conjunction, at + 1 == items.len()) {
                        _ if at == 0 => "",
                        (Conjunction::And, true) => " and ",
                        (Conjunction::Or, true) => " or ",
                        _ => ", ",
                    })?;
                    item.fmt(f)
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_taken_for_a_gap() {
        let phrase = phrase!("{key} has {count}", count = 2, key = verbatim("{count}"));
        assert_eq!(phrase.to_string(), "{count} has 2");
    }

    #[test]
    fn a_conjunction_comes_before_the_last_of_several_items() {
        let lists = [0, 1, 2, 3].map(|count| Conjunction::Or.list(1..=count).to_string());
        assert_eq!(lists, ["", "1", "1 or 2", "1, 2 or 3"]);
    }
}
