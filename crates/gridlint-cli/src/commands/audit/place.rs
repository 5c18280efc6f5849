//! Where boards are, and numbers that stand for that.

use std::fmt;
use std::sync::Arc;

use gridlint_read::{Batch, Entry, Origin};

use crate::input;
use crate::json::Placed;

#[derive(Clone)]
pub struct Place {
    source: Arc<Source>,
    line: u64,
}

/// One field of one file.
struct Source {
    origin: Arc<Origin>,
    field: Option<String>,
}

impl Place {
    pub fn before<T>(&self, finding: T) -> Placed<'_, T> {
        Placed::new(
            &self.source.origin,
            self.line,
            self.source.field.as_deref(),
            finding,
        )
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Source { origin, field } = &*self.source;
        f.write_str(&input::place(origin, self.line, field.as_deref()))
    }
}

/// Gives the entries of a batch places that outlive it. Those of one field in a row share a source.
pub struct Placer(Arc<Source>);

impl Placer {
    pub fn new(batch: &Batch<'_>) -> Self {
        let (origin, field) = (Arc::clone(batch.origin()), None);
        Self(Arc::new(Source { origin, field }))
    }

    pub fn place(&mut self, entry: Entry<'_>) -> Place {
        if self.0.field.as_deref() != entry.field() {
            let (origin, field) = (Arc::clone(&self.0.origin), entry.field().map(String::from));
            self.0 = Arc::new(Source { origin, field });
        }
        let (source, line) = (Arc::clone(&self.0), entry.line());
        Place { source, line }
    }
}

/// Numbers places. It remembers only where each run of them starts: lines of one field of one file.
#[derive(Default)]
pub struct Numbering {
    runs: Vec<(u64, Place)>,
    next: u64,
}

impl Numbering {
    pub fn number(&mut self, place: &Place) -> u64 {
        let within = |(start, first): &(u64, Place)| {
            let (ours, theirs) = (&place.source, &first.source);
            let offset = u32::try_from(place.line.checked_sub(first.line)?).ok()?;
            (ours.origin.name == theirs.origin.name && ours.field == theirs.field)
                .then_some(start + u64::from(offset))
        };
        let number = self.runs.last().and_then(within).unwrap_or_else(|| {
            self.runs.push((self.next, place.clone()));
            self.next
        });
        self.next = self.next.max(number + 1);
        number
    }

    /// The place that was given this number.
    pub fn place(&self, number: u64) -> Place {
        let (start, first) = &self.runs[self.runs.partition_point(|run| run.0 <= number) - 1];
        Place {
            source: Arc::clone(&first.source),
            line: first.line + (number - start),
        }
    }
}
