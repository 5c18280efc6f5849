use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::cmp::Ordering;
use core::fmt;

/// The value that names a group of answers, such as a level or a model.
///
/// Labels that display alike are one, since CSV cannot tell `7` from `"7"`. They sort as numbers where
/// they are numbers, and otherwise as text, then `Null`, and then lists.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Label {
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// True or false.
    Flag(bool),
    /// Text.
    Text(String),
    /// No value.
    Null,
    /// A value for each of several fields, such as a model and a level.
    List(Box<[Self]>),
}

impl Label {
    /// The label of a number, which is an integer if it can be.
    pub fn of_number(number: f64) -> Self {
        match number as i64 {
            _ if number.is_nan() => Self::Null,
            whole if whole as f64 == number && whole != i64::MAX => Self::Integer(whole),
            _ => Self::Float(number),
        }
    }

    fn number(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) if !text.starts_with(char::is_alphabetic) => text.parse().ok(),
            Self::Text(_) | Self::Flag(_) | Self::Null | Self::List(_) => None,
        }
        .filter(|number: &f64| number.is_finite())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Null => f.pad("(none)"),
            Self::List(values) => (values.iter().enumerate()).try_for_each(|(index, value)| {
                write!(f, "{}{value}", if index > 0 { ", " } else { "" })
            }),
        }
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::List(a), Self::List(b)) => return a.cmp(b),
            (Self::List(_), _) => return Ordering::Greater,
            (_, Self::List(_)) => return Ordering::Less,
            _ => {}
        }
        let by_text = || match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Integer(a), Self::Integer(b)) if a == b => Ordering::Equal,
            _ => self.to_string().cmp(&other.to_string()),
        };
        let is_null = |label: &Self| matches!(label, Self::Null);
        let by_number = match (self.number(), other.number()) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            (a, b) => b.is_some().cmp(&a.is_some()),
        };
        is_null(self)
            .cmp(&is_null(other))
            .then(by_number)
            .then_with(by_text)
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Label {}
