//! One item of the text, and the values that its fields are written in.

use gridlint::phrase;
use gridlint::phrase::quoted;
use gridlint::{Cell, Digit, DigitSet, Edge};

use crate::puzzle::json::{Reading, excerpt};

/// Rows and columns past 9 are the letters from `a`.
const RADIX: u32 = 26;
const KEY_ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

#[derive(Clone, Copy)]
pub(super) struct Item<'t> {
    pub kind: &'t str,
    /// Its fields that are yet to be read, each after a `~`.
    rest: &'t str,
    /// That of the board.
    pub size: usize,
}

impl<'t> Item<'t> {
    pub fn all_in(section: &'t str) -> Reading<impl Iterator<Item = Self>> {
        let items = section.strip_prefix('.').ok_or_else(|| {
            let start = excerpt(section, 20);
            phrase!(
                "{start} is no board or killer, and does not start with a dot",
                start = quoted(start)
            )
        })?;
        Ok(items.split('.').map(|item| {
            let (kind, rest) = item.split_at(item.find('~').unwrap_or(item.len()));
            let kind = if kind.is_empty() { "Given" } else { kind };
            Self {
                kind,
                rest,
                size: 0,
            }
        }))
    }

    /// The next field. One that is missing is empty.
    pub fn field(&mut self) -> &'t str {
        let fields = self.rest.get(1..).unwrap_or_default();
        let (field, rest) = fields.split_at(fields.find('~').unwrap_or(fields.len()));
        self.rest = rest;
        field
    }

    /// All that are left.
    pub fn fields(&mut self) -> impl Iterator<Item = &'t str> + use<'t> {
        std::mem::take(&mut self.rest).split('~').skip(1)
    }

    /// Fails if a field is left that says anything.
    pub fn finish(mut self) -> Reading<()> {
        match self.fields().find(|field| !field.is_empty()) {
            Some(field) => Err(phrase!(
                "it has a field too many: {value}",
                value = quoted(excerpt(field, 20))
            )
            .into()),
            None => Ok(()),
        }
    }

    pub fn number(&mut self) -> Reading<u32> {
        number(self.field())
    }

    /// The next field, unless that is empty.
    pub fn number_if_any(&mut self) -> Reading<Option<u32>> {
        let field = Some(self.field()).filter(|field| !field.is_empty());
        field.map(number).transpose()
    }

    /// Whether the next field is a cell, where a number may come first.
    pub fn is_at_cell(mut self) -> bool {
        self.field().starts_with(['R', 'r'])
    }

    pub fn cell(&mut self) -> Reading<Cell> {
        let name = self.field();
        self.cell_named(name)
    }

    /// All the fields that are left.
    pub fn cells(&mut self) -> Reading<Vec<Cell>> {
        let names = Vec::from_iter(self.fields());
        self.cells_named(&names)
    }

    pub fn cells_named(&self, names: &[&str]) -> Reading<Vec<Cell>> {
        // A loop ends where it starts.
        match (names.len(), self.size * self.size + 1) {
            (0, _) => Err(phrase!("it has no cells").into()),
            (count, most) if count > most => {
                Err(phrase!("it has {count} cells, and may have {most}", count, most).into())
            }
            _ => names.iter().map(|name| self.cell_named(name)).collect(),
        }
    }

    pub fn cell_named(&self, name: &str) -> Reading<Cell> {
        let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else {
            return Err(phrase!(
                "{value} is no cell's name, such as \"R1C1\"",
                value = quoted(excerpt(name, 20))
            )
            .into());
        };
        let cell = self.index(row).zip(self.index(column));
        cell.map(|(row, column)| Cell::new(row, column))
            .ok_or_else(|| {
                phrase!(
                    "{name} is not on the {size}×{size} board",
                    name = quoted(name),
                    size = self.size
                )
                .into()
            })
    }

    /// The near and the far end of the row or column in the next field.
    pub fn edges(&mut self) -> Reading<[Edge; 2]> {
        let name = self.field();
        let edges = match *name.as_bytes() {
            [b'R' | b'r', row] => self.index(row).map(|at| [Edge::Left(at), Edge::Right(at)]),
            [b'C' | b'c', column] => self
                .index(column)
                .map(|at| [Edge::Top(at), Edge::Bottom(at)]),
            _ => None,
        };
        edges.ok_or_else(|| {
            phrase!(
                "{value} is no row or column of the board",
                value = quoted(excerpt(name, 20))
            )
            .into()
        })
    }

    fn index(&self, symbol: u8) -> Option<usize> {
        let number = char::from(symbol).to_digit(RADIX)? as usize;
        number.checked_sub(1).filter(|&index| index < self.size)
    }

    /// For each digit, those that may follow it. Older types have the last two of the alphabet swapped.
    pub fn table(&mut self) -> Reading<Vec<DigitSet>> {
        let is_old = self.kind.starts_with("Binary");
        let sextet = |symbol: u8| {
            let value = KEY_ALPHABET.iter().position(|&own| own == symbol);
            let value = value.ok_or_else(|| {
                phrase!(
                    "its key has {value} in it",
                    value = quoted(char::from(symbol))
                )
            })?;
            Ok(if is_old && value >= 62 {
                value ^ 1
            } else {
                value
            })
        };
        let key: Vec<usize> = self.field().bytes().map(sextet).collect::<Reading<_>>()?;
        let has_bit = |bit: usize| {
            key.get(bit / 6)
                .is_some_and(|own| own >> (bit % 6) & 1 == 1)
        };
        let partners = |first: usize| {
            let allowed = (0..self.size).filter(|second| has_bit(first * self.size + second));
            allowed
                .filter_map(|second| Digit::new(second as u8 + 1))
                .collect()
        };
        Ok((0..self.size).map(partners).collect())
    }

    /// The side that a `Shape` gives.
    pub fn shape(mut self) -> Reading<usize> {
        let (shape, range, rules) = (self.field(), self.field(), self.field());
        let side = shape
            .split_once('x')
            .filter(|(rows, columns)| rows == columns);
        let Some(side) = side.and_then(|(rows, _)| rows.parse::<usize>().ok()) else {
            return Err(phrase!(
                "{value} is no square, such as \"9x9\"",
                value = quoted(excerpt(shape, 20))
            )
            .into());
        };
        if !range.is_empty() && range.strip_prefix("1-").unwrap_or(range).parse() != Ok(side) {
            let range = excerpt(range, 20);
            return Err(phrase!(
                "the digits are {range}, and gridlint reads only 1 to {side}",
                range = quoted(range),
                side
            )
            .into());
        } else if !["", "Sudoku"].contains(&rules) {
            return Err(phrase!(
                "gridlint does not check a grid that is {value}",
                value = quoted(excerpt(rules, 20))
            )
            .into());
        }
        self.finish().map(|()| side)
    }
}

pub(super) fn number(field: &str) -> Reading<u32> {
    let why = |_| {
        phrase!(
            "{value} is no number that a clue can have",
            value = quoted(excerpt(field, 20))
        )
        .into()
    };
    field.parse().map_err(why)
}
