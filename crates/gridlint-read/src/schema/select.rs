//! The field that the user asks for.

pub(crate) struct Selection {
    /// A path, or its last keys.
    pub name: String,
    /// How deep it lies, where a deeper field of the same name must not stand in for it.
    depth: Option<usize>,
    /// Whether the sample has chats in it.
    pub has_chats: bool,
}

impl Selection {
    /// Finds `wanted` among the `names` of a sample, in any letter case, or as a column's number.
    /// If only one value may be taken from a record, `is_single`, it lies at one depth.
    pub fn new(wanted: &str, names: &[&str], columns: &[String], is_single: bool) -> Self {
        let has = |name: &str| names.iter().any(|path| is_named(path, name));
        let recased = || {
            names
                .iter()
                .find(|name| name.eq_ignore_ascii_case(wanted))
                .copied()
        };
        let numbered = || Some(&**columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)?);
        let name = if has(wanted) {
            wanted
        } else {
            recased().or_else(numbered).unwrap_or(wanted)
        };
        let named = || names.iter().filter(|path| is_named(path, name));
        // A list of records may have the same name as a field of each.
        let holds_namesake =
            |path: &str| named().any(|other| other.starts_with(&format!("{path}.")));
        let least = named()
            .filter(|path| !holds_namesake(path))
            .map(|path| depth(path))
            .min();
        Self {
            name: name.to_owned(),
            depth: least.filter(|_| is_single || names.contains(&name)),
            has_chats: false,
        }
    }

    /// The chats at this very path.
    pub fn of_chats(path: &str) -> Self {
        Self {
            name: path.to_owned(),
            depth: Some(depth(path)),
            has_chats: true,
        }
    }

    pub fn has(&self, path: &str) -> bool {
        is_named(path, &self.name) && self.depth.is_none_or(|wanted| wanted == depth(path))
    }

    /// Whether `path` lies within the field.
    pub fn is_above(&self, path: &str) -> bool {
        path.match_indices('.').any(|(at, _)| self.has(&path[..at]))
    }
}

fn is_named(path: &str, name: &str) -> bool {
    let parents = path.strip_suffix(name);
    parents.is_some_and(|parents| parents.is_empty() || parents.ends_with('.'))
}

fn depth(path: &str) -> usize {
    path.split_terminator('.').count()
}
