//! One game at its first wrong move, and the totals of many.

use std::fmt::Write as _;

use gridlint::logic::Mistake;
use gridlint::{
    AnswerFinding, AnswerVerdict, Board, Cell, Game, GameSummary, Move, MoveVerdict, SolveStatus,
};
use gridlint_run::{Count, Job, Replay, Spelling, counted};

use super::chart::row;
use crate::draw::Drawing;
use crate::histogram;
use crate::problems::arrow;
use crate::steps::StepWriter;
use crate::terminal::{BAD, Escaped, GOOD, STRONG, WARNING};

/// The verdicts of moves, from the best.
const ORDER: [MoveVerdict; 6] = [
    MoveVerdict::Right,
    MoveVerdict::Repeat,
    MoveVerdict::Mistake,
    MoveVerdict::Conflict,
    MoveVerdict::Illegal,
    MoveVerdict::Undecided,
];
/// The widths of the histogram's bins. The first that needs no more than so many rows is taken.
const BIN_WIDTHS: [usize; 6] = [1, 2, 5, 10, 20, 50];
const MOST_BINS: usize = 13;

pub fn totals(games: &GameSummary) -> String {
    let (count, moves) = (counted(games.games, "game"), counted(games.moves(), "move"));
    let mut text = format!(
        "\n{STRONG}{} of {count} flawless{STRONG:#}, in {moves}\n\n",
        Count(games.flawless)
    );
    for verdict in ORDER {
        let style = match verdict {
            MoveVerdict::Undecided if games.count(verdict) == 0 => continue,
            MoveVerdict::Right => GOOD,
            _ if verdict.is_wrong() => BAD,
            _ => WARNING,
        };
        text += &row(verdict.name(), games.count(verdict), games.moves(), style);
    }
    if let turns @ 1.. = games.turns_without_move {
        let _ = writeln!(text, "{} had no move", counted(turns, "turn"));
    }
    text + &progress(games)
}

/// How far the games got that had a wrong move.
fn progress(games: &GameSummary) -> String {
    let counts = &games.right_before_wrong;
    let Some((&most, _)) = counts.last_key_value() else {
        return String::new();
    };
    let width = BIN_WIDTHS
        .into_iter()
        .find(|width| most / width < MOST_BINS)
        .unwrap_or(most);
    let bin = |first: usize| {
        let name = if width > 1 {
            format!("{first} to {}", first + width - 1)
        } else {
            first.to_string()
        };
        (
            name,
            counts
                .range(first..first + width)
                .map(|(_, games)| games)
                .sum(),
        )
    };
    let bars = histogram::of(
        "right moves before the first wrong one",
        "games",
        (0..=most).step_by(width).map(bin),
    );
    format!("\n{}\n", bars.trim_end())
}

/// The board at the first wrong move with the reason for that, or else the last board.
pub fn drawn(
    job: &Job<'_>,
    finding: &AnswerFinding,
    replay: &Replay,
    spelling: &Spelling,
    place: &str,
) -> String {
    let first = replay.first_wrong();
    let (before, rest) = replay.moves.split_at(first.unwrap_or(replay.moves.len()));
    let mut game = Game::with_solver(finding.puzzle.clone(), job.plain_solver());
    for played in before.iter().chain(rest.first()) {
        game.play(played.placement());
    }
    let style = match (finding.score.verdict, first) {
        (AnswerVerdict::Solved, _) => GOOD,
        (_, None) => WARNING,
        _ => BAD,
    };
    let mut text = format!(
        "{style}{}:{style:#} {}\n",
        finding.score.verdict.name(),
        outline(job, finding, replay)
    );
    let (mut reasons, marked) = (
        StepWriter::new(spelling, true),
        rest.first().and_then(|own| own.placement().cell()),
    );
    if let Some(wrong) = rest.first() {
        let sentence = Escaped(wrong.describe(|digit| spelling.spell(digit)));
        let _ = writeln!(
            text,
            "The first wrong one is move {}: {sentence}",
            before.len() + 1
        );
        let mistake = marked
            .filter(|_| wrong.verdict() == MoveVerdict::Mistake)
            .and_then(|cell| explained(job, &game, cell));
        reasons.reasons(game.puzzle(), game.right_board(), mistake.as_slice());
    }
    let drawing = Drawing::new(game.board(), marked).spelled(spelling);
    format!("{text}{}{drawing}\n{}", arrow(place), reasons.text)
}

fn outline(job: &Job<'_>, finding: &AnswerFinding, replay: &Replay) -> String {
    let count = |counts: fn(MoveVerdict) -> bool| {
        replay
            .moves
            .iter()
            .map(Move::verdict)
            .filter(|&verdict| counts(verdict))
            .count() as u64
    };
    let mut parts = vec![format!(
        "{}, of which {} wrong",
        counted(replay.moves.len() as u64, "move"),
        match count(MoveVerdict::is_wrong) {
            0 => "none is".into(),
            1 => "1 is".into(),
            several => format!("{} are", Count(several)),
        }
    )];
    let blanks = finding
        .answer
        .iter()
        .flat_map(Board::values)
        .filter(|&&value| value == 0)
        .count();
    let others = [
        (
            count(|verdict| verdict == MoveVerdict::Undecided),
            "move",
            "undecided",
        ),
        (replay.turns_without_move, "turn", "with no move"),
        (blanks as u64, "cell", "left blank"),
    ];
    let present = others.into_iter().filter(|&(count, ..)| count > 0);
    parts.extend(present.map(|(count, noun, rest)| format!("{} {rest}", counted(count, noun))));
    if job.solver().solve(&finding.puzzle).status == SolveStatus::Unsolvable {
        parts.push("the puzzle has no solution, so a given may be miscopied".into());
    }
    parts.join("; ")
}

/// The steps that rule out the entry in `cell`, where all the others are right.
fn explained(job: &Job<'_>, game: &Game, cell: Cell) -> Option<Mistake> {
    let from = |start: &Board| {
        let mut mistakes = job.solver().review(start, game.board()).ok()?.mistakes;
        mistakes
            .pop()
            .filter(|last| last.cell == cell && mistakes.is_empty())
    };
    // Where the puzzle has several solutions, another entry could be blamed in its place.
    from(game.puzzle()).or_else(|| {
        let mut mistake = from(game.right_board())?;
        mistake.uses_entries = true;
        Some(mistake)
    })
}
