//! Which answer goes with which puzzle.

mod by_id;
mod in_order;
mod in_step;
mod open;
mod usual_ids;

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use anyhow::{anyhow, bail};
use foldhash::quality::FixedState;
use gridlint::{Board, Label, Rules};
use gridlint_read::Reasoning;

use super::items::{Content, Item, Place};
use crate::terminal::Count;
pub use open::open;

pub type Values<'a> = &'a [[u8; 81]];
/// Takes classic puzzles, answers and stored solutions.
pub type TakeClassic<'a> =
    &'a mut dyn FnMut(Values<'_>, Values<'_>, Option<Values<'_>>) -> anyhow::Result<()>;

pub trait Pairing {
    fn next(&mut self) -> anyhow::Result<Option<Pair>>;

    /// Whether a puzzle may have no answer, since ids say which do.
    fn goes_by_id(&self) -> bool {
        true
    }

    /// Hands over the next pairs, if they are classic boards that need no more than a kernel.
    fn next_classic(&mut self, _: TakeClassic<'_>) -> anyhow::Result<bool> {
        Ok(false)
    }
}

pub struct Pair {
    pub puzzle: Arc<Puzzle>,
    /// None if the puzzle has no answer at all.
    pub answer: Option<Item>,
}

pub struct Puzzle {
    /// A hash of its board and any id. Puzzles with one number are one.
    pub number: u64,
    pub board: Board,
    /// The same with its known solution, where some rule is not checked.
    pub settled: OnceLock<Box<Board>>,
    /// What its prompt leaves a reply in.
    pub reasoning: Reasoning,
    pub place: Place,
    /// Where answers are paired by it.
    pub id: Option<Label>,
    pub group: Option<Label>,
    /// The stored solution, if there is one, and if it can be read.
    pub stored: Option<Option<Box<Board>>>,
}

impl Puzzle {
    fn new(item: Item, id: Option<Label>) -> anyhow::Result<Self> {
        let board = match item.content {
            Content::Board(board) => board,
            Content::Flawed(flaw) => bail!("{}: the puzzle is malformed: {flaw}", item.place),
            Content::Reply(_, _) => bail!("{}: the puzzle is malformed", item.place),
        };
        Ok(Self {
            number: match (&id, board.values().as_array()) {
                (None, Some(values)) if *board.rules() == Rules::CLASSIC => {
                    number_of_classic(values)
                }
                _ => FixedState::default().hash_one((id.as_ref().map(Label::to_string), &board)),
            },
            board,
            settled: OnceLock::new(),
            reasoning: item
                .stated
                .map(|stated| stated.reasoning)
                .unwrap_or_default(),
            place: item.place,
            id,
            group: item.group,
            stored: None,
        })
    }

    fn store(&mut self, solution: &Item) {
        self.stored = Some(
            solution
                .answer_to(&self.board, Reasoning::Closed)
                .ok()
                .map(Box::new),
        );
    }
}

/// The [number](Puzzle::number) of a classic puzzle with no id.
pub fn number_of_classic(values: &[u8; 81]) -> u64 {
    FixedState::default().hash_one(values)
}

/// The id of a puzzle or an answer, which it must have in the field with this `name`.
fn required_id(item: &Item, noun: &str, name: &str) -> anyhow::Result<Label> {
    item.id().cloned().ok_or_else(|| match &item.content {
        Content::Flawed(flaw @ gridlint_read::Flaw::Syntax(_)) => anyhow!("{}: {flaw}", item.place),
        _ => anyhow!(
            "{}: the {noun} has no id in a field {name:?}; --id-field NAME=OTHER names that of the puzzles and that of the answers, and --in-order needs none",
            item.place
        ),
    })
}

fn unequal(puzzles: u64, others: u64, noun: &str) -> String {
    let advice = if noun == "answers" {
        " in order; --id-field pairs them by id"
    } else {
        ""
    };
    let (puzzles, others) = (Count(puzzles), Count(others));
    format!("there are {puzzles} puzzles but {others} {noun}, so they cannot be paired{advice}")
}
