//! Pasted text, through the reader of the command.

use std::io::Cursor;
use std::ops::ControlFlow;

use gridlint::Solver;
use gridlint_read::{Batch, Cause, Entry, Input, Options};
use serde::Serialize;

use crate::sheet::Sheet;

/// The most boards to choose among.
const MOST_BOARDS: usize = 50;

#[derive(Serialize)]
pub struct Pasted {
    boards: Vec<Placed>,
    /// Whether the text has further boards.
    more: bool,
}

#[derive(Serialize)]
struct Placed {
    line: u64,
    field: Option<String>,
    sheet: Sheet,
}

/// Fails with the reader's message if any of the first boards is malformed.
pub fn read(text: String) -> Result<Pasted, String> {
    let options = Options {
        threads: 1,
        takes_entries: true,
        // The page searches for the known solution of only the board that it shows.
        solver: Solver::with_work_limit(0),
        ..Options::default()
    };
    let mut boards = Vec::new();
    let input = Input::Reader(String::new(), Box::new(Cursor::new(text)));
    let problems = gridlint_read::read(
        input,
        &options,
        |_| (),
        |batch: &Batch<'_>, ()| {
            boards.extend(batch.entries().take(MOST_BOARDS + 1).map(placed));
            if boards.len() > MOST_BOARDS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    if let Some(problem) = problems.iter().find(|problem| !problem.is_harmless()) {
        return Err(match &problem.cause {
            // Its usual advice is about flags.
            Cause::NoBoards(hint) => format!("no board found{hint}"),
            cause => at_line(problem.line, cause),
        });
    }
    let more = boards.len() > MOST_BOARDS;
    let boards = boards
        .into_iter()
        .take(MOST_BOARDS)
        .collect::<Result<_, _>>()?;
    Ok(Pasted { boards, more })
}

fn placed(entry: Entry<'_>) -> Result<Placed, String> {
    let (line, spelling, puzzle) = (entry.line(), entry.spelling(), entry.puzzle());
    let board = entry.board().map_err(|flaw| at_line(Some(line), &flaw))?;
    let givens = puzzle.map(|puzzle| &puzzle.givens);
    let embedded = puzzle.and_then(|puzzle| puzzle.embedded.as_ref());
    Ok(Placed {
        line,
        field: entry.field().map(String::from),
        sheet: Sheet::new(&board, givens, embedded, |digit| spelling.spell(digit)),
    })
}

fn at_line(line: Option<u64>, why: &impl ToString) -> String {
    line.map_or(String::new(), |line| format!("line {line}: ")) + &why.to_string()
}
