//! What is expected at each path of a record.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::evidence::Evidence;
use super::survey::Survey;
use crate::plan::Expected;
use crate::walk::are_numbered_alike;

/// With fewer boards under names that differ, an object is a record and no collection.
const FEWEST_NAMED_BOARDS: usize = 3;

pub(super) type ByKey = HashMap<String, Expected>;

/// What is `expected` of each field, and that the objects which hold boards have one.
pub(super) fn by_key(
    survey: &Survey<'_>,
    expected: impl Fn(&Evidence) -> Option<Expected>,
) -> ByKey {
    let mut by_key = ByKey::from_iter(
        survey
            .fields
            .iter()
            .filter_map(|(key, field)| Some((key.clone(), expected(field)?))),
    );
    for Evidence { path, .. } in survey.fields.values() {
        let is_in_object = !path.is_item()
            && survey
                .fields
                .get(&path.parent)
                .is_some_and(|holder| holder.objects > 0);
        let is_free = by_key
            .get(&path.parent)
            .is_none_or(|own| *own == Expected::Anything);
        if is_in_object && is_free && by_key.get(&path.key) == Some(&Expected::Boards) {
            by_key.insert(path.parent.clone(), Expected::Records(path.name.clone()));
        }
    }
    by_key
}

/// What is expected of any member of an object that keeps boards or records under their ids.
pub(super) fn by_parent(survey: &Survey<'_>, by_key: &ByKey) -> ByKey {
    let mut families: BTreeMap<&str, Vec<&Evidence>> = BTreeMap::new();
    for field in survey
        .fields
        .values()
        .filter(|field| !field.path.own.is_empty())
    {
        families.entry(&field.path.parent).or_default().push(field);
    }
    let expected = |(parent, members): (&str, Vec<&Evidence>)| {
        let holders = members
            .iter()
            .filter_map(|field| by_key.get(&field.path.key));
        let holders = Vec::from_iter(
            holders.filter(|own| matches!(own, Expected::Boards | Expected::Records(_))),
        );
        let are_numbered = members
            .iter()
            .all(|field| are_numbered_alike(&field.path.own, &members[0].path.own));
        let are_many = holders.len() >= FEWEST_NAMED_BOARDS && 2 * holders.len() > members.len();
        let is_row = survey.columns.is_some()
            && survey
                .fields
                .get(parent)
                .is_some_and(|field| field.path.parent.is_empty());
        let expected = match holders.first()? {
            _ if !(are_numbered || are_many)
                || is_row
                || members.iter().any(|field| field.values > 1) =>
            {
                return None;
            }
            Expected::Records(_) if are_numbered || holders.len() + 1 >= members.len() => {
                Expected::Records("".into())
            }
            _ => Expected::Text(BTreeSet::new()),
        };
        Some((parent.to_owned(), expected))
    };
    families.into_iter().filter_map(expected).collect()
}
