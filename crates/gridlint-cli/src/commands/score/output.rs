//! Scores as a chart and as JSON.

use std::fmt::Write as _;

use gridlint::{AnswerFinding, AnswerVerdict, Board, Score, ScoreSummary};

use super::items::Item;
use crate::json::{self, Placed};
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
    json::write_line(&mut out, summary);
    out
}

pub fn record(out: &mut Vec<u8>, puzzle: Board, answer: Item, score: Score) {
    let finding = AnswerFinding::new(score, puzzle, answer.board);
    json::write_line(
        out,
        &Placed::new(&answer.origin, answer.line, None, finding),
    );
}
