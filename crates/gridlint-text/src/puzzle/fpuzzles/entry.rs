//! The values that clues are written in.

use std::cell::RefCell;

use gridlint::phrase;
use gridlint::phrase::quoted;
use gridlint::{Cell, Digit, Edge};
use serde_json::Value as Json;

use crate::Rulebook;
use crate::puzzle::json::{Reading, is_unknown, is_unset, list, number, shown, unknown_keys};

/// An object in the list of a rule, or in the grid.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub json: &'a Json,
    pub size: usize,
    /// The keys that have been read of it.
    pub asked: &'a RefCell<Vec<&'static str>>,
}

/// Keys that only say how something is drawn, where its mark is, or what a player has noted.
const LOOKS: [&str; 14] = [
    "c",
    "cArray",
    "candidates",
    "cell",
    "cells",
    "centerPencilMarks",
    "color",
    "cornerPencilMarks",
    "direction",
    "fromConstraint",
    "height",
    "highlight",
    "size",
    "width",
];

impl<'a> Entry<'a> {
    pub fn get(self, key: &'static str) -> &'a Json {
        self.asked.borrow_mut().push(key);
        &self.json[key]
    }

    /// Fails if it has a key that was not read, and could change what it means.
    pub fn finish(self, rulebook: &Rulebook) -> Reading<()> {
        let asked = self.asked.take();
        // An editor's own keys start with an underscore.
        let is_look = |key: &str| {
            LOOKS.contains(&key)
                || key.ends_with('C')
                || key.starts_with("is")
                || key.starts_with('_')
        };
        let mut members = self.json.as_object().into_iter().flatten();
        let unknown = members.find(|(key, value)| {
            let is_set = !is_unset(value) || value.is_boolean();
            is_set && !asked.contains(&key.as_str()) && !is_look(key) && !rulebook.ignores(key)
        });
        unknown.map_or(Ok(()), |(key, _)| Err(unknown_keys(phrase!("key"), &[key])))
    }

    pub fn cell(self) -> Reading<Cell> {
        self.cell_named(self.required("cell")?)
    }

    pub fn cells(self) -> Reading<Vec<Cell>> {
        self.cells_under("cells")
    }

    pub fn cells_under(self, key: &'static str) -> Reading<Vec<Cell>> {
        self.cells_in(self.required(key)?)
    }

    pub fn pair(self) -> Reading<[Cell; 2]> {
        let wrong = |cells: Vec<Cell>| {
            phrase!("a clue has {count} cells, and needs 2", count = cells.len()).into()
        };
        self.cells()?.try_into().map_err(wrong)
    }

    /// Those that are long enough to say anything. An editor leaves stubs behind.
    pub fn lines(self) -> Reading<Vec<Vec<Cell>>> {
        let lines = list(self.required("lines")?)?.iter();
        let lines: Reading<Vec<_>> = lines.map(|line| self.cells_in(line)).collect();
        Ok(lines?.into_iter().filter(|line| line.len() > 1).collect())
    }

    /// Where its cell is, which is just outside the grid.
    pub fn edge(self) -> Reading<Edge> {
        let name = self.required("cell")?;
        let (inside, past) = (1..=self.size, self.size + 1);
        match position(name)? {
            (0, column) if inside.contains(&column) => Ok(Edge::Top(column - 1)),
            (row, 0) if inside.contains(&row) => Ok(Edge::Left(row - 1)),
            (row, column) if row == past && inside.contains(&column) => {
                Ok(Edge::Bottom(column - 1))
            }
            (row, column) if column == past && inside.contains(&row) => Ok(Edge::Right(row - 1)),
            _ => Err(phrase!(
                "{value} is not just outside a row or column",
                value = shown(name)
            )
            .into()),
        }
    }

    /// The cells on the diagonal that starts at its cell, which is just outside the grid.
    pub fn diagonal(self) -> Reading<Vec<Cell>> {
        let direction = self.required("direction")?;
        let (down, right) = match direction.as_str().map(str::to_ascii_uppercase).as_deref() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => {
                return Err(phrase!(
                    "{value} is no direction, such as \"DR\"",
                    value = shown(direction)
                )
                .into());
            }
        };
        let step = |&(row, column): &(usize, usize)| {
            let next = (
                row.checked_add_signed(down)?,
                column.checked_add_signed(right)?,
            );
            Some(next)
                .filter(|(row, column)| [row, column].iter().all(|at| (1..=self.size).contains(at)))
        };
        let name = self.required("cell")?;
        let first = step(&position(name)?)
            .ok_or_else(|| phrase!("{value} points away from the board", value = shown(name)))?;
        Ok(std::iter::successors(Some(first), step)
            .map(|(row, column)| Cell::new(row - 1, column - 1))
            .collect())
    }

    /// Its `value`, if that is set and known.
    pub fn number(self) -> Reading<Option<u32>> {
        Some(self.get("value"))
            .filter(|value| !is_unset(value) && !is_unknown(value))
            .map(number)
            .transpose()
    }

    pub fn digits(self, key: &'static str) -> Reading<Vec<Digit>> {
        match self.get(key) {
            Json::Null => Ok(Vec::new()),
            values => list(values)?
                .iter()
                .filter(|value| !is_unknown(value))
                .map(|value| self.digit(value))
                .collect(),
        }
    }

    pub fn digit(self, value: &Json) -> Reading<Digit> {
        let fitting = number(value)
            .ok()
            .filter(|&number| number as usize <= self.size);
        let digit = fitting.and_then(|number| Digit::new(number as u8));
        digit.ok_or_else(|| {
            phrase!(
                "{value} is no digit from 1 to {size}",
                value = shown(value),
                size = self.size
            )
            .into()
        })
    }

    fn required(self, key: &'static str) -> Reading<&'a Json> {
        Some(self.get(key))
            .filter(|value| !value.is_null())
            .ok_or_else(|| phrase!("a clue has no {key}", key = quoted(key)).into())
    }

    fn cells_in(self, names: &Json) -> Reading<Vec<Cell>> {
        list(names)?
            .iter()
            .map(|name| self.cell_named(name))
            .collect()
    }

    fn cell_named(self, name: &Json) -> Reading<Cell> {
        match position(name)? {
            (row @ 1.., column @ 1..) if row.max(column) <= self.size => {
                Ok(Cell::new(row - 1, column - 1))
            }
            _ => Err(phrase!(
                "{value} is not on the {size}×{size} board",
                value = shown(name),
                size = self.size
            )
            .into()),
        }
    }
}

/// The row and column of a name such as `R1C1`, as they are written.
pub(super) fn position(name: &Json) -> Reading<(usize, usize)> {
    let numbers = || {
        let (row, column) = name
            .as_str()?
            .trim()
            .strip_prefix(['R', 'r'])?
            .split_once(['C', 'c'])?;
        row.parse().ok().zip(column.parse().ok())
    };
    numbers().ok_or_else(|| {
        phrase!(
            "{value} is no cell's name, such as \"R1C1\"",
            value = shown(name)
        )
        .into()
    })
}
