//! Answers in any order, each with the id of its puzzle. While they come in the order of the puzzles, none is held.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gridlint::Label;
use gridlint_text::{Message, Setting};

use super::column::{Column, Columns};
use super::ids::Ids;
use super::pairs::{Pairing, Pairs, required_id, unequal};
use crate::records::{GROUP, Part, Record};
use crate::settings::IdField;

/// Reads the puzzles, and any stored solutions, from their start.
pub(super) type Reopen<'a> = Box<dyn FnOnce() -> (Column<'a>, Option<Column<'a>>) + Send + 'a>;

pub(super) struct ById<'a> {
    columns: Columns<'a>,
    names: IdField,
    /// It is there for as long as the answers are in step.
    reopen: Option<Reopen<'a>>,
    /// The last puzzle that was paired in step.
    last: Option<Pairs<'a>>,
    /// How many of the first puzzles are known to have been paired.
    passed: usize,
    held: Option<HeldPuzzles<'a>>,
}

#[derive(Default)]
struct HeldPuzzles<'a> {
    puzzles: HeldRecords<'a>,
    ids: Ids,
    are_paired: Vec<bool>,
    stored: HeldRecords<'a>,
    /// Which of those is each puzzle's.
    solutions: Vec<Option<u32>>,
}

/// Records, without the text that they were read from. Each part comes with how many are before it.
#[derive(Default)]
struct HeldRecords<'a>(Vec<(usize, Part<'a>)>);

impl<'a> HeldRecords<'a> {
    fn len(&self) -> usize {
        self.0.last().map_or(0, |(start, last)| start + last.len())
    }

    fn add(&mut self, part: &Part<'a>) {
        let records = part.batch().map_or_else(
            || Arc::clone(&part.records),
            |batch| Arc::new(batch.compacted(GROUP)),
        );
        self.0.push((
            self.len(),
            Part {
                records,
                indices: part.indices.clone(),
            },
        ));
    }

    fn get(&self, number: usize) -> Part<'a> {
        let (start, part) = &self.0[self.0.partition_point(|(start, _)| *start <= number) - 1];
        part.slice(number - start..number - start + 1)
    }
}

impl<'a> ById<'a> {
    /// Without a way to `reopen` the puzzles, they are all held from the start.
    pub fn new(columns: Columns<'a>, names: IdField, reopen: Option<Reopen<'a>>) -> Self {
        Self {
            columns,
            names,
            reopen,
            last: None,
            passed: 0,
            held: None,
        }
    }

    /// The next pair, if the next answer is to the last puzzle or to the one after.
    fn in_step(&mut self) -> Result<Option<Pairs<'a>>> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        let Some((id, is_sibling)) = answers
            .first()?
            .and_then(|next| Some((next.id()?.clone(), next.is_sibling())))
        else {
            return Ok(None);
        };
        let has_solution = match stored {
            Some(stored) => stored
                .first()?
                .is_some_and(|next| next.id().is_none_or(|own| *own == id)),
            None => true,
        };
        if let Some(next) = puzzles
            .first()?
            .filter(|next| !is_sibling && has_solution && next.id() == Some(&id))
        {
            let own = next.id().cloned();
            // With all the puzzles held, two that share an id are refused.
            if self
                .last
                .as_ref()
                .is_some_and(|last| last.id == own && last.puzzles.get(0).board() != next.board())
            {
                return Ok(None);
            }
            let stored = stored
                .as_mut()
                .map(|column| column.take_alone(1))
                .transpose()?
                .flatten();
            self.last = puzzles.take(1)?.map(|puzzles| Pairs {
                puzzles,
                answers: None,
                stored,
                id: own,
            });
            self.passed += 1;
        }
        match self.last.as_ref().filter(|last| last.id == Some(id)) {
            Some(last) => Ok(Some(last.last_with(answers.take(1)?))),
            None => Ok(None),
        }
    }

    fn is_over(&mut self) -> Result<bool> {
        let Columns {
            puzzles,
            answers,
            stored,
        } = &mut self.columns;
        for column in [puzzles, answers].into_iter().chain(stored) {
            if column.peek()?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn hold_puzzles(&mut self) -> Result<HeldPuzzles<'a>> {
        if let Some(reopen) = self.reopen.take().filter(|_| self.passed > 0) {
            (self.columns.puzzles, self.columns.stored) = reopen();
        }
        let mut held = HeldPuzzles::default();
        while let Some(part) = self.columns.puzzles.take(usize::MAX)? {
            held.puzzles.add(&part);
            for puzzle in part.iter() {
                let id = required_id(puzzle, "puzzle", &self.names.puzzles)?;
                if let Some(first) = held.ids.add(id).map(|first| held.puzzles.get(first)) {
                    let place = puzzle.place().of_record();
                    let first = first.get(0).place().of_record();
                    bail!(
                        "{place}: the puzzle at {first} has the id {:?} too",
                        id.to_string()
                    );
                }
            }
        }
        held.are_paired = vec![false; held.ids.len()];
        self.columns
            .stored
            .iter_mut()
            .try_for_each(|stored| held.store(stored))?;
        Ok(held)
    }
}

impl<'a> HeldPuzzles<'a> {
    fn number_of(&mut self, id: &Label, record: Record<'_>) -> Result<usize, Message> {
        self.ids.find(id).ok_or_else(|| {
            Message::new(format_args!("no puzzle has the id {:?}", id.to_string()))
                .advising("", [Setting::IdField(None)], " names the ids to pair by")
                .advising("", [Setting::InOrder], " needs none")
                .at(record.place().of_record())
        })
    }

    /// Gives each puzzle the solution with its id, or else the one in its place.
    fn store(&mut self, stored: &mut Column<'a>) -> Result<()> {
        let count = self.ids.len();
        self.solutions = vec![None; count];
        while let (start, true) = (self.stored.len(), self.stored.len() < count) {
            let part = stored.take_alone(count - start)?;
            let part = part.ok_or_else(|| unequal(count as u64, start as u64, "solutions"))?;
            self.stored.add(&part);
            for (own, solution) in (start..).zip(part.iter()) {
                let number = solution
                    .id()
                    .map_or(Ok(own), |id| self.number_of(id, solution))?;
                ensure!(
                    self.solutions[number].replace(own as u32).is_none(),
                    "{}: the puzzle at {} has a solution already",
                    solution.place().of_record(),
                    self.puzzles.get(number).get(0).place().of_record()
                );
            }
        }
        let surplus = stored.count_rest()?;
        ensure!(
            surplus == 0,
            unequal(count as u64, count as u64 + surplus, "solutions")
        );
        Ok(())
    }

    fn pair(&mut self, number: usize, answers: Option<Part<'a>>) -> Pairs<'a> {
        self.are_paired[number] = true;
        let stored = self
            .solutions
            .get(number)
            .copied()
            .flatten()
            .map(|own| self.stored.get(own as usize));
        Pairs {
            puzzles: self.puzzles.get(number),
            answers,
            stored,
            id: Some(self.ids.get(number)),
        }
    }
}

impl<'a> Pairing<'a> for ById<'a> {
    fn next(&mut self, _: usize) -> Result<Option<(Pairs<'a>, usize)>> {
        if self.reopen.is_some() {
            let pairs = self.in_step()?;
            if pairs.is_some() || self.is_over()? {
                return Ok(pairs.map(|pairs| (pairs, self.columns.answers.weight)));
            }
        }
        if self.held.is_none() {
            self.held = Some(self.hold_puzzles()?);
        }
        let held = self.held.as_mut().context("no puzzle is held")?;
        let answer = self.columns.answers.take(1)?;
        let number = match answer.as_ref().map(|part| part.get(0)) {
            Some(answer) => {
                Some(held.number_of(required_id(answer, "answer", &self.names.answers)?, answer)?)
            }
            None => {
                self.passed += held
                    .are_paired
                    .iter()
                    .skip(self.passed)
                    .take_while(|&&is_paired| is_paired)
                    .count();
                Some(self.passed).filter(|&missing| missing < held.ids.len())
            }
        };
        Ok(number.map(|number| (held.pair(number, answer), self.columns.answers.weight)))
    }
}
