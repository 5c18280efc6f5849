//! Answers in any order, each with the id of its puzzle. Only the puzzles are held.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use gridlint::Label;

use super::{Pair, Pairing, Puzzle, required_id, unequal};
use crate::commands::score::column::{Column, Columns};
use crate::commands::score::id_field::IdField;
use crate::commands::score::items::Item;

pub(super) struct ById {
    answers: Column,
    field: String,
    /// Each with whether it has been paired.
    puzzles: Vec<(Arc<Puzzle>, bool)>,
    numbers: Numbers,
    /// How far the puzzles have been searched for those with no answer.
    searched: usize,
}

/// The number of the puzzle with each id, as it is written.
struct Numbers(HashMap<String, usize>);

impl Numbers {
    fn of(&self, id: &Label, item: &Item) -> anyhow::Result<usize> {
        let (id, place) = (id.to_string(), &item.place);
        (self.0.get(&id).copied()).with_context(|| format!("{place}: no puzzle has the id {id:?}; --id-field names the ids to pair by, and --in-order needs none"))
    }
}

impl ById {
    pub fn new(mut columns: Columns, names: IdField) -> anyhow::Result<Self> {
        let (mut puzzles, mut numbers) = (Vec::<Puzzle>::new(), Numbers(HashMap::new()));
        while let Some(item) = columns.puzzles.next()? {
            let id = required_id(&item, "puzzle", &names.puzzles)?;
            if let Some(first) = numbers.0.insert(id.to_string(), puzzles.len()) {
                let (place, first, id) = (item.place, &puzzles[first].place, id.to_string());
                bail!("{place}: the puzzle at {first} has the id {id:?} too");
            }
            puzzles.push(Puzzle::new(item, Some(id))?);
        }
        if let Some(stored) = &mut columns.stored {
            store(stored, &mut puzzles, &numbers)?;
        }
        Ok(Self {
            answers: columns.answers,
            field: names.answers,
            puzzles: puzzles
                .into_iter()
                .map(|puzzle| (Arc::new(puzzle), false))
                .collect(),
            numbers,
            searched: 0,
        })
    }

    /// The same, where so many of the first puzzles have had their answers.
    pub fn having_paired(self, count: usize) -> Self {
        Self {
            searched: count.min(self.puzzles.len()),
            ..self
        }
    }
}

/// Gives each puzzle the solution with its id, or else the one in its place.
fn store(stored: &mut Column, puzzles: &mut [Puzzle], numbers: &Numbers) -> anyhow::Result<()> {
    let count = puzzles.len();
    for place in 0..count {
        let item = stored
            .next_alone()?
            .with_context(|| unequal(count as u64, place as u64, "solutions"))?;
        let puzzle = &mut puzzles[item.id().map_or(Ok(place), |id| numbers.of(id, &item))?];
        ensure!(
            puzzle.stored.is_none(),
            "{}: the puzzle at {} has a solution already",
            item.place,
            puzzle.place
        );
        puzzle.store(&item);
    }
    let surplus = stored.count_rest()?;
    ensure!(
        surplus == 0,
        unequal(count as u64, count as u64 + surplus, "solutions")
    );
    Ok(())
}

impl Pairing for ById {
    fn next(&mut self) -> anyhow::Result<Option<Pair>> {
        let answer = self.answers.next()?;
        let number = match &answer {
            Some(item) => self
                .numbers
                .of(&required_id(item, "answer", &self.field)?, item)?,
            None => {
                let paired = self.puzzles[self.searched..]
                    .iter()
                    .take_while(|(_, is_paired)| *is_paired);
                self.searched += paired.count();
                self.searched
            }
        };
        Ok(self.puzzles.get_mut(number).map(|(puzzle, is_paired)| {
            *is_paired = true;
            Pair {
                puzzle: Arc::clone(puzzle),
                answer,
            }
        }))
    }
}
