//! Verdicts as data, under the keys that the command prints and the Python package returns.

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{
    AnswerFinding, AnswerVerdict, Board, CheckSummary, Comparison, Conflict, Finding, Label, Move,
    MoveVerdict, ScoreSummary, SolveFinding, Status, Violation,
};

/// A board as it displays, but quickly enough for a record a board.
struct Text<'a>(&'a Board);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(mut symbols) = self.0.values().as_array::<81>().copied() else {
            return serializer.collect_str(self.0);
        };
        for symbol in &mut symbols {
            *symbol = if *symbol == 0 { b'.' } else { b'0' + *symbol };
        }
        serializer.serialize_str(str::from_utf8(&symbols).unwrap_or_default())
    }
}

/// `unit`, its `index` from 1, `digit` and `cells`.
impl Serialize for Conflict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("unit", self.unit.kind().name())?;
        map.serialize_entry("index", &self.unit.index().saturating_add(1))?;
        map.serialize_entry("digit", &self.digit)?;
        map.serialize_entry("cells", &self.cells)?;
        map.end()
    }
}

/// `rule`, `cells` and `message`.
impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("rule", self.rule)?;
        map.serialize_entry("cells", &self.cells)?;
        map.serialize_entry("message", &self.message)?;
        map.end()
    }
}

/// `status`, and those that apply of `reason`, `board`, `conflicts`, `violations`, `solutions`, `unchecked` and `message`.
impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status.name())?;
        if let Some(reason) = self.status.reason() {
            map.serialize_entry("reason", reason)?;
        }
        if let Some(board) = &self.board {
            map.serialize_entry("board", &Text(board))?;
        }
        if !self.conflicts.is_empty() {
            map.serialize_entry("conflicts", &self.conflicts)?;
        }
        if !self.violations.is_empty() {
            map.serialize_entry("violations", &self.violations)?;
        }
        if !self.solutions.is_empty() {
            map.serialize_entry(
                "solutions",
                &Vec::from_iter(self.solutions.iter().map(Text)),
            )?;
        }
        if let names @ [_, ..] = &self.unchecked()[..] {
            map.serialize_entry("unchecked", names)?;
        }
        if let Some(dead_end) = self.dead_end {
            map.serialize_entry("message", &dead_end.to_string())?;
        } else if matches!(
            self.status,
            Status::Malformed | Status::Undecided | Status::Differs
        ) {
            map.serialize_entry("message", &self.to_string())?;
        }
        map.end()
    }
}

/// `boards`, `valid`, `invalid`, `malformed` and, where solutions were searched for or there are any, `undecided`.
impl Serialize for CheckSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("boards", &self.boards())?;
        map.serialize_entry("valid", &self.valid)?;
        map.serialize_entry("invalid", &self.invalid)?;
        map.serialize_entry("malformed", &self.malformed)?;
        if self.has_searched || self.undecided > 0 {
            map.serialize_entry("undecided", &self.undecided)?;
        }
        map.end()
    }
}

/// `verdict`, `puzzle`, `answer`, `conflicts`, `changed_cells`, and those that apply of
/// `violations`, `mistakes`, `exact_match`, `wrong_solution`, `unchecked` and `message`.
impl Serialize for AnswerFinding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", self.score.verdict.name())?;
        map.serialize_entry("puzzle", &Text(&self.puzzle))?;
        map.serialize_entry("answer", &self.answer.as_ref().ok().map(Text))?;
        map.serialize_entry("conflicts", &self.conflicts)?;
        if !self.puzzle.rules().are_only_units() {
            map.serialize_entry("violations", &self.violations)?;
        }
        map.serialize_entry("changed_cells", &self.changed_cells)?;
        if let Some(mistakes) = &self.mistakes {
            map.serialize_entry("mistakes", &mistakes.as_deref().ok())?;
        }
        if let Some(stored) = self.score.stored {
            map.serialize_entry("exact_match", &stored.exact_match)?;
            map.serialize_entry("wrong_solution", &stored.wrong_solution)?;
        }
        if let Err(why) = &self.answer {
            map.serialize_entry("message", why)?;
        } else if let Some(why) = self.describe_unchecked() {
            map.serialize_entry("unchecked", &self.puzzle.rules().unchecked_names())?;
            map.serialize_entry("message", &why)?;
        }
        map.end()
    }
}

/// `status` and `solution`.
impl Serialize for SolveFinding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("status", self.status.name())?;
        map.serialize_entry("solution", &self.solution.as_ref().map(Text))?;
        map.end()
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(number) => serializer.serialize_i64(*number),
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Null => serializer.serialize_none(),
            Self::List(values) => serializer.collect_seq(values),
        }
    }
}

/// `cell`, `digit` and `verdict`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("cell", &format_args!("{}", self.placement().cell_name()))?;
        map.serialize_entry("digit", &self.placement().digit)?;
        map.serialize_entry("verdict", self.verdict().name())?;
        map.end()
    }
}

/// `a`, `b`, `puzzles`, `difference`, `interval` (which needs `std`), `wins` and `losses`.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("a", &self.a)?;
        map.serialize_entry("b", &self.b)?;
        map.serialize_entry("puzzles", &self.puzzles())?;
        map.serialize_entry("difference", &self.difference())?;
        #[cfg(feature = "std")]
        map.serialize_entry("interval", &self.interval())?;
        map.serialize_entry("wins", &self.wins())?;
        map.serialize_entry("losses", &self.losses())?;
        map.end()
    }
}

/// `answers`, a count for each verdict, `solved_rate`, `solved_interval` (which needs `std`), `failed`, `echoes`, and
/// those that apply of `missing`, `puzzles`, `pass_at`, `samples`, the comparison with stored
/// solutions, `mean_reward`, the totals of games, and `groups`.
impl Serialize for ScoreSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, has_samples) = (None, self.has_samples());
        Group {
            value,
            summary: self,
            has_samples,
        }
        .serialize(serializer)
    }
}

/// A summary or one of its groups, all of which have the same keys.
struct Group<'a> {
    value: Option<&'a Label>,
    summary: &'a ScoreSummary,
    has_samples: bool,
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            value,
            summary,
            has_samples,
        } = *self;
        let (mut map, samples) = (serializer.serialize_map(None)?, summary.samples());
        if let Some(value) = value {
            map.serialize_entry("value", value)?;
        }
        map.serialize_entry("answers", &summary.answers())?;
        for verdict in AnswerVerdict::ALL {
            map.serialize_entry(verdict.name(), &summary.count(verdict))?;
        }
        map.serialize_entry("solved_rate", &samples.rate().value())?;
        #[cfg(feature = "std")]
        map.serialize_entry("solved_interval", &samples.interval())?;
        map.serialize_entry("failed", &summary.failed())?;
        map.serialize_entry("echoes", &summary.echoes())?;
        if let Some(missing) = summary.missing() {
            map.serialize_entry("missing", &missing)?;
        }
        if has_samples {
            map.serialize_entry("puzzles", &samples.puzzles())?;
            map.serialize_entry("pass_at", &ByKey(samples.passes()))?;
            map.serialize_entry("samples", &Vec::from_iter(samples.counts()))?;
        }
        if let Some(stored) = summary.stored() {
            map.serialize_entry("exact_matches", &stored.exact_matches)?;
            map.serialize_entry("solved_but_different", &stored.solved_but_different)?;
            map.serialize_entry("wrong_solutions", &stored.wrong_solutions)?;
            map.serialize_entry("blank_accuracy", &stored.blank_accuracy().value())?;
            map.serialize_entry("blanks", &stored.blanks)?;
            map.serialize_entry("matching_blanks", &stored.matching_blanks)?;
        }
        if let Some(mean) = summary.mean_reward() {
            map.serialize_entry("mean_reward", &mean)?;
        }
        if let Some(games) = summary.games() {
            let counts = MoveVerdict::ALL
                .iter()
                .map(|&verdict| (verdict, games.count(verdict)));
            let counts = counts.filter(|&count| count != (MoveVerdict::Undecided, 0));
            map.serialize_entry("games", &games.games)?;
            map.serialize_entry("flawless", &games.flawless)?;
            let moves = ByKey(
                counts
                    .map(|(verdict, count)| (verdict.name(), count))
                    .collect(),
            );
            map.serialize_entry("moves", &moves)?;
            map.serialize_entry("turns_without_move", &games.turns_without_move)?;
            map.serialize_entry(
                "right_before_wrong",
                &ByKey(games.right_before_wrong.iter().collect()),
            )?;
        }
        if !summary.groups().is_empty() {
            let group = |(value, summary)| Group {
                value: Some(value),
                summary,
                has_samples,
            };
            map.serialize_entry("groups", &Each(summary.groups().iter().map(group)))?;
        }
        map.end()
    }
}

/// A list that is not held.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Its keys are strings in every format, as they must be in JSON.
struct ByKey<K, V>(Vec<(K, V)>);

impl<K: ToString, V: Serialize> Serialize for ByKey<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key.to_string(), value)))
    }
}

/// `puzzles`, `solutions`, `against`, a count for each kind, `distinct_grids`, `shared_grids`,
/// `exact_only` and `clues`. What was not looked for is null.
#[cfg(feature = "audit")]
impl Serialize for crate::audit::Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("puzzles", &self.puzzles)?;
        map.serialize_entry("solutions", &self.solutions)?;
        map.serialize_entry("against", &self.against)?;
        for &kind in crate::audit::Kind::ALL {
            map.serialize_entry(kind.name(), &self.count(kind))?;
        }
        map.serialize_entry("distinct_grids", &self.distinct_grids())?;
        map.serialize_entry("shared_grids", &self.shared_grids())?;
        map.serialize_entry("exact_only", &self.exact_only)?;
        map.serialize_entry("clues", &ByKey(self.clues().collect()))?;
        map.end()
    }
}
