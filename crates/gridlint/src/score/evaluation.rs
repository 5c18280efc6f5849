//! Adding up a run whose answers may share puzzles, and may fall into groups.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{AnswerVerdict, Label, Score, ScoreSummary};

/// Adds up scores in any order, by puzzle and by group.
///
/// ```
/// use gridlint::{Board, Evaluation, Label, Score};
///
/// let puzzle: Board = "12.. 34.. .... ....".parse()?;
/// let answer: Board = "1234 3412 2143 4321".parse()?;
/// let (mut evaluation, easy) = (Evaluation::default(), Label::Text("easy".into()));
/// evaluation.add(7, Some(&easy), &Score::new(&puzzle, Some(&answer)));
/// evaluation.add(7, Some(&easy), &Score::new(&puzzle, None));
///
/// let summary = evaluation.into_summary();
/// assert_eq!(summary.samples().passes(), [(1, 0.5), (2, 1.0)]);
/// assert_eq!(summary.groups()[&easy].answers(), 2);
/// # Ok::<(), gridlint::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    whole: ScoreSummary,
    groups: Vec<ScoreSummary>,
    /// The place of each label's group.
    places: BTreeMap<Label, usize>,
    /// The answers and solved answers of each puzzle that is not closed, in each group that it is in.
    open: BTreeMap<(u64, usize), (u64, u64)>,
    counts_missing: bool,
}

/// The place of the answers that are in no group.
const NO_GROUP: usize = usize::MAX;

impl Evaluation {
    /// An evaluation whose summary says how many puzzles had no answer, even if that is none.
    pub fn counting_missing() -> Self {
        Self {
            counts_missing: true,
            ..Self::default()
        }
    }

    /// Counts an answer. Those with the same number for their `puzzle` are samples of one.
    pub fn add(&mut self, puzzle: u64, group: Option<&Label>, score: &Score) {
        let place = self.place_of(group);
        self.whole.add(score);
        self.groups
            .get_mut(place)
            .into_iter()
            .for_each(|group| group.add(score));
        let (answers, solved) = self.open.entry((puzzle, place)).or_default();
        *answers += 1;
        *solved += u64::from(score.verdict == AnswerVerdict::Solved);
    }

    /// Counts a puzzle that has no answer, with the `score` that it gets for none.
    pub fn add_missing(&mut self, group: Option<&Label>, score: &Score) {
        let place = self.place_of(group);
        for summary in [Some(&mut self.whole), self.groups.get_mut(place)]
            .into_iter()
            .flatten()
        {
            summary.add(score);
            *summary.missing.get_or_insert(0) += 1;
        }
    }

    /// Counts the answers of a summary. No puzzle of theirs may have any here.
    pub fn merge(&mut self, summary: &ScoreSummary) {
        self.whole.merge(summary);
    }

    /// Says that no puzzle so far has more answers, so that they take no more memory.
    pub fn close_puzzles(&mut self) {
        let mut total = (0, 0);
        while let Some(((puzzle, place), (answers, solved))) = self.open.pop_first() {
            if let Some(group) = self.groups.get_mut(place) {
                group.join(answers, solved);
            }
            total = (total.0 + answers, total.1 + solved);
            if self
                .open
                .first_key_value()
                .is_none_or(|(next, _)| next.0 != puzzle)
            {
                self.whole.join(total.0, total.1);
                total = (0, 0);
            }
        }
    }

    /// The totals, with a summary for each group.
    pub fn into_summary(mut self) -> ScoreSummary {
        self.close_puzzles();
        if self.counts_missing {
            for summary in self.groups.iter_mut().chain([&mut self.whole]) {
                summary.missing.get_or_insert(0);
            }
        }
        for (label, place) in self.places {
            let group = self.whole.groups.entry(label).or_default();
            group.merge(&self.groups[place]);
        }
        self.whole
    }

    fn place_of(&mut self, group: Option<&Label>) -> usize {
        let Some(label) = group else {
            return NO_GROUP;
        };
        self.places.get(label).copied().unwrap_or_else(|| {
            self.places.insert(label.clone(), self.groups.len());
            self.groups.push(ScoreSummary::default());
            self.groups.len() - 1
        })
    }
}
