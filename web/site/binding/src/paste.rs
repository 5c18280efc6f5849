//! Pasted text, through the reader of the command.

use gridlint::{Board, UncheckedRule, phrase};
use gridlint_run::{FirstBoard, FrontEnd, Job, Level, Location, Settings, Wording};
use gridlint_text::{Flaw, Message, Setting};
use serde::{Deserialize, Serialize};

use crate::sheet::Sheet;
use crate::words::Words;

/// The most boards to choose among.
const MOST_BOARDS: usize = 50;

#[derive(Deserialize)]
pub struct Order {
    text: String,
    mends: Vec<Mend>,
}

/// A way to read a text that has been refused. Where a value is missing, the user is asked for it.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
enum Mend {
    Symbols(Option<String>),
    /// The number for a blank.
    Offset(Option<String>),
    MixedSizes,
    /// The rows and columns of a box.
    Box((usize, usize)),
    Lines,
    /// These keys become unchecked rules, since the user has not said that they hold none.
    Ignore(Vec<String>),
}

#[derive(Default, Serialize)]
pub struct Pasted {
    boards: Vec<PastedBoard>,
    /// Whether the text has further boards.
    more: bool,
    /// How many of its first boards are malformed.
    unread: usize,
    /// For the first of those, or for the whole text.
    refusal: Option<Refusal>,
}

#[derive(Serialize)]
struct PastedBoard {
    line: u64,
    field: Option<String>,
    sheet: Sheet,
}

#[derive(Serialize)]
struct Refusal {
    line: Option<u64>,
    why: Words,
    mends: Vec<Mend>,
}

/// The page offers a control where the command would name a flag.
struct Page;

impl FrontEnd for Page {
    fn wording(&self) -> Wording {
        |_| None
    }

    fn tell(&self, _: Level, _: String) {}
}

pub fn read(Order { text, mends }: Order) -> Pasted {
    let refused = |line, why: Message| Pasted {
        refusal: Some(refusal(line, &why, mends_for(&why))),
        ..Pasted::default()
    };
    let settings = match settings_for(mends) {
        Ok(settings) => settings,
        Err(why) => return refused(None, why),
    };
    let job = match Job::new(&settings, &Page) {
        Ok(job) => job,
        Err(why) => return refused(None, why.downcast().unwrap_or_else(Message::new)),
    };
    let location = Location::Bytes(String::new(), text.into_bytes().into());
    let (all, more) = match gridlint_run::first_boards(&job, &location, MOST_BOARDS) {
        Ok(found) => found,
        Err(problem) => return refused(problem.line, problem.cause.message()),
    };
    let mut pasted = Pasted {
        more,
        ..Pasted::default()
    };
    for found in &all {
        match (found.board.clone())
            .and_then(|board| pasted_board(found, &board, &settings.ignore_rules))
        {
            Ok(pasted_board) => pasted.boards.push(pasted_board),
            Err(flaw) => {
                pasted.unread += 1;
                pasted.refusal.get_or_insert_with(|| {
                    let mut mends = mends_for(&flaw.message());
                    mends
                        .extend(matches!(flaw, Flaw::Symbol { .. }).then_some(Mend::Symbols(None)));
                    refusal(Some(found.place.number), &flaw.message(), mends)
                });
            }
        }
    }
    pasted
}

fn settings_for(mends: Vec<Mend>) -> Result<Settings, Message> {
    // The page searches for the known solution of only the board that it shows.
    let mut settings = Settings {
        work_limit: Some(0),
        ..Settings::default()
    };
    for mend in mends {
        match mend {
            Mend::Symbols(symbols) => settings.symbols = symbols,
            Mend::Offset(number) => {
                let why = || Message::from(phrase!("a blank is a whole number, such as 0 or -1"));
                let number = number.and_then(|number| number.parse().ok());
                settings.offset = number.ok_or_else(|| why().about(Setting::Offset(None)))?;
            }
            Mend::MixedSizes => settings.mixed_sizes = true,
            Mend::Box(shape) => settings.boxes = Some(shape),
            Mend::Lines => settings.format = Some("lines".into()),
            Mend::Ignore(keys) => settings.ignore_rules.extend(keys),
        }
    }
    Ok(settings)
}

fn mends_for(why: &Message) -> Vec<Mend> {
    // Where the symbols are in doubt too, no one format is meant.
    let means_lines = !why.settings().any(|one| matches!(one, Setting::Symbols(_)));
    let mend = |setting: &Setting| match setting.clone() {
        Setting::Symbols(symbols) => Some(Mend::Symbols(symbols)),
        Setting::Offset(number) => Some(Mend::Offset(number.map(|number| number.to_string()))),
        Setting::MixedSizes => Some(Mend::MixedSizes),
        Setting::Box(shape) => shape.map(Mend::Box),
        Setting::Format if means_lines => Some(Mend::Lines),
        Setting::IgnoreRule(keys) => Some(Mend::Ignore(keys)),
        _ => None,
    };
    why.settings().filter_map(mend).collect()
}

fn refusal(line: Option<u64>, why: &Message, mends: Vec<Mend>) -> Refusal {
    let why = Words(why.phrase(Page.wording()).unwrap_or_default());
    Refusal { line, why, mends }
}

fn pasted_board(
    found: &FirstBoard,
    board: &Board,
    ignored: &[String],
) -> Result<PastedBoard, Flaw> {
    let puzzle = found.puzzle.as_deref();
    // Whoever pastes a setter's link wants to solve it, and not to see it solved.
    let is_spoiler = |own: &&gridlint_text::Puzzle| {
        own.is_filled_by_setter && own.played.values() == board.values()
    };
    let board = puzzle.filter(is_spoiler).map_or(board, |own| &own.givens);
    let unchecked = ignored.iter().map(|key| UncheckedRule::new(key, ""));
    let board = board.with_rules(&board.rules().clone().with_unchecked(unchecked))?;
    let sheet = Sheet::new(&board, |digit| found.spelling.spell(digit));
    Ok(PastedBoard {
        line: found.place.number,
        field: found.place.field.as_deref().map(String::from),
        sheet: match puzzle {
            Some(puzzle) => sheet.set_by(puzzle),
            None => sheet,
        },
    })
}
