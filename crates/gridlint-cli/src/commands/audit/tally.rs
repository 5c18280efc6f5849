//! Counting the boards of each field of a file.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::anyhow;
use gridlint_read::{Batch, Entry, Origin};

use super::roles::{self, Field, Role, Wanted};

/// With more names than this, they are those of boards, and not of fields.
const MOST_FIELDS: usize = 64;

/// What makes boards belong to one field. The first that makes sense of a file is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// Their name and their turn in a record, as in a chat or a line of `puzzle:solution`.
    Turn,
    Name,
    /// The end of their name, where records are kept under their ids: `p17.grid`.
    Last,
    /// The rest of it, where boards are: `grid.p17`.
    Parent,
}

impl Naming {
    const ALL: [Self; 4] = [Self::Turn, Self::Name, Self::Last, Self::Parent];

    /// Where a board with this name and turn belongs among the `fields`.
    pub fn find(self, fields: &[Field], name: &str, turn: usize) -> Option<usize> {
        let key = self.key(name, turn);
        fields
            .iter()
            .position(|field| (&*field.name, field.turn) == key)
    }

    fn key(self, name: &str, turn: usize) -> (&str, usize) {
        let parts = || name.rsplit_once('.').unwrap_or(("", name));
        match self {
            Self::Turn => (name, turn),
            Self::Name => (name, 0),
            Self::Last => (parts().1, 0),
            Self::Parent => (parts().0, 0),
        }
    }
}

/// The entries of a record, with their names and turns.
pub fn turns<'a>(
    batch: &'a Batch<'_>,
    record: Range<usize>,
) -> impl Iterator<Item = (Entry<'a>, &'a str, usize)> {
    let name = |index| batch.entry(index).field().unwrap_or_default();
    record.clone().map(move |index| {
        // Past so many, turns tell no fields apart, and counting them would be slow.
        let earlier = (record.start..index).rev().take(MOST_FIELDS);
        let turn = earlier.filter(|&other| name(other) == name(index)).count();
        (batch.entry(index), name(index), turn)
    })
}

/// The fields of a batch, by name and turn, in the order that they come in.
pub fn fields_of(batch: &Batch<'_>) -> Vec<Field> {
    let (mut fields, mut places) = (Vec::<Field>::new(), HashMap::new());
    for (entry, name, turn) in batch.records().flat_map(|record| turns(batch, record)) {
        let place = *places.entry((name, turn)).or_insert_with(|| {
            fields.push(Field::new(name, turn));
            fields.len() - 1
        });
        let is_complete = entry.board().ok().map(|board| board.is_complete());
        match is_complete {
            Some(true) => fields[place].complete += 1,
            Some(false) => fields[place].incomplete += 1,
            None => fields[place].malformed += 1,
        }
    }
    fields
}

/// The fields of one file, under each naming that does not give too many.
pub struct Tally {
    pub origin: Origin,
    namings: Vec<(Naming, Vec<Field>)>,
}

impl Tally {
    pub fn new(origin: &Origin) -> Self {
        Self {
            origin: origin.clone(),
            namings: Naming::ALL.map(|naming| (naming, Vec::new())).into(),
        }
    }

    pub fn add(&mut self, part: &Field) {
        self.namings.retain_mut(|(naming, fields)| {
            let place = naming
                .find(fields, &part.name, part.turn)
                .unwrap_or_else(|| {
                    let (name, turn) = naming.key(&part.name, part.turn);
                    fields.push(Field::new(name, turn));
                    fields.len() - 1
                });
            fields[place].complete += part.complete;
            fields[place].incomplete += part.incomplete;
            fields[place].malformed += part.malformed;
            fields.len() <= MOST_FIELDS
        });
    }

    /// The first naming whose fields have clear roles.
    pub fn settle(self, wanted: Wanted<'_>) -> anyhow::Result<(Naming, Vec<Field>, Vec<Role>)> {
        let mut doubt = None;
        for (naming, fields) in self.namings {
            match roles::assign(&fields, &self.origin, wanted) {
                Ok(roles) => return Ok((naming, fields, roles)),
                Err(_) if naming == Naming::Turn => {}
                Err(error) => {
                    // Names that recur are those of fields, so no part of them stands for them.
                    let are_fields = fields.iter().any(|field| field.count() > 1);
                    doubt.get_or_insert(error);
                    if naming == Naming::Name && are_fields {
                        break;
                    }
                }
            }
        }
        Err(doubt.unwrap_or_else(|| {
            anyhow!(
                "its boards lie in more than {MOST_FIELDS} fields, so its puzzles cannot be told"
            )
        }))
    }
}
