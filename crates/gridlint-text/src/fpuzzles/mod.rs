//! Puzzles in the f-puzzles format, which carry their own rules: as JSON, or packed in a link.
//! A board that the crate has saved with its rules comes in the same way.

mod embedded;
mod entry;
mod grid;
mod keys;
mod link;
mod lz;
mod own;
mod recognise;

use std::sync::Arc;

use gridlint::{Board, Constraint};
use serde_json::Value as Json;

use crate::nearly::LONGEST_ID;
use crate::{Field, Flaw, Rulebook, Value};
use entry::{IGNORING, Reading, excerpt, is_unset};
use grid::{Grid, MARKS, Source};
use link::has_address;
pub use link::{is_link, is_other_link, is_stray_link};

/// Where it is false, the compiler leaves out all that follows a test of it.
const READS_PUZZLES: bool = cfg!(feature = "puzzles");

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
    /// Whether it is in no link and has only null regions, as a table may have filled them in.
    has_lost_boxes: bool,
}

impl Puzzle {
    /// Whether the value is an object in the format.
    pub fn is_object(value: &Value<'_>) -> bool {
        recognise::as_puzzle(value).is_some()
    }

    /// A quick test of a text, escaped or not. One that is a puzzle and nothing else passes it.
    #[inline(always)]
    pub fn may_be(text: &[u8]) -> bool {
        text.len() > LONGEST_ID && !matches!(text[0], b'.' | b'0'..=b'9') && starts_as_puzzle(text)
    }

    /// The puzzle that the value is, as an object, as the text of one, or as a link and nothing else.
    pub fn of(value: &Value<'_>, rulebook: &Rulebook) -> Option<Puzzled> {
        let Value::Text(text) = value else {
            if !READS_PUZZLES {
                return Some(Err(Flaw::PuzzleRefused));
            }
            let json = recognise::as_puzzle(value)?;
            let is_binary = |member: &Field<'_>| matches!(member.value, Value::Number(_));
            let source = match value.members()?.iter().any(is_binary) {
                true => Source::Table,
                false => Source::Text,
            };
            return Some(Self::read(&json, source, rulebook));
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
        } else if !READS_PUZZLES {
            return Some(Self::in_json(text, rulebook));
        } else if own::has_site_link(text) {
            return Some((vec![Err(Flaw::SiteLink)], Vec::new()));
        }
        let (mut puzzles, rest) = Self::in_json(text, rulebook);
        let link::Split { links, rest } = link::split(&rest);
        puzzles.extend(links.into_iter().map(|link| Self::unpacked(link, rulebook)));
        (!puzzles.is_empty()).then_some((puzzles, rest))
    }

    /// The same, for those that are written as JSON.
    pub(crate) fn in_json(mut text: &[u8], rulebook: &Rulebook) -> (Vec<Puzzled>, Vec<u8>) {
        if !READS_PUZZLES {
            return (vec![Err(Flaw::PuzzleRefused)], Vec::new());
        }
        let (mut puzzles, mut rest) = (Vec::new(), Vec::new());
        while let Some((json, bytes)) = embedded::first_in(text) {
            let json =
                json.map_err(|error| Flaw::Syntax(format!("the puzzle is not JSON: {error}")));
            puzzles.push(json.and_then(|json| Self::read(&json, Source::Text, rulebook)));
            rest.extend_from_slice(&text[..bytes.start]);
            text = &text[bytes.end..];
        }
        rest.extend_from_slice(text);
        (puzzles, rest)
    }

    fn unpacked(link: Result<String, lz::Damage>, rulebook: &Rulebook) -> Puzzled {
        let text = link.map_err(|damage| Flaw::Syntax(damage.to_string()))?;
        match serde_json::from_str::<Json>(&text) {
            Ok(json) if json.get("grid").is_some() => Self::read(&json, Source::Link, rulebook),
            Ok(_) => Err(Flaw::OtherLink),
            Err(error) => Err(Flaw::Syntax(format!(
                "the link is corrupt: it unpacks to no JSON ({error})"
            ))),
        }
    }

    fn read(json: &Json, source: Source, rulebook: &Rulebook) -> Puzzled {
        Self::try_read(json, source, rulebook)
            .map(Arc::new)
            .map_err(Flaw::Syntax)
    }

    fn try_read(json: &Json, source: Source, rulebook: &Rulebook) -> Reading<Self> {
        if own::is_saved(json) {
            return own::saved_board(json, rulebook).map(Self::of_board);
        }
        let grid = Grid::read(json, source, rulebook).map_err(|why| format!("grid: {why}"))?;
        let has_no_region = !grid
            .constraints
            .iter()
            .any(|one| matches!(one, Constraint::ExtraRegion(_)));
        let (own, mut ignored) = keyed(json, grid.rules.size(), rulebook)?;
        ignored.extend((grid.has_marks && rulebook.ignores(MARKS)).then(|| MARKS.to_owned()));
        let constraints = [&grid.constraints, &own, rulebook.added()].concat();
        for constraint in &constraints {
            require_needs(constraint, grid.is_tiled, &ignored)?;
        }
        let rules =
            (rulebook.lay_out(grid.rules, constraints)).map_err(|error| error.to_string())?;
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
            has_lost_boxes: source == Source::Text && !grid.is_tiled && has_no_region,
        })
    }

    fn of_board(board: Board) -> Self {
        Self {
            givens: board.clone(),
            played: board,
            ignored: Vec::new(),
            title: String::new(),
            prose: String::new(),
            drawings: Vec::new(),
            has_lost_boxes: false,
        }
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
        let unchecked = [
            self.has_lost_boxes
                .then(|| "boxes (every region is null)".to_owned()),
            (!self.drawings.is_empty()).then(|| format!("drawings ({})", self.drawings.join(", "))),
            (!self.prose.is_empty()).then(|| format!("rules in prose (ruleset: {:?})", self.prose)),
        ];
        let unchecked = unchecked
            .into_iter()
            .flatten()
            .reduce(|all, next| all + " and " + &next)?;
        let name = match &*self.title {
            "" => "the puzzle".to_owned(),
            title => format!("{title:?}"),
        };
        Some(format!("not checked in {name}: its {unchecked}"))
    }
}

/// Apart, so that the loops which pass over boards stay small.
#[inline(never)]
fn starts_as_puzzle(text: &[u8]) -> bool {
    // An address is shorter than this, and the data starts right after it.
    const START: usize = 2 * LONGEST_ID;
    match text {
        [b'{', ..] => ["grid", own::TILING]
            .iter()
            .any(|key| memchr::memmem::find(text, key.as_bytes()).is_some()),
        _ => link::has_data(&text[..text.len().min(START)]),
    }
}

/// A quick test, which any text with a puzzle in it passes.
#[inline]
pub(crate) fn may_be_in(text: &[u8]) -> bool {
    // Most texts are boards or prose, and must lose no time here.
    memchr::memchr3(b'N', b'/', b'{', text).is_some()
        && (link::has_data(text) || has_address(text) || has_json(text) || own::has_site_link(text))
}

/// Whether a text has the telltale of a puzzle or a saved board, as JSON.
pub(crate) fn has_json(text: &[u8]) -> bool {
    embedded::telltale_in(text).is_some()
}

/// Whether such a puzzle lies over several lines, so that they cannot be read one by one.
pub fn has_wrapped_json(text: &[u8]) -> bool {
    embedded::first_in(text)
        .is_some_and(|(json, bytes)| json.is_ok() && text[bytes].contains(&b'\n'))
}

/// The constraints under the puzzle's keys, and the keys that were left out.
fn keyed(json: &Json, size: usize, rulebook: &Rulebook) -> Reading<(Vec<Constraint>, Vec<String>)> {
    let (mut constraints, mut ignored, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
    for (key, value) in json.as_object().into_iter().flatten() {
        if is_unset(value) || keys::OTHERS.contains(&&**key) || keys::DRAWINGS.contains(&&**key) {
            continue;
        } else if rulebook.ignores(key) {
            ignored.push(key.clone());
        } else if let Some(own) = keys::read(key, value, size, rulebook) {
            constraints.extend(own.map_err(|why| format!("{key}: {why}"))?);
        } else {
            unknown.push(format!("{:?}", excerpt(key, 40)));
        }
    }
    match excerpt(&unknown.join(", "), 200) {
        names if names.is_empty() => Ok((constraints, ignored)),
        names => Err(format!(
            "it has a rule that gridlint does not know: {names}; {IGNORING}, and data of your own belongs outside the puzzle"
        )),
    }
}

/// Fails if the constraint goes by something that the puzzle lacks.
fn require_needs(constraint: &Constraint, is_tiled: bool, ignored: &[String]) -> Reading<()> {
    use Constraint::*;
    let marks: &[&str] = match constraint {
        DisjointGroups | RegionSum(_) | BoxIndexer(_) if !is_tiled => {
            return Err(format!(
                "{}: it needs whole regions that cover the board",
                constraint.rule()
            ));
        }
        NonConsecutive | NegativeRatio => &["difference", "ratio"],
        NegativeXv => &["xv"],
        _ => &[],
    };
    match ignored.iter().find(|key| marks.contains(&key.as_str())) {
        Some(key) => Err(format!(
            "{}: it goes by the marks of {key}, so leave out both or neither",
            constraint.rule()
        )),
        None => Ok(()),
    }
}
