//! Puzzles in the f-puzzles format, which carry their own rules: as JSON, or packed in a link.

mod embedded;
mod entry;
mod grid;
mod keys;
mod link;
mod lz;

use std::sync::Arc;

use gridlint::{Board, Constraint};
use serde_json::Value as Json;

use crate::{Field, Flaw, Rulebook, Value};
use entry::{Reading, excerpt, is_unset};
use grid::{Grid, MARKS};
pub use link::{has_address, is_link};

/// A puzzle, or why what was meant as one cannot be read.
pub type Puzzled = Result<Arc<Puzzle>, Flaw>;

/// A board with rules of its own, and what else came with it.
#[derive(Debug)]
pub struct Puzzle {
    /// The puzzle as it was set.
    pub givens: Board,
    /// The same, with any entries that a player has made.
    pub played: Board,
    /// The keys that it has and that were to be left out.
    pub ignored: Vec<String>,
    title: String,
    prose: String,
    drawings: Vec<&'static str>,
}

impl Puzzle {
    /// Whether the value is an object in the format: its `grid` has rows of objects.
    pub fn is_object(value: &Value<'_>) -> bool {
        fn items<'v, 'a>(field: &'v Field<'a>) -> &'v [Field<'a>] {
            match &field.value {
                Value::List(items) => items,
                _ => &[],
            }
        }
        let Value::Object(members) = value else {
            return false;
        };
        let grids = members.iter().filter(|member| member.name == "grid");
        let mut cells = grids.flat_map(items).take(1).flat_map(items);
        cells.any(|cell| matches!(cell.value, Value::Object(_)))
    }

    /// The puzzle that the value is, as an object, as the text of one, or as a link and nothing else.
    pub fn of(value: &Value<'_>, rulebook: &Rulebook) -> Option<Puzzled> {
        let Value::Text(text) = value else {
            return Self::is_object(value).then(|| Self::read(&json(value), rulebook));
        };
        let (mut puzzles, rest) = Self::all_in(text, rulebook)?;
        let is_alone = puzzles.len() == 1 && rest.trim_ascii().is_empty();
        puzzles.pop().filter(|_| is_alone)
    }

    /// The one puzzle of a text that must have one, whatever else it has.
    pub fn only_in(text: &str, rulebook: &Rulebook) -> Puzzled {
        let mut puzzles = Self::all_in(text.as_bytes(), rulebook)
            .unwrap_or_default()
            .0;
        match puzzles.len() {
            1 => puzzles.remove(0),
            0 if has_address(text.as_bytes()) => Err(Flaw::OtherLink),
            0 => Err(Flaw::NoPuzzle),
            count => Err(Flaw::Syntax(format!(
                "it has {count} puzzles, and only one can give the rules"
            ))),
        }
    }

    /// The puzzles of a text, if it has any, and the rest of that text.
    pub(crate) fn all_in(text: &[u8], rulebook: &Rulebook) -> Option<(Vec<Puzzled>, Vec<u8>)> {
        if !may_be_in(text) {
            return None;
        }
        let (mut puzzles, rest) = Self::in_json(text, rulebook);
        let link::Split { links, rest } = link::split(&rest);
        puzzles.extend(links.into_iter().map(|link| Self::unpacked(link, rulebook)));
        (!puzzles.is_empty()).then_some((puzzles, rest))
    }

    /// The same, for those that are written as JSON.
    pub(crate) fn in_json(mut text: &[u8], rulebook: &Rulebook) -> (Vec<Puzzled>, Vec<u8>) {
        let (mut puzzles, mut rest) = (Vec::new(), Vec::new());
        while let Some((json, bytes)) = embedded::first_in(text) {
            let json =
                json.map_err(|error| Flaw::Syntax(format!("the puzzle is not JSON: {error}")));
            puzzles.push(json.and_then(|json| Self::read(&json, rulebook)));
            rest.extend_from_slice(&text[..bytes.start]);
            text = &text[bytes.end..];
        }
        rest.extend_from_slice(text);
        (puzzles, rest)
    }

    fn unpacked(link: Result<String, lz::Damage>, rulebook: &Rulebook) -> Puzzled {
        let text = link.map_err(|damage| Flaw::Syntax(damage.to_string()))?;
        match serde_json::from_str::<Json>(&text) {
            Ok(json) if json.get("grid").is_some() => Self::read(&json, rulebook),
            Ok(_) => Err(Flaw::OtherLink),
            Err(error) => Err(Flaw::Syntax(format!(
                "the link is corrupt: it unpacks to no JSON ({error})"
            ))),
        }
    }

    fn read(json: &Json, rulebook: &Rulebook) -> Puzzled {
        Self::try_read(json, rulebook)
            .map(Arc::new)
            .map_err(Flaw::Syntax)
    }

    fn try_read(json: &Json, rulebook: &Rulebook) -> Reading<Self> {
        let grid =
            Grid::read(json, !rulebook.ignores(MARKS)).map_err(|why| format!("grid: {why}"))?;
        let (mut constraints, mut ignored, mut unknown) =
            (grid.constraints, Vec::new(), Vec::new());
        let in_use = json
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !is_unset(value));
        for (key, value) in in_use {
            if keys::OTHERS.contains(&&**key) || keys::DRAWINGS.contains(&&**key) {
                continue;
            } else if rulebook.ignores(key) {
                ignored.push(key.clone());
            } else if let Some(own) = keys::read(key, value, grid.rules.size()) {
                constraints.extend(own.map_err(|why| format!("{key}: {why}"))?);
            } else {
                unknown.push(format!("{:?}", excerpt(key, 40)));
            }
        }
        if !unknown.is_empty() {
            return Err(format!(
                "it has a rule that gridlint does not know: {}; --ignore-rule KEY checks the rest without it",
                excerpt(&unknown.join(", "), 200)
            ));
        }
        constraints.extend_from_slice(rulebook.added());
        if let Some(needy) = constraints
            .iter()
            .find(|one| !grid.is_tiled && needs_regions(one))
        {
            return Err(format!(
                "{}: it needs whole regions that cover the board",
                needy.rule()
            ));
        }
        let rules = grid
            .rules
            .with_constraints(constraints)
            .map_err(|error| error.to_string())?;
        let board =
            |values: &[u8]| Board::from_values(values, &rules).map_err(|error| error.to_string());
        let text = |key: &str, most| match &json[key] {
            value if is_unset(value) || rulebook.ignores(key) => String::new(),
            Json::String(text) => excerpt(&Vec::from_iter(text.split_whitespace()).join(" "), most),
            other => excerpt(&other.to_string(), most),
        };
        let is_drawn = |key: &&str| !is_unset(&json[key]) && !rulebook.ignores(key);
        Ok(Self {
            givens: board(&grid.givens)?,
            played: board(&grid.played)?,
            ignored,
            title: text("title", 60),
            prose: text("ruleset", 200),
            drawings: keys::DRAWINGS.into_iter().filter(is_drawn).collect(),
        })
    }

    /// Its board, with a player's entries or without.
    pub fn board(&self, takes_entries: bool) -> &Board {
        if takes_entries {
            &self.played
        } else {
            &self.givens
        }
    }

    /// What it has that may be a rule, and is not checked.
    pub fn caveat(&self) -> Option<String> {
        let drawings = format!("drawings ({})", self.drawings.join(", "));
        let prose = format!("rules in prose (ruleset: {:?})", self.prose);
        let unchecked = match (self.drawings.is_empty(), self.prose.is_empty()) {
            (true, true) => return None,
            (false, true) => drawings,
            (true, false) => prose,
            (false, false) => format!("{drawings} and {prose}"),
        };
        let name = match &*self.title {
            "" => "the puzzle".to_owned(),
            title => format!("{title:?}"),
        };
        Some(format!("not checked in {name}: its {unchecked}"))
    }
}

/// A quick test, which any text with a puzzle in it passes.
#[inline]
pub(crate) fn may_be_in(text: &[u8]) -> bool {
    // Most texts are boards or prose, and must lose no time here.
    memchr::memchr3(b'N', b'/', b'{', text).is_some() && (link::may_be_in(text) || has_json(text))
}

/// Whether a text has the start of a puzzle's grid, as JSON.
pub(crate) fn has_json(text: &[u8]) -> bool {
    embedded::grid_in(text).is_some()
}

/// Whether such a puzzle lies over several lines, so that they cannot be read one by one.
pub fn has_wrapped_json(text: &[u8]) -> bool {
    embedded::first_in(text)
        .is_some_and(|(json, bytes)| json.is_ok() && text[bytes].contains(&b'\n'))
}

fn needs_regions(constraint: &Constraint) -> bool {
    matches!(
        constraint,
        Constraint::DisjointGroups | Constraint::RegionSum(_) | Constraint::BoxIndexer(_)
    )
}

/// The same value, as a link's is held.
fn json(value: &Value<'_>) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Flag(flag) => Json::Bool(*flag),
        Value::Number(number) => Json::from(*number),
        Value::Numeral(text) => {
            serde_json::from_slice(text).unwrap_or_else(|_| json(&Value::text(text)))
        }
        Value::Text(text) => Json::String(String::from_utf8_lossy(text).into()),
        Value::List(items) => items.iter().map(|item| json(&item.value)).collect(),
        Value::Object(members) => (members
            .iter()
            .map(|member| (&*member.name, json(&member.value))))
        .collect(),
    }
}
