use alloc::vec::Vec;

use super::{Cells, Score, StoredScore};
use crate::kernel::{GROUP, count_conflicts};
use crate::{Error, Kernel, Verdict};

impl Kernel {
    /// Appends a [`Score`] for each answer to a classic puzzle. Values are 0 for a blank and 1 to 9
    /// for digits, as [`narrow`](Self::narrow) gives them. An answer with any other is unreadable.
    ///
    /// Fails if the batches differ in length, or at the first malformed puzzle.
    pub fn score_values(
        self,
        puzzles: &[[u8; 81]],
        answers: &[[u8; 81]],
        stored: Option<&[[u8; 81]]>,
        scores: &mut Vec<Score>,
    ) -> Result<(), Error> {
        let mut lengths = [Some(answers), stored]
            .into_iter()
            .flatten()
            .map(<[_]>::len);
        if let Some(length) = lengths.find(|&length| length != puzzles.len()) {
            return Err(Error::UnequalBatches(puzzles.len(), length));
        }
        for first in (0..puzzles.len()).step_by(GROUP) {
            let group = || first..puzzles.len().min(first + GROUP);
            let stored = stored.map(|stored| &stored[group()]);
            self.score_group(&puzzles[group()], &answers[group()], stored, scores)
                .map_err(|index| Error::MalformedPuzzle(first + index))?;
        }
        Ok(())
    }

    fn score_group(
        self,
        puzzles: &[[u8; 81]],
        answers: &[[u8; 81]],
        stored: Option<&[[u8; 81]]>,
        scores: &mut Vec<Score>,
    ) -> Result<(), usize> {
        let verdicts_of = |boards: &[[u8; 81]]| {
            let mut verdicts = Vec::with_capacity(boards.len());
            self.check_values(boards, 0, &mut verdicts);
            verdicts
        };
        let verdicts = verdicts_of(answers);
        let stored = stored.map(|boards| (boards, verdicts_of(boards)));
        self.vectorize(
            #[inline(always)]
            || {
                let is_malformed = |values: &[u8]| values.iter().copied().fold(0, u8::max) > 9;
                if is_malformed(puzzles.as_flattened()) {
                    return Err(puzzles
                        .iter()
                        .take_while(|puzzle| !is_malformed(*puzzle))
                        .count());
                }
                for (index, (puzzle, values)) in puzzles.iter().zip(answers).enumerate() {
                    let verdict = verdicts[index];
                    let conflicts = if verdict == Verdict::Conflict {
                        count_conflicts(values)
                    } else {
                        0
                    };
                    let answer = Cells { values, verdict };
                    let mut score = Score::of_values(puzzle, answer, conflicts);
                    if let Some((boards, verdicts)) = &stored {
                        let (values, verdict) = (&boards[index], verdicts[index]);
                        score.stored = Some(StoredScore::of_values(
                            puzzle,
                            answer,
                            Cells { values, verdict },
                        ));
                    }
                    scores.push(score);
                }
                Ok(())
            },
        )
    }
}
