//! Cages and regions that a data set keeps in a field beside the board.

use gridlint::{Cell, Constraint, Rules, UncheckedRule};
use serde_json::{Map, Value as Json};

use super::coordinates::{Coordinates, Numbering};
use super::regions::{regions_from_labels, regions_from_text, regions_of, tiled_by};
use crate::words::Grouping;

const CELLS_KEYS: [&str; 5] = ["cells", "coordinates", "coords", "positions", "squares"];
const SUM_KEYS: [&str; 6] = ["sum", "total", "value", "target", "target_sum", "cage_sum"];
/// Any other key, such as the `op` of a KenKen, may change what a cage means.
const IDLE_KEYS: [&str; 7] = [
    "id",
    "cage_id",
    "region_id",
    "index",
    "color",
    "colour",
    "size",
];

/// A field's groups of cells, as it writes them.
pub struct RuleField {
    /// What they are.
    pub grouping: Grouping,
    /// How it names a cell.
    pub naming: Naming,
    groups: Vec<Group>,
}

/// How a field names its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// It has a label for each cell of the board.
    Labels,
    /// `r1c2`.
    Names,
    /// `{"row": 0, "column": 1}`.
    Keys,
    /// `[0, 1]`.
    Pairs,
}

struct Group {
    cells: Vec<[usize; 2]>,
    sum: Option<u32>,
}

/// What a field comes to on some board.
#[derive(PartialEq, Eq)]
pub enum FieldRule {
    /// Cages, or extra regions.
    Clues(Vec<Constraint>),
    /// Regions in place of the boxes.
    Units(Rules),
}

impl RuleField {
    /// What a field states, if that is understood.
    pub fn of(rule: &UncheckedRule) -> Option<Self> {
        let grouping = Grouping::named(rule.name.as_bytes())?;
        let json = serde_json::from_str(&rule.text)
            .or_else(|_| serde_json::from_str(&python_as_json(&rule.text)));
        let json: Json = json.unwrap_or_default();
        let listed = || {
            let mut naming = None;
            let groups = json
                .as_array()?
                .iter()
                .map(|json| Group::of(json, grouping, &mut naming));
            let groups = groups.collect::<Option<_>>()?;
            Some((naming?, groups))
        };
        let labelled = || {
            let units = labelled(&json, &rule.text).filter(|_| grouping == Grouping::Regions)?;
            Some((
                Naming::Labels,
                regions_of(&units)
                    .iter()
                    .map(|cells| Group::of_cells(cells))
                    .collect(),
            ))
        };
        let (naming, groups) = listed().or_else(labelled)?;
        Some(Self {
            grouping,
            naming,
            groups,
        })
    }

    /// The side of the board that it has regions for, if no boxes tile that.
    pub fn boxless_size(&self) -> Option<usize> {
        let size = self.groups.len();
        let is_tiled = Coordinates::USUAL
            .into_iter()
            .any(|own| matches!(self.read_by(size, own), Some(FieldRule::Units(_))));
        (is_tiled && Rules::for_size(size).is_err()).then_some(size)
    }

    /// Whether any of its cells has a 0.
    pub fn has_zero(&self) -> bool {
        self.groups
            .iter()
            .any(|group| group.cells.as_flattened().contains(&0))
    }

    /// Its rule on a board of this size, if all the coordinates that it may have, and that fit the board, give the same.
    pub fn read(&self, size: usize, numbering: &Numbering) -> Option<(FieldRule, Coordinates)> {
        let by_name = [Coordinates::by_rows(if self.has_zero() {
            0
        } else {
            numbering.name_origin
        })];
        let possible = if self.naming == Naming::Names {
            &by_name
        } else {
            &numbering.possible[..]
        };
        let mut fitting = possible
            .iter()
            .filter_map(|&own| Some((self.read_by(size, own)?, own)));
        let first = fitting.next()?;
        fitting.all(|other| other.0 == first.0).then_some(first)
    }

    /// The same, by these coordinates.
    pub fn read_by(&self, size: usize, coordinates: Coordinates) -> Option<FieldRule> {
        let groups = self.cells(size, coordinates)?;
        Some(match self.grouping {
            Grouping::Regions => {
                FieldRule::Units(tiled_by(&groups).filter(|units| units.size() == size)?)
            }
            Grouping::ExtraRegions => {
                FieldRule::Clues(groups.into_iter().map(Constraint::ExtraRegion).collect())
            }
            Grouping::Cages => {
                let cages = groups.into_iter().zip(&self.groups);
                FieldRule::Clues(
                    cages
                        .map(|(cells, own)| Constraint::Cage(cells, own.sum))
                        .collect(),
                )
            }
        })
    }

    /// Whether a full board with these digits keeps it, by these coordinates.
    pub fn is_kept_by(&self, digits: &[u8], coordinates: Coordinates) -> bool {
        let size = digits.len().isqrt();
        let is_kept = |(cells, own): (&Vec<Cell>, &Group)| {
            let held = Vec::from_iter(
                cells
                    .iter()
                    .map(|cell| u32::from(digits[cell.row() * size + cell.column()])),
            );
            (1..held.len()).all(|at| !held[..at].contains(&held[at]))
                && own.sum.is_none_or(|sum| sum == held.iter().sum::<u32>())
        };
        (self.cells(size, coordinates))
            .is_some_and(|groups| groups.iter().zip(&self.groups).all(is_kept))
    }

    /// Those of each group, if all are on the board.
    fn cells(&self, size: usize, coordinates: Coordinates) -> Option<Vec<Vec<Cell>>> {
        let origin = if self.naming == Naming::Labels {
            0
        } else {
            coordinates.origin
        };
        let first = usize::from(coordinates.is_transposed && self.naming == Naming::Pairs);
        let index = |number: usize| number.checked_sub(origin).filter(|&index| index < size);
        let cell = |numbers: &[usize; 2]| {
            Some(Cell::new(
                index(numbers[first])?,
                index(numbers[1 - first])?,
            ))
        };
        let cells = |group: &Group| group.cells.iter().map(cell).collect();
        self.groups.iter().map(cells).collect()
    }
}

impl Group {
    /// All cells must have one `naming`.
    fn of(json: &Json, grouping: Grouping, naming: &mut Option<Naming>) -> Option<Self> {
        let (cells, sum) = match (json, grouping) {
            (Json::Object(members), _) => under_keys(members)?,
            (Json::Array(pair), Grouping::Cages) => match &pair[..] {
                [cells @ Json::Array(_), sum] | [sum, cells] => (cells, Some(sum)),
                _ => return None,
            },
            _ => (json, None),
        };
        let sum = match (sum, grouping == Grouping::Cages) {
            (None, false) | (Some(Json::Null), _) => None,
            (Some(sum), true) => Some(whole(sum)? as u32).filter(|&sum| sum > 0),
            _ => return None,
        };
        let cell = |json| {
            position(json)
                .filter(|own| own.1 == *naming.get_or_insert(own.1))
                .map(|own| own.0)
        };
        let cells: Vec<_> = cells.as_array()?.iter().map(cell).collect::<Option<_>>()?;
        (!cells.is_empty()).then_some(Self { cells, sum })
    }

    fn of_cells(cells: &[Cell]) -> Self {
        let cells = cells
            .iter()
            .map(|cell| [cell.row(), cell.column()])
            .collect();
        Self { cells, sum: None }
    }
}

/// The cells of an object, and any sum.
fn under_keys(members: &Map<String, Json>) -> Option<(&Json, Option<&Json>)> {
    let (mut cells, mut sum) = (None, None);
    for (key, value) in members {
        let key = &*key.to_lowercase();
        if CELLS_KEYS.contains(&key) && cells.is_none() {
            cells = Some(value);
        } else if SUM_KEYS.contains(&key) && sum.is_none_or(Json::is_null) {
            sum = Some(value);
        } else if !IDLE_KEYS.contains(&key) && !value.is_null() {
            return None;
        }
    }
    Some((cells?, sum))
}

fn position(json: &Json) -> Option<([usize; 2], Naming)> {
    let under = |keys: &[&str]| whole(keys.iter().find_map(|key| json.get(key))?);
    Some(match json {
        Json::Array(pair) if pair.len() == 2 => {
            ([whole(&pair[0])?, whole(&pair[1])?], Naming::Pairs)
        }
        Json::Object(keys) if keys.len() == 2 => (
            [under(&["row", "r"])?, under(&["column", "col", "c"])?],
            Naming::Keys,
        ),
        Json::String(name) => {
            let (row, column) = name
                .trim()
                .strip_prefix(['r', 'R'])?
                .split_once(['c', 'C'])?;
            ([row.parse().ok()?, column.parse().ok()?], Naming::Names)
        }
        _ => return None,
    })
}

fn whole(json: &Json) -> Option<usize> {
    let number = json
        .as_f64()
        .or_else(|| json.as_str()?.trim().parse().ok())?;
    (f64::from(number as u16) == number).then_some(number as usize)
}

/// The regions of a label for each cell, in a list, a matrix or the `text` itself.
fn labelled(json: &Json, text: &str) -> Option<Rules> {
    let Json::Array(items) = json else {
        return regions_from_text(text).ok().filter(|_| !json.is_object());
    };
    let labels = items.iter().flat_map(|item| {
        item.as_array()
            .map_or(std::slice::from_ref(item), |row| row)
    });
    let word = |label: &Json| match label {
        Json::String(word) => Some(word.clone()),
        _ => whole(label).map(|number| number.to_string()),
    };
    let labels: Vec<String> = labels.map(word).collect::<Option<_>>()?;
    regions_from_labels(&Vec::from_iter(labels.iter().map(String::as_str))).ok()
}

/// pandas writes a list into CSV as Python shows it.
fn python_as_json(text: &str) -> String {
    let changes = [
        ("'", "\""),
        ("(", "["),
        (",)", "]"),
        (")", "]"),
        ("None", "null"),
    ];
    (changes.iter()).fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}
