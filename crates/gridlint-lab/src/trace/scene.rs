//! What a page needs to play some traces. `page/script/recording.js` has the same types.

use gridlint::{Conflict, Digit, Rules};
use serde::Serialize;

use super::listing::{Listing, listings};
use super::{Layout, Trace, Visit};

/// Scenes, and the code to show beside them.
#[derive(Serialize)]
pub struct Recording<'a> {
    scenes: Vec<Scene<'a>>,
    more: bool,
    listings: Vec<Listing>,
}

impl<'a> Recording<'a> {
    /// With `more`, the page says that the input had further boards. There is none without a scene.
    pub fn new(scenes: Vec<Scene<'a>>, more: bool) -> Option<Self> {
        let listings = listings().into();
        (!scenes.is_empty()).then_some(Self {
            scenes,
            more,
            listings,
        })
    }
}

/// Where a board is from. The page puts it into the reader's language.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The reader gave its cells.
    Typed,
    /// It is [the example](super::example).
    Example,
    /// This line of standard input.
    Piped(u64),
    /// This place in a file.
    File(String),
}

/// One board, and the scan of it.
#[derive(Serialize)]
pub struct Scene<'a> {
    origin: Origin,
    #[serde(flatten)]
    layout: Layout,
    /// Whether the listings, which know only the classic rules, are the code for this board.
    classic: bool,
    /// One for each frame after the start.
    tests: Vec<BitTest>,
    reached: &'a [Conflict],
    unreached: &'a [Conflict],
    #[serde(flatten)]
    trace: &'a Trace,
}

impl<'a> Scene<'a> {
    /// With each digit as `spell` writes it.
    pub fn new(origin: Origin, trace: &'a Trace, spell: impl Fn(Digit) -> String) -> Self {
        let rules = trace.board().rules();
        let visits = trace.visits().iter();
        Self {
            origin,
            layout: Layout::new(trace.board(), spell),
            classic: *rules == Rules::CLASSIC,
            tests: visits.map(|visit| BitTest::new(visit, rules)).collect(),
            reached: trace.reached(),
            unreached: trace.unreached(),
            trace,
        }
    }
}

/// The parts of `(rows[r] | cols[c] | boxes[b]) & bit`, from the masks that the scan reported.
#[derive(Serialize)]
struct BitTest {
    bit: u32,
    seen: u32,
    overlap: u32,
}

impl BitTest {
    fn new(visit: &Visit, rules: &Rules) -> Self {
        let bit = 1 << visit.digit.get();
        let units = rules.units_of(visit.cell);
        let seen = units.fold(0, |seen, unit| seen | visit.before.get(unit));
        let overlap = seen & bit;
        Self { bit, seen, overlap }
    }
}
