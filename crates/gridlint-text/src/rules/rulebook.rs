//! What the user has said about the rules.

use std::sync::{Mutex, OnceLock, PoisonError};

use gridlint::{Constraint, Error, Rules, UncheckedRule};

use crate::thresholds::LARGEST;

/// The rules that need no drawing, by the names that users give them.
pub const VARIANTS: [(&str, Constraint); 4] = [
    ("anti-knight", Constraint::AntiKnight),
    ("anti-king", Constraint::AntiKing),
    ("non-consecutive", Constraint::NonConsecutive),
    ("disjoint-groups", Constraint::DisjointGroups),
];

/// One of the [`VARIANTS`], by that name or by its key in a puzzle.
pub fn variant_named(name: &str) -> Option<Constraint> {
    let is_named =
        |(own, constraint): &(&str, Constraint)| [*own, constraint.rule()].contains(&name);
    VARIANTS
        .into_iter()
        .find(is_named)
        .map(|(_, constraint)| constraint)
}

/// Gives each board its rules.
#[derive(Debug, Default)]
pub struct Rulebook {
    given: Option<Rules>,
    added: Vec<Constraint>,
    ignored: Vec<String>,
    /// What a file states for all its plain boards.
    unchecked: Vec<UncheckedRule>,
    /// Constraints take far longer to lay out than a board takes to check.
    by_size: [OnceLock<Result<Rules, Error>>; LARGEST + 1],
    /// The units and constraints of the last puzzle, and its rules. The next often has the same.
    last: Mutex<Option<(Rules, Vec<Constraint>, Rules)>>,
}

impl Rulebook {
    /// Plain boards have the `given` rules, or else the usual ones. All boards get what is `added`,
    /// and puzzles that carry their own rules lose the `ignored` keys.
    pub fn new(
        given: Option<Rules>,
        diagonals: bool,
        mut added: Vec<Constraint>,
        ignored: Vec<String>,
    ) -> Self {
        if diagonals {
            added.extend([Constraint::FallingDiagonal, Constraint::RisingDiagonal]);
        }
        Self {
            given,
            added,
            ignored,
            ..Self::default()
        }
    }

    /// The same, where every plain board has these `unchecked` rules too.
    #[must_use]
    pub fn with_unchecked(&self, unchecked: Vec<UncheckedRule>) -> Self {
        let same = Self::new(
            self.given.clone(),
            false,
            self.added.clone(),
            self.ignored.clone(),
        );
        Self { unchecked, ..same }
    }

    /// The rules of a plain board.
    #[inline]
    pub fn rules(&self, size: usize) -> Result<Rules, Error> {
        let usual = || self.given.clone().map_or_else(|| Rules::for_size(size), Ok);
        match self
            .by_size
            .get(size)
            .filter(|_| !self.added.is_empty() || !self.unchecked.is_empty())
        {
            Some(known) => known
                .get_or_init(|| {
                    usual()?
                        .with_unchecked(self.unchecked.clone())
                        .with_constraints(self.added.iter().cloned())
                })
                .clone(),
            None => usual(),
        }
    }

    /// Those that were given for plain boards, which also fix their size.
    pub fn given(&self) -> Option<&Rules> {
        self.given.as_ref()
    }

    pub(crate) fn lay_out(
        &self,
        units: Rules,
        constraints: Vec<Constraint>,
    ) -> Result<Rules, Error> {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., rules)) = last()
            .as_ref()
            .filter(|last| last.0 == units && last.1 == constraints)
        {
            return Ok(rules.clone());
        }
        let rules = units
            .clone()
            .with_constraints(constraints.iter().cloned())?;
        *last() = Some((units, constraints, rules.clone()));
        Ok(rules)
    }

    pub(crate) fn added(&self) -> &[Constraint] {
        &self.added
    }

    /// Whether the user says that this key or field holds no further rule.
    pub fn ignores(&self, key: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == key)
    }
}
