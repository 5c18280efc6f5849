//! Many ids in little memory.

use std::fmt::Write;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use gridlint::Label;
use hashbrown::HashTable;

/// Each has the number of those that came before it. Ids that are written alike are one.
#[derive(Default)]
pub(super) struct Ids {
    /// End to end, and then the one that was last looked for.
    text: String,
    ends: Vec<usize>,
    are_text: Vec<bool>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Ids {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn find(&mut self, id: &Label) -> Option<usize> {
        let end = self.ends.last().copied().unwrap_or(0);
        self.text.truncate(end);
        // A string takes every write.
        let _ = write!(self.text, "{id}");
        let wanted = &self.text[end..];
        let is_same = |&number: &u32| written(&self.text, &self.ends, number as usize) == wanted;
        self.numbers
            .find(self.hasher.hash_one(wanted), is_same)
            .map(|&number| number as usize)
    }

    /// Adds it, unless it is there. Then it returns its number.
    pub fn add(&mut self, id: &Label) -> Option<usize> {
        self.find(id).or_else(|| {
            let number = self.len() as u32;
            self.ends.push(self.text.len());
            self.are_text.push(matches!(id, Label::Text(_)));
            let hash = |&number: &u32| {
                self.hasher
                    .hash_one(written(&self.text, &self.ends, number as usize))
            };
            // A table that grew by itself would go through the ids in no order, and miss the cache for each.
            let is_full = self.numbers.len() == self.numbers.capacity();
            if is_full {
                self.numbers = HashTable::with_capacity(self.ends.len());
            }
            for number in if is_full { 0 } else { number }..=number {
                self.numbers.insert_unique(hash(&number), number, hash);
            }
            None
        })
    }

    pub fn get(&self, number: usize) -> Label {
        let text = written(&self.text, &self.ends, number);
        let other = || {
            text.parse()
                .map(Label::Integer)
                .ok()
                .or_else(|| text.parse().map(Label::Float).ok())
        };
        let other = (!self.are_text[number])
            .then(|| other().or_else(|| text.parse().map(Label::Flag).ok()));
        other.flatten().unwrap_or_else(|| Label::Text(text.into()))
    }
}

fn written<'t>(text: &'t str, ends: &[usize], number: usize) -> &'t str {
    &text[number.checked_sub(1).map_or(0, |before| ends[before])..ends[number]]
}
