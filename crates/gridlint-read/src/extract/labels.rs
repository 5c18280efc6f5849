//! The ids and groups that stand beside the entries of a record.

use gridlint::Label;
use gridlint_text::{Field, Value};

use super::collector::Collector;
use crate::entries::Tag;

impl Collector<'_, '_> {
    /// Tags the entries from `mark` on, which lie within `holder`, with the labels that it has.
    ///
    /// Holders come from the inside out, and the last wins: a request's id comes before that of the reply
    /// within it. But an item of a list is a record, and keeps its own.
    #[inline]
    pub fn note_labels(&mut self, holder: &Value<'_>, is_item: bool, mark: usize) {
        let (labels, count) = (&self.options.context.labels, self.len());
        let (Value::Object(members), false) = (holder, labels.is_empty() || count == mark) else {
            return;
        };
        let is_record = is_item
            || self.entries.list[mark + 1..]
                .iter()
                .all(|entry| entry.is_sibling);
        // What lies deeper in a holder of several records is of one of them.
        let find = |name, is_named| {
            let value = match is_record {
                true => nearest(members, name, is_named).map(|(_, value)| value),
                false => at(members, name, str::eq),
            };
            value
                .filter(|value| is_named || value.members().is_none())
                .map(label)
        };
        self.entries.tags.resize(labels.len(), Vec::new());
        for (names, tags) in labels.iter().zip(&mut self.entries.tags) {
            let found = (0..)
                .zip(names)
                .find_map(|(index, name)| Some((index, find(name, names.len() == 1)?)));
            let Some((name, value)) = found else {
                continue;
            };
            tags.resize(count, None);
            for tag in tags[mark..]
                .iter_mut()
                .filter(|tag| tag.as_ref().is_none_or(|tag| is_record && !tag.is_final))
            {
                *tag = Some(Tag {
                    name,
                    value: value.clone(),
                    is_final: is_item,
                });
            }
        }
    }
}

/// The least deep value that has this name or ends in these keys, and its depth. Only one that `is_named`
/// by the user may be a list or an object.
fn nearest<'v>(
    members: &'v [Field<'v>],
    name: &str,
    is_named: bool,
) -> Option<(usize, &'v Value<'v>)> {
    let inner = members.iter().filter_map(|member| match &member.value {
        Value::Object(members) => {
            nearest(members, name, is_named).map(|(depth, value)| (depth + 1, value))
        }
        _ => None,
    });
    let own = at(members, name, str::eq).or_else(|| at(members, name, str::eq_ignore_ascii_case));
    own.filter(|value| is_named || value.members().is_none())
        .map(|value| (0, value))
        .or_else(|| inner.min_by_key(|(depth, _)| *depth))
}

fn at<'v>(
    members: &'v [Field<'v>],
    path: &str,
    is_same: fn(&str, &str) -> bool,
) -> Option<&'v Value<'v>> {
    members.iter().find_map(|member| {
        let (key, rest) = path
            .split_at_checked(member.name.len())
            .filter(|(key, _)| !key.is_empty())?;
        match (&member.value, rest.strip_prefix('.')) {
            _ if !is_same(key, &member.name) => None,
            (Value::Object(members), Some(rest)) => at(members, rest, is_same),
            (value, _) => rest.is_empty().then_some(value),
        }
    })
}

fn label(value: &Value<'_>) -> Label {
    let text = String::from_utf8_lossy(value.bytes().unwrap_or_default());
    match value {
        Value::List(_) | Value::Object(_) => Label::Text(value.to_json().to_string()),
        Value::Flag(flag) => Label::Flag(*flag),
        Value::Number(number) => Label::of_number(*number),
        // A whole number past 64 bits stays text, since rounding could make two ids of it one.
        Value::Numeral(_) if text.contains(['.', 'e', 'E']) => {
            text.parse().map_or(Label::Null, Label::of_number)
        }
        Value::Numeral(_) => text
            .parse()
            .map_or_else(|_| Label::Text(text.into()), Label::Integer),
        Value::Null | Value::Text(_) if text.trim().is_empty() => Label::Null,
        Value::Null | Value::Text(_) => Label::Text(text.trim().into()),
    }
}
