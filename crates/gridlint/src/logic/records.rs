//! Steps and ratings as data, under the keys that the command prints and the packages return.

use alloc::string::ToString;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Difficulty, Explanation, Mistake, Rating, Review, Step, Technique};

/// Its value.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

/// Its name.
impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// `technique`, `rating`, `placed`, `removed`, `cells` and `text`.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(6))?;
        map.serialize_entry("technique", &self.technique)?;
        map.serialize_entry("rating", &self.rating)?;
        map.serialize_entry("placed", &self.placed)?;
        map.serialize_entry("removed", &self.removed)?;
        map.serialize_entry("cells", &self.cells)?;
        map.serialize_entry("text", &self.to_string())?;
        map.end()
    }
}

/// `status`, `rating`, `at_least`, `technique` and `guesses`.
impl Serialize for Difficulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(5))?;
        map.serialize_entry("status", self.status.name())?;
        map.serialize_entry("rating", &self.rating)?;
        map.serialize_entry("at_least", &self.at_least)?;
        map.serialize_entry("technique", &self.technique)?;
        map.serialize_entry("guesses", &self.guesses)?;
        map.end()
    }
}

/// `status`, `rating`, `at_least`, `steps`, and the `ending` if those do not solve the puzzle.
impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status.name())?;
        map.serialize_entry("rating", &self.rating)?;
        map.serialize_entry("at_least", &self.at_least)?;
        map.serialize_entry("steps", &self.steps)?;
        if let Some(ending) = self.describe_ending(|digit| digit.to_string()) {
            map.serialize_entry("ending", &ending)?;
        }
        map.end()
    }
}

/// `cell`, `digit`, `steps`, `text`, `explained`, `uses_entries` and `clashes`.
impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(7))?;
        map.serialize_entry("cell", &self.cell)?;
        map.serialize_entry("digit", &self.digit)?;
        map.serialize_entry("steps", &self.steps)?;
        map.serialize_entry("text", &self.to_string())?;
        map.serialize_entry("explained", &self.is_explained())?;
        map.serialize_entry("uses_entries", &self.uses_entries)?;
        map.serialize_entry("clashes", &self.clashes)?;
        map.end()
    }
}

/// `mistakes` and `next`.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("mistakes", &self.mistakes)?;
        map.serialize_entry("next", &self.next)?;
        map.end()
    }
}
