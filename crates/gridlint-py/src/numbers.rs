//! An array of boards, of any integer type.

use std::ops::Range;

use gridlint::{Board, CellValue, Digit, Kernel, Rules, Verdict};
use gridlint_text::Flaw;
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// An array, whatever its integer type.
pub trait Values: Send + Sync {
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

pub struct Numbers<'a, T> {
    values: &'a [T],
    cells: usize,
    offset: i64,
}

impl<'a, T: CellValue + Element> Numbers<'a, T> {
    pub fn of(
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
            other => other.into(),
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
