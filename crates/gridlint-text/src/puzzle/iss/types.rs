//! What each type of item stands for.

use std::collections::BTreeMap;

use gridlint::Constraint::{self, *};
use gridlint::phrase;
use gridlint::{Cell, Digit, DigitSet, Edge, Relation, Rules};

use super::item::{Item, number};
use super::sections::contradiction;
use crate::Message;
use crate::puzzle::draft::Draft;
use crate::puzzle::groups::{crossing, disjoint_sets, windows};
use crate::puzzle::json::{Reading, digit};
use crate::thresholds::CLASSIC;

type Constraints = Reading<Vec<Constraint>>;

/// The types that are read apart, since they are no clues or go by the board's regions.
const OTHERS: [&str; 6] = [
    "Given",
    "Shape",
    "NoBoxes",
    "Jigsaw",
    "DisjointSets",
    "RegionSumLine",
];

pub(super) fn is_known(kind: &str) -> bool {
    OTHERS.contains(&kind) || reader(kind).is_some()
}

pub(super) fn add_all(items: &[Item<'_>], draft: &mut Draft<'_>) -> Reading<()> {
    let (size, has) = (draft.size(), |kind| {
        items.iter().any(|item| item.kind == kind)
    });
    if let Some(boxes) = Rules::for_size(size).ok().filter(|_| !has("NoBoxes")) {
        draft.tile(boxes);
    }
    let (has_boxes, has_jigsaw) = (draft.is_tiled, has("Jigsaw"));
    let mut replaceable = BTreeMap::new();
    for &(mut item) in items {
        item.size = size;
        let mut add = || {
            let constraints = match item.kind {
                "Shape" | "NoBoxes" => return Ok(()),
                "Given" => {
                    return item
                        .fields()
                        .try_for_each(|field| given(field, &item, draft));
                }
                "Jigsaw" => return jigsaw(&mut item, draft),
                "DisjointSets" if has_boxes => vec![DisjointGroups],
                "DisjointSets" => disjoint_sets(size),
                "RegionSumLine" if has_boxes || has_jigsaw => line(&mut item, RegionSum)?,
                kind => match reader(kind) {
                    Some(reader) => reader(&mut item)?,
                    None => return Ok(()),
                },
            };
            item.finish()?;
            for constraint in constraints {
                match spot_of(item.kind, &constraint) {
                    Some(spot) => _ = replaceable.insert((item.kind, spot), constraint),
                    None => draft.add([constraint])?,
                }
            }
            Ok(())
        };
        add().map_err(|why: Message| why.at(item.kind))?;
    }
    draft.add(replaceable.into_values())
}

/// What reads the fields of a type that gives clues.
fn reader(kind: &str) -> Option<fn(&mut Item<'_>) -> Constraints> {
    Some(match kind {
        "Diagonal" => |i| match i.field() {
            "1" => Ok(vec![RisingDiagonal]),
            "-1" => Ok(vec![FallingDiagonal]),
            _ => Err(phrase!("its direction is 1 or -1").into()),
        },
        "AntiKnight" => |_| Ok(vec![AntiKnight]),
        "AntiKing" => |_| Ok(vec![AntiKing]),
        "Windoku" => |i| Ok(windows(i.size)),
        "AntiConsecutive" => |_| Ok(vec![Negative(Relation::Difference(1), Vec::new())]),
        "StrictKropki" => |_| Ok(vec![NonConsecutive, NegativeRatio]),
        "StrictXV" => |_| Ok(vec![NegativeXv]),

        "WhiteDot" => |i| neighbours(i, |pair| Difference(pair, 1)),
        "BlackDot" => |i| neighbours(i, |pair| Ratio(pair, 2)),
        "X" => |i| neighbours(i, X),
        "V" => |i| neighbours(i, V),
        "GreaterThan" => |i| neighbours(i, |[larger, less]| Thermometer(vec![less, larger])),

        "Thermo" => |i| line(i, Thermometer),
        "Renban" => |i| line(i, Renban),
        "Palindrome" => |i| line(i, Palindrome),
        "Between" => |i| line(i, Between),
        "Zipper" => |i| line(i, Zipper),
        "DoubleArrow" => |i| match i.cells()? {
            cells if cells.len() >= 3 => Ok(vec![DoubleArrow(cells)]),
            _ => Err(phrase!("it needs a cell between its ends").into()),
        },
        "AllDifferent" => |i| line(i, ExtraRegion),
        "Whisper" => |i| {
            let step = if i.is_at_cell() { 5 } else { i.number()? };
            line(i, |cells| Whispers(cells, step))
        },
        "Lockout" => |i| match i.number()? {
            gap if gap as usize == i.size / 2 => line(i, Lockout),
            gap => line(i, |cells| LockoutBy(cells, gap)),
        },
        "Modular" => |i| match i.number()? {
            3 => line(i, Modular),
            by => line(i, |cells| ModularBy(cells, by)),
        },
        "Entropic" => |i| match i.size {
            CLASSIC => line(i, Entropic),
            _ => Err(phrase!("it is only for a 9×9 board").into()),
        },

        "Arrow" => |i| arrow(i.cells()?, 1),
        "PillArrow" => |i| match i.number()? {
            length @ (2 | 3) => arrow(i.cells()?, length as usize),
            length => Err(phrase!("a pill has 2 or 3 cells, not {length}", length).into()),
        },
        "Cage" => |i| {
            let sum = i.number_if_any()?.filter(|&sum| sum > 0);
            Ok(vec![Cage(i.cells()?, sum)])
        },
        "Sum" => |i| match i.field() {
            sum if sum.contains('=') => {
                Err(phrase!("gridlint does not check a sum with weights").into())
            }
            sum => Ok(vec![LittleKiller(i.cells()?, number(sum)?)]),
        },
        "LittleKiller" => little_killer,
        "Sandwich" => |i| {
            let sum = i.number()?;
            Ok(vec![Sandwich(i.edges()?[0], sum)])
        },
        "XSum" => |i| from_both_ends(i, XSum),
        "Skyscraper" => |i| from_both_ends(i, Skyscraper),
        "Quad" => quad,
        "Indexing" => |i| match i.field() {
            "R" => Ok(i.cells()?.into_iter().map(RowIndexer).collect()),
            "C" => Ok(i.cells()?.into_iter().map(ColumnIndexer).collect()),
            _ => Err(phrase!("it goes by R or by C").into()),
        },
        "Pair" | "Binary" => |i| {
            let table = i.table()?;
            let lines = lists(i)?.into_iter();
            Ok(lines
                .map(|line| AllowedPairs(line, table.clone()))
                .collect())
        },
        "PairX" | "BinaryX" => all_pairs,
        _ => return None,
    })
}

/// Where a clue stands, if a later one of its type replaces it there.
fn spot_of(kind: &str, constraint: &Constraint) -> Option<(Option<Cell>, Option<Edge>)> {
    match *constraint {
        Sandwich(edge, _) | XSum(edge, _) | Skyscraper(edge, _) => Some((None, Some(edge))),
        Quadruple(ref cells, _) | LittleKiller(ref cells, _) if kind != "Sum" => {
            Some((Some(cells[0]), None))
        }
        _ => None,
    }
}

/// For `R1C1_5`, or `R1C2_2_4`.
fn given(field: &str, item: &Item<'_>, draft: &mut Draft<'_>) -> Reading<()> {
    let (name, values) = field.split_once('_').unwrap_or((field, ""));
    let cell = item.cell_named(name)?;
    let digits = values
        .split('_')
        .map(|value| digit(number(value)?, item.size));
    let digits = digits.collect::<Reading<_>>().map_err(|why| why.at(name))?;
    allow(cell, digits, draft)
}

/// Leaves a cell only these digits.
pub(super) fn allow(cell: Cell, digits: Vec<Digit>, draft: &mut Draft<'_>) -> Reading<()> {
    match (&digits[..], draft.given(cell)) {
        (&[digit], Some(other)) if digit != other => {
            return Err(contradiction(phrase!(
                "{cell} is given as {other} and as {digit}",
                cell,
                other,
                digit
            )));
        }
        (&[digit], _) => draft.fill(cell, digit, true),
        _ => draft.add([OneOf(cell, digits)])?,
    }
    Ok(())
}

/// One group may have any size, for the cells that are in no region.
fn jigsaw(item: &mut Item<'_>, draft: &mut Draft<'_>) -> Reading<()> {
    let (layout, size) = (item.fields().last().unwrap_or_default(), item.size);
    let count = layout.chars().count();
    if count != size * size {
        return Err(phrase!(
            "it has {count} labels, for {expected} cells",
            count,
            expected = size * size
        )
        .into());
    }
    let groups = draft.cells_by_label(layout.chars().map(Some)).into_iter();
    let (regions, others): (Vec<_>, Vec<_>) = groups.partition(|cells| cells.len() == size);
    match &others[..] {
        [first, second, ..] => {
            let (first, second) = (first[0], second[0]);
            Err(phrase!(
                "the regions at {first} and {second} do not have {size} cells",
                first,
                second,
                size
            )
            .into())
        }
        _ => draft.add_regions(regions),
    }
}

/// A line of one cell says nothing.
fn line(item: &mut Item<'_>, constraint: impl Fn(Vec<Cell>) -> Constraint) -> Constraints {
    let cells = Some(item.cells()?).filter(|cells| cells.len() > 1);
    Ok(Vec::from_iter(cells.map(constraint)))
}

/// Each two of some cells, in the order in which they are listed.
fn pairs_of(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len()).flat_map(move |at| cells[..at].iter().map(move |&first| [first, cells[at]]))
}

fn neighbours(item: &mut Item<'_>, constraint: fn([Cell; 2]) -> Constraint) -> Constraints {
    let cells = item.cells()?;
    let touch =
        |[a, b]: &[Cell; 2]| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let constraints = Vec::from_iter(pairs_of(&cells).filter(touch).map(constraint));
    match constraints.is_empty() {
        true => Err(phrase!(
            "no two of its cells, from {cell}, share an edge",
            cell = cells[0]
        )
        .into()),
        false => Ok(constraints),
    }
}

fn arrow(mut circle: Vec<Cell>, length: usize) -> Constraints {
    if circle.len() <= length {
        return Err(phrase!("the one at {cell} has no cells to sum", cell = circle[0]).into());
    }
    let line = circle.split_off(length);
    circle.sort_unstable();
    Ok(vec![Arrow { circle, line }])
}

fn little_killer(item: &mut Item<'_>) -> Constraints {
    let (sum, first, last) = (item.number()?, item.cell()?, item.size - 1);
    let (down, right) = match (first.row(), first.column()) {
        (row, 0) if row < last => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == last && row < last => (-1, -1),
        (row, 1..) if row == last && first.column() < last => (-1, 1),
        _ => return Err(phrase!("no diagonal starts at {first}", first).into()),
    };
    let step = |cell: &Cell| {
        let row = cell.row().checked_add_signed(down)?;
        let column = cell.column().checked_add_signed(right)?;
        (row.max(column) <= last).then(|| Cell::new(row, column))
    };
    let cells = std::iter::successors(Some(first), step);
    Ok(vec![LittleKiller(cells.collect(), sum)])
}

fn from_both_ends(item: &mut Item<'_>, constraint: fn(Edge, u32) -> Constraint) -> Constraints {
    let mut constraints = Vec::new();
    for edge in item.edges()? {
        match item.number_if_any()? {
            Some(0) => return Err(phrase!("the clue {edge} cannot be 0", edge).into()),
            value => constraints.extend(value.map(|value| constraint(edge, value))),
        }
    }
    Ok(constraints)
}

fn quad(item: &mut Item<'_>) -> Constraints {
    let corner = item.cell()?;
    let digits = item
        .fields()
        .map(|field| digit(number(field)?, item.size))
        .collect::<Reading<_>>()?;
    let (top, left) = (corner.row(), corner.column());
    Ok(vec![Quadruple(
        crossing(top..top + 2, left..left + 2),
        digits,
    )])
}

/// An empty field or a label starts each list. Those of one cell say nothing.
fn lists(item: &mut Item<'_>) -> Reading<Vec<Vec<Cell>>> {
    let fields = Vec::from_iter(item.fields());
    let lists = fields.split(|field| field.is_empty() || field.starts_with('_'));
    let lists = lists
        .filter(|names| !names.is_empty())
        .map(|names| item.cells_named(names));
    let lists: Vec<Vec<Cell>> = lists.collect::<Reading<_>>()?;
    Ok(lists.into_iter().filter(|cells| cells.len() > 1).collect())
}

fn all_pairs(item: &mut Item<'_>) -> Constraints {
    /// Each pair is a clue, and a board has room for no more.
    const MOST_PAIRS: usize = 1 << 15;
    let (table, lists) = (item.table()?, lists(item)?);
    let rows = || (1..=u8::MAX).filter_map(Digit::new).zip(&table);
    let is_nabner = rows().all(|(a, own)| {
        *own == DigitSet::from_iter(
            rows()
                .map(|(b, _)| b)
                .filter(|b| a.get().abs_diff(b.get()) > 1),
        )
    });
    if is_nabner {
        return Ok(lists.into_iter().map(Nabner).collect());
    } else if !rows().all(|(a, own)| rows().all(|(b, other)| own.contains(b) == other.contains(a)))
    {
        return Err(phrase!("its table is not symmetric").into());
    }
    let pairs = Vec::from_iter(
        lists
            .iter()
            .flat_map(|cells| pairs_of(cells))
            .take(MOST_PAIRS + 1),
    );
    match pairs.len() > MOST_PAIRS {
        true => Err(phrase!("there are too many clues for one board").into()),
        false => Ok(pairs
            .into_iter()
            .map(|pair| AllowedPairs(pair.into(), table.clone()))
            .collect()),
    }
}
