//! One answer, drawn with its wrong entries marked.

use gridlint::{AnswerFinding, AnswerVerdict, Board, Cell, Unjudged};
use gridlint_run::{Answer, Job, Replay, Spelling, Unsound};

use super::games;
use crate::draw::Drawing;
use crate::problems::{self, arrow};
use crate::steps::StepWriter;
use crate::terminal::{BAD, Escaped, GOOD, WARNING};

/// The drawing marks the rest.
const MOST_NAMED: usize = 8;

pub struct Attempt {
    finding: AnswerFinding,
    spelling: Spelling,
    place: String,
    replay: Option<Replay>,
}

impl Attempt {
    pub fn of(answer: Answer<'_>) -> Option<Self> {
        let finding = answer.finding()?;
        let id = answer
            .id()
            .map_or(String::new(), |id| format!(" (puzzle {id})"));
        Some(Self {
            spelling: match answer.replay() {
                Some(_) => answer.puzzle_spelling(),
                None => answer.spelling(finding.puzzle.rules().size()),
            },
            replay: answer.replay().cloned(),
            finding,
            place: format!("{}{id}", answer.place()),
        })
    }

    pub fn drawn(self, job: &Job<'_>) -> String {
        if let Some(replay) = &self.replay {
            return games::drawn(job, &self.finding, replay, &self.spelling, &self.place);
        }
        let (finding, unsound) = gridlint_run::diagnose(job, self.finding);
        let spelling = &self.spelling;
        let (sentence, drawing) = match &finding.answer {
            Err(why) => (why.clone(), String::new()),
            Ok(answer) => {
                let (sentence, marked) = describe(&finding, answer, unsound, spelling);
                (
                    sentence,
                    Drawing::new(answer, marked).spelled(spelling).to_string(),
                )
            }
        };
        let style = match (finding.score.verdict, &finding.mistakes) {
            (AnswerVerdict::Solved, _) => GOOD,
            (AnswerVerdict::Incomplete, Some(Ok(mistakes))) if mistakes.is_empty() => WARNING,
            _ => BAD,
        };
        let mut reasons = StepWriter::new(spelling, true);
        if let (true, Ok(answer)) = (job.settings.reasons, &finding.answer)
            && let Ok(review) = job.solver().review(&finding.puzzle, answer)
        {
            reasons.reasons(&finding.puzzle, &review.board, &review.mistakes);
        }
        format!(
            "{style}{}:{style:#} {}\n{}{drawing}\n{}",
            finding.score.verdict.name(),
            Escaped(sentence),
            arrow(&self.place),
            reasons.text
        )
    }
}

/// What is wrong, and the cells to mark.
fn describe(
    finding: &AnswerFinding,
    answer: &Board,
    unsound: Option<Unsound>,
    spelling: &Spelling,
) -> (String, Vec<Cell>) {
    let (mut parts, mut marked) = (Vec::new(), finding.changed_cells.clone());
    if let Some(unsound) = &unsound {
        let count = if unsound.is_ambiguous {
            "several solutions"
        } else {
            "no solution"
        };
        parts.push(format!(
            "the puzzle has {count}, so a given may be missing or miscopied"
        ));
    }
    if !marked.is_empty() {
        parts.push(listed(
            &marked,
            "given is changed or erased",
            "givens are changed or erased",
        ));
    }
    let suspects = unsound
        .as_ref()
        .map_or(&[][..], |unsound| &unsound.suspects);
    match finding.mistakes.clone().unwrap_or(Err(Unjudged::Undecided)) {
        _ if !suspects.is_empty() => {
            parts.push(format!(
                "every entry fits once one given is left out ({})",
                names(suspects, " or ")
            ));
            marked.extend(suspects);
        }
        Ok(mut mistakes) => {
            mistakes.retain(|cell| !marked.contains(cell));
            parts.push(match mistakes[..] {
                [] if marked.is_empty() => "no entry is wrong".into(),
                [] => "no other entry is wrong".into(),
                _ if unsound.is_some() => listed(
                    &mistakes,
                    "entry fits none of them",
                    "entries fit none of them",
                ),
                _ => listed(&mistakes, "entry is wrong", "entries are wrong"),
            });
            marked.extend(mistakes);
        }
        Err(Unjudged::Unsolvable) => marked.extend(problems::faulty_cells(finding)),
        Err(why) => {
            let advice = if why == Unjudged::Undecided {
                " (--work-limit raises it)"
            } else {
                ""
            };
            parts.push(format!(
                "the wrong entries cannot be told, because {why}{advice}"
            ));
            marked.extend(problems::faulty_cells(finding));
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
    format!(
        "{} {} ({})",
        cells.len(),
        if cells.len() == 1 { one } else { several },
        names(cells, ", ")
    )
}

fn names(cells: &[Cell], separator: &str) -> String {
    let mut names = Vec::from_iter(cells.iter().take(MOST_NAMED).map(Cell::to_string));
    names.extend((cells.len() > MOST_NAMED).then(|| "…".into()));
    names.join(separator)
}
