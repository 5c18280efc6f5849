//! What the user has said about the rules.

use std::sync::{Mutex, OnceLock, PoisonError};

use gridlint::phrase::Phrase;
use gridlint::{Constraint, Error, Rules, UncheckedRule};

use super::coordinates::Numbering;
use super::field::{FieldRule, RuleField};
use super::regions::are_tiled_alike;
use crate::thresholds::LARGEST;
use crate::words::Grouping;

/// Where it is false, the compiler leaves out the reading of fields, and they stay unchecked.
const READS_FIELDS: bool = cfg!(feature = "puzzles");
const DIAGONALS: [Constraint; 2] = [Constraint::FallingDiagonal, Constraint::RisingDiagonal];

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
    stated: Vec<UncheckedRule>,
    numbering: Numbering,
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
            added.extend(DIAGONALS);
        }
        Self {
            given,
            added,
            ignored,
            ..Self::default()
        }
    }

    /// The same, where fields number their cells so.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// The same, for a file in which these rules are `stated` for every plain board.
    #[must_use]
    pub fn for_file(&self, stated: Vec<UncheckedRule>) -> Self {
        let same = Self::new(
            self.given.clone(),
            false,
            self.added.clone(),
            self.ignored.clone(),
        );
        Self { stated, ..same }.with_numbering(self.numbering.clone())
    }

    /// The rules of a plain board.
    #[inline]
    pub fn rules(&self, size: usize) -> Result<Rules, Error> {
        match self
            .by_size
            .get(size)
            .filter(|_| !self.added.is_empty() || !self.stated.is_empty())
        {
            Some(known) => known.get_or_init(|| self.rules_under(size, &[])).clone(),
            None => self.usual(size),
        }
    }

    #[inline]
    fn usual(&self, size: usize) -> Result<Rules, Error> {
        self.given.clone().map_or_else(|| Rules::for_size(size), Ok)
    }

    /// The rules of a plain board whose record has `stated` these.
    pub fn rules_under(&self, size: usize, stated: &[UncheckedRule]) -> Result<Rules, Error> {
        // What the file states for all its boards is laid out once.
        if let Some(Ok(rules)) = (!stated.is_empty()).then(|| self.rules(size)) {
            return self.with_stated(&rules, stated);
        }
        let stated = [&self.stated[..], stated].concat();
        // At a size that has no boxes, only its regions make it a Sudoku.
        let own = |rule| match RuleField::of(rule)?.read(size, &self.numbering)?.0 {
            FieldRule::Units(units) => Some(units),
            FieldRule::Clues(_) => None,
        };
        let units = self.usual(size).or_else(|error| {
            stated
                .iter()
                .take_while(|_| READS_FIELDS)
                .find_map(own)
                .ok_or(error)
        })?;
        self.add_stated(&units, &self.added, &stated)
    }

    /// Some rules, with more that are `stated`. Cages and regions are checked if they are understood.
    pub fn with_stated(&self, rules: &Rules, stated: &[UncheckedRule]) -> Result<Rules, Error> {
        self.add_stated(rules, &[], stated)
    }

    fn add_stated(
        &self,
        rules: &Rules,
        added: &[Constraint],
        stated: &[UncheckedRule],
    ) -> Result<Rules, Error> {
        let (mut units, mut constraints) = (None, added.to_vec());
        let (mut checked, mut unchecked) = (Vec::new(), Vec::new());
        for rule in stated {
            // Two fields of one name are for two puzzles, and nothing tells which board has which.
            let is_alone = || {
                stated
                    .iter()
                    .all(|other| other.name != rule.name || other == rule)
            };
            let field = READS_FIELDS
                .then(|| RuleField::of(rule))
                .flatten()
                .filter(|_| is_alone());
            let are_usual =
                || self.given.is_none() && rules.box_shape().is_some() && units.is_none();
            match field
                .as_ref()
                .and_then(|field| field.read(rules.size(), &self.numbering))
            {
                Some((FieldRule::Clues(clues), _)) => constraints.extend(clues),
                Some((FieldRule::Units(own), _))
                    if are_tiled_alike(&own, units.as_ref().unwrap_or(rules)) => {}
                Some((FieldRule::Units(own), _)) if are_usual() => units = Some(own),
                _ => {
                    unchecked.push(rule.clone());
                    continue;
                }
            }
            checked.extend(field.map(|field| field.grouping));
        }
        // A tag such as `killer` says no more than the cages beside it.
        unchecked.retain(|rule| {
            Grouping::named(rule.text.as_bytes()).is_none_or(|own| !checked.contains(&own))
        });
        let rules = match units {
            Some(units) => {
                let diagonals = DIAGONALS
                    .into_iter()
                    .filter(|own| rules.variant_names().contains(&own.rule()));
                constraints.extend(diagonals.chain(rules.constraints().iter().cloned()));
                units.with_unchecked(rules.unchecked().iter().cloned())
            }
            None => rules.clone(),
        };
        let rules = self.lay_out(rules, constraints);
        let rules = rules.map_err(|(rule, why)| Error::Constraint(rule, why.to_string()))?;
        Ok(rules.with_unchecked(unchecked))
    }

    /// Those that were given for plain boards, which also fix their size.
    pub fn given(&self) -> Option<&Rules> {
        self.given.as_ref()
    }

    pub(crate) fn lay_out(
        &self,
        units: Rules,
        constraints: Vec<Constraint>,
    ) -> Result<Rules, (&'static str, Phrase)> {
        if constraints.is_empty() {
            return Ok(units);
        }
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., rules)) = last()
            .as_ref()
            .filter(|last| last.0 == units && last.1 == constraints)
        {
            return Ok(rules.clone());
        }
        let rules = units.clone().constrained(constraints.iter().cloned())?;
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
