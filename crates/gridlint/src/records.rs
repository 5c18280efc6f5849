//! Verdicts as data, under the keys that the command prints and the Python package returns.

use alloc::string::ToString;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{
    AnswerFinding, AnswerVerdict, Board, Cell, CheckSummary, Conflict, Finding, ScoreSummary,
    Status,
};

/// A board or a cell as it displays, but quickly enough for a record a board.
struct Text<'a, T>(&'a T);

impl Serialize for Text<'_, Board> {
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

impl Serialize for Text<'_, Cell> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (row @ ..9, column @ ..9) = (self.0.row(), self.0.column()) else {
            return serializer.collect_str(self.0);
        };
        let name = [b'r', b'1' + row as u8, b'c', b'1' + column as u8];
        serializer.serialize_str(str::from_utf8(&name).unwrap_or_default())
    }
}

struct Texts<'a, T>(&'a [T]);

impl<'a, T> Serialize for Texts<'a, T>
where
    Text<'a, T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Text))
    }
}

/// `unit`, its `index` from 1, `digit` and `cells`.
impl Serialize for Conflict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("unit", self.unit.kind().name())?;
        map.serialize_entry("index", &self.unit.index().saturating_add(1))?;
        map.serialize_entry("digit", &self.digit.get())?;
        map.serialize_entry("cells", &Texts(&self.cells))?;
        map.end()
    }
}

/// `status`, and those that apply of `reason`, `board`, `conflicts`, `solutions` and `message`.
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
        if !self.solutions.is_empty() {
            map.serialize_entry("solutions", &Texts(&self.solutions))?;
        }
        if let Some(dead_end) = self.dead_end {
            map.serialize_entry("message", &dead_end.to_string())?;
        } else if matches!(self.status, Status::Malformed | Status::Undecided) {
            map.serialize_entry("message", &self.to_string())?;
        }
        map.end()
    }
}

/// `boards`, `valid`, `invalid`, `malformed` and, where solutions were searched for, `undecided`.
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
/// `exact_match`, `wrong_solution` and `message`.
impl Serialize for AnswerFinding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", self.score.verdict.name())?;
        map.serialize_entry("puzzle", &Text(&self.puzzle))?;
        map.serialize_entry("answer", &self.answer.as_ref().ok().map(Text))?;
        map.serialize_entry("conflicts", &self.conflicts)?;
        map.serialize_entry("changed_cells", &Texts(&self.changed_cells))?;
        if let Some(stored) = self.score.stored {
            map.serialize_entry("exact_match", &stored.exact_match)?;
            map.serialize_entry("wrong_solution", &stored.wrong_solution)?;
        }
        if let Err(why) = &self.answer {
            map.serialize_entry("message", why)?;
        }
        map.end()
    }
}

/// `answers`, a count for each verdict, `solved_rate`, `solved_interval` (which needs `std`), and
/// the comparison with any stored solutions.
impl Serialize for ScoreSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("answers", &self.answers())?;
        for verdict in AnswerVerdict::ALL {
            map.serialize_entry(verdict.name(), &self.count(verdict))?;
        }
        let solved = self.rate(AnswerVerdict::Solved);
        map.serialize_entry("solved_rate", &solved.value())?;
        #[cfg(feature = "std")]
        map.serialize_entry("solved_interval", &solved.interval())?;
        if let Some(stored) = self.stored() {
            map.serialize_entry("exact_matches", &stored.exact_matches)?;
            map.serialize_entry("solved_but_different", &stored.solved_but_different)?;
            map.serialize_entry("wrong_solutions", &stored.wrong_solutions)?;
            map.serialize_entry("blank_accuracy", &stored.blank_accuracy().value())?;
        }
        map.end()
    }
}
