//! What each type of constraint stands for.

use std::collections::BTreeSet;

use gridlint::Constraint::{self, *};
use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};
use gridlint::{Cell, Edge, Relation, Rules};
use serde_json::Value as Json;

use super::entry::{Entry, items, value};
use crate::Message;
use crate::puzzle::draft::Draft;
use crate::puzzle::json::{Reading, digit, excerpt, is_unset, number, shown};

pub(super) const REGIONS: u32 = 1;
pub(super) const ROWS_AND_COLUMNS: u32 = 2003;
const DIFFERENCES: u32 = 200;
const RATIOS: u32 = 201;

type Line = fn(Vec<Cell>) -> Constraint;
type Constraints = Reading<Vec<Constraint>>;

/// Adds what one of `all` the entries says.
pub(super) fn add(entry: &Entry<'_>, all: &[Entry<'_>], draft: &mut Draft<'_>) -> Reading<()> {
    let at = |why: Message| why.within(phrase!("type {kind}", kind = entry.kind));
    if let Some(name) = unchecked_name(entry) {
        draft.add_unchecked_json(&name, entry.json);
        return Ok(());
    } else if let Some(what) = unsupported(entry).map_err(at)? {
        let kind = entry.kind.to_string();
        return draft.refuse(
            &kind,
            phrase!("type {kind}, {what}", kind = verbatim(&kind), what),
        );
    }
    match entry.kind {
        // Fog hides clues, but leaves the solutions as they are.
        4000 | 4001 => return Ok(()),
        REGIONS => regions(entry, draft).map_err(at)?,
        404 => {
            let units = draft.units.clone();
            let lines = entry.lines("lines").map_err(at)?.into_iter();
            draft.add(lines.map(|line| RegionSum(opened_between_regions(line, &units))))?;
        }
        _ => {
            let own = reader(entry.kind).map_or(Ok(Vec::new()), |reader| reader(entry));
            draft.add(own.map_err(at)?)?;
            draft.add(negatives(entry, all).map_err(at)?)?;
        }
    }
    entry
        .unread()
        .for_each(|(key, value)| draft.add_unchecked_json(key, value));
    Ok(())
}

/// The name of an entry that is only drawn, or is code. Code is never run.
fn unchecked_name(entry: &Entry<'_>) -> Option<String> {
    let is_drawn = |key: &str| !is_unset(&entry.json[key]);
    let name = match entry.kind {
        1000 => entry.json["definition"]["name"]
            .as_str()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or("code"),
        2000 if is_drawn("lines") => "line",
        2001 if is_drawn("cages") => "cage",
        2002 if is_drawn("symbols") => "symbol",
        408 if !are_pills_plain(entry) => "arrow",
        _ if is_drawn("solverIgnored") => "solverIgnored",
        _ => return None,
    };
    // A comma would part it in two where the user names it.
    Some(excerpt(name.trim(), 100).replace(',', ""))
}

/// Whether the cells of each pill are listed in reading order. Otherwise it is not known which has the tens.
fn are_pills_plain(entry: &Entry<'_>) -> bool {
    let bulbs = entry.json["bulbsWithArrows"]
        .as_array()
        .into_iter()
        .flatten();
    bulbs
        .filter_map(|bulb| entry.cells(&bulb["bulbCells"]).ok())
        .all(|cells| cells.is_sorted())
}

/// What the entry is, if it cannot be checked.
fn unsupported(entry: &Entry<'_>) -> Reading<Option<Phrase>> {
    let is_set = |key| !is_unset(entry.get(key));
    Ok(Some(match entry.kind {
        16 => phrase!("digit groups in each 2×2"),
        304 => phrase!("look-and-say cages"),
        405 => phrase!("sequence lines"),
        504 => phrase!("numbered rooms"),
        300 if is_set("slow") => phrase!("slow thermometers"),
        404 if is_set("singleRegionTotals") => phrase!("region sum lines with singleRegionTotals"),
        406 if cycle(entry)?.is_none() => {
            phrase!("lines through groups that are neither entropic nor modular")
        }
        ROWS_AND_COLUMNS if is_set("areas") => phrase!("rows and columns within areas"),
        REGIONS | 404 | 4000 | 4001 => return Ok(None),
        kind if reader(kind).is_some() => return Ok(None),
        _ => phrase!("which it does not know"),
    }))
}

fn reader(kind: u32) -> Option<fn(&Entry<'_>) -> Constraints> {
    Some(match kind {
        0 | ROWS_AND_COLUMNS => |_| Ok(Vec::new()),
        // These have nothing drawn.
        2000..=2002 => |e| {
            e.get("params");
            Ok(Vec::new())
        },
        10 => |_| Ok(vec![FallingDiagonal]),
        11 => |_| Ok(vec![RisingDiagonal]),
        12 => |_| Ok(vec![AntiKing]),
        13 => |_| Ok(vec![AntiKnight]),
        14 => |_| Ok(vec![DisjointGroups]),
        15 => |_| Ok(vec![Negative(Relation::Difference(1), Vec::new())]),

        100 => |e| cells(e, Even),
        101 => |e| cells(e, Odd),
        102 => |e| cells(e, Maximum),
        103 => |e| cells(e, Minimum),
        600 => |e| cells(e, RowIndexer),
        601 => |e| cells(e, ColumnIndexer),

        DIFFERENCES => |e| {
            e.each("clues", |clue| {
                Ok(Difference(
                    e.pair(&clue["edge"])?,
                    value(clue)?.unwrap_or(1),
                ))
            })
        },
        RATIOS => |e| {
            e.each("clues", |clue| {
                Ok(Ratio(e.pair(&clue["edge"])?, value(clue)?.unwrap_or(2)))
            })
        },
        202 => |e| {
            e.each("clues", |clue| match value(clue)? {
                Some(10) => e.pair(&clue["edge"]).map(X),
                Some(5) => e.pair(&clue["edge"]).map(V),
                _ => Err(
                    phrase!("{value} is neither 10 nor 5", value = shown(&clue["value"])).into(),
                ),
            })
        },

        300 => |e| lines(e, "thermometers", Thermometer),
        301 => |e| {
            clues_if_any(e, "cages", |cage| {
                let (cells, sum) = (
                    e.cells(&cage["cells"])?,
                    value(cage)?.filter(|&sum| sum > 0),
                );
                Ok((!cells.is_empty()).then_some(Cage(cells, sum)))
            })
        },
        302 => |e| {
            let same =
                |cells: Vec<Cell>| Clones(cells[..cells.len() - 1].to_vec(), cells[1..].to_vec());
            lines(e, "groups", same)
        },
        303 => |e| {
            e.each("clues", |clue| {
                Ok(Quadruple(
                    e.around(&clue["corner"])?,
                    items(&clue["digits"], |json| digit(number(json)?, e.size))?,
                ))
            })
        },
        305 => |e| {
            let cells = Some(e.cells(e.get("cells"))?).filter(|cells| !cells.is_empty());
            Ok(Vec::from_iter(cells.map(ExtraRegion)))
        },

        400 => |e| lines(e, "lines", |line| Renban(without_repeat(line))),
        401 => |e| {
            let step = match e.get("minDifference") {
                Json::Null => e.size.div_ceil(2) as u32,
                step => number(step)?,
            };
            lines(e, "lines", |line| Whispers(line, step))
        },
        402 => |e| lines(e, "lines", Palindrome),
        403 => |e| lines(e, "lines", Between),
        406 => |e| cycle(e)?.map_or(Ok(Vec::new()), |constraint| lines(e, "lines", constraint)),
        407 => |e| lines(e, "lines", Lockout),
        408 => |e| Ok(e.each("bulbsWithArrows", |bulb| arrows(e, bulb))?.concat()),
        409 => |e| lines(e, "lines", DoubleArrow),

        500 => |e| {
            clues_if_any(e, "clues", |clue| {
                value(clue)?
                    .map(|sum| Ok(LittleKiller(e.diagonal(clue)?, sum)))
                    .transpose()
            })
        },
        501 => |e| outside(e, Sandwich),
        502 => |e| outside(e, XSum),
        503 => |e| outside(e, Skyscraper),
        _ => return None,
    })
}

fn cells(entry: &Entry<'_>, constraint: fn(Cell) -> Constraint) -> Constraints {
    entry.each("cells", |cell| entry.cell(cell).map(constraint))
}

fn lines(
    entry: &Entry<'_>,
    key: &'static str,
    constraint: impl Fn(Vec<Cell>) -> Constraint,
) -> Constraints {
    Ok(entry.lines(key)?.into_iter().map(constraint).collect())
}

/// For a list in which an item may say nothing.
fn clues_if_any(
    entry: &Entry<'_>,
    key: &'static str,
    read: impl Fn(&Json) -> Reading<Option<Constraint>>,
) -> Constraints {
    Ok(entry.each(key, read)?.into_iter().flatten().collect())
}

fn outside(entry: &Entry<'_>, constraint: fn(Edge, u32) -> Constraint) -> Constraints {
    clues_if_any(entry, "clues", |clue| {
        let own = value(clue)?.map(|value| Ok(constraint(entry.edge(&clue["outerCell"])?, value)));
        own.transpose()
    })
}

fn regions(entry: &Entry<'_>, draft: &mut Draft<'_>) -> Reading<()> {
    let labels = entry.each("regions", |label| match label.as_f64() {
        Some(-1.0) => Ok(None),
        _ => number(label).map(Some),
    })?;
    match (labels.len(), draft.units.cell_count()) {
        (found, expected) if found == expected => draft.add_regions(draft.cells_by_label(labels)),
        (found, expected) => Err(phrase!(
            "it has {found} regions' numbers, for {expected} cells",
            found,
            expected
        )
        .into()),
    }
}

fn arrows(entry: &Entry<'_>, bulb: &Json) -> Constraints {
    let circle = entry.cells(&bulb["bulbCells"])?;
    let lines = items(&bulb["arrows"], |line| entry.cells(line))?.into_iter();
    let arrow = |line: Vec<Cell>| match circle.contains(&line[0]) {
        true => Ok(Arrow {
            circle: circle.clone(),
            line: line[1..].to_vec(),
        }),
        false => Err(phrase!(
            "the arrow from {cell} does not start in its bulb",
            cell = line[0]
        )
        .into()),
    };
    lines.filter(|line| line.len() > 1).map(arrow).collect()
}

/// The line that goes through the entry's groups of digits in turn, if there is such a constraint.
fn cycle(entry: &Entry<'_>) -> Reading<Option<Line>> {
    let mut groups = entry.each("groups", number)?;
    groups.sort_unstable();
    let (size, third) = (entry.size, (entry.size + 1) / 3);
    let are_split_by = |class_of: &dyn Fn(usize) -> usize| {
        let mut masks = [0; 3];
        (1..=size).for_each(|digit| masks[class_of(digit)] |= 1 << digit);
        masks.sort_unstable();
        groups == masks
    };
    let height = |digit| usize::from(digit > third) + usize::from(digit > size - third);
    Ok(
        match (are_split_by(&height), are_split_by(&|digit| digit % 3)) {
            (true, _) => Some(Entropic),
            (_, true) => Some(Modular),
            _ => None,
        },
    )
}

/// A loop ends in its first cell.
fn without_repeat(mut line: Vec<Cell>) -> Vec<Cell> {
    line.truncate(line.len() - usize::from(line.len() > 2 && line.first() == line.last()));
    line
}

/// A loop is cut where it enters a region, so that its two ends are not taken for two visits.
fn opened_between_regions(line: Vec<Cell>, units: &Rules) -> Vec<Cell> {
    let (length, region) = (line.len(), |cell: Cell| units.units_of(cell).nth(2));
    let mut line = without_repeat(line);
    if line.len() < length {
        let first_visit = line
            .iter()
            .take_while(|&&cell| region(cell) == region(line[0]))
            .count();
        line.rotate_left(first_visit);
    }
    line
}

/// What the entry's `negative` forbids of neighbours that have none of its marks.
fn negatives(entry: &Entry<'_>, all: &[Entry<'_>]) -> Constraints {
    const OVER_RATIOS: &str = "overrideNegativeRatios";
    const OVER_DIFFERENCES: &str = "overrideNegativeDifferences";
    // The other kind of dot exempts its pair too, unless its own entry says not.
    let (relation, own_key, other): (fn(u32) -> Relation, _, _) = match entry.kind {
        DIFFERENCES => (
            Relation::Difference,
            OVER_RATIOS,
            Some((RATIOS, OVER_DIFFERENCES)),
        ),
        RATIOS => (
            Relation::Ratio,
            OVER_DIFFERENCES,
            Some((DIFFERENCES, OVER_RATIOS)),
        ),
        202 => (Relation::Sum, "negative", None),
        _ => return Ok(Vec::new()),
    };
    entry.get(own_key);
    let (values, mut marked) = (entry.each("negative", number)?, BTreeSet::new());
    if values.len() > 2 * entry.size {
        return Err(phrase!("it forbids more values than two digits can have").into());
    }
    let exempts = |own: &&Entry<'_>| {
        own.kind == entry.kind
            || other.is_some_and(|(kind, key)| own.kind == kind && own.json[key] != false)
    };
    for own in all
        .iter()
        .filter(exempts)
        .take_while(|_| !values.is_empty())
    {
        marked.extend(items(&own.json["clues"], |clue| own.pair(&clue["edge"]))?);
    }
    Ok(values
        .into_iter()
        .map(|value| Negative(relation(value), marked.iter().copied().collect()))
        .collect())
}
