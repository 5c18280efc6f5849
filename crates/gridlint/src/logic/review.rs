//! Why the wrong entries of an attempt are wrong, and what to do next.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::deduction::Effect;
use super::mark::Mark;
use super::path::{Ending, Path, Walk};
use super::record::Record;
use super::techniques::locked;
use super::{Candidate, Step};
use crate::solver::Watch;
use crate::{Board, Cell, Digit, Rules, Solver, Unit, Unjudged};

/// What [`Solver::review`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The wrong entries, row by row.
    pub mistakes: Vec<Mistake>,
    /// The steps up to the next placement, from `board`. There are none if it is full, or if no technique gets there.
    pub next: Vec<Step>,
    /// The givens, and the entries that are right.
    pub board: Board,
}

/// A wrong entry, and why. It displays as the sentence that follows its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Where it is.
    pub cell: Cell,
    /// The digit that is wrong there.
    pub digit: Digit,
    /// The steps that rule it out, from the givens. It takes none if a given rules it out.
    pub steps: Vec<Step>,
    /// The givens alone do not show it, so the steps start from the givens and the entries that are right.
    pub uses_entries: bool,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    /// The cell has another digit.
    Holds(Digit),
    /// This cell has the digit, and shares a unit or else a clue.
    Sees(Cell, Option<Unit>),
    Removed,
    BeyondTechniques,
    OutOfWork,
}

impl<W: Watch> Solver<W> {
    /// The [mistakes](Self::mistakes) of an attempt, each with only the steps that rule it out, and then a hint.
    ///
    /// ```
    /// use gridlint::{Board, Solver};
    ///
    /// let puzzle: Board = "2..4 .4.. 4.3. ...1".parse()?;
    /// let review = Solver::new().review(&puzzle, &"21.4 .4.. 4.3. ...1".parse()?).unwrap();
    /// assert_eq!(review.mistakes[0].steps[0].to_string(), "r3c2 is the only place for 1 in box 3.");
    /// assert_eq!(review.mistakes[0].to_string(), "r1c2 cannot be 1, because r3c2 is 1 and both are in column 2.");
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn review(&self, puzzle: &Board, attempt: &Board) -> Result<Review, Unjudged> {
        let cells = self.mistakes(puzzle, attempt)?;
        let board = corrected(puzzle, attempt, &cells);
        Ok(Review {
            mistakes: self.reasons(puzzle, attempt, &cells),
            next: self.walk(&board, &self.solve(&board), NextPlacement),
            board,
        })
    }

    /// The `cells` must be the mistakes of the attempt.
    pub(crate) fn reasons(&self, puzzle: &Board, attempt: &Board, cells: &[Cell]) -> Vec<Mistake> {
        let unexplained = |&cell: &Cell| {
            Some(Mistake {
                cell,
                digit: attempt.get(cell)?,
                steps: Vec::new(),
                uses_entries: false,
                cause: Cause::BeyondTechniques,
            })
        };
        let mut mistakes = Vec::from_iter(cells.iter().filter_map(unexplained));
        for uses_entries in [false, true] {
            if mistakes.iter().all(Mistake::is_explained) {
                break;
            }
            let board = if uses_entries {
                &corrected(puzzle, attempt, cells)
            } else {
                puzzle
            };
            let walk = RuleOut {
                mistakes: &mut mistakes,
                uses_entries,
            };
            self.walk(board, &self.solve(board), walk);
        }
        mistakes
    }
}

/// The givens, and the entries but for the `mistakes`.
fn corrected(puzzle: &Board, attempt: &Board, mistakes: &[Cell]) -> Board {
    let cells = puzzle
        .rules()
        .cells()
        .zip(puzzle.values())
        .zip(attempt.values());
    let value = |((cell, &given), &entry)| match given != 0 || mistakes.contains(&cell) {
        true => given,
        false => entry,
    };
    Board::from_values(&Vec::<u8>::from_iter(cells.map(value)), puzzle.rules())
        .unwrap_or_else(|_| puzzle.clone())
}

struct NextPlacement;

impl Walk for NextPlacement {
    type Output = Vec<Step>;

    fn along<const WORDS: usize>(self, path: Path<'_, WORDS>) -> Vec<Step> {
        Record::new(path).next_placement().unwrap_or_default()
    }
}

/// Explains those of the mistakes that are not explained yet.
struct RuleOut<'a> {
    mistakes: &'a mut [Mistake],
    uses_entries: bool,
}

impl Walk for RuleOut<'_> {
    type Output = ();

    fn along<const WORDS: usize>(self, path: Path<'_, WORDS>) {
        let (rules, values, mut record) = (path.rules, path.grid.values.clone(), Record::new(path));
        let unexplained = self
            .mistakes
            .iter_mut()
            .filter(|mistake| !mistake.is_explained());
        let mut open = Vec::from_iter(unexplained.map(|mistake| (mistake.mark(rules), mistake)));
        let mut ending = None;
        while ending.is_none() && open.iter().any(|&(mark, _)| record.path.grid.has(mark)) {
            // Pointing often rules a digit out long before the singles get there.
            for (mark, mistake) in &mut open {
                if !mistake.is_explained()
                    && record.path.grid.has(*mark)
                    && let Some(deduction) = locked::removing(&record.path.grid, *mark)
                {
                    mistake.offer(record.trimmed_with(&deduction), Cause::Removed);
                }
            }
            ending = record.take_cheapest().err();
        }
        for (mark, mistake) in open {
            let filled =
                |place: usize| Some(Mark::new(place, usize::from(values[place]).checked_sub(1)?));
            let mut peers = record.path.grid.layout.peers[mark.place()]
                .places()
                .filter_map(filled);
            let in_the_way =
                filled(mark.place()).or_else(|| peers.find(|peer| peer.digit() == mark.digit()));
            match (in_the_way, record.remover(mark)) {
                (Some(placed), _) | (_, Some(&Effect::Place(placed))) => {
                    mistake.offer(
                        record.trimmed_to(mark),
                        Cause::of(placed, mistake.cell, rules),
                    );
                }
                (_, Some(Effect::Remove(_))) => {
                    mistake.offer(record.trimmed_to(mark), Cause::Removed)
                }
                _ if ending == Some(Ending::OutOfWork) && !mistake.is_explained() => {
                    mistake.cause = Cause::OutOfWork
                }
                _ => {}
            }
            mistake.uses_entries = self.uses_entries && mistake.is_explained();
        }
    }
}

impl Cause {
    fn of(placed: Mark, cell: Cell, rules: &Rules) -> Self {
        let placed = Candidate::of(placed, rules.size());
        let shared = rules
            .units_of(cell)
            .filter(|&unit| rules.units_of(placed.cell).any(|own| own == unit));
        match placed.cell == cell {
            true => Self::Holds(placed.digit),
            false => Self::Sees(placed.cell, shared.min()),
        }
    }
}

impl Mistake {
    fn mark(&self, rules: &Rules) -> Mark {
        let place = self.cell.row() * rules.size() + self.cell.column();
        Mark::new(place, usize::from(self.digit.get()) - 1)
    }

    /// Takes a reason, unless it has a shorter one.
    fn offer(&mut self, steps: Vec<Step>, cause: Cause) {
        if !self.is_explained() || steps.len() <= self.steps.len() {
            (self.steps, self.cause) = (steps, cause);
        }
    }

    /// Whether its steps rule it out. If not, it has none, and only the search shows that it is wrong.
    pub fn is_explained(&self) -> bool {
        !matches!(self.cause, Cause::BeyondTechniques | Cause::OutOfWork)
    }

    /// The sentence that follows its steps, with each digit as `spell` writes it.
    pub fn describe(&self, spell: impl Fn(Digit) -> String) -> String {
        let digit = spell(self.digit);
        let because = match self.cause {
            Cause::Holds(other) if self.steps.is_empty() => {
                format!(", because it is given as {}", spell(other))
            }
            Cause::Holds(other) => format!(", because it is {}", spell(other)),
            Cause::Sees(cell, Some(unit)) => {
                format!(", because {cell} is {digit} and both are in {unit}")
            }
            Cause::Sees(cell, None) => {
                format!(", because {cell} is {digit} and a clue keeps the two apart")
            }
            Cause::Removed => ", by the last step".into(),
            Cause::BeyondTechniques => ": a search shows it, but no technique does".into(),
            Cause::OutOfWork => ": a search shows it, but the steps reached the work limit".into(),
        };
        let given = if self.uses_entries {
            "With the other entries, "
        } else {
            ""
        };
        format!("{given}{} cannot be {digit}{because}.", self.cell)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|digit| digit.to_string()))
    }
}
