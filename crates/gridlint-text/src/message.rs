//! What is said to a user, with the settings that would mend it. Each front end words those in its own way.

use std::fmt;

use gridlint::phrase;
use gridlint::phrase::{Phrase, verbatim};

/// Something that a user can set, with the value that is advised, if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named like its flag")]
pub enum Setting {
    Format,
    Symbols(Option<String>),
    Offset(Option<i64>),
    MixedSizes,
    DigitAxis,
    /// The rows and columns of a box.
    Box(Option<(usize, usize)>),
    Regions,
    Rules,
    IgnoreRule(Vec<String>),
    WorkLimit,
    Field,
    PuzzleField,
    AnswerField,
    SolutionField,
    AgainstField,
    IdField(Option<String>),
    InOrder,
    Solutions,
    /// What rows and columns of moves count from.
    Origin(u8),
    /// How a pair of numbers in a field names a cell.
    Coordinates(Option<String>),
    Compare,
    Keep,
    Out,
    /// The front end's way to show how a file is read.
    Inspect,
    /// Its way to score an attempt at a puzzle.
    Score,
}

/// How a front end writes a setting. `None` if it has no such setting.
pub type Wording = fn(&Setting) -> Option<String>;

/// One clause or several. It displays without those that name a setting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// The setting whose value is at fault.
    about: Option<Setting>,
    /// Each place that it is within, from the innermost.
    places: Vec<Phrase>,
    clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Clause {
    Fact(Phrase),
    /// Words around some settings, of which any one would do.
    Advice {
        before: String,
        settings: Vec<Setting>,
        after: String,
    },
}

impl Message {
    /// A message of one clause, in English alone. One that the site can show is made from a [`Phrase`].
    pub fn new(text: impl fmt::Display) -> Self {
        verbatim(text).into()
    }

    /// With one more clause that names no setting.
    #[must_use]
    pub fn and(mut self, fact: Phrase) -> Self {
        self.clauses.push(Clause::Fact(fact));
        self
    }

    /// With one more clause, which is left out where the front end has none of its `settings`.
    #[must_use]
    pub fn advising(
        mut self,
        before: &str,
        settings: impl Into<Vec<Setting>>,
        after: &str,
    ) -> Self {
        let (before, settings, after) = (before.into(), settings.into(), after.into());
        self.clauses.push(Clause::Advice {
            before,
            settings,
            after,
        });
        self
    }

    /// The same, of something at this place.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.within(verbatim(place))
    }

    /// The same, for a place with words to translate.
    #[must_use]
    pub fn within(mut self, place: Phrase) -> Self {
        self.places.push(place);
        self
    }

    /// The same, of the value of a setting.
    #[must_use]
    pub fn about(self, setting: Setting) -> Self {
        Self {
            about: Some(setting),
            ..self
        }
    }

    /// As a front end says it. It is empty if no clause is left.
    pub fn worded(&self, wording: Wording) -> String {
        match (self.phrase(wording), self.about.as_ref().and_then(wording)) {
            (None, _) => String::new(),
            (Some(phrase), Some(setting)) => format!("{setting}: {phrase}"),
            (Some(phrase), None) => phrase.to_string(),
        }
    }

    /// Its places and the clauses that are left, if any are.
    pub fn phrase(&self, wording: Wording) -> Option<Phrase> {
        let clauses = self.clauses.iter().filter_map(|clause| match clause {
            Clause::Fact(fact) => Some(fact.clone()),
            Clause::Advice {
                before,
                settings,
                after,
            } => {
                let names = Vec::from_iter(settings.iter().filter_map(wording)).join(" or ");
                (!names.is_empty()).then(|| verbatim(format_args!("{before}{names}{after}")))
            }
        });
        let clauses =
            clauses.reduce(|first, second| phrase!("{first}; {second}", first, second))?;
        let placed = |what, place| phrase!("{place}: {what}", place, what);
        Some(self.places.iter().fold(clauses, placed))
    }

    /// The settings that it advises, or is about.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        let advised = self.clauses.iter().flat_map(|clause| match clause {
            Clause::Fact(_) => &[][..],
            Clause::Advice { settings, .. } => settings,
        });
        advised.chain(&self.about)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

impl std::error::Error for Message {}

impl From<Phrase> for Message {
    fn from(fact: Phrase) -> Self {
        Self::default().and(fact)
    }
}

impl From<gridlint::Error> for Message {
    fn from(error: gridlint::Error) -> Self {
        Phrase::from(&error).into()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
