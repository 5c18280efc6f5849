//! What is kept of a pair once it has been read and scored.

use gridlint::logic::Rating;
use gridlint::{Board, Score};
use gridlint_text::{Attempt, Flaw, Reasoning};

use super::game::Replay;
use super::pairs::Pairs;
use crate::job::Job;
use crate::records::Record;

/// A puzzle with its known solution, and its answer under the same rules.
pub(super) type Boards = (Board, Result<Board, Flaw>);

#[derive(Default)]
pub(super) struct Judged {
    /// `None` if it cannot be scored, and such answers are skipped.
    pub score: Option<Score>,
    /// A hash of its puzzle and any id. Answers with one number are samples of one puzzle.
    pub number: u64,
    pub has_clashing_puzzle: bool,
    /// That of its puzzle, if answers are grouped by it.
    pub rating: Option<Rating>,
    /// If the settings ask for it.
    pub reward: Option<f64>,
    /// Unless it is quick to read again.
    pub pair: Option<Box<ReadPair>>,
}

pub(super) struct ReadPair {
    pub boards: Boards,
    /// If the answer is moves. Its board is then the one that they come to.
    pub replay: Option<Replay>,
}

impl ReadPair {
    /// Also its stored solution, if that can be read. Fails if the puzzle is malformed.
    pub fn of(
        job: &Job<'_>,
        pairs: &Pairs<'_>,
        index: usize,
    ) -> Result<(Self, Option<Board>), Flaw> {
        let posed = pairs.puzzles.get(pairs.puzzle_of(index));
        let answer = pairs.answers.as_ref().map(|all| all.get(index));
        let (mut puzzle, beside) = (posed.board()?, answer.and_then(Record::stated));
        // The answer's record may state rules that the puzzle's does not.
        if let Some(beside) = beside.as_ref().filter(|own| !own.rules.is_empty()) {
            let known = posed.stated();
            let is_new = |rule: &&_| known.as_ref().is_none_or(|own| !own.rules.contains(rule));
            let more = Vec::from_iter(beside.rules.iter().filter(is_new).cloned());
            if !more.is_empty() {
                puzzle = puzzle.with_rules(&job.rulebook.with_stated(puzzle.rules(), &more)?)?;
                job.note_rules(puzzle.rules(), None);
            }
        }
        let stored = pairs
            .stored
            .as_ref()
            .map(|all| all.get(pairs.puzzle_of(index)));
        let mut stored = stored.and_then(|stored| {
            stored
                .answer_to(&puzzle, Reasoning::Closed)
                .and_then(Attempt::into_grid)
                .ok()
        });
        if !puzzle.rules().unchecked().is_empty() && puzzle.rules().known_solution().is_none() {
            puzzle = job.solver().with_known_solution(puzzle, stored.as_ref());
            stored = stored.and_then(|stored| stored.with_rules(puzzle.rules()).ok());
        }
        let starts_in = posed
            .stated()
            .iter()
            .chain(&beside)
            .map(|stated| stated.reasoning)
            .max()
            .unwrap_or_default();
        let attempt = answer
            .ok_or(Flaw::Unanswered)
            .and_then(|answer| answer.answer_to(&puzzle, starts_in));
        let mut replay = None;
        let board = attempt.map(|attempt| match attempt {
            Attempt::Grid(board) => board,
            Attempt::Game(moves) => {
                let (played, board) = Replay::of(job, &puzzle, &moves, &posed.spelling());
                replay = Some(played);
                board
            }
        });
        Ok((
            Self {
                boards: (puzzle, board),
                replay,
            },
            stored,
        ))
    }
}
