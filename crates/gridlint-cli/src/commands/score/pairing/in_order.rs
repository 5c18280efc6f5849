//! The nth record of answers goes with the nth puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::usual_ids;
use super::{Pair, Pairing, Puzzle, TakeClassic, required_id, unequal};
use crate::commands::score::column::{Column, Columns};
use crate::commands::score::id_field::IdField;
use crate::commands::score::items::Item;

pub(super) struct InOrder {
    columns: Columns,
    count: u64,
    last: Option<Arc<Puzzle>>,
    /// The number in the id of the last answer's request.
    last_request: Option<u64>,
    is_one_file: bool,
    /// Where each record has both, the field whose values tell which records share a puzzle.
    id_field: Option<IdField>,
    /// The first puzzle with each of those ids.
    firsts: HashMap<String, Arc<Puzzle>>,
}

impl InOrder {
    pub fn new(columns: Columns, id_field: Option<IdField>, is_one_file: bool) -> Self {
        Self {
            columns,
            count: 0,
            last: None,
            last_request: None,
            is_one_file,
            id_field,
            firsts: HashMap::new(),
        }
    }

    fn pair(&mut self, item: Item, answer: Item, stored: Option<Item>) -> anyhow::Result<Pair> {
        let id = self
            .id_field
            .as_ref()
            .map(|names| required_id(&item, "puzzle", &names.puzzles));
        let mut puzzle = match id.transpose()? {
            Some(id) => Puzzle::new(item, Some(id))?,
            None => {
                [Some(&answer), stored.as_ref()]
                    .into_iter()
                    .flatten()
                    .try_for_each(|other| require_same_id(&item, other))?;
                self.require_order(&answer)?;
                Puzzle::new(item, None)?
            }
        };
        stored.inspect(|solution| puzzle.store(solution));
        let id = puzzle.id.as_ref().map(ToString::to_string);
        if let Some((id, first)) = id.as_ref().and_then(|id| self.firsts.get_key_value(id)) {
            let (place, other) = (&puzzle.place, &first.place);
            ensure!(
                first.board == puzzle.board,
                "{place}: another puzzle, at {other}, has the id {id:?} too"
            );
        }
        let puzzle = Arc::new(puzzle);
        if let Some(id) = id {
            self.firsts.entry(id).or_insert_with(|| Arc::clone(&puzzle));
        }
        (self.count, self.last) = (self.count + 1, Some(Arc::clone(&puzzle)));
        Ok(Pair {
            puzzle,
            answer: Some(answer),
        })
    }

    /// A batch's answers may come back in any order, and puzzles without ids cannot mend that.
    fn require_order(&mut self, answer: &Item) -> anyhow::Result<()> {
        let number = usual_ids::request_number(answer);
        let last = std::mem::replace(&mut self.last_request, number);
        ensure!(
            last.zip(number).is_none_or(|(last, number)| last <= number),
            "{}: the ids of the requests are out of order, and the puzzles have none to pair them by; give them ids, or say --in-order",
            answer.place
        );
        Ok(())
    }

    fn one_more_answer(&mut self) -> anyhow::Result<Option<Pair>> {
        let both = self.last.clone().zip(self.columns.answers.next()?);
        Ok(both.map(|(puzzle, answer)| Pair {
            puzzle,
            answer: Some(answer),
        }))
    }

    fn finish(&mut self) -> anyhow::Result<Option<Pair>> {
        // In a file that is one record, a list beside the puzzle is no column.
        if self.is_one_file
            && self.count == 1
            && self
                .columns
                .answers
                .items()?
                .is_some_and(|items| items.field.is_some())
        {
            return self.one_more_answer();
        }
        let Columns {
            answers, stored, ..
        } = &mut self.columns;
        for (noun, column) in [("answers", Some(answers)), ("solutions", stored.as_mut())] {
            let surplus = column.map_or(Ok(0), Column::count_rest)?;
            ensure!(
                surplus == 0,
                unequal(self.count, self.count + surplus, noun)
            );
        }
        Ok(None)
    }
}

/// Ids that start only after the first record cannot be paired by, and must not be gone against.
fn require_same_id(puzzle: &Item, other: &Item) -> anyhow::Result<()> {
    match (
        usual_ids::shared_by(puzzle, other),
        puzzle.id().zip(other.id()),
    ) {
        (Some(names), Some((own, theirs))) if own != theirs => bail!(
            "{}: its {} is {:?}, but the puzzle in its place has {:?}; --id-field pairs by id, and --in-order by place",
            other.place,
            names.answers,
            theirs.to_string(),
            own.to_string()
        ),
        _ => Ok(()),
    }
}

impl Pairing for InOrder {
    fn goes_by_id(&self) -> bool {
        self.id_field.is_some()
    }

    fn next(&mut self) -> anyhow::Result<Option<Pair>> {
        if self.columns.answers.has_sibling() {
            return self.one_more_answer();
        }
        let Some(puzzle) = self.columns.puzzles.next()? else {
            return self.finish();
        };
        let stored = self
            .columns
            .stored
            .as_mut()
            .map(Column::next_alone)
            .transpose()?;
        let noun = match (self.columns.answers.next()?, stored) {
            (None, _) => "answers",
            (_, Some(None)) => "solutions",
            (Some(answer), stored) => return self.pair(puzzle, answer, stored.flatten()).map(Some),
        };
        let puzzles = self.count + 1 + self.columns.puzzles.count_rest()?;
        bail!(unequal(puzzles, self.count, noun))
    }

    fn next_classic(&mut self, take: TakeClassic<'_>) -> anyhow::Result<bool> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        let (mut all, mut count) = (Vec::new(), usize::MAX);
        for column in [Some(puzzles), stored.as_mut(), Some(answers)]
            .into_iter()
            .flatten()
        {
            let items = column.items()?.filter(|items| !items.classic().is_empty());
            let Some(items) = items.filter(|_| self.id_field.is_none()) else {
                return Ok(false);
            };
            count = count.min(items.classic().len());
            all.push(items);
        }
        let values = |index: usize| &all[index].classic()[..count];
        take(
            values(0),
            values(all.len() - 1),
            (all.len() > 2).then(|| values(1)),
        )?;
        all.iter_mut().for_each(|items| items.pass_classic(count));
        self.count += count as u64;
        Ok(true)
    }
}
