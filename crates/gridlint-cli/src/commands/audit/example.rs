//! One finding, drawn for people.

use gridlint::audit::Kind;
use gridlint::{AnswerFinding, AnswerVerdict, Board};
use gridlint_run::{Evidence, Flagged, Shift, Spelling};

use crate::draw::{self, Drawing};
use crate::problems;
use crate::terminal::{BAD, Escaped};

pub fn drawn(found: &Flagged<'_>) -> String {
    let spelling = &found.record.spelling();
    let own_place = found.record.place().to_string();
    let evidence = found.evidence();
    let plain = |board| Drawing::new(board, []).spelled(spelling);
    let (title, sentence, drawings) = match &evidence {
        Evidence::Alone(finding) => {
            return problems::titled(found.kind.name(), finding, spelling, &own_place);
        }
        Evidence::Solution(finding, solution, place, shift) => {
            let hint = match shift {
                Some(Shift::Late) => "; it solves the puzzle before this one",
                Some(Shift::Early) => "; the solution before it solves this puzzle",
                None => "",
            };
            let marked = problems::faulty_cells(finding).chain(finding.changed_cells.clone());
            (
                "wrong solution",
                format!(
                    "{place}, on the right, {}{hint}",
                    fault(finding, solution, spelling)
                ),
                [
                    plain(&finding.puzzle),
                    Drawing::new(solution, marked).spelled(spelling),
                ],
            )
        }
        Evidence::Twin(puzzle, twin, place) => {
            let same = |limit| format!("the same as {place}, on the right{limit}");
            let (title, sentence) = match found.kind {
                Kind::Duplicate => ("duplicate", same("")),
                Kind::Equivalent => ("equivalent", same(", up to symmetry")),
                Kind::Leak => ("leak", same("")),
                Kind::EquivalentLeak => ("equivalent leak", same(", up to symmetry")),
                _ => (
                    "solution leak",
                    format!("its solution, on the right, is that of {place} too"),
                ),
            };
            (title, sentence, [plain(puzzle), plain(twin)])
        }
    };
    format!(
        "{BAD}{title}:{BAD:#} {}\n{}{}\n",
        Escaped(sentence),
        problems::arrow(&own_place),
        draw::side_by_side(&drawings[0], &drawings[1]),
    )
}

fn fault(finding: &AnswerFinding, solution: &Board, spelling: &Spelling) -> String {
    match (finding.score.verdict, &finding.changed_cells[..]) {
        (AnswerVerdict::Unreadable, _) => format!("is a {0}×{0} board", solution.rules().size()),
        (AnswerVerdict::ChangedGiven, [cell]) => format!("does not keep the given in {cell}"),
        (AnswerVerdict::ChangedGiven, cells) => format!("does not keep {} givens", cells.len()),
        (AnswerVerdict::Conflict, _) => {
            let faults = finding.describe_faults(|digit| spelling.spell(digit));
            format!("is invalid: {faults}")
        }
        (AnswerVerdict::Incomplete | AnswerVerdict::Solved, _) => "has blanks".to_owned(),
    }
}
