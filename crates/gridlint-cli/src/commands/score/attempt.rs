//! One answer, drawn with its wrong entries marked.

use gridlint::{AnswerFinding, AnswerVerdict, Board, Cell, Score, Unjudged};
use gridlint_read::Spelling;

use super::Args;
use super::pairing::Pair;
use crate::draw::Drawing;
use crate::explain::{self, arrow};
use crate::terminal::{BAD, Escaped, GOOD, WARNING};

/// The drawing marks the rest.
const MOST_NAMED: usize = 8;

pub fn drawn(pair: &Pair, score: Score, args: &Args) -> String {
    let (puzzle, answer) = pair.boards(&args.work.solver());
    let finding =
        AnswerFinding::new(score, puzzle.into_owned(), answer).with_mistakes(&args.work.solver());
    let spelling = pair
        .place()
        .origin
        .habits
        .spelling(finding.puzzle.rules().size());
    let (sentence, drawing) = match &finding.answer {
        Err(why) => (why.clone(), String::new()),
        Ok(answer) => {
            let (sentence, marked) = describe(&finding, answer, &spelling);
            (
                sentence,
                Drawing::new(answer, marked).spelled(&spelling).to_string(),
            )
        }
    };
    let style = match (score.verdict, &finding.mistakes) {
        (AnswerVerdict::Solved, _) => GOOD,
        (AnswerVerdict::Incomplete, Some(Ok(mistakes))) if mistakes.is_empty() => WARNING,
        _ => BAD,
    };
    let id = pair
        .puzzle
        .id
        .as_ref()
        .map_or(String::new(), |id| format!(" (puzzle {id})"));
    let (verdict, place) = (
        score.verdict.name(),
        arrow(&format!("{}{id}", pair.place())),
    );
    format!(
        "{style}{verdict}:{style:#} {}\n{place}{drawing}\n",
        Escaped(sentence)
    )
}

/// What is wrong, and the cells to mark.
fn describe(finding: &AnswerFinding, answer: &Board, spelling: &Spelling) -> (String, Vec<Cell>) {
    let (mut parts, mut marked) = (Vec::new(), finding.changed_cells.clone());
    if !marked.is_empty() {
        parts.push(listed(
            &marked,
            "given is changed or erased",
            "givens are changed or erased",
        ));
    }
    match finding.mistakes.clone().unwrap_or(Err(Unjudged::Undecided)) {
        Ok(mut mistakes) => {
            mistakes.retain(|cell| !marked.contains(cell));
            parts.push(match mistakes[..] {
                [] if marked.is_empty() => "no entry is wrong".into(),
                [] => "no other entry is wrong".into(),
                _ => listed(&mistakes, "entry is wrong", "entries are wrong"),
            });
            marked.extend(mistakes);
        }
        Err(why) => {
            let advice = if why == Unjudged::Undecided {
                " (--work-limit raises it)"
            } else {
                ""
            };
            parts.push(format!(
                "the wrong entries cannot be told, because {why}{advice}"
            ));
            marked.extend(explain::faulty_cells(finding));
        }
    }
    // A repeat shows in the drawing, and a broken clue does not.
    let are_mistakes_told = matches!(finding.mistakes, Some(Ok(_)));
    if !finding.violations.is_empty() || !(are_mistakes_told || finding.conflicts.is_empty()) {
        parts.push(finding.describe_faults(|digit| spelling.spell(digit)));
    }
    parts.extend(finding.describe_unchecked());
    parts.extend(
        match answer.values().iter().filter(|&&value| value == 0).count() {
            0 => None,
            1 => Some("1 cell is blank".into()),
            blanks => Some(format!("{blanks} cells are blank")),
        },
    );
    (parts.join("; "), marked)
}

fn listed(cells: &[Cell], one: &str, several: &str) -> String {
    let mut names = Vec::from_iter(cells.iter().take(MOST_NAMED).map(Cell::to_string));
    names.extend((cells.len() > MOST_NAMED).then(|| "…".into()));
    format!(
        "{} {} ({})",
        cells.len(),
        if cells.len() == 1 { one } else { several },
        names.join(", ")
    )
}
