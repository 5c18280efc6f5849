//! Pasted text, through the reader of the command.

use gridlint_run::{FirstBoard, FrontEnd, Job, Level, Location, Message, Settings, Wording};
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

/// The page has no control for how a text is read, so its messages advise none.
struct Page;

impl FrontEnd for Page {
    fn wording(&self) -> Wording {
        |_| None
    }

    fn tell(&self, _: Level, _: String) {}
}

/// Fails with the reader's message if any of the first boards is malformed.
pub fn read(text: String) -> Result<Pasted, String> {
    // The page searches for the known solution of only the board that it shows.
    let settings = Settings {
        work_limit: Some(0),
        ..Settings::default()
    };
    let job = Job::new(&settings, &Page).map_err(|why| why.to_string())?;
    let location = Location::Bytes(String::new(), text.into_bytes().into());
    let (all, more) = gridlint_run::first_boards(&job, &location, MOST_BOARDS)
        .map_err(|problem| at_line(problem.line, problem.cause.message()))?;
    Ok(Pasted {
        boards: all.into_iter().map(placed).collect::<Result<_, _>>()?,
        more,
    })
}

fn placed(
    FirstBoard {
        board,
        puzzle,
        place,
        spelling,
    }: FirstBoard,
) -> Result<Placed, String> {
    let board = board.map_err(|flaw| at_line(Some(place.number), flaw.message()))?;
    let givens = puzzle.as_ref().map(|puzzle| &puzzle.givens);
    // Whoever pastes a setter's link wants to solve it, and not to see it solved.
    let board = match &puzzle {
        Some(own) if own.is_filled_by_setter && own.played.values() == board.values() => {
            &own.givens
        }
        _ => &board,
    };
    let embedded = puzzle.as_ref().and_then(|puzzle| puzzle.embedded.as_ref());
    Ok(Placed {
        line: place.number,
        field: place.field.map(String::from),
        sheet: Sheet::new(board, givens, embedded, |digit| spelling.spell(digit)),
    })
}

fn at_line(line: Option<u64>, why: Message) -> String {
    line.map_or(String::new(), |line| format!("line {line}: ")) + &why.to_string()
}
