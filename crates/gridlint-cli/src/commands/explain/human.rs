//! An explanation or a review, for people.

use gridlint::logic::{Explanation, Review};
use gridlint::{Board, Cell, Checker, SolveStatus};
use gridlint_run::{Explained, ExplainedRecord, Spelling, counted};

use crate::draw::Drawing;
use crate::problems::arrow;
use crate::steps::StepWriter;
use crate::terminal::{BAD, Escaped, GOOD, STRONG, WARNING};

pub fn report(record: &ExplainedRecord<'_>, folds: bool) -> String {
    let (place, spelling) = (arrow(&record.place.to_string()), &record.spelling);
    let explained = match &record.result {
        Ok(explained) => explained,
        Err(why) => return format!("{WARNING}malformed:{WARNING:#} {}\n{place}\n", Escaped(why)),
    };
    let (puzzle, mut writer) = (&explained.puzzle, StepWriter::new(spelling, folds));
    writer.text = headline(explained) + &place;
    match &explained.attempt {
        Some(Ok((attempt, review))) => reviewed(&mut writer, puzzle, attempt, review, spelling),
        Some(Err(why)) => writer.text += &format!("{WARNING}{}{WARNING:#}\n", Escaped(why)),
        None => solved(&mut writer, puzzle, &explained.explanation, spelling),
    }
    writer.text + "\n"
}

/// The puzzle's status, and its rating or why it has none.
fn headline(
    Explained {
        puzzle,
        explanation,
        ..
    }: &Explained,
) -> String {
    let hardest = (explanation.steps.iter()).find(|step| step.rating == explanation.rating);
    let (style, sentence) = match (explanation.status, explanation.rating, hardest) {
        (_, Some(rating), _) if explanation.at_least => (GOOD, format!("rated at least {rating}")),
        (_, Some(rating), Some(step)) => (GOOD, format!("rated {rating} ({})", step.technique)),
        (_, Some(_), None) => (GOOD, "the board is full".into()),
        (SolveStatus::Unique, ..) => (
            GOOD,
            "the puzzle has one solution; a variant has no rating".into(),
        ),
        (SolveStatus::Ambiguous, ..) => (
            WARNING,
            "the puzzle has several solutions, and so no rating".into(),
        ),
        (SolveStatus::Unsolvable, ..) => (BAD, "the puzzle has no solution".into()),
        _ => match &puzzle.rules().unchecked_names()[..] {
            [] => (
                WARNING,
                "the work limit was reached; --work-limit raises it".into(),
            ),
            names => (
                WARNING,
                format!("these rules are not checked: {}", Escaped(names.join(", "))),
            ),
        },
    };
    format!(
        "{style}{}:{style:#} {sentence}\n",
        explanation.status.name()
    )
}

fn solved(
    writer: &mut StepWriter<'_>,
    puzzle: &Board,
    explanation: &Explanation,
    spelling: &Spelling,
) {
    writer.text += &Drawing::new(puzzle, faulty(puzzle))
        .spelled(spelling)
        .to_string();
    let marks = writer.solution(puzzle, &explanation.steps);
    let count = counted(explanation.steps.len() as u64, "step");
    writer.text += &match explanation.describe_ending(|digit| spelling.spell(digit)) {
        Some(ending) => format!("{WARNING}stopped after {count}:{WARNING:#} {ending}\n"),
        None => format!("{GOOD}solved in {count}{GOOD:#}\n"),
    };
    writer.text += &match explanation.steps[..] {
        [] => String::new(),
        _ if explanation.is_finished() || !explanation.board.is_valid() => {
            Drawing::new(&explanation.board, faulty(&explanation.board))
                .spelled(spelling)
                .to_string()
        }
        _ => writer.candidates(&marks, None),
    };
}

fn faulty(board: &Board) -> Vec<Cell> {
    Checker::new().check(board.clone()).cells()
}

fn reviewed(
    writer: &mut StepWriter<'_>,
    puzzle: &Board,
    attempt: &Board,
    review: &Review,
    spelling: &Spelling,
) {
    let wrong = review.mistakes.iter().map(|mistake| mistake.cell);
    writer.text += &Drawing::new(attempt, wrong).spelled(spelling).to_string();
    writer.text += &match review.mistakes.len() {
        0 => format!("{GOOD}No entry is wrong.{GOOD:#}\n\n"),
        1 => format!("{BAD}1 entry is wrong.{BAD:#}\n\n"),
        count => format!("{BAD}{count} entries are wrong.{BAD:#}\n\n"),
    };
    writer.reasons(puzzle, &review.board, &review.mistakes);
    let when = if review.mistakes.is_empty() {
        ""
    } else {
        ", with the wrong entries erased"
    };
    writer.text += &match review.next[..] {
        [] if review.board.is_complete() => {
            format!("{STRONG}No cell is left to fill{when}.{STRONG:#}\n")
        }
        [] => format!("{STRONG}No technique places a digit next{when}.{STRONG:#}\n"),
        _ => format!("{STRONG}Next{when}:{STRONG:#}\n"),
    };
    writer.hint(&review.board, &review.next);
}
