use alloc::vec::Vec;

use super::{Cells, Score, StoredScore};
use crate::kernel::{GROUP, count_conflicts};
use crate::{CellValue, Error, Kernel, Verdict};

impl Kernel {
    /// Appends a [`Score`] for each answer to a classic puzzle. Values are read as
    /// [`check_values`](Self::check_values) reads them, and an answer with one out of range is unreadable.
    ///
    /// Fails if the batches differ in length, or at the first malformed puzzle.
    pub fn score_values<T: CellValue>(
        self,
        puzzles: &[[T; 81]],
        answers: &[[T; 81]],
        stored: Option<&[[T; 81]]>,
        offset: i64,
        scores: &mut Vec<Score>,
    ) -> Result<(), Error> {
        let mut lengths = [Some(answers), stored]
            .into_iter()
            .flatten()
            .map(<[_]>::len);
        if let Some(length) = lengths.find(|&length| length != puzzles.len()) {
            return Err(Error::UnequalBatches(puzzles.len(), length));
        }
        let [a, b, c] = &mut [[[0; 81]; GROUP]; 3];
        for first in (0..puzzles.len()).step_by(GROUP) {
            let group = first..puzzles.len().min(first + GROUP);
            let puzzles = self.narrow(&puzzles[group.clone()], offset, a);
            let answers = self.narrow(&answers[group.clone()], offset, b);
            let stored = stored.map(|stored| self.narrow(&stored[group], offset, c));
            (self.score_group(puzzles, answers, stored, scores))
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
        let verdicts = self.inspect_values(answers);
        let stored = stored.map(|boards| (boards, self.inspect_values(boards)));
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
