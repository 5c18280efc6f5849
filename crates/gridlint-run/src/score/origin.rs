//! Whether moves make sense only if their rows and columns count from the other origin.

use gridlint::{Game, Move, MoveVerdict, Placement};
use gridlint_text::{Message, Setting};

/// The other origin must give so many more right entries. One game among millions needs more proof than a whole run.
pub(super) const LEAD_IN_A_GAME: u64 = 10;
pub(super) const LEAD_IN_A_RUN: u64 = 3;
/// A move is off the board by a slip in under one of so many. Under the wrong origin, about one in five is.
const MOVES_PER_SLIP: u64 = 20;

/// What some moves come to under one origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// Those that are no repeats.
    moves: u64,
    off_board: u64,
    /// The entries that are right at the end.
    right: u64,
}

impl Fit {
    pub fn of<W>(game: &Game<W>, moves: &[Move]) -> Self {
        let is_off = |placement: Placement| !placement.is_on_board(game.puzzle().rules());
        let count = |counts: &dyn Fn(&&Move) -> bool| moves.iter().filter(counts).count() as u64;
        let changed = game
            .puzzle()
            .values()
            .iter()
            .zip(game.right_board().values());
        Self {
            moves: count(&|played| played.verdict() != MoveVerdict::Repeat),
            off_board: count(&|played| is_off(played.placement())),
            right: changed.filter(|(given, digit)| given != digit).count() as u64,
        }
    }

    /// Whether the other origin is worth a try.
    pub fn is_poor(self) -> bool {
        2 * self.right < self.moves
    }

    fn add(&mut self, more: Self) {
        self.moves += more.moves;
        self.off_board += more.off_board;
        self.right += more.right;
    }
}

/// The fit under the origin that is set, and under the other, if that was tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Fits {
    pub own: Fit,
    pub other: Fit,
}

impl Fits {
    pub fn add(&mut self, more: Self) {
        self.own.add(more.own);
        self.other.add(more.other);
    }

    /// Fails if the other origin has this `lead`, and either makes most moves right or puts them on the board.
    pub fn require_origin(self, origin: u8, lead: u64) -> Result<(), Message> {
        let Self { own, other } = self;
        let stays_on_board = |fit: Fit| MOVES_PER_SLIP * fit.off_board <= fit.moves;
        let is_mostly_right = 4 * other.right >= 3 * own.moves;
        let is_wrong = other.right >= own.right + lead
            && stays_on_board(other)
            && (is_mostly_right || !stays_on_board(own));
        if !is_wrong {
            return Ok(());
        }
        let why = format!(
            "the moves make sense only if rows and columns count from {}: then {} of {} are right, and now {}",
            1 - origin,
            other.right,
            own.moves,
            own.right
        );
        Err(Message::new(why).advising("say ", [Setting::Origin(1 - origin)], ""))
    }
}
