//! What each key of the format stands for.

use std::cell::RefCell;

use gridlint::Constraint::{self, *};
use gridlint::phrase;
use gridlint::{Cell, Edge};
use serde_json::Value as Json;

use super::entry::Entry;
use crate::puzzle::json::{Reading, is_unknown, is_unset, list, shown};
use crate::{Message, Rulebook, Setting};

/// They may show a rule that only prose tells.
pub(super) const DRAWINGS: [&str; 5] = ["cage", "circle", "line", "rectangle", "text"];

/// Keys that are read apart, or that are no rules.
pub(super) const OTHERS: [&str; 10] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    "highlightConflicts",
];

/// The rules that are only on or off.
const FLAGS: [Constraint; 6] = [
    AntiKnight,
    AntiKing,
    DisjointGroups,
    NonConsecutive,
    FallingDiagonal,
    RisingDiagonal,
];

type Constraints = Reading<Vec<Constraint>>;

/// The constraints that a key's value gives, or `None` if the key is not known.
pub(super) fn read(
    key: &str,
    value: &Json,
    size: usize,
    rulebook: &Rulebook,
) -> Option<Constraints> {
    if let Some(flag) = FLAGS.into_iter().find(|flag| flag.rule() == key) {
        return Some(match value {
            Json::Bool(true) => Ok(vec![flag]),
            _ => Err(phrase!("expected true or false, not {value}", value = shown(value)).into()),
        });
    }
    let reader = reader(key)?;
    let each = |items: &[Json]| -> Constraints {
        let (mut constraints, asked) = (Vec::new(), &RefCell::default());
        for (json, number) in items.iter().zip(1..) {
            // A cage with no sum still forbids repeats. Any other clue needs its value.
            if is_unknown(&json["value"]) && key != "killercage" {
                continue;
            }
            let entry = Entry { json, size, asked };
            let own = reader(entry).and_then(|own| entry.finish(rulebook).map(|()| own));
            constraints.extend(own.map_err(|why: Message| match items.len() {
                1 => why,
                _ => why.within(phrase!("clue {number}", number)),
            })?);
        }
        Ok(constraints)
    };
    Some(list(value).and_then(each))
}

/// Whether it is the key of a rule, and no word that any record might have for something else.
pub fn is_telling(key: &str) -> bool {
    const COMMON: [&str; 8] = [
        "clone",
        "difference",
        "even",
        "maximum",
        "minimum",
        "negative",
        "odd",
        "ratio",
    ];
    (FLAGS.iter().any(|flag| flag.rule() == key) || reader(key).is_some()) && !COMMON.contains(&key)
}

/// What reads one item of the key's list.
fn reader(key: &str) -> Option<fn(Entry<'_>) -> Constraints> {
    Some(match key {
        "even" => |e| Ok(vec![Even(e.cell()?)]),
        "odd" => |e| Ok(vec![Odd(e.cell()?)]),
        "maximum" => |e| Ok(vec![Maximum(e.cell()?)]),
        "minimum" => |e| Ok(vec![Minimum(e.cell()?)]),
        "rowindexer" => |e| each(e.cells()?, RowIndexer),
        "columnindexer" => |e| each(e.cells()?, ColumnIndexer),
        "boxindexer" => |e| each(e.cells()?, BoxIndexer),

        "difference" => |e| Ok(vec![Difference(e.pair()?, e.number()?.unwrap_or(1))]),
        "ratio" => |e| Ok(vec![Ratio(e.pair()?, e.number()?.unwrap_or(2))]),
        "xv" => xv,
        "negative" => negative,

        "killercage" => |e| Ok(vec![Cage(e.cells()?, e.number()?.filter(|&sum| sum > 0))]),
        "extraregion" => |e| Ok(vec![ExtraRegion(e.cells()?)]),
        "littlekillersum" => little_killer,
        "quadruple" => |e| Ok(vec![Quadruple(e.cells()?, e.digits("values")?)]),
        "clone" => |e| Ok(vec![Clones(e.cells()?, e.cells_under("cloneCells")?)]),
        "arrow" => arrow,

        "thermometer" => |e| each(e.lines()?, Thermometer),
        "palindrome" => |e| each(e.lines()?, Palindrome),
        "renban" => |e| each(e.lines()?, Renban),
        "nabner" => |e| each(e.lines()?, Nabner),
        "whispers" => |e| {
            let step = e.number()?.unwrap_or(e.size.div_ceil(2) as u32);
            each(e.lines()?, |line| Whispers(line, step))
        },
        "betweenline" => |e| each(e.lines()?, Between),
        "lockout" => |e| each(e.lines()?, Lockout),
        "entropicline" => |e| each(e.lines()?, Entropic),
        "modularline" => |e| each(e.lines()?, Modular),
        "regionsumline" => |e| each(e.lines()?, RegionSum),
        "zipperline" => |e| each(e.lines()?, Zipper),
        "doublearrow" => |e| each(e.lines()?, DoubleArrow),

        "sandwichsum" => |e| outside(e, Sandwich),
        "skyscraper" => |e| outside(e, Skyscraper),
        "xsum" => |e| outside(e, XSum),
        _ => return None,
    })
}

fn each<T>(items: Vec<T>, constraint: impl Fn(T) -> Constraint) -> Constraints {
    Ok(items.into_iter().map(constraint).collect())
}

fn outside(entry: Entry<'_>, constraint: fn(Edge, u32) -> Constraint) -> Constraints {
    let edge = entry.edge()?;
    Ok(Vec::from_iter(
        entry.number()?.map(|value| constraint(edge, value)),
    ))
}

fn little_killer(entry: Entry<'_>) -> Constraints {
    let cells = || match is_unset(entry.get("cells")) {
        true => entry.diagonal(),
        false => entry.cells(),
    };
    let clue = entry.number()?.map(|sum| Ok(LittleKiller(cells()?, sum)));
    clue.into_iter().collect()
}

fn xv(entry: Entry<'_>) -> Constraints {
    let value = entry.get("value");
    match value.as_str().map(str::trim) {
        Some("X" | "x") => Ok(vec![X(entry.pair()?)]),
        Some("V" | "v") => Ok(vec![V(entry.pair()?)]),
        _ if is_unset(value) => entry.pair().map(|_| Vec::new()),
        _ => Err(phrase!("{value} is neither X nor V", value = shown(value)).into()),
    }
}

fn negative(entry: Entry<'_>) -> Constraints {
    match entry.json.as_str() {
        Some("ratio") => Ok(vec![NegativeRatio]),
        Some("xv") => Ok(vec![NegativeXv]),
        // It only says how fog is lifted.
        Some("foglight") => Ok(Vec::new()),
        _ => Err(Message::from(phrase!(
            "{value} is no negative rule that gridlint knows",
            value = shown(entry.json)
        ))
        .advising(
            "",
            [Setting::IgnoreRule(vec!["negative".into()])],
            " leaves them all out",
        )),
    }
}

/// Each line starts in the circle.
fn arrow(entry: Entry<'_>) -> Constraints {
    let circle = entry.cells()?;
    let shaft = |line: Vec<Cell>| match circle.contains(&line[0]) {
        true => Ok(Arrow {
            circle: circle.clone(),
            line: line[1..].to_vec(),
        }),
        false => Err(phrase!(
            "the line from {cell} does not start in its circle",
            cell = line[0]
        )
        .into()),
    };
    entry.lines()?.into_iter().map(shaft).collect()
}
