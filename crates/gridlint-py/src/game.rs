//! A game that is played from Python, and the moves of those that are scored.

use gridlint::phrase::verbatim;
use gridlint::{Digit, Placement, Unjudged};
use gridlint_run::{Answer, Job, Message, Pace, Spelling};
use gridlint_text::{Moves, Notation, Reply, Value};
use pyo3::prelude::*;

use crate::chats::value_of;
use crate::score::HeldPairs;

/// The row and column from 0, the digit, the verdict, the reward and the message.
type MoveRow = ((i64, i64), i32, &'static str, f64, String);

#[pyclass(module = "gridlint._native")]
#[derive(Clone)]
pub struct Game {
    game: gridlint::Game,
    spelling: Spelling,
    origin: u8,
    /// That of the board as it stands.
    reward: f64,
}

impl Game {
    /// With no move yet, on the puzzle of this answer.
    fn of(job: &Job<'_>, answer: Answer<'_>) -> Option<Self> {
        let game = gridlint::Game::with_solver(answer.boards()?.0, job.plain_solver());
        let (spelling, origin) = (answer.puzzle_spelling(), job.settings.origin());
        Some(Self {
            reward: game.reward(),
            game,
            spelling,
            origin,
        })
    }

    fn play_all(&mut self, placements: impl IntoIterator<Item = Placement>) -> Vec<MoveRow> {
        let play = |placement: Placement| {
            let played = self.game.play(placement);
            let before = std::mem::replace(&mut self.reward, self.game.reward());
            let cell = (
                i64::from(placement.row) - 1,
                i64::from(placement.column) - 1,
            );
            let message = played.describe(|digit| self.spelling.spell(digit));
            (
                cell,
                placement.digit,
                played.verdict().name(),
                self.reward - before,
                message,
            )
        };
        placements.into_iter().map(play).collect()
    }
}

#[pymethods]
impl Game {
    /// The moves that a turn commits to. Anything that has none gives none.
    fn play(&mut self, py: Python<'_>, turn: &Bound<'_, PyAny>) -> Vec<MoveRow> {
        let written = value_of(turn, 0)
            .map(|turn| moves_of(&turn))
            .unwrap_or_default()
            .list;
        let placements = Vec::from_iter(
            written
                .iter()
                .map(|own| own.placement(self.origin, &self.spelling)),
        );
        py.detach(|| self.play_all(placements))
    }

    /// Plays rows, columns and digits that count from 1.
    fn restore(&mut self, placements: Vec<(i32, i32, i32)>) {
        self.play_all(
            placements
                .into_iter()
                .map(|(row, column, digit)| Placement::new(row, column, digit)),
        );
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// A byte for each cell.
    fn values(&self) -> &[u8] {
        self.game.board().values()
    }

    /// Each cell as the puzzle writes it, with a dot for a blank.
    fn symbols(&self) -> Vec<String> {
        let symbol =
            |&value| Digit::new(value).map_or(".".into(), |digit| self.spelling.spell(digit));
        self.values().iter().map(symbol).collect()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn reward(&self) -> f64 {
        self.reward
    }
}

/// A turn may also be a message or a response with words in it.
fn moves_of(turn: &Value<'_>) -> Moves {
    let own = Moves::of_turn(turn);
    if !own.list.is_empty() || turn.members().is_none() {
        return own;
    }
    match Reply::all_in("", turn, &Notation::default()).and_then(|all| all.into_iter().next()) {
        Some(Reply::Text(text)) => Moves::of_turn(&Value::Text(text)),
        Some(Reply::Game(moves)) => moves,
        _ => own,
    }
}

/// A game on the puzzle of the one pair.
#[pyfunction]
pub fn game(py: Python<'_>, pairs: HeldPairs<'_>) -> PyResult<Game> {
    let ((mut games, ..), _) =
        pairs.map(py, Pace::Searching, |job, answer, rows| {
            match Game::of(job, answer) {
                Some(own)
                    if own.game.puzzle().rules().unchecked().is_empty()
                        || own.game.puzzle().rules().known_solution().is_some() =>
                {
                    rows.push([own])
                }
                own => rows.skip(job, || {
                    let why = Message::new(format_args!(
                        "no move can be judged: {}",
                        Unjudged::Unchecked
                    ));
                    let names = own
                        .as_ref()
                        .map(|own| own.game.puzzle().rules().unchecked_names());
                    gridlint_run::ignoring(
                        why.and(verbatim("give one with solution")),
                        &names.unwrap_or_default(),
                    )
                }),
            }
        })?;
    games
        .pop()
        .ok_or_else(|| pairs.settings.error(Message::new("expected one puzzle")))
}

/// Those of each answer, of which a grid has none.
#[pyfunction]
pub fn played_moves(py: Python<'_>, pairs: HeldPairs<'_>) -> PyResult<Vec<Vec<MoveRow>>> {
    let ((all, ..), _) = pairs.map(py, Pace::Searching, |job, answer, rows| {
        let played = answer.replay().and_then(|replay| {
            Some(
                Game::of(job, answer)?.play_all(replay.moves.iter().map(gridlint::Move::placement)),
            )
        });
        rows.push([played.unwrap_or_default()]);
    })?;
    Ok(all)
}
