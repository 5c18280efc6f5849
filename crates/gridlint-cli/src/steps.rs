//! Steps and reasons, for people.

use std::collections::HashSet;
use std::fmt::Write as _;

use gridlint::logic::{Candidate, Mistake, PencilMarks, Step};
use gridlint::{Board, Cell};
use gridlint_run::{Spelling, counted};

use crate::draw::{framed, symbol_width};
use crate::terminal::{BAD, FAINT, GOOD, STRONG};

const SINGLES_IN_A_LINE: usize = 10;
const LEGEND: &str =
    "* marks the pattern, [ ] the candidates that go, and ( ) the digit that is placed";

/// How much is shown of some steps.
#[derive(Clone, Copy)]
struct Detail {
    /// A longer run of singles is folded.
    longest_run: usize,
    draws_clues: bool,
}

/// A variant's solution has hundreds of steps from its clues, and a reason is read in full.
const IN_A_SOLUTION: Detail = Detail {
    longest_run: 1,
    draws_clues: false,
};
const IN_A_REASON: Detail = Detail {
    longest_run: 12,
    draws_clues: true,
};
const UNFOLDED: Detail = Detail {
    longest_run: usize::MAX,
    draws_clues: true,
};

/// Writes steps as sentences, and draws each of the harder ones the first time that it comes.
pub struct StepWriter<'a> {
    pub text: String,
    spelling: &'a Spelling,
    /// Whether any detail is left out.
    folds: bool,
    drawn: HashSet<String>,
}

impl<'a> StepWriter<'a> {
    pub fn new(spelling: &'a Spelling, folds: bool) -> Self {
        Self {
            text: String::new(),
            spelling,
            folds,
            drawn: HashSet::new(),
        }
    }

    /// Writes a whole solution from a board, and returns the marks that it comes to.
    pub fn solution(&mut self, board: &Board, steps: &[Step]) -> PencilMarks {
        self.steps(board, steps, IN_A_SOLUTION)
    }

    pub fn hint(&mut self, board: &Board, steps: &[Step]) {
        self.steps(board, steps, IN_A_REASON);
    }

    /// Writes each mistake of an attempt, the quickest to show first. `corrected` is the attempt without them.
    pub fn reasons(&mut self, puzzle: &Board, corrected: &Board, mistakes: &[Mistake]) {
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.sort_by_key(|mistake| (!mistake.is_explained(), mistake.steps.len()));
        for mistake in mistakes {
            let (cell, digit) = (mistake.cell, self.spelling.spell(mistake.digit));
            self.text += &format!("{BAD}Why not {digit} in {cell}?{BAD:#}");
            if let Some(entry) = mistake
                .clashes
                .first()
                .filter(|_| !mistake.steps.is_empty())
            {
                self.text += &format!(" It clashes with your entry in {entry}, which is right.");
            }
            let (start, from) = match (&mistake.steps[..], mistake.uses_entries) {
                ([], _) => (puzzle, ""),
                (_, false) => (puzzle, " From the givens:"),
                (_, true) => (corrected, " From the givens and your other entries:"),
            };
            let _ = writeln!(self.text, "{from}");
            self.steps(start, &mistake.steps, IN_A_REASON);
            let end = mistake.describe(|digit| self.spelling.spell(digit));
            let _ = writeln!(self.text, "{:5}{end}\n", "");
        }
    }

    fn steps(&mut self, board: &Board, steps: &[Step], detail: Detail) -> PencilMarks {
        let detail = if self.folds { detail } else { UNFOLDED };
        let (mut marks, mut number) = (PencilMarks::new(board), 1);
        for run in steps.chunk_by(|a, b| a.is_single() && b.is_single()) {
            if run.len() > detail.longest_run {
                self.folded(run);
                run.iter().for_each(|step| marks.apply(step));
            } else {
                for (number, step) in (number..).zip(run) {
                    self.step(number, step, &marks, detail);
                    marks.apply(step);
                }
            }
            number += run.len();
        }
        marks
    }

    fn folded(&mut self, singles: &[Step]) {
        let placed = singles.iter().flat_map(|step| &step.placed);
        let placed = Vec::from_iter(
            placed.map(|own| format!("{}={}", own.cell, self.spelling.spell(own.digit))),
        );
        let lines = Vec::from_iter(placed.chunks(SINGLES_IN_A_LINE).map(|line| line.join(" ")));
        let count = counted(singles.len() as u64, "single");
        let _ = writeln!(
            self.text,
            "{:5}{FAINT}{count}:{FAINT:#} {}",
            "",
            lines.join("\n       ")
        );
    }

    fn step(&mut self, number: usize, step: &Step, marks: &PencilMarks, detail: Detail) {
        let sentence = step.describe(|digit| self.spelling.spell(digit));
        let name = match step.rating.filter(|_| !step.is_single()) {
            Some(rating) => format!("{STRONG}{} ({rating}):{STRONG:#} ", step.technique),
            None => String::new(),
        };
        let _ = writeln!(self.text, "{FAINT}{number:>3}.{FAINT:#} {name}{sentence}");
        let is_drawn = !step.is_single() && (step.rating.is_some() || detail.draws_clues);
        if is_drawn && self.drawn.insert(sentence) {
            self.text += &self.candidates(marks, Some(step));
            if self.drawn.len() == 1 {
                let _ = writeln!(self.text, "   {FAINT}{LEGEND}{FAINT:#}");
            }
        }
    }

    /// The board with its candidates, and the pattern of any step.
    pub fn candidates(&self, marks: &PencilMarks, step: Option<&Step>) -> String {
        let rules = marks.board().rules();
        let width = symbol_width(rules, self.spelling);
        framed(rules, width, |cell| {
            self.cell(marks, step, cell, if width > 1 { "," } else { "" })
        })
    }

    fn cell(&self, marks: &PencilMarks, step: Option<&Step>, cell: Cell, gap: &str) -> String {
        if let Some(digit) = marks.board().get(cell) {
            return format!(" {FAINT}{}{FAINT:#} ", self.spelling.spell(digit));
        }
        let candidate = |digit| {
            let symbol = self.spelling.spell(digit);
            let is_in = |list: &[Candidate]| {
                list.iter()
                    .any(|own| (own.cell, own.digit) == (cell, digit))
            };
            match step {
                Some(step) if is_in(&step.removed) => format!("{BAD}[{symbol}]{BAD:#}"),
                Some(step) if is_in(&step.placed) => format!("{GOOD}({symbol}){GOOD:#}"),
                Some(step) if is_in(&step.candidates) => format!("{GOOD}{symbol}{GOOD:#}"),
                _ => symbol,
            }
        };
        let sign = if step.is_some_and(|step| step.cells.contains(&cell)) {
            '*'
        } else {
            ' '
        };
        format!(
            "{sign}{} ",
            Vec::from_iter(marks.get(cell).iter().map(candidate)).join(gap)
        )
    }
}
