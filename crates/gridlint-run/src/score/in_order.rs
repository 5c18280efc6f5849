//! The nth record of answers goes with the nth puzzle.

use std::hash::BuildHasher;

use anyhow::{Result, bail, ensure};
use foldhash::quality::FixedState;
use gridlint::Label;
use gridlint_text::{Message, Setting};

use super::column::{Column, Columns};
use super::ids::Ids;
use super::pairs::{Pairing, Pairs, required_id, unequal};
use super::usual_ids;
use crate::place::Places;
use crate::records::{ID, Part, Record};
use crate::settings::IdField;

pub(super) struct InOrder<'a> {
    columns: Columns<'a>,
    count: u64,
    last: Option<Pairs<'a>>,
    /// The number in the id of the last answer's request.
    last_request: Option<u64>,
    is_one_file: bool,
    /// The field whose values tell which records share a puzzle.
    id_field: Option<IdField>,
    /// Each of those values, and the hash and the place of the first puzzle that had it.
    firsts: (Ids, Vec<Option<u64>>, Places),
}

impl<'a> InOrder<'a> {
    pub fn new(columns: Columns<'a>, id_field: Option<IdField>, is_one_file: bool) -> Self {
        Self {
            columns,
            count: 0,
            last: None,
            last_request: None,
            is_one_file,
            id_field,
            firsts: Default::default(),
        }
    }

    fn next_pairs(&mut self, most: usize) -> Result<Option<Pairs<'a>>> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        if let Some((last, siblings)) = self.last.as_ref().zip(answers.take_siblings(most)?) {
            return Ok(Some(last.last_with(Some(siblings))));
        }
        let Some(mut count) = puzzles.peek()?.map(|part| part.len().min(most)) else {
            return self.finish();
        };
        for (noun, column) in [
            ("answers", Some(&mut *answers)),
            ("solutions", stored.as_mut()),
        ] {
            match column.map(Column::peek).transpose()? {
                Some(None) => bail!(unequal(
                    self.count + puzzles.count_rest()?,
                    self.count,
                    noun
                )),
                Some(Some(part)) => count = part.count_before_sibling(count),
                None => {}
            }
        }
        let count = if self.id_field.is_some() { 1 } else { count };
        let stored = stored
            .as_mut()
            .map(|column| column.take_alone(count))
            .transpose()?
            .flatten();
        let Some((puzzles, answers)) = puzzles.take(count)?.zip(answers.take(count)?) else {
            return Ok(None);
        };
        let id = self.id_of(puzzles.get(0))?;
        let has_ids = |part: &Part<'_>| {
            id.is_none() && part.batch().is_some_and(|batch| !batch.tags(ID).is_empty())
        };
        for others in [Some(&answers), stored.as_ref()]
            .into_iter()
            .flatten()
            .filter(|part| has_ids(part))
        {
            puzzles
                .iter()
                .zip(others.iter())
                .try_for_each(|(puzzle, other)| require_same_id(puzzle, other))?;
        }
        if has_ids(&answers) {
            answers
                .iter()
                .try_for_each(|answer| self.require_order(answer))?;
        }
        self.count += count as u64;
        Ok(Some(
            self.last
                .insert(Pairs {
                    puzzles,
                    answers: Some(answers),
                    stored,
                    id,
                })
                .clone(),
        ))
    }

    /// Fails if another puzzle has had it.
    fn id_of(&mut self, puzzle: Record<'_>) -> Result<Option<Label>> {
        let Some(names) = &self.id_field else {
            return Ok(None);
        };
        let ((ids, hashes, places), place) = (&mut self.firsts, puzzle.place().of_record());
        let id = required_id(puzzle, "puzzle", &names.puzzles)?;
        let hash = puzzle
            .board()
            .ok()
            .map(|board| FixedState::default().hash_one(board));
        if let Some(first) = ids.add(id) {
            ensure!(
                hashes[first]
                    .zip(hash)
                    .is_none_or(|(first, own)| first == own),
                "{} differs from {}, but has the same id {:?}",
                place.subject("puzzle"),
                places.get(first as u64),
                id.to_string()
            );
        } else {
            hashes.push(hash);
            places.add(&place);
        }
        Ok(Some(id.clone()))
    }

    /// A batch's answers may come back in any order, and puzzles without ids cannot mend that.
    fn require_order(&mut self, answer: Record<'_>) -> Result<()> {
        let number = usual_ids::request_number(answer);
        let last = std::mem::replace(&mut self.last_request, number);
        ensure!(
            last.zip(number).is_none_or(|(last, number)| last <= number),
            Message::new("the ids of the requests are out of order, and the puzzles have none to pair them by; give them ids")
                .advising("or say ", [Setting::InOrder], "")
                .at(answer.place().of_record())
        );
        Ok(())
    }

    fn finish(&mut self) -> Result<Option<Pairs<'a>>> {
        let Columns {
            answers, stored, ..
        } = &mut self.columns;
        // In a file that is one record, a list beside the puzzle is no column.
        if let Some(last) = self
            .last
            .as_ref()
            .filter(|_| self.is_one_file && self.count == 1)
            && answers
                .first()?
                .is_some_and(|next| next.place().field.is_some())
        {
            return Ok(Some(last.last_with(answers.take(1)?)));
        }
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
fn require_same_id(puzzle: Record<'_>, other: Record<'_>) -> Result<()> {
    if let Some((own, theirs)) = puzzle
        .id()
        .zip(other.id())
        .filter(|(own, theirs)| own != theirs)
        && let Some(names) = usual_ids::shared_by(puzzle, other)
    {
        let why = format!(
            "its {} is {:?}, but the puzzle in its place has {:?}",
            names.answers,
            theirs.to_string(),
            own.to_string()
        );
        bail!(
            Message::new(why)
                .advising("", [Setting::IdField(None)], " pairs by id")
                .advising("", [Setting::InOrder], " pairs by place")
                .at(other.place().of_record())
        );
    }
    Ok(())
}

impl<'a> Pairing<'a> for InOrder<'a> {
    fn next(&mut self, bytes: usize) -> Result<Option<(Pairs<'a>, usize)>> {
        self.columns.answers.look()?;
        let weight = self.columns.answers.weight;
        Ok(self
            .next_pairs(bytes.div_ceil(weight))?
            .map(|pairs| (pairs, weight)))
    }
}
