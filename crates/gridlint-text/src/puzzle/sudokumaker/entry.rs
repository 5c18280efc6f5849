//! One entry of the list of constraints, and the numbers that stand for places on the board.

use std::cell::RefCell;

use gridlint::phrase;
use gridlint::phrase::Phrase;
use gridlint::{Cell, Edge};
use serde_json::Value as Json;

use crate::puzzle::json::{Reading, is_unset, list, number, shown};

/// Keys that say nothing of what an entry demands.
const LOOKS: [&str; 5] = ["type", "name", "style", "disabled", "id"];

pub(super) struct Entry<'j> {
    pub json: &'j Json,
    pub kind: u32,
    pub size: usize,
    /// The keys that have been read of it.
    asked: RefCell<Vec<&'static str>>,
}

impl<'j> Entry<'j> {
    pub fn new(json: &'j Json, size: usize) -> Reading<Self> {
        Ok(Self {
            json,
            kind: number(&json["type"])
                .map_err(|why| why.within(phrase!("a constraint's type")))?,
            size,
            asked: RefCell::default(),
        })
    }

    pub fn get(&self, key: &'static str) -> &'j Json {
        self.asked.borrow_mut().push(key);
        &self.json[key]
    }

    /// The keys that were not read, and could change what it means.
    pub fn unread(&self) -> impl Iterator<Item = (&'j String, &'j Json)> {
        let members = self.json.as_object().into_iter().flatten();
        members.filter(|(key, _)| {
            !LOOKS.contains(&key.as_str()) && !self.asked.borrow().contains(&key.as_str())
        })
    }

    /// What `read` makes of each item under a key.
    pub fn each<T>(
        &self,
        key: &'static str,
        read: impl Fn(&'j Json) -> Reading<T>,
    ) -> Reading<Vec<T>> {
        items(self.get(key), read).map_err(|why| why.at(key))
    }

    /// The lists of cells under a key, less those that are too short to say anything.
    pub fn lines(&self, key: &'static str) -> Reading<Vec<Vec<Cell>>> {
        let mut lines = self.each(key, |line| self.cells(line))?;
        lines.retain(|line| line.len() > 1);
        Ok(lines)
    }

    pub fn cells(&self, numbers: &Json) -> Reading<Vec<Cell>> {
        items(numbers, |cell| self.cell(cell))
    }

    pub fn cell(&self, json: &Json) -> Reading<Cell> {
        let (row, column) = divided(json, self.size)?;
        self.on_board(row, column)
            .ok_or_else(|| self.misplaced(json, phrase!("cell")))
    }

    /// The two cells at an edge. Each row has those on the left of its cells, and then those below them.
    pub fn pair(&self, edge: &Json) -> Reading<[Cell; 2]> {
        let (row, index) = divided(edge, 2 * self.size)?;
        let cells = match index - self.size as isize {
            ..0 => self.on_board(row, index - 1).zip(self.on_board(row, index)),
            column => self
                .on_board(row, column)
                .zip(self.on_board(row + 1, column)),
        };
        cells
            .map(Into::into)
            .ok_or_else(|| self.misplaced(edge, phrase!("edge between two cells")))
    }

    /// The cells that meet at a corner.
    pub fn around(&self, corner: &Json) -> Reading<Vec<Cell>> {
        let (row, column) = divided(corner, self.size + 1)?;
        let steps = [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter();
        let cells =
            Vec::from_iter(steps.filter_map(|(up, left)| self.on_board(row - up, column - left)));
        Some(cells)
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| self.misplaced(corner, phrase!("corner")))
    }

    /// The row or column that a cell just outside the board looks along.
    pub fn edge(&self, outer: &Json) -> Reading<Edge> {
        let (inside, past) = (0..self.size as isize, self.size as isize);
        match self.outer(outer)? {
            (-1, column) if inside.contains(&column) => Ok(Edge::Top(column as usize)),
            (row, -1) if inside.contains(&row) => Ok(Edge::Left(row as usize)),
            (row, column) if row == past && inside.contains(&column) => {
                Ok(Edge::Bottom(column as usize))
            }
            (row, column) if column == past && inside.contains(&row) => {
                Ok(Edge::Right(row as usize))
            }
            _ => Err(self.misplaced(outer, phrase!("cell beside a row or column"))),
        }
    }

    /// The diagonal that a clue just outside the board points along.
    pub fn diagonal(&self, clue: &Json) -> Reading<Vec<Cell>> {
        let (row, column) = self.outer(&clue["outerCell"])?;
        let slope = match clue["diagonal"].as_f64() {
            Some(1.0) => -1,
            Some(-1.0) => 1,
            _ => {
                return Err(phrase!(
                    "a diagonal is 1 or -1, not {value}",
                    value = shown(&clue["diagonal"])
                )
                .into());
            }
        };
        let going = |down: isize| {
            let cells = (1..).map_while(|steps| {
                self.on_board(row + steps * down, column + steps * down * slope)
            });
            Some(Vec::from_iter(cells)).filter(|cells| !cells.is_empty())
        };
        let cells = going(1)
            .or_else(|| going(-1))
            .filter(|_| self.on_board(row, column).is_none());
        cells.ok_or_else(|| self.misplaced(&clue["outerCell"], phrase!("start of such a diagonal")))
    }

    fn outer(&self, json: &Json) -> Reading<(isize, isize)> {
        divided(json, self.size + 2).map(|(row, column)| (row - 1, column - 1))
    }

    fn on_board(&self, row: isize, column: isize) -> Option<Cell> {
        let inside = |at: isize| usize::try_from(at).ok().filter(|&at| at < self.size);
        Some(Cell::new(inside(row)?, inside(column)?))
    }

    fn misplaced(&self, json: &Json, place: Phrase) -> crate::Message {
        phrase!(
            "{value} is no {place} of the {size}×{size} board",
            value = shown(json),
            place,
            size = self.size
        )
        .into()
    }
}

/// What `read` makes of each item of a list, which may be missing.
pub(super) fn items<'j, T>(
    json: &'j Json,
    read: impl Fn(&'j Json) -> Reading<T>,
) -> Reading<Vec<T>> {
    match is_unset(json) {
        true => Ok(Vec::new()),
        false => list(json)?.iter().map(read).collect(),
    }
}

/// The `value` of a clue, if it has one.
pub(super) fn value(clue: &Json) -> Reading<Option<u32>> {
    Some(&clue["value"])
        .filter(|value| !is_unset(value))
        .map(number)
        .transpose()
}

/// The row and column of a place, where each row has so many.
fn divided(json: &Json, width: usize) -> Reading<(isize, isize)> {
    let place = number(json)? as usize;
    Ok(((place / width) as isize, (place % width) as isize))
}
