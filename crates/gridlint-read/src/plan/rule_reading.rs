//! What is made of a field that is named for cages or regions.

use gridlint_text::{Coordinates, Message, Setting};

/// A field, and how it is understood.
#[derive(Clone, Debug)]
pub struct RuleReading {
    /// Its own key or column.
    pub name: String,
    /// How far it is.
    pub understanding: Understanding,
}

/// How far a field of cages or regions is understood. Unless it is read, it is an unchecked rule.
#[derive(Clone, Debug)]
pub enum Understanding {
    /// It is checked, as these words say.
    Read(String),
    /// Its cells could have any of these coordinates.
    InDoubt(Vec<Coordinates>),
    /// It is in no known layout, or does not fit the board.
    Unread,
}

impl RuleReading {
    /// What is in doubt about it, and the settings that would decide that.
    pub fn doubt(&self) -> Option<(String, Vec<Setting>)> {
        let Understanding::InDoubt(possible) = &self.understanding else {
            return None;
        };
        let why = match possible.iter().any(|own| own.is_transposed) {
            true => "fit the full boards only with the column first",
            false => "may count from 0 or from 1",
        };
        let settings = possible
            .iter()
            .map(|own| Setting::Coordinates(Some(own.to_string())));
        Some((
            format!("the cells of {:?} {why}", self.name),
            settings.collect(),
        ))
    }

    /// The same, as a warning.
    pub fn warning(&self) -> Option<Message> {
        let (why, settings) = self.doubt()?;
        Some(
            Message::new(format_args!("{why}, so it is not checked"))
                .advising("say ", settings, ""),
        )
    }
}
