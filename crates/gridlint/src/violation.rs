use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, slice};

use crate::phrase::Conjunction::And;
use crate::phrase::Phrase;
use crate::variant::bits::up_to;
use crate::variant::clue::{Check, Clue, Trial, no_repeat};
use crate::variant::shape::Shape;
use crate::{Board, Cell, Digit, phrase};

/// A sentence names no more cells than this.
const MOST_NAMED: usize = 9;

/// A clue of a variant rule that the filled cells already break. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Violation {
    /// The [rule's name](crate::Constraint::rule).
    pub rule: &'static str,
    /// The cells to point at, row by row.
    pub cells: Vec<Cell>,
    /// What is wrong, such as `the cage at r1c1 sums to 17, not 15`.
    pub message: String,
    /// The same, to be translated.
    #[doc(hidden)]
    pub phrase: Phrase,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Board {
    /// A violation for each clue that is broken, by their first cells. Each clue is judged by itself,
    /// and is not broken while its blank cells could still satisfy it.
    ///
    /// ```
    /// use gridlint::{Board, Cell, Constraint, Rules};
    ///
    /// let cage = Constraint::Cage(vec![Cell::new(0, 0), Cell::new(0, 1)], Some(6));
    /// let rules = Rules::for_size(4)?.with_constraints([cage])?;
    /// assert!(Board::parse("4... .... .... ....", &rules)?.is_valid());
    ///
    /// let violations = Board::parse("43.. .... .... ....", &rules)?.violations();
    /// assert_eq!(violations[0].message, "the cage at r1c1 sums to 7, not 6");
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn violations(&self) -> Vec<Violation> {
        self.violations_of(self.rules().clues().iter())
    }

    /// Those that the cell would be a part of, with this digit in it.
    pub(crate) fn violations_with(&self, cell: Cell, digit: Digit) -> Vec<Violation> {
        let (rules, clues) = (self.rules(), self.rules().clues());
        let Some(place) = rules.place_of(cell).filter(|_| !clues.is_empty()) else {
            return Vec::new();
        };
        let mut board = self.clone();
        match board.set(cell, Some(digit)) {
            Ok(()) => board.violations_of(clues.iter().filter(|clue| clue.has(place))),
            Err(_) => Vec::new(),
        }
    }

    /// For each cell, the digits that no clue by itself rules out.
    pub(crate) fn allowed_by_clues(&self) -> Vec<u32> {
        let mut allowed = vec![up_to(self.rules().size() as u32); self.values().len()];
        let mut trial = Trial::new(self.values());
        for clue in self.rules().clues() {
            trial.fails_or_leaves(&clue.checks, |place, digits| allowed[place] &= digits);
        }
        allowed
    }

    /// The clues that are broken, each when it is asked for.
    pub(crate) fn broken_clues(&self) -> impl Iterator<Item = &Clue> {
        let mut trial = None;
        (self.rules().clues().iter()).filter(move |clue| {
            let trial = trial.get_or_insert_with(|| Trial::new(self.values()));
            trial.fails(&clue.checks)
        })
    }

    fn violations_of<'a>(&self, clues: impl Iterator<Item = &'a Clue>) -> Vec<Violation> {
        let (mut trial, mut violations) = (None, Vec::new());
        for clue in clues {
            let trial = trial.get_or_insert_with(|| Trial::new(self.values()));
            if trial.fails(&clue.checks) {
                violations.push(self.explain(clue, trial));
            }
        }
        violations.sort_by_key(|violation| violation.cells[0]);
        violations
    }

    fn explain(&self, clue: &Clue, trial: &mut Trial) -> Violation {
        // One check that fails by itself says most.
        let mut each = clue.checks.iter().map(slice::from_ref);
        let checks = each
            .find(|check| trial.fails(check))
            .unwrap_or(&clue.checks);
        let mut places = Vec::from_iter(checks.iter().flat_map(|check| &check.places).copied());
        places.sort_unstable();
        places.dedup();
        let (values, subject) = (self.values(), &clue.subject);
        let is_differ = matches!(
            checks,
            [Check {
                shape: Shape::Differ,
                ..
            }]
        );
        let demand = if is_differ {
            no_repeat()
        } else {
            clue.demand.clone()
        };
        let holding = |value: u8| {
            places
                .iter()
                .copied()
                .filter(move |&at| values[at] == value)
        };
        let mut digits = places.iter().map(|&place| values[place]);
        let repeat = digits.find(|&value| is_differ && value != 0 && holding(value).count() > 1);
        let phrase = match (repeat, self.reading(checks)) {
            (Some(value), _) => {
                places = holding(value).collect();
                let (cells, digit) = (self.named(&places, |cell, _| cell.into()), u32::from(value));
                phrase!(
                    "{subject} must {demand}, but {cells} hold {digit}",
                    subject,
                    demand,
                    cells,
                    digit
                )
            }
            (None, Some(reading)) => phrase!("{subject} {reading}", subject, reading),
            (None, None) => {
                let objection = self.objection(checks, &places, trial);
                phrase!(
                    "{subject} must {demand}, {objection}",
                    subject,
                    demand,
                    objection
                )
            }
        };
        let cells = places.iter().map(|&place| self.rules().cell_at(place));
        Violation {
            rule: clue.rule,
            cells: cells.collect(),
            message: phrase.to_string(),
            phrase,
        }
    }

    fn reading(&self, checks: &[Check]) -> Option<Phrase> {
        let [check] = checks else { return None };
        let digit = |&place: &usize| Some(self.values()[place].into()).filter(|&value| value != 0);
        let digits: Option<Vec<u32>> = check.places.iter().map(digit).collect();
        check.reading.as_ref()?(&digits?)
    }

    /// Names the filled cells that are to blame: those that the failure does not outlast the erasing of.
    fn objection(&self, checks: &[Check], places: &[usize], trial: &mut Trial) -> Phrase {
        let values = self.values();
        let mut blamed = Vec::from_iter(places.iter().copied().filter(|&at| values[at] != 0));
        let is_plain = blamed.len() == places.len() && places.len() <= 4;
        // Each try takes as long as the clue is, so a very long one is not looked into.
        if !is_plain && places.len() <= 81 {
            blamed.retain(|&place| {
                trial.set(place, 0);
                let is_needed = !trial.fails(checks);
                trial.set(place, if is_needed { values[place] } else { 0 });
                is_needed
            });
            places.iter().for_each(|&at| trial.set(at, values[at]));
        }
        match (
            self.named(&blamed, |cell, digit| {
                phrase!("{cell} is {digit}", cell, digit)
            }),
            is_plain,
        ) {
            _ if blamed.is_empty() => phrase!("which is impossible"),
            (facts, true) => phrase!("but {facts}", facts),
            (facts, false) => phrase!("and cannot while {facts}", facts),
        }
    }

    fn named(&self, places: &[usize], name: impl Fn(Cell, u32) -> Phrase) -> Phrase {
        let name = |&place: &usize| name(self.rules().cell_at(place), self.values()[place].into());
        let mut names = Vec::from_iter(places.iter().take(MOST_NAMED).map(name));
        names.extend((places.len() > MOST_NAMED).then(|| phrase!("so on")));
        And.list(names)
    }
}
