//! A batch of boards from Python: strings, or an array of any integer type.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gridlint::{Board, CellValue, Checker, Digit, Kernel, Rules, Status, Verdict};
use gridlint_text::{Flaw, Pick, Reasoning, Stated, StringReader};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::chats::HeldStated;
use crate::convert::{Masked, value_error};
use crate::parallel::{Source, Watch};
use crate::settings::{Settings, reworded, undecided};
use crate::texts::{Column, HeldChunk, Texts};

/// The Python object, borrowed for the length of a call. Arrays are `(boards, cells)`, in C order.
#[derive(FromPyObject)]
pub enum Held<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I32(PyReadonlyArray2<'py, i32>),
    I16(PyReadonlyArray2<'py, i16>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
    Strings(Vec<PyBackedStr>),
    Arrow(Vec<HeldChunk<'py>>),
}

/// The same boards, where any thread can read them.
pub struct Boards<'a> {
    cells: Cells<'a>,
    rules: Rules,
    settings: &'a Settings,
    /// Whether a puzzle with rules of its own has a player's entries, or only its givens.
    takes_entries: bool,
    /// Whether such a puzzle must have the size of the others too, as for an array of results.
    has_one_size: bool,
    /// What the chats state that some of the strings were taken from.
    in_chats: Option<&'a HashMap<usize, HeldStated>>,
}

enum Cells<'a> {
    Numbers(Box<dyn Values + 'a>),
    Strings(Box<dyn Texts + 'a>, Box<StringReader>),
}

impl Held<'_> {
    /// The boards must have the `known` rules, if there are any.
    pub fn open<'a>(
        &'a self,
        settings: &'a Settings,
        pick: Pick,
        known: Option<&Rules>,
    ) -> PyResult<Boards<'a>> {
        let given = known.or(settings.rulebook.given());
        let (values, cells) = match self {
            Self::U8(array) => Numbers::of(array, settings.offset)?,
            Self::I64(array) => Numbers::of(array, settings.offset)?,
            Self::I32(array) => Numbers::of(array, settings.offset)?,
            Self::I16(array) => Numbers::of(array, settings.offset)?,
            Self::I8(array) => Numbers::of(array, settings.offset)?,
            Self::U16(array) => Numbers::of(array, settings.offset)?,
            Self::U32(array) => Numbers::of(array, settings.offset)?,
            Self::U64(array) => Numbers::of(array, settings.offset)?,
            Self::Strings(strings) => return Boards::of_texts(&strings[..], settings, pick, given),
            Self::Arrow(chunks) => {
                return Boards::of_texts(Column::open(chunks)?, settings, pick, given);
            }
        };
        let rules = rules(settings, given, cells.isqrt())?;
        if cells != rules.cell_count() {
            let size = rules.size();
            return Err(value_error(format!(
                "expected {size}×{size} boards, but these have {cells} cells"
            )));
        }
        Ok(Boards::new(Cells::Numbers(values), rules, settings))
    }
}

fn rules(settings: &Settings, given: Option<&Rules>, size: usize) -> PyResult<Rules> {
    let size = given.map_or(size, Rules::size);
    settings.rulebook.rules(size).map_err(value_error)
}

impl<'a> Boards<'a> {
    fn new(cells: Cells<'a>, rules: Rules, settings: &'a Settings) -> Self {
        Self {
            cells,
            rules,
            settings,
            takes_entries: false,
            has_one_size: false,
            in_chats: None,
        }
    }

    pub fn with_entries(self) -> Self {
        Self {
            takes_entries: true,
            ..self
        }
    }

    pub fn of_one_size(self) -> Self {
        Self {
            has_one_size: true,
            ..self
        }
    }

    pub fn taken_from(self, chats: &'a HashMap<usize, HeldStated>) -> Self {
        Self {
            in_chats: Some(chats),
            ..self
        }
    }

    /// What the words around a board state.
    pub fn stated(&self, index: usize) -> Stated {
        let mut stated = Stated::default();
        match (
            self.in_chats.and_then(|chats| chats.get(&index)),
            &self.cells,
        ) {
            (Some(held), _) => stated = held.open(),
            (None, Cells::Strings(texts, _)) => {
                stated.note_prompt("", texts.get(index), &self.settings.rulebook)
            }
            (None, Cells::Numbers(_)) => {}
        }
        stated
    }

    /// A plain board under any rules that those words name.
    pub fn under_stated(&self, board: Board, index: usize) -> Board {
        let Stated {
            mut rules, links, ..
        } = self.stated(index);
        rules.extend(links);
        if rules.is_empty() {
            return board;
        }
        board
            .with_rules(&board.rules().clone().with_unchecked(rules))
            .unwrap_or(board)
    }

    fn of_texts(
        texts: impl Texts + 'a,
        settings: &'a Settings,
        pick: Pick,
        given: Option<&Rules>,
    ) -> PyResult<Self> {
        let all = (0..texts.len()).map(|index| texts.get(index));
        let reader = StringReader::new(all, &settings.notation(given)?, pick);
        let rules = rules(settings, given, reader.size())?;
        let cells = Cells::Strings(Box::new(texts), reader.into());
        Ok(Self::new(cells, rules, settings))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn get(&self, index: usize) -> Result<Board, Flaw> {
        match &self.cells {
            Cells::Numbers(values) => values.board(index, &self.rules),
            Cells::Strings(texts, reader) => {
                let mut own = None;
                let board = reader.read(texts.get(index), &self.rules, |puzzle| {
                    self.settings.note(&puzzle);
                    own.insert(puzzle).played.clone()
                })?;
                if own.is_some()
                    && self.settings.rulebook.given().is_some()
                    && *board.rules() != self.rules
                {
                    let why =
                        "it has rules of its own, and they are not those of rules, box or regions";
                    return Err(Flaw::Syntax(why.into()));
                }
                if self.has_one_size && board.rules().size() != self.rules.size() {
                    return Err(Flaw::cell_count(board.values().len(), self.rules.size()));
                }
                let Some(mut puzzle) = own else {
                    return Ok(self.under_stated(board, index));
                };
                if let rules @ [_, ..] = &self.stated(index).rules[..] {
                    let more = puzzle
                        .with_unchecked(rules)
                        .map_err(|error| Flaw::Syntax(error.to_string()));
                    puzzle = Arc::new(more?);
                }
                Ok(puzzle.board(self.takes_entries, &self.settings.solver))
            }
        }
    }

    /// The values of a board that has another size than most.
    pub fn get_any_size(&self, index: usize) -> Option<Vec<u8>> {
        match &self.cells {
            Cells::Numbers(_) => None,
            Cells::Strings(texts, reader) => reader.read_any_size(texts.get(index)),
        }
    }

    /// A stored solution, under the rules of its puzzle, which may have its own.
    pub fn solution_to(&self, puzzle: Option<&Board>, index: usize) -> Result<Board, Flaw> {
        let Some(rules) = puzzle
            .map(Board::rules)
            .filter(|&rules| *rules != self.rules)
        else {
            return self.get(index);
        };
        let found = self.get(index);
        let values = found.as_ref().ok().map(|board| board.values().to_vec());
        let ruled = (values.or_else(|| self.get_any_size(index)))
            .and_then(|values| Board::from_values(&values, rules).ok());
        ruled.map_or(found, Ok)
    }

    pub fn answer_to(&self, puzzle: &Board, index: usize, starts_in: Reasoning) -> Option<Board> {
        match &self.cells {
            Cells::Numbers(values) => values.board(index, puzzle.rules()).ok(),
            Cells::Strings(texts, reader) => reader
                .habits()
                .read_answer(texts.get(index), puzzle, starts_in)
                .ok(),
        }
    }

    /// The board that was `found`, or else the error that names it as a malformed `noun`.
    pub fn require(
        &self,
        found: Result<Board, Flaw>,
        noun: &str,
        index: usize,
    ) -> PyResult<Option<Board>> {
        match found {
            Err(flaw) if !self.settings.masks => {
                let flaw = reworded(&flaw);
                Err(value_error(format!("{noun} {index} is malformed: {flaw}")))
            }
            found => Ok(found.ok()),
        }
    }

    /// The values, if a kernel can take them.
    pub fn classic_values(&self) -> Option<&dyn Values> {
        match &self.cells {
            Cells::Numbers(values) if self.rules == Rules::CLASSIC => Some(&**values),
            _ => None,
        }
    }

    /// Whether each is valid. One that is undecided is refused or masked, like a malformed one.
    pub fn validities(
        &self,
        indices: Range<usize>,
        kernel: Kernel,
        watch: &Watch<'_>,
    ) -> PyResult<Masked<Vec<bool>>> {
        let (mut verdicts, mut malformed) = (Vec::with_capacity(indices.len()), Vec::new());
        match &self.cells {
            // A kernel knows only the checked rules.
            _ if !self.rules.unchecked().is_empty() => {
                verdicts.resize(indices.len(), Verdict::Malformed)
            }
            Cells::Numbers(values) => {
                verdicts = values.verdicts(indices.clone(), &self.rules, kernel)
            }
            Cells::Strings(texts, reader) if reader.agrees_with_kernels() => {
                kernel.check_text_under(&self.rules, texts.slice(indices.clone()), &mut verdicts);
            }
            Cells::Strings(..) => verdicts.resize(indices.len(), Verdict::Malformed),
        }
        // What a kernel cannot read may be a board in another form.
        let mut valid = Vec::from_iter(verdicts.iter().map(|verdict| verdict.is_valid()));
        for ((index, verdict), valid) in indices.zip(verdicts).zip(&mut valid) {
            if verdict == Verdict::Malformed {
                watch.check()?;
                match self.validity(index)? {
                    Some(is_valid) => *valid = is_valid,
                    None => malformed.push(index),
                }
            }
        }
        Ok((valid, malformed))
    }

    fn validity(&self, index: usize) -> PyResult<Option<bool>> {
        let (Some(board), checker) = (self.item(index)?, Checker::new()) else {
            return Ok(None);
        };
        match checker.status(&board) {
            Status::Undecided if self.settings.masks => Ok(None),
            Status::Undecided => {
                let finding = checker.explain(Status::Undecided, board);
                Err(undecided("board", index, &finding, &finding.unchecked()))
            }
            status => Ok(Some(status == Status::Valid)),
        }
    }
}

impl Source for Boards<'_> {
    type Item = Board;

    fn len(&self) -> usize {
        match &self.cells {
            Cells::Numbers(values) => values.len(),
            Cells::Strings(texts, _) => texts.len(),
        }
    }

    fn item(&self, index: usize) -> PyResult<Option<Board>> {
        self.require(self.get(index), "board", index)
    }
}

/// An array, whatever its integer type.
pub trait Values: Sync {
    fn len(&self) -> usize;
    fn board(&self, index: usize, rules: &Rules) -> Result<Board, Flaw>;
    fn verdicts(&self, indices: Range<usize>, rules: &Rules, kernel: Kernel) -> Vec<Verdict>;
    /// For classic boards only.
    fn bytes<'s>(
        &'s self,
        indices: Range<usize>,
        kernel: Kernel,
        buffer: &'s mut Vec<[u8; 81]>,
    ) -> &'s [[u8; 81]];
}

struct Numbers<'a, T> {
    values: &'a [T],
    cells: usize,
    offset: i64,
}

impl<'a, T: CellValue + Element> Numbers<'a, T> {
    fn of(
        array: &'a PyReadonlyArray2<'_, T>,
        offset: i64,
    ) -> PyResult<(Box<dyn Values + 'a>, usize)> {
        let cells = array.shape()[1];
        let numbers = Self {
            values: array.as_slice()?,
            cells,
            offset,
        };
        Ok((Box::new(numbers), cells))
    }
}

impl<T: CellValue> Numbers<'_, T> {
    fn narrow(&self, value: T) -> u8 {
        u8::try_from(value.into() - i128::from(self.offset)).unwrap_or(u8::MAX)
    }
}

impl<T: CellValue> Values for Numbers<'_, T> {
    fn len(&self) -> usize {
        self.values.len() / self.cells
    }

    fn board(&self, index: usize, rules: &Rules) -> Result<Board, Flaw> {
        let values = &self.values[index * self.cells..][..self.cells];
        let bytes: Vec<u8> = values.iter().map(|&value| self.narrow(value)).collect();
        Board::from_values(&bytes, rules).map_err(|error| match error {
            gridlint::Error::Value { cell, size, .. } => Flaw::Value {
                cell,
                found: values[cell.row() * size + cell.column()].into(),
                size,
                offset: self.offset,
            },
            other => Flaw::Syntax(other.to_string()),
        })
    }

    fn verdicts(&self, indices: Range<usize>, rules: &Rules, kernel: Kernel) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(indices.len());
        let values = &self.values[indices.start * self.cells..indices.end * self.cells];
        if *rules == Rules::CLASSIC {
            kernel.check_values(values.as_chunks().0, self.offset, &mut verdicts);
            return verdicts;
        }
        let symbols: [u8; 256] = std::array::from_fn(|value| match value {
            0 => b'.',
            _ => Digit::new(value as u8).map_or(b'!', |digit| digit.symbol() as u8),
        });
        let symbol = |&value: &T| symbols[usize::from(self.narrow(value))];
        let text: Vec<u8> = values.iter().map(symbol).collect();
        kernel.check_text_under(rules, text.chunks_exact(self.cells), &mut verdicts);
        verdicts
    }

    fn bytes<'s>(
        &'s self,
        indices: Range<usize>,
        kernel: Kernel,
        buffer: &'s mut Vec<[u8; 81]>,
    ) -> &'s [[u8; 81]] {
        kernel.narrow(&self.values.as_chunks().0[indices], self.offset, buffer)
    }
}
