//! Counting the boards of a file, for solutions that go with their puzzles by order.

use std::ops::Range;

use gridlint_read::{Batch, Entry};

/// With more names than this, they are those of boards, and not of fields. The rest are counted together.
const MOST_FIELDS: usize = 64;

/// The boards that go by one name. It is empty for those in no field.
#[derive(Clone, Default)]
pub struct Field {
    pub name: String,
    /// How many of that name come before each in its record, as in a chat or a line of `puzzle:solution`.
    pub turn: usize,
    pub complete: u64,
    pub incomplete: u64,
    pub malformed: u64,
}

impl Field {
    pub fn count(&self) -> u64 {
        self.complete + self.incomplete + self.malformed
    }
}

/// The fields of some records, in the order that they come in.
#[derive(Clone, Default)]
pub struct FieldCounts(pub Vec<Field>);

impl FieldCounts {
    pub fn of(batch: &Batch<'_>) -> Self {
        let (mut counts, has_rules) = (Self::default(), batch.rules().next().is_some());
        for (entry, name, turn) in batch.records().flat_map(|record| turns(batch, record)) {
            let field = counts.field(name, turn);
            let is_complete = match entry.cells() {
                cells @ [_, ..] if has_rules => {
                    Ok(cells.iter().copied().fold(u8::MAX, u8::min) > b'0')
                }
                _ => entry.board().map(|board| board.is_complete()),
            };
            match is_complete {
                Ok(true) => field.complete += 1,
                Ok(false) => field.incomplete += 1,
                Err(_) => field.malformed += 1,
            }
        }
        counts
    }

    pub fn add(&mut self, other: &Self) {
        for part in &other.0 {
            let field = self.field(&part.name, part.turn);
            field.complete += part.complete;
            field.incomplete += part.incomplete;
            field.malformed += part.malformed;
        }
    }

    pub fn find(&self, name: &str, turn: usize) -> Option<usize> {
        // Some processors take very long to compare two empty strings.
        let is_named = |own: &str| {
            if name.is_empty() {
                own.is_empty()
            } else {
                own == name
            }
        };
        let own = (self.0.iter()).position(|field| is_named(&field.name) && field.turn == turn);
        own.or(Some(0).filter(|_| self.has_too_many()))
    }

    /// Whether all its boards are counted together.
    pub fn has_too_many(&self) -> bool {
        self.0.first().is_some_and(|field| field.turn == usize::MAX)
    }

    fn field(&mut self, name: &str, turn: usize) -> &mut Field {
        if !self.has_too_many() && (self.0.len() == MOST_FIELDS || turn == usize::MAX) {
            let each = std::mem::replace(
                self,
                Self(vec![Field {
                    turn: usize::MAX,
                    ..Field::default()
                }]),
            );
            self.add(&each);
        }
        let at = self.find(name, turn).unwrap_or_else(|| {
            self.0.push(Field {
                name: name.to_owned(),
                turn,
                ..Field::default()
            });
            self.0.len() - 1
        });
        &mut self.0[at]
    }
}

/// The entries of a record, with their names and turns.
pub fn turns<'a>(
    batch: &'a Batch<'_>,
    record: Range<usize>,
) -> impl Iterator<Item = (Entry<'a>, &'a str, usize)> {
    let name = |index| batch.entry(index).field();
    record.clone().map(move |index| {
        // Past so many, turns tell no fields apart, and counting them would be slow.
        let earlier = (record.start..index).rev().take(MOST_FIELDS);
        let turn = earlier.filter(|&other| name(other) == name(index)).count();
        (batch.entry(index), name(index).unwrap_or_default(), turn)
    })
}
