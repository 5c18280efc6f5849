//! Solutions in each form, and their totals.

use gridlint::{Board, SolveStatus};
use gridlint_run::{Record, Solved, Spelling};

use crate::draw::Drawing;
use crate::terminal::{Escaped, GOOD, WARNING};
use crate::{json, problems};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// Each solution drawn, then the totals
    Human,
    /// A line a board: its solution, or else its status
    Lines,
    /// An object a board
    Json,
}

impl Output {
    /// About the bytes for a board.
    pub fn result_size(self) -> usize {
        match self {
            Self::Human => 1200,
            Self::Lines | Self::Json => 200,
        }
    }
}

/// What some boards come to.
#[derive(Default)]
pub struct Printed {
    pub text: Vec<u8>,
    /// Those that the text has no place for, each with the rank of its status.
    pub causes: Vec<(usize, String)>,
}

impl Printed {
    pub fn add(&mut self, output: Output, record: Record<'_>, solved: Solved) {
        match (output, solved.solution()) {
            (Output::Human, _) => self
                .text
                .extend(drawn(&solved, &record.spelling(), &record.place().to_string()).bytes()),
            (Output::Json, _) => json::write_line(&mut self.text, &record.place().before(&solved)),
            (Output::Lines, Some(solution)) => {
                write_line(&mut self.text, solution, &record.spelling())
            }
            (Output::Lines, None) => self.text.extend(solved.name().bytes().chain(*b"\n")),
        }
        let cause = solved.trouble().filter(|_| output == Output::Lines);
        self.causes
            .extend(cause.map(|cause| (solved.rank(), format!("{}: {cause}", record.place()))));
    }
}

/// In the symbols of its file. Numbers that may have two digits are set apart.
fn write_line(text: &mut Vec<u8>, solution: &Board, spelling: &Spelling) {
    let symbols = Vec::from_iter(solution.rules().digits().map(|digit| spelling.spell(digit)));
    let gap = symbols
        .iter()
        .any(|symbol| symbol.len() > 1)
        .then_some(b' ');
    for (place, &value) in solution.values().iter().enumerate() {
        text.extend(gap.filter(|_| place > 0));
        text.extend_from_slice(symbols[usize::from(value) - 1].as_bytes());
    }
    text.push(b'\n');
}

fn drawn(solved: &Solved, spelling: &Spelling, place: &str) -> String {
    let (name, Some(solution)) = (solved.name(), solved.solution()) else {
        return solved.why.as_ref().map_or(String::new(), |why| {
            problems::titled(solved.name(), why, spelling, place)
        });
    };
    let (style, sentence) = match (
        solved.found.as_ref().map(|found| found.status),
        solved.trouble(),
    ) {
        (Some(SolveStatus::Unique), _) => (GOOD, "this is the only solution".into()),
        (Some(SolveStatus::Ambiguous), _) => (WARNING, "this is one of several solutions".into()),
        (_, Some(why)) => (
            WARNING,
            format!("this is the puzzle's known solution; {}", Escaped(why)),
        ),
        (_, None) => (
            WARNING,
            "this is a solution; the search for another reached its work limit".into(),
        ),
    };
    let drawing = Drawing::new(solution, []).spelled(spelling);
    format!(
        "{style}{name}:{style:#} {sentence}\n{}{drawing}\n",
        problems::arrow(place)
    )
}
