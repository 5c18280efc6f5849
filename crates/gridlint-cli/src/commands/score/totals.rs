//! What a whole run comes to.

use gridlint::{Board, Kernel, Score, ScoreSummary};

pub struct Totals {
    pub summary: ScoreSummary,
    /// Those whose givens have a conflict.
    pub clashing_puzzles: u64,
    kernel: Kernel,
}

impl Totals {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            summary: ScoreSummary::default(),
            clashing_puzzles: 0,
            kernel,
        }
    }

    pub fn add(&mut self, puzzle: &Board, score: &Score) {
        self.summary.add(score);
        self.clashing_puzzles += u64::from(!puzzle.is_valid());
    }

    /// Scores classic boards by the batch, and counts them.
    pub fn add_classic(
        &mut self,
        puzzles: &[[u8; 81]],
        answers: &[[u8; 81]],
        stored: Option<&[[u8; 81]]>,
    ) -> Result<(), gridlint::Error> {
        let (mut scores, mut verdicts) = (Vec::with_capacity(puzzles.len()), Vec::new());
        (self.kernel).score_values(puzzles, answers, stored, &mut scores)?;
        scores.iter().for_each(|score| self.summary.add(score));
        self.kernel.check_values(puzzles, 0, &mut verdicts);
        self.clashing_puzzles += verdicts
            .iter()
            .filter(|verdict| !verdict.is_valid())
            .count() as u64;
        Ok(())
    }
}
