//! Scores as a chart and as JSON.

use std::fmt::Write as _;

use gridlint::{AnswerVerdict, Board, Score, ScoreSummary};
use gridlint_lab::ConflictRecord;
use gridlint_read::Flaw;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::column::Item;
use crate::json;
use crate::terminal::{BAD, Count, GOOD, STRONG, bar};

const BAR_WIDTH: usize = 30;

pub fn chart(summary: &ScoreSummary) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let (solved, answers) = (
        summary.rate(AnswerVerdict::Solved),
        Count(summary.answers()),
    );
    let (low, high) = solved.interval().unwrap_or((0.0, 1.0));
    let mut text = format!(
        "{STRONG}{} of {answers} solved: {}{STRONG:#} (95% interval {} to {})\n\n",
        Count(summary.count(AnswerVerdict::Solved)),
        percent(solved.value().unwrap_or(0.0)),
        percent(low),
        percent(high),
    );
    let width = answers.to_string().len();
    for verdict in AnswerVerdict::ALL.into_iter().rev() {
        let share = summary.rate(verdict).value().unwrap_or(0.0);
        let (name, count) = (verdict.name(), Count(summary.count(verdict)));
        let _ = write!(text, "{name:<14}{count:>width$} {:>7}", percent(share));
        if share > 0.0 {
            let style = if verdict == AnswerVerdict::Solved {
                GOOD
            } else {
                BAD
            };
            let _ = write!(text, "  {style}{}{style:#}", bar(share, BAR_WIDTH));
        }
        text.push('\n');
    }
    if let Some(stored) = summary.stored() {
        text += "\nAgainst the stored solutions:\n";
        for (name, count) in [
            ("exact matches", stored.exact_matches),
            ("solved, but different", stored.solved_but_different),
            ("wrong stored solutions", stored.wrong_solutions),
        ] {
            let _ = writeln!(text, "{name:<25}{}", Count(count));
        }
        let accuracy = stored
            .blank_accuracy()
            .value()
            .map_or("none".to_owned(), percent);
        let (matching, blanks) = (Count(stored.matching_blanks), Count(stored.blanks));
        let _ = writeln!(
            text,
            "{:<25}{accuracy} ({matching} of {blanks})",
            "accuracy on blank cells"
        );
    }
    text
}

pub fn summary(summary: &ScoreSummary) -> Vec<u8> {
    let mut out = Vec::new();
    json::write_line(&mut out, &SummaryRecord(summary));
    out
}

struct SummaryRecord<'a>(&'a ScoreSummary);

impl Serialize for SummaryRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (summary, mut map) = (self.0, serializer.serialize_map(None)?);
        map.serialize_entry("answers", &summary.answers())?;
        for verdict in AnswerVerdict::ALL {
            map.serialize_entry(verdict.name(), &summary.count(verdict))?;
        }
        map.serialize_entry("solved_rate", &summary.rate(AnswerVerdict::Solved).value())?;
        map.serialize_entry(
            "solved_interval",
            &summary.rate(AnswerVerdict::Solved).interval(),
        )?;
        if let Some(stored) = summary.stored() {
            map.serialize_entry("exact_matches", &stored.exact_matches)?;
            map.serialize_entry("solved_but_different", &stored.solved_but_different)?;
            map.serialize_entry("wrong_solutions", &stored.wrong_solutions)?;
            map.serialize_entry("blank_accuracy", &stored.blank_accuracy().value())?;
        }
        map.end()
    }
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<u64>,
    verdict: &'static str,
    puzzle: String,
    answer: Option<String>,
    conflicts: Vec<ConflictRecord>,
    changed_cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_match: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_solution: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

pub fn record(out: &mut Vec<u8>, puzzle: &Board, answer: &Item, score: &Score) {
    let board = answer.board.as_ref().ok();
    let conflicts = board
        .filter(|_| score.conflict_count > 0)
        .map(Board::conflicts);
    let changed = puzzle
        .filled()
        .filter(|&(cell, given)| board.is_some_and(|b| b.get(cell) != Some(given)));
    let record = Record {
        file: &answer.origin.name,
        line: (!answer.origin.is_binary).then_some(answer.line),
        row: answer.origin.is_binary.then_some(answer.line),
        verdict: score.verdict.name(),
        puzzle: puzzle.to_string(),
        answer: board.map(Board::to_string),
        conflicts: conflicts.iter().flatten().map(Into::into).collect(),
        changed_cells: changed.map(|(cell, _)| cell.to_string()).collect(),
        exact_match: score.stored.map(|stored| stored.exact_match),
        wrong_solution: score.stored.map(|stored| stored.wrong_solution),
        message: answer.board.as_ref().err().map(Flaw::to_string),
    };
    json::write_line(out, &record);
}
