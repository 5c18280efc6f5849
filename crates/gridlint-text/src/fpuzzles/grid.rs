//! What the cells of a puzzle say: digits, regions and given candidates.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gridlint::{Cell, Constraint, Digit, Error, Rules};
use serde_json::Value as Json;

use super::entry::{Entry, Reading, is_unknown, is_unset, list, number, shown};
use crate::{Message, Rulebook};

pub(super) const MARKS: &str = "givenPencilMarks";

/// Where a puzzle comes from, as far as that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Link,
    Text,
    Table,
}

pub(super) struct Grid {
    /// A value for each cell, without a player's entries and with them.
    pub givens: Vec<u8>,
    pub played: Vec<u8>,
    /// The size and the units.
    pub rules: Rules,
    /// Whether the regions are those units. If not, they are among the constraints.
    pub is_tiled: bool,
    pub has_marks: bool,
    pub constraints: Vec<Constraint>,
}

impl Grid {
    pub fn read(puzzle: &Json, source: Source, rulebook: &Rulebook) -> Reading<Self> {
        let cells = cells(puzzle)?;
        let (size, asked) = (cells.len().isqrt(), &RefCell::default());
        let boxes = Rules::for_size(size).or_else(|_| Rules::from_boxes(1, size));
        let mut grid = Self {
            givens: Vec::new(),
            played: Vec::new(),
            rules: boxes.map_err(|error| error.to_string())?,
            is_tiled: true,
            has_marks: false,
            constraints: Vec::new(),
        };
        let (mut usual, mut stated) = (Vec::new(), Vec::new());
        for (cell, &json) in grid.rules.cells().zip(&cells) {
            let (entry, at) = (Entry { json, size, asked }, |why: Message| why.at(cell));
            let region = Some(entry.get("region")).filter(|region| !region.is_null());
            stated.push(
                region
                    .map(number)
                    .transpose()
                    .map_err(|why| at(why.at("region")))?,
            );
            usual.push(
                grid.rules
                    .units_of(cell)
                    .nth(2)
                    .map(|unit| unit.index() as u32),
            );
            grid.add(cell, entry, rulebook)
                .and_then(|()| entry.finish(rulebook))
                .map_err(at)?;
        }
        let mut regions =
            Vec::from_iter(stated.iter().zip(&usual).map(|(own, usual)| own.or(*usual)));
        let is_jigsaw = regions != usual && Rules::from_regions(&regions).is_ok();
        if !are_nulls_filler(puzzle, &cells, source, is_jigsaw) {
            let nulls = regions
                .iter_mut()
                .zip(&cells)
                .filter(|(_, cell)| cell.get("region") == Some(&Json::Null));
            nulls.for_each(|(region, _)| *region = None);
        }
        if regions != usual {
            grid.set_regions(&regions)
                .map_err(|error| error.to_string())?;
        }
        Ok(grid)
    }

    fn add(&mut self, cell: Cell, entry: Entry<'_>, rulebook: &Rulebook) -> Reading<()> {
        let value = Some(entry.get("value"))
            .filter(|value| !is_unset(value) && !is_unknown(value) && number(value) != Ok(0));
        let digit = value
            .map(|value| entry.digit(value))
            .transpose()?
            .map_or(0, Digit::get);
        let given = match entry.get("given") {
            Json::Bool(true) => digit,
            given if is_unset(given) => 0,
            given => return Err(format!("\"given\" is true or false, not {}", shown(given)).into()),
        };
        self.givens.push(given);
        self.played.push(digit);
        // On a given they are left over from before it was one.
        let has_marks = !is_unset(entry.get(MARKS)) && given == 0;
        self.has_marks |= has_marks;
        if has_marks && !rulebook.ignores(MARKS) {
            let marks = entry.digits(MARKS).map_err(|why| why.at(MARKS))?;
            self.constraints.push(Constraint::OneOf(cell, marks));
        }
        Ok(())
    }

    fn set_regions(&mut self, regions: &[Option<u32>]) -> Result<(), Error> {
        let (size, mut members) = (self.rules.size(), BTreeMap::<u32, Vec<Cell>>::new());
        for (cell, region) in self.rules.cells().zip(regions) {
            region.inspect(|&region| members.entry(region).or_default().push(cell));
        }
        if let Some(cells) = members.values().find(|cells| cells.len() > size) {
            let (cell, found, expected) = (cells[0], cells.len(), size);
            return Err(Error::RegionSize {
                cell,
                found,
                expected,
            });
        }
        self.is_tiled = members.len() == size && !regions.contains(&None);
        if self.is_tiled {
            self.rules = Rules::from_regions(regions)?;
        } else {
            self.rules = Rules::from_boxes(1, size)?;
            self.constraints
                .extend(members.into_values().map(Constraint::ExtraRegion));
        }
        Ok(())
    }
}

/// A null region means "in none", but a table gives each cell every key, with null for what it lacks.
/// Text that has been through one shows it by other nulls, or by being a jigsaw but for these.
fn are_nulls_filler(puzzle: &Json, cells: &[&Json], source: Source, is_jigsaw: bool) -> bool {
    let has_null = |object: &Json, keys: &[&str]| {
        keys.iter()
            .any(|key| object.get(key).is_some_and(Json::is_null))
    };
    let has_others = || {
        puzzle
            .as_object()
            .is_some_and(|keys| keys.values().any(Json::is_null))
            || cells.iter().any(|cell| has_null(cell, &["given", "value"]))
    };
    let has_every_key = cells.iter().all(|cell| cell.get("region").is_some());
    source == Source::Table
        || (source == Source::Text && has_every_key && (is_jigsaw || has_others()))
}

/// Row by row.
fn cells(puzzle: &Json) -> Reading<Vec<&Json>> {
    let rows = list(&puzzle["grid"])?;
    if !is_unset(&puzzle["size"]) && number(&puzzle["size"]) != Ok(rows.len() as u32) {
        return Err(format!(
            "it has {} rows, but the size is {}",
            rows.len(),
            shown(&puzzle["size"])
        )
        .into());
    }
    let mut cells = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        match list(row)? {
            row if row.len() == rows.len() => cells.extend(row),
            row => {
                return Err(format!(
                    "row {number} has {} cells, where a row has {}",
                    row.len(),
                    rows.len()
                )
                .into());
            }
        }
    }
    match cells.iter().find(|cell| !cell.is_object()) {
        Some(other) => Err(format!("a cell is an object, not {}", shown(other)).into()),
        None => Ok(cells),
    }
}
