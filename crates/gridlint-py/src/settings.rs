use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use gridlint::{Constraint, Kernel, Rules, Solver};
use gridlint_text::{
    Flaw, Notation, Puzzle, Rulebook, regions_from_labels, regions_from_text, variant_named,
};
use pyo3::prelude::*;

use crate::convert::value_error;

/// The keyword arguments that every function takes.
#[derive(FromPyObject)]
struct Keywords {
    offset: i64,
    #[pyo3(attribute("box"))]
    boxes: Option<(usize, usize)>,
    diagonal: bool,
    regions: Option<Regions>,
    symbols: Option<String>,
    masks: bool,
    /// Names of rules, and at most one puzzle.
    rules: Vec<String>,
    ignore_rules: Vec<String>,
    work_limit: Option<u64>,
}

#[derive(FromPyObject)]
enum Regions {
    Text(String),
    Labels(Vec<String>),
}

/// What the keywords come to.
pub struct Settings {
    pub offset: i64,
    /// Whether a malformed board is passed over, and not refused.
    pub masks: bool,
    pub rulebook: Arc<Rulebook>,
    pub solver: Solver,
    symbols: Option<String>,
    met: Mutex<Met>,
}

/// What the puzzles of one call have had.
#[derive(Default)]
struct Met {
    /// None while nothing has had to do with variants.
    names: Option<BTreeSet<&'static str>>,
    ignored: BTreeSet<String>,
}

impl<'py> FromPyObject<'_, 'py> for Settings {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let keywords: Keywords = object.extract()?;
        let (variants, puzzle) = keywords.variants()?;
        let solver = keywords
            .work_limit
            .map_or(Solver::new(), Solver::with_work_limit);
        let given = match (keywords.boxes, &keywords.regions, &puzzle) {
            (None, None, puzzle) => puzzle.as_ref().map(|own| Ok(own.rules(&solver).clone())),
            (Some(_), Some(_), _) => return Err(value_error("give box or regions, not both")),
            (.., Some(_)) => {
                return Err(value_error("a puzzle in rules has its own box or regions"));
            }
            (Some((rows, columns)), ..) => Some(Rules::from_boxes(rows, columns)),
            (_, Some(Regions::Text(text)), _) => Some(regions_from_text(text)),
            (_, Some(Regions::Labels(labels)), _) => Some(regions_from_labels(&Vec::from_iter(
                labels.iter().map(String::as_str),
            ))),
        };
        let given = given.transpose().map_err(value_error)?;
        let met = Met {
            names: (!keywords.rules.is_empty())
                .then(|| variants.iter().map(Constraint::rule).collect()),
            ..Met::default()
        };
        let settings = Self {
            offset: keywords.offset,
            masks: keywords.masks,
            rulebook: Rulebook::new(given, keywords.diagonal, variants, keywords.ignore_rules)
                .into(),
            solver,
            symbols: keywords.symbols,
            met: met.into(),
        };
        puzzle.inspect(|puzzle| settings.note(puzzle));
        Ok(settings)
    }
}

impl Keywords {
    fn variants(&self) -> PyResult<(Vec<Constraint>, Option<Arc<Puzzle>>)> {
        let (mut variants, mut puzzles) = (Vec::new(), Vec::new());
        for text in &self.rules {
            let names = text.split(',').map(|name| variant_named(name.trim()));
            match names.collect::<Option<Vec<_>>>() {
                Some(named) => variants.extend(named),
                None => puzzles.push(text),
            }
        }
        let rulebook = Rulebook::new(
            None,
            self.diagonal,
            variants.clone(),
            self.ignore_rules.clone(),
        );
        let read = |text: &String| {
            Puzzle::only_in(text, &rulebook).map_err(|flaw| {
                let advice = match flaw {
                    Flaw::NoPuzzle => "; give a file as a pathlib.Path, or name anti-knight, anti-king, non-consecutive or disjoint-groups",
                    _ => "",
                };
                value_error(format!("rules: {}{advice}", reworded(&flaw)))
            })
        };
        let mut puzzles: Vec<_> = puzzles.into_iter().map(read).collect::<PyResult<_>>()?;
        if puzzles.len() > 1 {
            return Err(value_error(
                "rules takes one puzzle for all the boards; to give each its own, pass the puzzles to score",
            ));
        }
        Ok((variants, puzzles.pop()))
    }
}

impl Settings {
    pub fn notation(&self, given: Option<&Rules>) -> PyResult<Notation> {
        let symbols = self.symbols.as_deref().map(str::parse).transpose();
        let notation = symbols.and_then(|symbols| Notation::new(given, symbols, self.offset));
        Ok(Notation {
            rulebook: Arc::clone(&self.rulebook),
            ..notation.map_err(value_error)?
        })
    }

    /// Any thread may call it, for a puzzle whose rules are used.
    pub fn note(&self, puzzle: &Puzzle) {
        let names = puzzle.givens.rules().variant_names();
        let mut met = self.met.lock().unwrap_or_else(PoisonError::into_inner);
        met.names.get_or_insert_default().extend(names);
        met.ignored.extend(puzzle.ignored.iter().cloned());
    }

    /// Adds `rules` and any `ignored_rules` to some totals, if the call has had to do with variants.
    pub fn name_rules(&self, totals: &Bound<'_, PyAny>) -> PyResult<()> {
        let met = self.met.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(names) = &met.names {
            totals.set_item("rules", Vec::from_iter(names))?;
        }
        if !met.ignored.is_empty() {
            totals.set_item("ignored_rules", Vec::from_iter(&met.ignored))?;
        }
        Ok(())
    }
}

/// The error for a board or an answer that turns on the rules under these `names`.
pub fn undecided(noun: &str, index: usize, why: impl Display, names: &[&str]) -> PyErr {
    value_error(format!(
        "{noun} {index} is undecided: {why}; if there is no such rule, give ignore_rules={names:?}"
    ))
}

/// The reader's messages are worded for files and flags.
pub fn reworded(flaw: &Flaw) -> String {
    flaw.to_string()
        .replace("--offset", "offset")
        .replace("--symbols ", "symbols=")
        .replace("--ignore-rule KEY", "ignore_rules=[KEY]")
        .replace("--ignore-rule negative", "ignore_rules=[\"negative\"]")
        .replace("the boards of this file", "these boards")
}

pub fn kernel() -> PyResult<Kernel> {
    Kernel::from_env().map_err(value_error)
}
