//! Adding up a run whose answers may share puzzles, and may fall into groups.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::comparison::{Tallies, Tally};
use super::{AnswerVerdict, Comparison, GameSummary, Label, Score, ScoreSummary};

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
    /// How many of its groups have been given a place.
    places: u32,
    /// How many puzzles each place had with so many answers, of which so many were solved.
    samples: BTreeMap<(u32, u64, u64), u64>,
    open: Vec<OpenAnswer>,
    counts_missing: bool,
    /// For each two places, the lower first, if the groups are compared.
    shared: Option<BTreeMap<[u32; 2], Tallies>>,
}

/// The place of the answers that are in no group.
const NO_GROUP: u32 = u32::MAX >> 1;

/// An answer that has been counted, and whose puzzle may have more. It is only for the command.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenAnswer([u8; 12]);

impl OpenAnswer {
    fn new(puzzle: u64, place: u32, is_solved: bool) -> Self {
        let outcome = place << 1 | u32::from(is_solved);
        let [bytes @ .., _, _, _, _] =
            (u128::from(outcome) << 64 | u128::from(puzzle)).to_le_bytes();
        Self(bytes)
    }

    /// The number of its puzzle.
    #[inline]
    pub fn puzzle(&self) -> u64 {
        let [puzzle @ .., _, _, _, _] = self.0;
        u64::from_le_bytes(puzzle)
    }

    fn place(&self) -> u32 {
        let [.., a, b, c, d] = self.0;
        u32::from_le_bytes([a, b, c, d]) >> 1
    }

    fn is_solved(&self) -> bool {
        self.0[8] & 1 == 1
    }

    /// Bytes that mean something only to its own evaluation.
    #[inline]
    pub fn to_bytes(self) -> [u8; 12] {
        self.0
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    #[inline]
    pub fn from_bytes(bytes: [u8; 12]) -> Self {
        Self(bytes)
    }
}

/// Drops most answers that are alone with their puzzle, which is far quicker than sorting them.
fn drop_most_loners(answers: &mut Vec<OpenAnswer>) {
    /// The odd number nearest to 2⁶⁴ over the golden ratio. It spreads numbers that count up.
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    const SLOTS_EACH: usize = 4;
    let mut counts = vec![0_u8; SLOTS_EACH * answers.len()];
    let slots = counts.len() as u128;
    let slot = |answer: &OpenAnswer| {
        ((u128::from(answer.puzzle().wrapping_mul(SPREAD)) * slots) >> u64::BITS) as usize
    };
    for slot in answers.iter().map(slot) {
        counts[slot] = counts[slot].saturating_add(1);
    }
    // A branch on each would be mispredicted.
    let mut kept = 0;
    for at in 0..answers.len() {
        answers[kept] = answers[at];
        kept += usize::from(counts[slot(&answers[at])] > 1);
    }
    answers.truncate(kept);
}

impl Evaluation {
    /// An evaluation whose summary says how many puzzles had no answer, even if that is none.
    pub fn counting_missing() -> Self {
        Self {
            counts_missing: true,
            ..Self::default()
        }
    }

    /// An evaluation that also [compares](Self::into_comparisons) each two groups.
    pub fn comparing() -> Self {
        Self {
            shared: Some(BTreeMap::new()),
            ..Self::default()
        }
    }

    /// Counts an answer. Those with the same number for their `puzzle` are samples of one.
    #[inline]
    pub fn add(&mut self, puzzle: u64, group: Option<&Label>, score: &Score) {
        let place = self.count(group, |summary| summary.add(score));
        let is_solved = score.verdict == AnswerVerdict::Solved;
        self.open.push(OpenAnswer::new(puzzle, place, is_solved));
    }

    /// Counts a puzzle that has no answer, with the `score` that it gets for none.
    pub fn add_missing(&mut self, group: Option<&Label>, score: &Score) {
        self.count(group, |summary| {
            summary.add(score);
            *summary.missing.get_or_insert(0) += 1;
        });
    }

    /// Counts the moves of an answer that was a game.
    pub fn add_game(&mut self, group: Option<&Label>, game: &GameSummary) {
        self.count(group, |summary| summary.add_games(game));
    }

    /// Counts the reward of an answer, from 0 to 1.
    pub fn add_reward(&mut self, group: Option<&Label>, reward: f64) {
        self.count(group, |summary| summary.add_rewards(1, reward));
    }

    /// The number of groups so far.
    pub fn group_count(&self) -> usize {
        self.whole.groups().len()
    }

    /// Counts the answers of a summary. No puzzle of theirs may have any here.
    pub fn merge(&mut self, summary: &ScoreSummary) {
        self.whole.merge(summary);
    }

    /// Says that no puzzle so far has more answers, so that they take no more memory.
    pub fn close_puzzles(&mut self) {
        let open = self.take_open();
        self.close(open);
    }

    /// Takes the answers whose puzzles are not closed, so that a long run can keep them on disk.
    /// Each must be handed back to [`close`](Self::close).
    #[doc(hidden)]
    pub fn take_open(&mut self) -> Vec<OpenAnswer> {
        core::mem::take(&mut self.open)
    }

    /// Closes the puzzles of these answers, which must be all that those have.
    #[doc(hidden)]
    pub fn close(&mut self, mut answers: Vec<OpenAnswer>) {
        drop_most_loners(&mut answers);
        let solved = |answers: &[OpenAnswer]| {
            answers.iter().filter(|answer| answer.is_solved()).count() as u64
        };
        let mut by_place: Vec<(u32, Tally)> = Vec::new();
        answers.sort_unstable_by_key(OpenAnswer::puzzle);
        let puzzles = answers.chunk_by_mut(|a, b| a.puzzle() == b.puzzle());
        for samples in puzzles.filter(|samples| samples.len() > 1) {
            self.whole.join(samples.len() as u64, solved(samples), 1);
            samples.sort_unstable_by_key(OpenAnswer::place);
            let groups = samples.chunk_by(|a, b| a.place() == b.place());
            by_place.clear();
            by_place.extend(
                groups
                    .filter(|own| own[0].place() != NO_GROUP)
                    .map(|own| (own[0].place(), (own.len() as u64, solved(own)))),
            );
            self.close_groups(&by_place);
        }
    }

    /// Counts what each group made of one puzzle.
    fn close_groups(&mut self, by_place: &[(u32, Tally)]) {
        for (index, &(place, tally @ (answers, solved))) in by_place.iter().enumerate() {
            if answers > 1 {
                *self.samples.entry((place, answers, solved)).or_default() += 1;
            }
            let Some(shared) = &mut self.shared else {
                continue;
            };
            for &(other_place, other) in &by_place[index + 1..] {
                let tallies = shared.entry([place, other_place]).or_default();
                *tallies.entry([tally, other]).or_default() += 1;
            }
        }
    }

    /// One for each two groups, if it is [comparing](Self::comparing). Those of the group with the highest
    /// share of solved answers come first.
    pub fn into_comparisons(mut self) -> Vec<Comparison> {
        self.close_puzzles();
        let Some(mut shared) = self.shared else {
            return Vec::new();
        };
        let share = |group: &ScoreSummary| group.rate(AnswerVerdict::Solved).value().unwrap_or(0.0);
        let groups = self.whole.groups().iter();
        let mut ranked = Vec::from_iter(
            groups.filter_map(|(label, group)| Some((label, group.place?, share(group)))),
        );
        ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut all = Vec::new();
        for (rank, &(a, a_place, _)) in ranked.iter().enumerate() {
            for &(b, b_place, _) in &ranked[rank + 1..] {
                let tallies = shared.remove(&[a_place, b_place]).unwrap_or_else(|| {
                    let turned = shared.remove(&[b_place, a_place]).unwrap_or_default();
                    turned
                        .into_iter()
                        .map(|([b, a], puzzles)| ([a, b], puzzles))
                        .collect()
                });
                all.push(Comparison::new(a.clone(), b.clone(), tallies));
            }
        }
        all
    }

    /// The totals, with a summary for each group.
    pub fn into_summary(mut self) -> ScoreSummary {
        self.close_puzzles();
        let none_missing = self.counts_missing.then_some(0);
        self.whole.missing = self.whole.missing.or(none_missing);
        let groups = self
            .whole
            .more
            .iter_mut()
            .flat_map(|more| more.groups.values_mut());
        for group in groups {
            let Some(place) = group.place.take() else {
                continue;
            };
            group.missing = group.missing.or(none_missing);
            for (&(_, answers, solved), &puzzles) in
                self.samples.range((place, 0, 0)..(place + 1, 0, 0))
            {
                group.join(answers, solved, puzzles);
            }
        }
        self.whole
    }

    /// Has `add` count something in the whole and in any group. Returns the place of that.
    #[inline]
    fn count(&mut self, group: Option<&Label>, add: impl Fn(&mut ScoreSummary)) -> u32 {
        add(&mut self.whole);
        let Some(label) = group else {
            return NO_GROUP;
        };
        let groups = &mut self.whole.more.get_or_insert_default().groups;
        let summary = match groups.get_mut(label) {
            Some(known) => known,
            None => groups.entry(label.clone()).or_default(),
        };
        add(summary);
        *summary.place.get_or_insert_with(|| {
            self.places += 1;
            self.places
        })
    }
}
