//! What a job works on: a batch of a file, or boards that a program holds.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Label, Rules, Status};
use gridlint_read::{Batch, HeldBatch, Tag, Use};
use gridlint_text::thresholds::CLASSIC_CELLS;
use gridlint_text::{Attempt, Flaw, Reasoning, Spelling, Stated, parse};

use crate::place::{Counted, Place};

/// The label that tells a puzzle.
pub const ID: usize = 0;
/// The field `id`, whichever is taken for the first.
pub(crate) const PLAIN_ID: usize = 1;
/// The first of the labels that answers are grouped by. The one to compare follows them.
pub const GROUP: usize = 2;

/// Boards, malformed records and replies that any thread can ask for by their index.
pub trait Records: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// Where one is.
    fn place(&self, index: usize) -> Place<'_>;

    /// Its board, or why it has none.
    fn board(&self, index: usize) -> Result<Board, Flaw>;

    /// How its board writes digits.
    fn spelling(&self, index: usize) -> Spelling;

    /// Its board or its moves, as an answer to `puzzle`, whose prompt leaves a reply in some reasoning.
    fn answer_to(
        &self,
        index: usize,
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Attempt, Flaw>;

    /// Its board as a stored solution, under the rules of its `puzzle` if it has that size.
    fn solution_to(&self, index: usize, puzzle: Option<&Board>) -> Result<Board, Flaw> {
        let board = self.board(index)?;
        let other = puzzle
            .map(Board::rules)
            .filter(|&rules| rules != board.rules());
        Ok(other
            .and_then(|rules| board.with_rules(rules).ok())
            .unwrap_or(board))
    }

    /// What its record states: rules that are not checked, and reasoning that a prompt opens.
    fn stated(&self, index: usize) -> Option<Cow<'_, Stated>>;

    /// Its value for a label, such as [`ID`].
    fn tag(&self, index: usize, label: usize) -> Option<&Tag>;

    /// Whether it is one more answer in the record of the one before.
    fn is_sibling(&self, index: usize) -> bool;

    /// A status for each of these.
    fn statuses(&self, indices: Range<usize>, checker: &Checker) -> Vec<Status>;

    /// The values of these as a kernel takes them, if most may be classic boards that need no more. It sets
    /// the flag of each of the `others`.
    fn classic<'s>(
        &'s self,
        indices: Range<usize>,
        room: &'s mut Vec<[u8; CLASSIC_CELLS]>,
        others: &mut [bool],
    ) -> Option<&'s [[u8; CLASSIC_CELLS]]>;

    /// Whether a search on one of them may take long.
    fn are_slow(&self) -> bool;

    /// The batch that they are, if they come from a file.
    fn batch(&self) -> Option<Batch<'_>> {
        None
    }
}

impl Records for HeldBatch {
    fn count(&self) -> usize {
        self.get().entries().len()
    }

    fn place(&self, index: usize) -> Place<'_> {
        let (origin, entry) = (self.get().origin(), self.get().entry(index));
        Place {
            name: Cow::Borrowed(&origin.name),
            counted: if origin.is_binary {
                Counted::Rows
            } else {
                Counted::Lines
            },
            number: entry.line(),
            field: entry.field().map(Cow::Borrowed),
        }
    }

    fn board(&self, index: usize) -> Result<Board, Flaw> {
        self.get().entry(index).board()
    }

    fn spelling(&self, index: usize) -> Spelling {
        self.get().entry(index).spelling()
    }

    fn answer_to(
        &self,
        index: usize,
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Attempt, Flaw> {
        let entry = self.get().entry(index);
        if let Some(text) = entry.reply() {
            return self.get().habits().read_attempt(text, puzzle, starts_in);
        } else if let Some(moves) = entry.game() {
            return Ok(Attempt::Game(moves.clone()));
        }
        let board = match entry.cells() {
            // The file has no rules of its own for a size that needs regions.
            cells if cells.len() == puzzle.values().len() => parse(cells, puzzle.rules()),
            _ => entry.board(),
        };
        match (board?, puzzle.rules()) {
            _ if starts_in != Reasoning::Closed => Err(Flaw::OnlyReasoning),
            (board, rules) if board.rules() == rules => Ok(board),
            (board, rules) => (board.with_rules(rules))
                .map_err(|_| Flaw::cell_count(board.values().len(), rules.size())),
        }
        .map(Attempt::Grid)
    }

    fn stated(&self, index: usize) -> Option<Cow<'_, Stated>> {
        self.get()
            .stated(index)
            .map(|stated| Cow::Borrowed(&**stated))
    }

    fn tag(&self, index: usize, label: usize) -> Option<&Tag> {
        self.get().tags(label).get(index)?.as_ref()
    }

    fn is_sibling(&self, index: usize) -> bool {
        self.get().entry(index).is_sibling()
    }

    fn statuses(&self, indices: Range<usize>, checker: &Checker) -> Vec<Status> {
        let mut all = self.get().statuses(checker);
        all.truncate(indices.end);
        all.drain(..indices.start);
        all
    }

    fn classic<'s>(
        &'s self,
        indices: Range<usize>,
        room: &'s mut Vec<[u8; CLASSIC_CELLS]>,
        others: &mut [bool],
    ) -> Option<&'s [[u8; CLASSIC_CELLS]]> {
        let batch = self.get();
        if batch.has_statements() || !batch.rules().any(|rules| rules == Rules::CLASSIC) {
            return None;
        }
        room.resize(indices.len(), [0; CLASSIC_CELLS]);
        for ((index, is_other), values) in indices.zip(others).zip(&mut *room) {
            let cells = batch.entry(index).cells().as_array();
            *is_other |= cells.is_none();
            // A dot comes before the digits, and so becomes 0 too.
            *values = (cells.unwrap_or(&[0; CLASSIC_CELLS])).map(|cell| cell.saturating_sub(b'0'));
        }
        Some(room)
    }

    fn are_slow(&self) -> bool {
        self.get().has_own_rules()
    }

    fn batch(&self) -> Option<Batch<'_>> {
        Some(self.get())
    }
}

/// Some records in a row. It is a whole batch, or some of one.
#[derive(Clone)]
pub struct Part<'a> {
    pub(crate) records: Arc<dyn Records + 'a>,
    pub(crate) indices: Range<usize>,
}

impl<'a> Part<'a> {
    pub(crate) fn whole(records: Arc<dyn Records + 'a>) -> Self {
        Self {
            indices: 0..records.count(),
            records,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.indices.len()
    }

    /// One of them, counted from the first.
    pub fn get(&self, index: usize) -> Record<'_> {
        Record {
            records: &*self.records,
            index: self.indices.start + index,
        }
    }

    /// Each of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The batch that they are of, if they come from a file.
    pub fn batch(&self) -> Option<Batch<'_>> {
        self.records.batch()
    }

    /// Some of them, counted from the first.
    pub(crate) fn slice(&self, Range { start, end }: Range<usize>) -> Self {
        Self {
            records: Arc::clone(&self.records),
            indices: self.indices.start + start..self.indices.start + end,
        }
    }

    /// How many of the first, up to the `most`, each start a record.
    pub(crate) fn count_before_sibling(&self, most: usize) -> usize {
        let (first, most) = (self.indices.start, most.min(self.len()));
        let sibling = match self.batch() {
            Some(batch) => (1..most).find(|at| batch.entry(first + at).is_sibling()),
            None => (1..most).find(|&at| self.get(at).is_sibling()),
        };
        sibling.unwrap_or(most)
    }

    /// Takes so many off the front.
    pub(crate) fn split_off(&mut self, count: usize) -> Self {
        let front = self.slice(0..count);
        self.indices.start += count;
        front
    }
}

/// One of some [`Records`].
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a dyn Records,
    index: usize,
}

impl<'a> Record<'a> {
    /// Where it is.
    pub fn place(self) -> Place<'a> {
        self.records.place(self.index)
    }

    /// Its board, or why it has none.
    pub fn board(self) -> Result<Board, Flaw> {
        self.records.board(self.index)
    }

    /// How its board writes digits.
    pub fn spelling(self) -> Spelling {
        self.records.spelling(self.index)
    }

    pub(crate) fn batch(self) -> Option<Batch<'a>> {
        self.records.batch()
    }

    pub(crate) fn answer_to(self, puzzle: &Board, starts_in: Reasoning) -> Result<Attempt, Flaw> {
        self.records.answer_to(self.index, puzzle, starts_in)
    }

    pub(crate) fn stated(self) -> Option<Cow<'a, Stated>> {
        self.records.stated(self.index)
    }

    pub(crate) fn tag(self, label: usize) -> Option<&'a Tag> {
        self.records.tag(self.index, label)
    }

    /// Its id, unless that is missing or empty.
    pub(crate) fn id(self) -> Option<&'a Label> {
        Some(&self.tag(ID)?.value).filter(|id| !matches!(id, Label::Null))
    }

    /// Whether its file has a field of puzzles, and it is in one of their solutions or answers.
    pub(crate) fn is_beside_puzzle(self) -> bool {
        self.batch().is_some_and(|batch| {
            let (plan, name) = (batch.plan(), batch.entry(self.index).field());
            let own = plan.fields.iter().find(|field| Some(&*field.name) == name);
            own.is_some_and(|field| matches!(field.usage, Use::Solution | Use::Answer))
                && plan.has(Use::Puzzle)
                && plan.doubts.iter().all(|doubt| doubt.about != Use::Puzzle)
        })
    }

    pub(crate) fn is_sibling(self) -> bool {
        self.records.is_sibling(self.index)
    }
}
