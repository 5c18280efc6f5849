//! Solutions in each form, and their totals.

use std::collections::BTreeMap;
use std::io;

use gridlint::{Board, Checker, Finding, SolveFinding, SolveStatus, Solver, Status};
use gridlint_read::{Batch, Entry, Flaw, Spelling};
use serde::Serialize;

use crate::draw::Drawing;
use crate::exit::Exit;
use crate::json::{self, Placed};
use crate::rule_log::RuleLog;
use crate::terminal::{self, Count, Escaped, GOOD, WARNING};
use crate::{explain, input};

const MALFORMED: &str = Status::Malformed.name();
const UNDECIDED: &str = SolveStatus::Undecided.name();
/// In the order in which totals name them, each with the exit status that it calls for.
const STATUSES: [(&str, Exit); 5] = [
    (SolveStatus::Unique.name(), Exit::Success),
    (SolveStatus::Ambiguous.name(), Exit::Success),
    (SolveStatus::Unsolvable.name(), Exit::Rejected),
    (UNDECIDED, Exit::Trouble),
    (MALFORMED, Exit::Trouble),
];
/// So many causes go to standard error where the output has no place for them.
const MOST_CAUSES: u64 = 20;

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

/// What a batch comes to.
pub struct Solved {
    statuses: Vec<&'static str>,
    text: Vec<u8>,
}

impl Solved {
    /// Runs on any thread.
    pub fn of(batch: &Batch<'_>, solver: &Solver, output: Output) -> Self {
        let (mut statuses, mut text) = (Vec::new(), Vec::new());
        for entry in batch.entries() {
            let found = entry.board().map(|board| (solver.solve(&board), board));
            let status = found
                .as_ref()
                .map_or(MALFORMED, |(found, _)| found.status.name());
            match (output, found) {
                (Output::Human, found) => {
                    text.extend(drawn(found, &entry.spelling(), &place(batch, entry)).bytes())
                }
                (
                    Output::Lines,
                    Ok((
                        SolveFinding {
                            solution: Some(solution),
                            ..
                        },
                        _,
                    )),
                ) => {
                    write_line(&mut text, &solution, &entry.spelling());
                }
                (Output::Lines, _) => text.extend(status.bytes().chain(*b"\n")),
                (Output::Json, found) => {
                    let record = found
                        .map_or_else(Record::malformed, |(found, board)| Record::of(found, board));
                    json::write_line(
                        &mut text,
                        &Placed::new(batch.origin(), entry.line(), entry.field(), record),
                    );
                }
            }
            statuses.push(status);
        }
        Self { statuses, text }
    }

    pub fn print(self, batch: &Batch<'_>, output: Output, counts: &mut Counts) -> io::Result<()> {
        for (entry, status) in batch.entries().zip(self.statuses) {
            let count = counts.0.entry(status).or_default();
            *count += 1;
            if output == Output::Lines && *count <= MOST_CAUSES {
                let cause = match (status, || entry.board()) {
                    (MALFORMED, board) => board().err().map(Finding::malformed),
                    (UNDECIDED, board) => board().ok().and_then(unchecked),
                    _ => None,
                };
                cause.inspect(|cause| {
                    terminal::error(format_args!("{}: {cause}", place(batch, entry)))
                });
            }
        }
        match output {
            Output::Human => terminal::write_styled(&String::from_utf8_lossy(&self.text)),
            Output::Lines | Output::Json => terminal::write_data(&self.text),
        }
    }
}

fn place(batch: &Batch<'_>, entry: Entry<'_>) -> String {
    input::place(batch.origin(), entry.line(), entry.field())
}

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Found(SolveFinding),
    Unchecked {
        #[serde(flatten)]
        found: SolveFinding,
        unchecked: Vec<String>,
        message: String,
    },
    Malformed {
        status: &'static str,
        solution: (),
        message: String,
    },
}

/// Why an undecided board is so, if it has rules that are not checked.
fn unchecked(board: Board) -> Option<Finding> {
    let finding = Checker::new().explain(Status::Undecided, board);
    (!finding.unchecked().is_empty()).then(|| explain::advised(finding))
}

impl Record {
    fn of(found: SolveFinding, board: Board) -> Self {
        match (found.status == SolveStatus::Undecided)
            .then(|| unchecked(board))
            .flatten()
        {
            Some(why) => Self::Unchecked {
                found,
                unchecked: why.unchecked().into_iter().map(String::from).collect(),
                message: why.to_string(),
            },
            None => Self::Found(found),
        }
    }

    fn malformed(flaw: Flaw) -> Self {
        Self::Malformed {
            status: MALFORMED,
            solution: (),
            message: flaw.to_string(),
        }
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

fn drawn(found: Result<(SolveFinding, Board), Flaw>, spelling: &Spelling, place: &str) -> String {
    let (found, board) = match found {
        Ok(both) => both,
        Err(flaw) => return explain::problem(&Finding::malformed(flaw), spelling, place),
    };
    let (name, checker) = (found.status.name(), Checker::new());
    let Some(solution) = &found.solution else {
        let status = match found.status {
            _ if !board.is_valid() => Status::Conflict,
            SolveStatus::Unsolvable => Status::Unsolvable,
            _ => Status::Undecided,
        };
        return explain::titled(
            name,
            &explain::advised(checker.explain(status, board)),
            spelling,
            place,
        );
    };
    let (style, sentence) = match found.status {
        SolveStatus::Unique => (GOOD, "this is the only solution".into()),
        SolveStatus::Ambiguous => (WARNING, "this is one of several solutions".into()),
        _ => (
            WARNING,
            match unchecked(board) {
                Some(why) => format!("this is the puzzle's known solution; {}", Escaped(why)),
                None => "this is a solution; the search for another reached its work limit".into(),
            },
        ),
    };
    let drawing = Drawing::new(solution, []).spelled(spelling);
    format!(
        "{style}{name}:{style:#} {sentence}\n{}{drawing}\n",
        explain::arrow(place)
    )
}

/// The boards with each status.
#[derive(Default)]
pub struct Counts(BTreeMap<&'static str, u64>);

impl Counts {
    pub fn exit(&self) -> Exit {
        let seen = STATUSES
            .into_iter()
            .filter(|(name, _)| self.0.contains_key(name));
        seen.map(|(_, exit)| exit).max().unwrap_or(Exit::Success)
    }

    /// A single board needs no count.
    pub fn totals(&self, rules: &RuleLog) -> String {
        let parts = STATUSES
            .iter()
            .filter_map(|(name, _)| Some(format!("{} {name}", Count(*self.0.get(name)?))));
        match (self.0.values().sum(), &rules.names) {
            (0 | 1, None) => String::new(),
            (0 | 1, Some(names)) => format!("{names}\n"),
            (boards, _) => format!(
                "{} boards: {}{}\n",
                Count(boards),
                Vec::from_iter(parts).join(", "),
                rules.for_people()
            ),
        }
    }
}
