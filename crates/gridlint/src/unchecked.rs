//! Rules that a puzzle states and that nothing here can check. A verdict goes no further than they allow.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::Cell;
use crate::words::listed;

/// A rule that is only told or drawn.
///
/// A board that breaks no other rule is then judged by its puzzle's
/// [known solution](crate::Solver::with_known_solution). Where that cannot settle it, it is undecided.
///
/// ```
/// use gridlint::{Board, Checker, Rules, Solver, Status, UncheckedRule};
///
/// let prose = UncheckedRule::new("ruleset", "Digits rise along the grey line.");
/// let rules = Rules::for_size(4)?.with_unchecked([prose]);
/// let answer = Board::parse("2314 1423 4132 3241", &rules)?;
/// assert_eq!(Checker::new().status(&answer), Status::Undecided);
///
/// // These givens leave one solution, so the prose can add nothing.
/// let puzzle = Board::parse("2..4 .4.. 4.3. ...1", &rules)?;
/// let puzzle = Solver::new().with_known_solution(puzzle, None);
/// assert_eq!(Checker::new().status(&answer.with_rules(puzzle.rules())?), Status::Valid);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct UncheckedRule {
    /// The key or field that states it.
    pub name: String,
    /// What is stated there. It is never read, but it tells two puzzles apart.
    pub text: String,
}

impl UncheckedRule {
    /// The rule that `text` states, under the key or field `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text }
    }
}

/// The unchecked rules of a puzzle. What is known of its solution counts for nothing in a comparison.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unchecked {
    /// In order, and each once.
    pub rules: Vec<UncheckedRule>,
    pub known_solution: Option<Box<[u8]>>,
}

impl PartialEq for Unchecked {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Unchecked {}

impl Hash for Unchecked {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}

/// Says that the rules under these `names` are not checked.
pub(crate) fn describe(names: &[&str]) -> String {
    let quoted = Vec::from_iter(names.iter().map(|name| format!("{name:?}")));
    format!(
        "{} may hold a rule that is not checked",
        listed(&quoted, "and")
    )
}

/// Says that a board differs from the known solution in these `cells`.
pub(crate) fn describe_difference(cells: &[Cell], names: &[&str]) -> String {
    let cells = match cells {
        [cell] => cell.to_string(),
        cells => format!("{} cells", cells.len()),
    };
    format!(
        "it differs from the puzzle's known solution in {cells}, and {}",
        describe(names)
    )
}
