use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

/// What the puzzles and the answers call their id.
#[derive(Clone)]
pub struct IdField {
    pub puzzles: String,
    pub answers: String,
}

impl FromStr for IdField {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (puzzles, answers) = text.split_once('=').unwrap_or((text, text));
        Ok(Self {
            puzzles: puzzles.into(),
            answers: answers.into(),
        })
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
