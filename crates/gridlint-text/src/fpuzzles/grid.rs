//! What the cells of a puzzle say: digits, regions and given candidates.

use std::collections::BTreeMap;

use gridlint::{Cell, Constraint, Digit, Error, Rules};
use serde_json::Value as Json;

use super::entry::{Entry, Reading, is_unset, list, number, shown};

pub(super) const MARKS: &str = "givenPencilMarks";

pub(super) struct Grid {
    /// A value for each cell, without a player's entries and with them.
    pub givens: Vec<u8>,
    pub played: Vec<u8>,
    /// The size and the units.
    pub rules: Rules,
    /// Whether the regions are those units. If not, they are among the constraints.
    pub is_tiled: bool,
    pub constraints: Vec<Constraint>,
}

impl Grid {
    pub fn read(puzzle: &Json, reads_marks: bool) -> Reading<Self> {
        let cells = cells(puzzle)?;
        let size = cells.len().isqrt();
        let boxes = Rules::for_size(size).or_else(|_| Rules::from_boxes(1, size));
        let mut grid = Self {
            givens: Vec::new(),
            played: Vec::new(),
            rules: boxes.map_err(|error| error.to_string())?,
            is_tiled: true,
            constraints: Vec::new(),
        };
        // A table writes null for each key that a cell lacks, so there it cannot mean "in no region".
        let is_from_table = cells
            .iter()
            .any(|cell| cell.get("given") == Some(&Json::Null));
        let (mut regions, mut is_jigsaw) = (Vec::new(), false);
        for (cell, json) in grid.rules.cells().zip(cells) {
            let usual = grid
                .rules
                .units_of(cell)
                .nth(2)
                .map(|unit| unit.index() as u32);
            let region = match json.get("region") {
                Some(Json::Null) if !is_from_table => Ok(None),
                Some(Json::Null) | None => Ok(usual),
                Some(region) => number(region).map(Some),
            };
            let region = region.map_err(|why| format!("the region of {cell}: {why}"))?;
            is_jigsaw |= region != usual;
            regions.push(region);
            grid.add(cell, Entry { json, size }, reads_marks)
                .map_err(|why| format!("{cell}: {why}"))?;
        }
        if is_jigsaw {
            grid.set_regions(&regions)
                .map_err(|error| error.to_string())?;
        }
        Ok(grid)
    }

    fn add(&mut self, cell: Cell, entry: Entry<'_>, reads_marks: bool) -> Reading<()> {
        let value =
            Some(&entry.json["value"]).filter(|value| !is_unset(value) && number(value) != Ok(0));
        let digit = value
            .map(|value| entry.digit(value))
            .transpose()?
            .map_or(0, Digit::get);
        let given = match &entry.json["given"] {
            Json::Bool(true) => digit,
            given if is_unset(given) => 0,
            given => return Err(format!("\"given\" is true or false, not {}", shown(given))),
        };
        self.givens.push(given);
        self.played.push(digit);
        // On a given they are left over from before it was one.
        if given == 0 && reads_marks {
            let marks = entry
                .digits(MARKS)
                .map_err(|why| format!("{MARKS}: {why}"))?;
            self.constraints
                .extend((!marks.is_empty()).then_some(Constraint::OneOf(cell, marks)));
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
                .extend(members.into_values().map(Constraint::Region));
        }
        Ok(())
    }
}

/// Row by row.
fn cells(puzzle: &Json) -> Reading<Vec<&Json>> {
    let rows = list(&puzzle["grid"])?;
    if !is_unset(&puzzle["size"]) && number(&puzzle["size"]) != Ok(rows.len() as u32) {
        return Err(format!(
            "it has {} rows, but the size is {}",
            rows.len(),
            shown(&puzzle["size"])
        ));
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
                ));
            }
        }
    }
    match cells.iter().find(|cell| !cell.is_object()) {
        Some(other) => Err(format!("a cell is an object, not {}", shown(other))),
        None => Ok(cells),
    }
}
