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
mod unchecked;

use std::sync::{Arc, OnceLock};

use gridlint::{Board, Constraint, Rules, Solver, UncheckedRule};
use serde_json::Value as Json;

use crate::thresholds::LONGEST_ID;
use crate::{Field, Flaw, Rulebook, Value};
use entry::{Reading, is_unknown, is_unset, unknown_keys};
use grid::{Grid, MARKS, Source};
pub use link::{has_address, is_link, is_other_link, is_stray_link};

/// Where it is false, the compiler leaves out all that follows a test of it.
const READS_PUZZLES: bool = cfg!(feature = "puzzles");

const SHORTEST_LINK: usize = "tinyurl.com/".len();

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
    /// The solution that it embeds, which may be stale.
    pub embedded: Option<Board>,
    /// Its rules with their known solution, which takes a search.
    settled: OnceLock<Rules>,
}

impl Puzzle {
    /// Whether the value is an object in the format.
    pub fn is_object(value: &Value<'_>) -> bool {
        recognise::as_puzzle(value).is_some()
    }

    /// Whether an object must be a puzzle, if it has this `key` and the JSON of its value starts so.
    pub fn is_told_by(key: &str, value: &[u8]) -> bool {
        let mut marks = value.iter().filter(|byte| !byte.is_ascii_whitespace());
        let mut starts_with = |start: &str| start.bytes().all(|byte| marks.next() == Some(&byte));
        match key {
            "grid" => starts_with("[[{"),
            "rules" => starts_with("{\"tiling\""),
            _ => false,
        }
    }

    /// A quick test of a text, escaped or not. One that is a puzzle or a link, and nothing else, passes it.
    #[inline(always)]
    pub fn may_be(text: &[u8]) -> bool {
        text.len() > SHORTEST_LINK
            && !matches!(text[0], b'.' | b'0'..=b'9')
            && starts_as_puzzle(text)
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
            .map_err(|why| Flaw::Puzzle(why.into()))
    }

    fn try_read(json: &Json, source: Source, rulebook: &Rulebook) -> Reading<Self> {
        if own::is_saved(json) {
            return own::saved_board(json, rulebook).map(Self::of_board);
        }
        let grid = Grid::read(json, source, rulebook).map_err(|why| why.at("grid"))?;
        let has_no_region = !grid
            .constraints
            .iter()
            .any(|one| matches!(one, Constraint::ExtraRegion(_)));
        let (own, mut ignored) = keyed(json, grid.rules.size(), rulebook)?;
        ignored.extend((grid.has_marks && rulebook.ignores(MARKS)).then(|| MARKS.to_owned()));
        let constraints = [&grid.constraints, &own, rulebook.added()].concat();
        let has_unknown = |key: &&str| {
            (json[key].as_array().into_iter().flatten()).any(|clue| is_unknown(&clue["value"]))
        };
        let unread = |key: &&str| ignored.iter().any(|own| own == key) || has_unknown(key);
        for constraint in &constraints {
            require_needs(constraint, grid.is_tiled, unread)?;
        }
        let rules =
            (rulebook.lay_out(grid.rules, constraints)).map_err(|error| error.to_string())?;
        // A table may have filled in the nulls that leave it with no boxes.
        let has_lost_boxes = source == Source::Text
            && !grid.is_tiled
            && has_no_region
            && !rulebook.ignores("region");
        let mut stated = unchecked::stated_in(json, &rules, rulebook);
        stated.extend(has_lost_boxes.then(|| UncheckedRule::new("region", "null")));
        let rules = rules.with_unchecked(stated);
        let board =
            |values: &[u8]| Board::from_values(values, &rules).map_err(|error| error.to_string());
        Ok(Self {
            givens: board(&grid.givens)?,
            played: board(&grid.played)?,
            ignored,
            embedded: unchecked::embedded_solution(json, &rules),
            settled: OnceLock::new(),
        })
    }

    fn of_board(board: Board) -> Self {
        Self {
            givens: board.clone(),
            played: board,
            ignored: Vec::new(),
            embedded: None,
            settled: OnceLock::new(),
        }
    }

    /// The same puzzle, with `more` rules that are stated beside it.
    pub fn with_unchecked(&self, more: &[UncheckedRule]) -> Result<Self, gridlint::Error> {
        let rules = self
            .givens
            .rules()
            .clone()
            .with_unchecked(more.iter().cloned());
        Ok(Self {
            givens: self.givens.with_rules(&rules)?,
            played: self.played.with_rules(&rules)?,
            ignored: self.ignored.clone(),
            embedded: self.embedded.clone(),
            settled: OnceLock::new(),
        })
    }

    /// The rules to judge a board by. If some are not checked, they have the puzzle's known solution.
    pub fn rules(&self, solver: &Solver) -> &Rules {
        self.settled.get_or_init(|| {
            let puzzle = solver.with_known_solution(self.givens.clone(), self.embedded.as_ref());
            puzzle.rules().clone()
        })
    }

    /// Its board under those, with a player's entries or without.
    pub fn board(&self, takes_entries: bool, solver: &Solver) -> Board {
        let board = if takes_entries {
            &self.played
        } else {
            &self.givens
        };
        board
            .with_rules(self.rules(solver))
            .unwrap_or_else(|_| board.clone())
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
        _ => {
            let start = &text[..text.len().min(START)];
            memchr::memchr2(b'N', b'/', start).is_some()
                && (link::has_data(start) || has_address(start))
        }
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
        if is_unset(value)
            || key.starts_with('_')
            || keys::OTHERS.contains(&&**key)
            || keys::DRAWINGS.contains(&&**key)
        {
            continue;
        } else if rulebook.ignores(key) {
            ignored.push(key.clone());
        } else if let Some(own) = keys::read(key, value, size, rulebook) {
            constraints.extend(own.map_err(|why| why.at(key))?);
        } else {
            unknown.push(key);
        }
    }
    match unknown.is_empty() {
        true => Ok((constraints, ignored)),
        false => {
            Err(unknown_keys("rule", &unknown).and("data of your own belongs outside the puzzle"))
        }
    }
}

/// Fails if the constraint goes by something that the puzzle lacks.
fn require_needs(
    constraint: &Constraint,
    is_tiled: bool,
    is_unread: impl Fn(&&str) -> bool,
) -> Reading<()> {
    use Constraint::*;
    let marks: &[&str] = match constraint {
        DisjointGroups | RegionSum(_) | BoxIndexer(_) if !is_tiled => {
            return Err(format!(
                "{}: it needs whole regions that cover the board",
                constraint.rule()
            )
            .into());
        }
        NonConsecutive | NegativeRatio => &["difference", "ratio"],
        NegativeXv => &["xv"],
        _ => &[],
    };
    match marks.iter().copied().find(is_unread) {
        Some(key) => Err(format!(
            "{}: it goes by the marks of {key}, and not all of those are read; leave out both or neither",
            constraint.rule()
        ).into()),
        None => Ok(()),
    }
}
