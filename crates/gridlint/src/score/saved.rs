//! Reading back a summary that was serialized, so that the shards of a run can be merged.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{AnswerVerdict, GameSummary, Label, ScoreSummary, StoredSummary};
use crate::MoveVerdict;

/// The counts that all its other figures follow from.
#[derive(Deserialize)]
struct Saved {
    value: Option<Label>,
    unreadable: u32,
    changed_given: u32,
    conflict: u32,
    incomplete: u32,
    solved: u32,
    failed: Option<u32>,
    echoes: Option<u32>,
    missing: Option<u32>,
    samples: Option<Vec<(u32, u32, u32)>>,
    exact_matches: Option<u32>,
    solved_but_different: Option<u32>,
    wrong_solutions: Option<u32>,
    blanks: Option<u64>,
    matching_blanks: Option<u64>,
    mean_reward: Option<f64>,
    games: Option<u32>,
    flawless: Option<u32>,
    moves: Option<BTreeMap<String, u32>>,
    turns_without_move: Option<u32>,
    right_before_wrong: Option<BTreeMap<String, u32>>,
    groups: Option<Vec<Self>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Value {
    Flag(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    List(Box<[Label]>),
}

/// `null` is [`Label::Null`].
impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Option::deserialize(deserializer)? {
            Some(Value::Flag(flag)) => Self::Flag(flag),
            Some(Value::Integer(number)) => Self::Integer(number),
            Some(Value::Float(number)) => Self::of_number(number),
            Some(Value::Text(text)) => Self::Text(text),
            Some(Value::List(values)) => Self::List(values),
            None => Self::Null,
        })
    }
}

impl Saved {
    /// `None` if its samples have more answers than it counts, or a key that is a number is none.
    fn into_summary(self) -> Option<ScoreSummary> {
        let count = |count: Option<u32>| count.map_or(0, u64::from);
        let mut summary = ScoreSummary {
            counts: [
                self.unreadable,
                self.changed_given,
                self.conflict,
                self.incomplete,
                self.solved,
            ]
            .map(u64::from),
            failed: count(self.failed),
            echoes: count(self.echoes),
            missing: self.missing.map(u64::from),
            ..ScoreSummary::default()
        };
        let mut solved_left = summary.count(AnswerVerdict::Solved);
        let mut others_left = summary.answers() - solved_left;
        for (answers, solved, puzzles) in self.samples.into_iter().flatten() {
            let [answers, solved, puzzles] = [answers, solved, puzzles].map(u64::from);
            solved_left = solved_left.checked_sub(solved * puzzles)?;
            others_left = others_left.checked_sub(answers.checked_sub(solved)? * puzzles)?;
            summary.join(answers, solved, puzzles);
        }
        if self.exact_matches.is_some() {
            summary.more.get_or_insert_default().stored = Some(StoredSummary {
                exact_matches: count(self.exact_matches),
                solved_but_different: count(self.solved_but_different),
                wrong_solutions: count(self.wrong_solutions),
                blanks: self.blanks.unwrap_or(0),
                matching_blanks: self.matching_blanks.unwrap_or(0),
            });
        }
        self.mean_reward
            .inspect(|&mean| summary.add_rewards(summary.answers(), mean));
        if self.games.is_some() {
            let moves = self.moves.unwrap_or_default();
            let by_cells =
                |(cells, games): (String, u32)| Some((cells.parse().ok()?, games.into()));
            let right_before_wrong = self.right_before_wrong.into_iter().flatten().map(by_cells);
            summary.add_games(&GameSummary {
                games: count(self.games),
                flawless: count(self.flawless),
                turns_without_move: count(self.turns_without_move),
                right_before_wrong: right_before_wrong.collect::<Option<_>>()?,
                moves: core::array::from_fn(|index| {
                    count(moves.get(MoveVerdict::ALL[index].name()).copied())
                }),
            });
        }
        for mut group in self.groups.into_iter().flatten() {
            let groups = &mut summary.more.get_or_insert_default().groups;
            groups
                .entry(group.value.take().unwrap_or(Label::Null))
                .or_default()
                .merge(&group.into_summary()?);
        }
        Some(summary)
    }
}

/// From a format that names its keys, such as JSON.
impl<'de> Deserialize<'de> for ScoreSummary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let summary = Saved::deserialize(deserializer)?.into_summary();
        summary.ok_or_else(|| D::Error::custom("its figures do not agree with its counts"))
    }
}
