//! The one field that is read.

use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    /// A path, or its last keys.
    pub name: Arc<str>,
    /// How deep it lies, where a deeper field of the same name must not stand in for it.
    depth: Option<usize>,
    /// Whether the sample has chats in it.
    pub has_chats: bool,
}

impl Selection {
    /// Finds `wanted` among the `names` of a sample, in any letter case, or as a column's number.
    /// If only one value may be taken from a record, `is_single`, it lies at one depth.
    pub fn new(wanted: &str, names: &[&str], columns: &[String], is_single: bool) -> Self {
        let exact = Some(wanted).filter(|_| names.iter().any(|path| is_named(path, wanted)));
        let recased = names
            .iter()
            .copied()
            .find(|name| name.eq_ignore_ascii_case(wanted));
        let numbered = || Some(&**columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)?);
        let name = exact.or(recased).or_else(numbered).unwrap_or(wanted);
        let named = || names.iter().filter(|path| is_named(path, name));
        // A list of records may have the same name as a field of each.
        let innermost =
            named().filter(|path| !named().any(|other| Self::within(other, path).is_some()));
        let depth = innermost
            .map(|path| depth(path))
            .min()
            .filter(|_| is_single || names.contains(&name));
        Self {
            name: name.into(),
            depth,
            has_chats: false,
        }
    }

    /// The chats at this very path.
    pub fn of_chats(path: &str) -> Self {
        Self {
            name: path.into(),
            depth: Some(depth(path)),
            has_chats: true,
        }
    }

    pub fn has(&self, path: &str) -> bool {
        is_named(path, &self.name) && self.depth.is_none_or(|wanted| wanted == depth(path))
    }

    /// Whether `path` is the field, or lies within it.
    pub fn covers(&self, path: &str) -> bool {
        self.has(path) || path.match_indices('.').any(|(at, _)| self.has(&path[..at]))
    }

    /// The keys that lead on from `outer` to `name`, if that lies within it.
    pub fn within<'n>(name: &'n str, outer: &str) -> Option<&'n str> {
        let rest = name.strip_prefix(outer)?;
        rest.strip_prefix('.')
            .or(Some(rest).filter(|rest| outer.is_empty() && !rest.is_empty()))
    }
}

fn is_named(path: &str, name: &str) -> bool {
    path.strip_suffix(name)
        .is_some_and(|parents| parents.is_empty() || parents.ends_with('.'))
}

fn depth(path: &str) -> usize {
    path.split_terminator('.').count()
}
