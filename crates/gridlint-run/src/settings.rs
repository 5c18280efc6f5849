//! All that a user can set, and the rules that it comes to.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use gridlint::audit::Kind;
use gridlint::phrase::verbatim;
use gridlint::{Rules, Solver};
use gridlint_read::{Options, RuleSource, Use, format_names};
use gridlint_text::{
    Flaw, Message, Puzzle, Rulebook, Setting, Stated, VARIANTS, regions_from_labels,
    regions_from_text, variant_named,
};
use serde::Deserialize;

/// Each is named like its flag, and means what the docs say of that. A job passes over those that are not its own.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "the docs of the flags say it")]
pub struct Settings {
    pub format: Option<String>,
    pub symbols: Option<String>,
    pub offset: i64,
    pub mixed_sizes: bool,
    #[serde(rename = "box")]
    pub boxes: Option<(usize, usize)>,
    pub diagonal: bool,
    pub regions: Option<Regions>,
    /// Names of rules, and at most one puzzle: a link, its JSON or its text.
    pub rules: Vec<String>,
    pub ignore_rules: Vec<String>,
    pub coordinates: Option<String>,
    pub field: Option<String>,
    pub puzzle_field: Option<String>,
    pub answer_field: Option<String>,
    pub solution_field: Option<String>,
    pub against_field: Option<String>,
    pub id_field: Option<IdField>,
    /// With an `id_field`, the ids then only tell which answers share a puzzle.
    pub in_order: bool,
    pub group_by: Vec<String>,
    pub compare: Option<String>,
    pub origin: Option<u8>,
    pub reward: bool,
    pub mistakes: bool,
    pub reasons: bool,
    pub rate: bool,
    /// Whether an answer that cannot be scored is left out of the totals, and does not end the job.
    pub skips_unscored: bool,
    pub require: Option<Require>,
    #[serde(skip)]
    pub allow: Vec<Kind>,
    #[serde(skip)]
    pub keep: Option<Keep>,
    #[serde(skip)]
    pub out: Option<PathBuf>,
    pub work_limit: Option<u64>,
    pub threads: Option<NonZeroUsize>,
}

/// A label for each cell of a jigsaw.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Regions {
    /// Each is a character, or a word set apart.
    Text(String),
    /// Row by row.
    Labels(Vec<String>),
}

/// A stricter meaning of valid.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Require {
    /// Every cell is filled.
    Complete,
    /// It has a solution.
    Solvable,
    /// It has exactly one solution.
    Unique,
}

/// Which records are copied out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Those in which every board passes.
    Passed,
    /// Those in which some board is invalid.
    Invalid,
}

/// What the puzzles and the answers call their id. It is written `NAME` or `NAME=OTHER`.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
pub struct IdField {
    pub(crate) puzzles: String,
    pub(crate) answers: String,
}

impl From<String> for IdField {
    fn from(text: String) -> Self {
        let (puzzles, answers) = text.split_once('=').unwrap_or((&text, &text));
        Self {
            puzzles: puzzles.into(),
            answers: answers.into(),
        }
    }
}

impl fmt::Display for IdField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.puzzles == self.answers {
            true => f.write_str(&self.puzzles),
            false => write!(f, "{}={}", self.puzzles, self.answers),
        }
    }
}

/// The group that needs no field, but a rating of each puzzle.
pub(crate) const RATING: &str = "rating";

impl Settings {
    /// Whether scoring needs a search for each answer, which is slow.
    pub fn searches(&self) -> bool {
        self.reward || self.groups_by_rating()
    }

    pub(crate) fn groups_by_rating(&self) -> bool {
        self.label_fields().any(|name| name == RATING)
    }

    /// The fields to group by, and then the one to compare.
    pub(crate) fn label_fields(&self) -> impl Iterator<Item = &String> {
        self.group_by.iter().chain(&self.compare)
    }

    /// The fields that answers are grouped by. With none given, the one to compare is.
    pub fn grouping(&self) -> &[String] {
        if self.group_by.is_empty() {
            self.compare.as_slice()
        } else {
            &self.group_by
        }
    }

    /// What the rows and columns of moves count from.
    pub fn origin(&self) -> u8 {
        self.origin.map_or(1, |origin| origin.min(1))
    }

    /// The name that is given to the field for a use.
    pub(crate) fn field(&self, usage: Use) -> Option<(Use, String)> {
        let name = match usage {
            Use::Puzzle => &self.puzzle_field,
            Use::Answer => &self.answer_field,
            Use::Solution => &self.solution_field,
            _ => &self.field,
        };
        Some((usage, name.clone()?))
    }

    /// What every reading starts from, and the puzzle that gives plain boards their rules, if there is one.
    pub(crate) fn resolve(&self) -> Result<(Options, Option<Arc<Puzzle>>), Message> {
        let (mut variants, mut puzzles) = (Vec::new(), Vec::new());
        for text in &self.rules {
            match text
                .split(',')
                .map(|name| variant_named(name.trim()))
                .collect::<Option<Vec<_>>>()
            {
                Some(named) => variants.extend(named),
                None => puzzles.push(text),
            }
        }
        let rulebook = || {
            Rulebook::new(
                None,
                self.diagonal,
                variants.clone(),
                self.ignore_rules.clone(),
            )
        };
        let puzzle = match puzzles[..] {
            [] => Ok(None),
            [text] => Puzzle::only_in(text, &rulebook())
                .map(Some)
                .map_err(|flaw| match flaw {
                    Flaw::NoPuzzle => {
                        let names = VARIANTS.map(|(name, _)| name).join(", ");
                        flaw.message()
                            .and(verbatim(format_args!("the rules with a name are {names}")))
                    }
                    _ => flaw.message(),
                }),
            _ => Err(
                Message::new("it takes one puzzle for all the boards").advising(
                    "",
                    [Setting::Score],
                    " gives each its own",
                ),
            ),
        };
        let mut puzzle = puzzle.map_err(|why| why.about(Setting::Rules))?;
        if let (Some(own), [text]) = (&mut puzzle, &puzzles[..]) {
            // Words beside it may state more, as those of a prompt do.
            let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
            let stated = Stated::rules_in(lines.join("\n").as_bytes(), &rulebook());
            *own = Arc::new(own.with_unchecked(&stated).map_err(Message::new)?);
        }
        let solver = self
            .work_limit
            .map_or(Solver::new(), Solver::with_work_limit);
        let options = Options {
            format: self.format()?,
            symbols: (self.symbols.as_deref().map(str::parse).transpose())
                .map_err(|why: Message| why.about(Setting::Symbols(None)))?,
            offset: self.offset,
            mixed_sizes: self.mixed_sizes,
            rules: self.given(puzzle.as_deref().map(|puzzle| puzzle.rules(&solver)))?,
            rule_source: if puzzle.is_some() {
                RuleSource::Given
            } else {
                RuleSource::Record
            },
            diagonals: self.diagonal,
            variants,
            ignored_rules: self.ignore_rules.clone(),
            coordinates: (self.coordinates.as_deref().map(str::parse).transpose())
                .map_err(|why| Message::new(why).about(Setting::Coordinates(None)))?,
            solver,
            ..Options::default()
        };
        Ok((options, puzzle))
    }

    fn format(&self) -> Result<Option<String>, Message> {
        match &self.format {
            Some(name) if !format_names().any(|known| known == name) => {
                let why = format!(
                    "{name:?} is none of {}",
                    Vec::from_iter(format_names()).join(", ")
                );
                Err(Message::new(why).about(Setting::Format))
            }
            format => Ok(format.clone()),
        }
    }

    /// The rules of plain boards, of which a puzzle has its `own`.
    fn given(&self, own: Option<&Rules>) -> Result<Option<Rules>, Message> {
        let (rules, setting) = match (self.boxes, &self.regions, own) {
            (None, None, own) => return Ok(own.cloned()),
            (Some((rows, columns)), None, None) => {
                (Rules::from_boxes(rows, columns), Setting::Box(None))
            }
            (None, Some(Regions::Text(text)), None) => (regions_from_text(text), Setting::Regions),
            (None, Some(Regions::Labels(labels)), None) => (
                regions_from_labels(&Vec::from_iter(labels.iter().map(String::as_str))),
                Setting::Regions,
            ),
            (.., None) => {
                return Err(Message::default().advising(
                    "give ",
                    [Setting::Box(None), Setting::Regions],
                    ", not both",
                ));
            }
            _ => {
                return Err(
                    Message::new("a puzzle has its own box or regions").about(Setting::Rules)
                );
            }
        };
        rules
            .map(Some)
            .map_err(|why| Message::new(why).about(setting))
    }
}
