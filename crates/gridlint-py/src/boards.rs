//! A batch of boards from Python: a list of strings, or an array of any integer type.

use std::ops::Range;

use gridlint::{Board, CellValue, Kernel, Rules, Verdict};
use gridlint_text::{Flaw, Pick, StringReader};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::settings::Settings;
use crate::value_error;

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
}

/// The same boards, where any thread can read them.
pub enum Boards<'a> {
    Numbers {
        values: Box<dyn Values + 'a>,
        rules: Rules,
    },
    Strings(&'a [PyBackedStr], Box<StringReader>, Rules),
}

impl Held<'_> {
    /// The boards must have the `known` rules, if there are any.
    pub fn open(
        &self,
        settings: &Settings,
        pick: Pick,
        known: Option<&Rules>,
    ) -> PyResult<Boards<'_>> {
        let given = known.cloned().or(settings.given_rules()?);
        let notation = settings.notation(given.as_ref());
        let (values, cells) = match self {
            Self::U8(array) => Numbers::of(array, settings.offset)?,
            Self::I64(array) => Numbers::of(array, settings.offset)?,
            Self::I32(array) => Numbers::of(array, settings.offset)?,
            Self::I16(array) => Numbers::of(array, settings.offset)?,
            Self::I8(array) => Numbers::of(array, settings.offset)?,
            Self::U16(array) => Numbers::of(array, settings.offset)?,
            Self::U32(array) => Numbers::of(array, settings.offset)?,
            Self::U64(array) => Numbers::of(array, settings.offset)?,
            Self::Strings(strings) => {
                let reader =
                    StringReader::new(strings.iter().map(|text| &**text), &notation?, pick);
                let rules = settings.rules(given, reader.size())?;
                return Ok(Boards::Strings(strings, reader.into(), rules));
            }
        };
        let rules = settings.rules(given, cells.isqrt())?;
        if cells != rules.cell_count() {
            let size = rules.size();
            return Err(value_error(format!(
                "expected {size}×{size} boards, but these have {cells} cells"
            )));
        }
        Ok(Boards::Numbers { values, rules })
    }
}

impl Boards<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers { values, .. } => values.len(),
            Self::Strings(strings, ..) => strings.len(),
        }
    }

    pub fn rules(&self) -> &Rules {
        match self {
            Self::Numbers { rules, .. } | Self::Strings(.., rules) => rules,
        }
    }

    pub fn get(&self, index: usize) -> Result<Board, Flaw> {
        match self {
            Self::Numbers { values, rules } => values.board(index, rules),
            Self::Strings(strings, reader, rules) => reader.read(&strings[index], rules),
        }
    }

    /// The board, or the error that names it as a malformed `noun`.
    pub fn require(&self, index: usize, noun: &str) -> PyResult<Board> {
        self.get(index).map_err(|flaw| {
            // The reader's messages are worded for files and flags.
            let flaw = flaw
                .to_string()
                .replace("--offset", "offset")
                .replace("--symbols ", "symbols=")
                .replace("the boards of this file", "these boards");
            value_error(format!("{noun} {index} is malformed: {flaw}"))
        })
    }

    /// The values, if a kernel can take them.
    pub fn classic_values(&self) -> Option<&dyn Values> {
        match self {
            Self::Numbers { values, rules } if *rules == Rules::CLASSIC => Some(&**values),
            _ => None,
        }
    }

    pub fn verdicts(&self, indices: Range<usize>, kernel: Kernel) -> Vec<Verdict> {
        match self.classic_values() {
            Some(values) => values.verdicts(indices, kernel),
            None => indices
                .map(|i| self.get(i).map_or(Verdict::Malformed, |b| b.verdict()))
                .collect(),
        }
    }
}

/// An array, whatever its integer type.
pub trait Values: Sync {
    fn len(&self) -> usize;
    fn board(&self, index: usize, rules: &Rules) -> Result<Board, Flaw>;
    /// For classic boards only.
    fn verdicts(&self, indices: Range<usize>, kernel: Kernel) -> Vec<Verdict>;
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

    fn verdicts(&self, indices: Range<usize>, kernel: Kernel) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(indices.len());
        kernel.check_values(
            &self.values.as_chunks().0[indices],
            self.offset,
            &mut verdicts,
        );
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
