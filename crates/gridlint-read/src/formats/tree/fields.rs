//! Which paths of a document hold boards.

use crate::collector::Collector;
use crate::dialect::Dialect;

/// More than this, and the keys are ids rather than fields.
const MOST_FIELDS: usize = 32;

/// What a sample showed.
#[derive(Default)]
pub(crate) struct Fields {
    boards: Vec<String>,
    /// The objects that those fields belong to.
    records: Vec<String>,
    /// How deep the wanted field lies, where a deeper one of the same name must not stand in for it.
    wanted_depth: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interest {
    None,
    /// Any board here is checked.
    Searched,
    /// Anything but a board is malformed.
    Expected,
}

impl Fields {
    /// Walks a sample until its fields are known, and returns the last walk.
    /// `walk` returns the [`record_paths`](super::Walker::record_paths) that it met.
    pub fn learn<'d>(
        dialect: &'d Dialect,
        mut walk: impl FnMut(&Fields, &mut Collector<'d>) -> Vec<String>,
    ) -> (Self, Collector<'d>) {
        let mut fields = Self::default();
        let mut pass = |fields: &Fields| {
            let mut collector = Collector::for_sample(dialect);
            (walk(fields, &mut collector), collector)
        };
        let (_, first) = pass(&fields);
        if first.total == 0 && dialect.field.is_none() {
            return (fields, first);
        }
        let census = first.census.unwrap_or_default();
        if let Some(wanted) = &dialect.field {
            let paths = census.all_fields();
            let named: Vec<&String> = paths
                .iter()
                .filter(|path| is_named(path, wanted))
                .take(MOST_FIELDS)
                .collect();
            // A list of records may have the same name as a field of each.
            let holds_namesake = |path: &str| {
                named
                    .iter()
                    .any(|other| other.starts_with(&format!("{path}.")))
            };
            let least = named
                .iter()
                .filter(|path| !holds_namesake(path))
                .map(|path| depth(path))
                .min();
            fields.wanted_depth =
                least.filter(|_| dialect.purpose.is_pairing() || paths.contains(wanted));
        }
        fields.boards = match dialect.purpose.is_pairing() {
            true => census.fields_with_any_board(),
            false => census.board_fields(),
        };
        if fields.boards.len() > MOST_FIELDS {
            fields.boards.clear();
        }
        fields.records = pass(&fields).0;
        let (_, last) = pass(&fields);
        (fields, last)
    }

    pub(super) fn interest(&self, path: &str, dialect: &Dialect) -> Interest {
        let Some(wanted) = dialect.field.as_deref() else {
            let is_known = self.boards.iter().any(|field| field == path);
            return if is_known {
                Interest::Expected
            } else {
                Interest::Searched
            };
        };
        let is_wanted = |path: &str| {
            is_named(path, wanted) && self.wanted_depth.is_none_or(|d| d == depth(path))
        };
        if is_wanted(path) {
            Interest::Expected
        } else if path
            .match_indices('.')
            .any(|(at, _)| is_wanted(&path[..at]))
            && !dialect.purpose.is_pairing()
        {
            Interest::Searched
        } else {
            Interest::None
        }
    }

    pub(super) fn is_record(&self, path: &str) -> bool {
        // Records that are keyed by id each have their own path, all at one depth.
        let is_keyed = self
            .wanted_depth
            .is_some_and(|wanted| wanted == depth(path) + 1)
            && self.records.len() > 1;
        is_keyed || self.records.iter().any(|record| record == path)
    }

    /// The field that a record at `path` should have had.
    pub(super) fn first_within<'a>(&'a self, path: &str, dialect: &'a Dialect) -> &'a str {
        let known = self.boards.iter().find(|field| field.starts_with(path));
        known.or(dialect.field.as_ref()).map_or("", String::as_str)
    }
}

/// Whether `name` is the path, or its last keys.
fn is_named(path: &str, name: &str) -> bool {
    path.strip_suffix(name)
        .is_some_and(|parents| parents.is_empty() || parents.ends_with('.'))
}

fn depth(path: &str) -> usize {
    path.split_terminator('.').count()
}
