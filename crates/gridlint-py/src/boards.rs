//! The boards that a program holds, as the records of a job.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, Checker, Kernel, Rules, Status, Verdict};
use gridlint_run::{Counted, Job, Place, Records, Tag};
use gridlint_text::thresholds::CLASSIC;
use gridlint_text::{
    Attempt, Flaw, Moves, Pick, Reasoning, Rulebook, Spelling, Stated, StringReader,
};

use crate::chats::HeldStated;
use crate::numbers::Values;
use crate::texts::Texts;

pub struct Boards<'a> {
    pub cells: Cells<'a>,
    /// Those of most of them.
    pub rules: Rules,
    pub rulebook: Arc<Rulebook>,
    pub job: &'a Job<'a>,
    pub role: Role,
    pub extras: Extras<'a>,
}

pub enum Cells<'a> {
    Numbers(Box<dyn Values + 'a>),
    Strings(Box<dyn Texts + 'a>, Box<StringReader>),
}

/// What a function takes its boards for.
#[derive(Clone, Copy)]
pub struct Role {
    /// What messages call each.
    pub noun: &'static str,
    pub pick: Pick,
    /// Whether a puzzle with rules of its own has a player's entries, or only its givens.
    pub takes_entries: bool,
    /// Whether such a puzzle must have the size of the others too, as for an array of results.
    pub has_one_size: bool,
    /// Whether each search is long, whatever the board.
    pub is_slow: bool,
}

impl Role {
    pub const GIVENS: Self = Self {
        noun: "board",
        pick: Pick::Only,
        takes_entries: false,
        has_one_size: false,
        is_slow: false,
    };
    pub const PLAYED: Self = Self {
        takes_entries: true,
        ..Self::GIVENS
    };
}

/// What is known of puzzles or answers beside their text.
#[derive(Default)]
pub struct Extras<'a> {
    /// Their values for each label, if they have any.
    pub tags: Vec<Vec<Tag>>,
    /// The moves of the answers that are games in a chat or a list.
    pub games: HashMap<usize, Moves>,
    /// The item that each answer is from, if some have several.
    pub sources: Option<&'a [usize]>,
    /// The answers whose request failed.
    pub failed: Option<&'a HashSet<usize>>,
    /// What the chats state that some puzzles were taken from.
    pub stated: Option<&'a HashMap<usize, HeldStated>>,
}

impl Boards<'_> {
    pub fn is_shared(&self) -> bool {
        self.count()
            > if self.are_slow() {
                1
            } else {
                gridlint_run::SEARCHED_AT_ONCE
            }
    }

    /// A plain board under any rules that the words or fields around it state.
    fn under_stated(&self, board: Board, index: usize) -> Result<Board, Flaw> {
        let Some(stated) = self.stated(index) else {
            return Ok(board);
        };
        let stated = [&stated.rules[..], &stated.links].concat();
        let rules = self.rulebook.with_stated(board.rules(), &stated)?;
        self.job.note_rules(&rules, None);
        Ok(board.with_rules(&rules)?)
    }

    fn read(&self, index: usize) -> Result<Board, Flaw> {
        let (texts, reader) = match &self.cells {
            Cells::Numbers(values) => return values.board(index, &self.rules),
            Cells::Strings(texts, reader) => (texts, reader),
        };
        let mut own = None;
        let board = reader.read(texts.get(index), &self.rules, |puzzle| {
            own.insert(puzzle).played.clone()
        })?;
        let Some(mut puzzle) = own else {
            return self.under_stated(board, index);
        };
        self.job.note_rules(&self.rules, Some(&puzzle));
        if self.rulebook.given().is_some() && *board.rules() != self.rules {
            return Err(Flaw::Syntax(gridlint::phrase::verbatim(
                "it has rules of its own, and they are not those of rules, box or regions",
            )));
        } else if self.role.has_one_size && board.rules().size() != self.rules.size() {
            return Err(Flaw::cell_count(board.values().len(), self.rules.size()));
        } else if let Some(stated) = self.stated(index).filter(|stated| !stated.rules.is_empty()) {
            puzzle = Arc::new(puzzle.with_unchecked(&stated.rules)?);
        }
        Ok(puzzle.board(self.role.takes_entries, &self.job.plain_solver()))
    }

    /// The values of a board that has another size than most.
    fn read_any_size(&self, index: usize) -> Option<Vec<u8>> {
        match &self.cells {
            Cells::Numbers(_) => None,
            Cells::Strings(texts, reader) => reader.read_any_size(texts.get(index)),
        }
    }
}

impl Records for Boards<'_> {
    fn count(&self) -> usize {
        match &self.cells {
            Cells::Numbers(values) => values.len(),
            Cells::Strings(texts, _) => texts.len(),
        }
    }

    fn place(&self, index: usize) -> Place<'_> {
        Place {
            name: self.role.noun.into(),
            counted: Counted::Items,
            number: index as u64,
            field: None,
        }
    }

    /// The puzzles that are scored may have any size.
    fn board(&self, index: usize) -> Result<Board, Flaw> {
        let of_another_size = || {
            let values = (self.role.pick == Pick::Puzzle && self.rulebook.given().is_none())
                .then(|| self.read_any_size(index))??;
            let board =
                Board::from_values(&values, &self.rulebook.rules(values.len().isqrt()).ok()?);
            self.under_stated(board.ok()?, index).ok()
        };
        self.read(index)
            .or_else(|flaw| of_another_size().ok_or(flaw))
    }

    fn spelling(&self, _: usize) -> Spelling {
        match &self.cells {
            Cells::Numbers(_) => Spelling::default(),
            Cells::Strings(_, reader) => reader.habits().spelling(reader.size()),
        }
    }

    fn answer_to(
        &self,
        index: usize,
        puzzle: &Board,
        starts_in: Reasoning,
    ) -> Result<Attempt, Flaw> {
        if let Some(moves) = self.extras.games.get(&index) {
            return Ok(Attempt::Game(moves.clone()));
        }
        match &self.cells {
            _ if self
                .extras
                .failed
                .is_some_and(|failed| failed.contains(&index)) =>
            {
                Err(Flaw::Failed)
            }
            Cells::Numbers(values) => values.board(index, puzzle.rules()).map(Attempt::Grid),
            Cells::Strings(texts, reader) => {
                reader
                    .habits()
                    .read_attempt(texts.get(index), puzzle, starts_in)
            }
        }
    }

    fn solution_to(&self, index: usize, puzzle: Option<&Board>) -> Result<Board, Flaw> {
        let found = self.read(index);
        let ruled = puzzle
            .map(Board::rules)
            .filter(|&rules| *rules != self.rules)
            .and_then(|rules| {
                let values = found.as_ref().ok().map(|board| board.values().to_vec());
                Board::from_values(&values.or_else(|| self.read_any_size(index))?, rules).ok()
            });
        ruled.map_or(found, Ok)
    }

    /// A reply states nothing.
    fn stated(&self, index: usize) -> Option<Cow<'_, Stated>> {
        let mut stated = Stated::default();
        match (
            self.extras.stated.and_then(|chats| chats.get(&index)),
            &self.cells,
        ) {
            (Some(held), _) => stated = held.open(),
            (None, Cells::Strings(texts, _)) if self.role.pick != Pick::Answer => {
                stated.note_prompt("", texts.get(index), &self.rulebook)
            }
            _ => {}
        }
        (!stated.is_empty()).then_some(Cow::Owned(stated))
    }

    fn tag(&self, index: usize, label: usize) -> Option<&Tag> {
        self.extras.tags.get(label)?.get(index)
    }

    fn is_sibling(&self, index: usize) -> bool {
        index > 0
            && self
                .extras
                .sources
                .is_some_and(|sources| sources[index - 1] == sources[index])
    }

    /// Python requires no more of a board than that it breaks no rule.
    fn statuses(&self, indices: Range<usize>, checker: &Checker) -> Vec<Status> {
        let (mut verdicts, kernel) = (Vec::with_capacity(indices.len()), kernel());
        match &self.cells {
            // A kernel knows only the checked rules.
            _ if !self.rules.unchecked().is_empty() => {}
            Cells::Numbers(values) => {
                verdicts = values.verdicts(indices.clone(), &self.rules, kernel)
            }
            Cells::Strings(texts, reader) if reader.agrees_with_kernels() => {
                kernel.check_text_under(&self.rules, texts.slice(indices.clone()), &mut verdicts);
            }
            Cells::Strings(..) => {}
        }
        verdicts.resize(indices.len(), Verdict::Malformed);
        let mut statuses = Vec::from_iter(verdicts.iter().map(|verdict| {
            if verdict.is_valid() {
                Status::Valid
            } else {
                Status::Conflict
            }
        }));
        // What a kernel cannot read may be a board in another form.
        if verdicts
            .iter()
            .fold(false, |any, &verdict| any | (verdict == Verdict::Malformed))
        {
            for ((index, status), _) in indices
                .zip(&mut statuses)
                .zip(verdicts)
                .filter(|(_, verdict)| *verdict == Verdict::Malformed)
            {
                *status = self
                    .board(index)
                    .map_or(Status::Malformed, |board| checker.status(&board));
            }
        }
        statuses
    }

    fn classic<'s>(
        &'s self,
        indices: Range<usize>,
        room: &'s mut Vec<[u8; 81]>,
        _: &mut [bool],
    ) -> Option<&'s [[u8; 81]]> {
        match &self.cells {
            Cells::Numbers(values) if self.rules == Rules::CLASSIC => {
                Some(values.bytes(indices, kernel(), room))
            }
            _ => None,
        }
    }

    fn are_slow(&self) -> bool {
        self.role.is_slow || self.rules.size() > CLASSIC || !self.rules.constraints().is_empty()
    }
}

/// The job has refused a wrong choice already.
fn kernel() -> Kernel {
    Kernel::from_env().unwrap_or_else(|_| Kernel::best())
}
