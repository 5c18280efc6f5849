use std::ffi::{OsStr, OsString};

use anyhow::{Context, bail, ensure};
use gridlint::Rules;
use gridlint_read::{Options, Pick};

use super::Args;
use super::column::{self, Column};
use super::items::Item;
use crate::terminal::Count;
use crate::threads;

type Values<'a> = &'a [[u8; 81]];

/// Puzzles, answers and stored solutions, in step.
pub struct Pairs {
    puzzles: Column,
    answers: Column,
    stored: Option<Column>,
    count: u64,
    /// Those of the first puzzle.
    rules: Option<Rules>,
}

impl Pairs {
    pub fn open(args: &Args) -> anyhow::Result<Self> {
        let has_stored = args.solutions.is_some() || args.solution_field.is_some();
        let or_puzzles = |name: &'_ Option<OsString>| name.clone().unwrap_or(args.puzzles.clone());
        let names = [
            args.puzzles.clone(),
            or_puzzles(&args.answers),
            or_puzzles(&args.solutions),
        ];
        let names: Vec<&OsStr> = names[..2 + usize::from(has_stored)]
            .iter()
            .map(|n| &**n)
            .collect();
        let mut inputs = column::resolve_all(&names)?.into_iter();
        let mut options = args.read.options(None)?;
        options.threads = threads::allowed(None) / names.len();
        let mut open = |flag, field: &Option<String>, pick, rules| {
            let options = Options {
                field: field.clone(),
                pick: Some(pick),
                rules,
                ..options.clone()
            };
            inputs
                .next()
                .map(|input| Column::read(input, options, flag))
        };
        let puzzles = open(
            "--puzzle-field",
            &args.puzzle_field,
            Pick::Puzzle,
            options.rules.clone(),
        );
        let mut puzzles = puzzles.context("no puzzles")?;
        // An answer of another size is unreadable, and must not set the size of its file.
        let rules = puzzles.rules()?;
        let answers = open(
            "--answer-field",
            &args.answer_field,
            Pick::Answer,
            rules.clone(),
        );
        Ok(Self {
            puzzles,
            answers: answers.context("no answers")?,
            stored: open(
                "--solution-field",
                &args.solution_field,
                Pick::Answer,
                rules.clone(),
            ),
            count: 0,
            rules,
        })
    }

    /// Hands `score` the next puzzles, answers and stored solutions for as long as all are classic
    /// boards. Returns nothing if the very next are not.
    pub fn next_classic<T>(
        &mut self,
        score: impl FnOnce(Values<'_>, Values<'_>, Option<Values<'_>>) -> T,
    ) -> anyhow::Result<Option<T>> {
        let is_classic = self.rules == Some(Rules::CLASSIC);
        let columns = [
            Some(&mut self.puzzles),
            self.stored.as_mut(),
            Some(&mut self.answers),
        ];
        let (mut all, mut count) = (Vec::new(), usize::MAX);
        for column in columns.into_iter().flatten() {
            let items = column
                .items()?
                .filter(|items| is_classic && !items.classic().is_empty());
            let Some(items) = items else {
                return Ok(None);
            };
            count = count.min(items.classic().len());
            all.push(items);
        }
        let values = |index: usize| &all[index].classic()[..count];
        let result = score(
            values(0),
            values(all.len() - 1),
            (all.len() > 2).then(|| values(1)),
        );
        all.iter_mut().for_each(|items| items.pass_classic(count));
        self.count += count as u64;
        Ok(Some(result))
    }

    pub fn next(&mut self) -> anyhow::Result<Option<(Item, Item, Option<Item>)>> {
        let Some(puzzle) = self.puzzles.next()? else {
            let others = [
                ("answers", Some(&mut self.answers)),
                ("solutions", self.stored.as_mut()),
            ];
            for (noun, column) in others {
                let surplus = column.map_or(Ok(0), Column::count_rest)?;
                ensure!(
                    surplus == 0,
                    unequal(self.count, self.count + surplus, noun)
                );
            }
            return Ok(None);
        };
        if let (Ok(board), Some(rules)) = (&puzzle.board, &self.rules) {
            let (own, first) = (board.rules().size(), rules.size());
            ensure!(
                own == first,
                "{}: the puzzle is {own}×{own}, where the first is {first}×{first}; score each size apart",
                puzzle.place()
            );
        }
        let stored = self.stored.as_mut().map(Column::next).transpose()?;
        let noun = match (self.answers.next()?, stored) {
            (None, _) => "answers",
            (_, Some(None)) => "solutions",
            (Some(answer), stored) => {
                self.count += 1;
                return Ok(Some((puzzle, answer, stored.flatten())));
            }
        };
        bail!(unequal(
            self.count + 1 + self.puzzles.count_rest()?,
            self.count,
            noun
        ))
    }
}

fn unequal(puzzles: u64, others: u64, noun: &str) -> String {
    let (puzzles, others) = (Count(puzzles), Count(others));
    format!("there are {puzzles} puzzles but {others} {noun}, so they cannot be paired")
}
