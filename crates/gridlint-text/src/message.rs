//! What is said to a user, with the settings that would mend it. Each front end words those in its own way.

use std::fmt;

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
    /// Each place that it is within, and a colon.
    places: String,
    clauses: Vec<Clause>,
}

/// Words around some settings, of which any one would do.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Clause {
    before: String,
    settings: Vec<Setting>,
    after: String,
}

impl Message {
    /// A message of one clause, which names no setting.
    pub fn new(text: impl fmt::Display) -> Self {
        Self::default().and(text)
    }

    /// With one more such clause.
    #[must_use]
    pub fn and(self, text: impl fmt::Display) -> Self {
        self.advising(&text.to_string(), [], "")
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
        self.clauses.push(Clause {
            before,
            settings,
            after,
        });
        self
    }

    /// The same, of something at this place.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self {
            places: format!("{place}: {}", self.places),
            ..self
        }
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
        let clause = |Clause {
                          before,
                          settings,
                          after,
                      }: &Clause| {
            let names = Vec::from_iter(settings.iter().filter_map(wording));
            (settings.is_empty() || !names.is_empty())
                .then(|| format!("{before}{}{after}", names.join(" or ")))
        };
        let clauses = Vec::from_iter(self.clauses.iter().filter_map(clause)).join("; ");
        match self.about.as_ref().and_then(wording) {
            _ if clauses.is_empty() => clauses,
            Some(setting) => format!("{setting}: {}{clauses}", self.places),
            None => format!("{}{clauses}", self.places),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

impl std::error::Error for Message {}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
