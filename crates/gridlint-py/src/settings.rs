use gridlint::Rules;
use gridlint_text::{Notation, regions_from_labels, regions_from_text};
use pyo3::prelude::*;

use crate::value_error;

/// The keyword arguments that every function takes.
#[derive(FromPyObject)]
pub struct Settings {
    pub offset: i64,
    #[pyo3(attribute("box"))]
    boxes: Option<(usize, usize)>,
    diagonal: bool,
    regions: Option<Regions>,
    symbols: Option<String>,
    /// Whether a malformed board is passed over, and not refused.
    pub masks: bool,
}

#[derive(FromPyObject)]
enum Regions {
    Text(String),
    Labels(Vec<String>),
}

impl Settings {
    /// The rules that the keywords give, if they give the size.
    pub fn given_rules(&self) -> PyResult<Option<Rules>> {
        let rules = match (self.boxes, &self.regions) {
            (None, None) => return Ok(None),
            (Some(_), Some(_)) => return Err(value_error("give box or regions, not both")),
            (Some((rows, columns)), None) => Rules::from_boxes(rows, columns),
            (None, Some(Regions::Text(text))) => regions_from_text(text),
            (None, Some(Regions::Labels(labels))) => {
                regions_from_labels(&labels.iter().map(String::as_str).collect::<Vec<_>>())
            }
        };
        rules.map(Some).map_err(value_error)
    }

    /// The `given` rules, or else the usual ones for this size, with any diagonals.
    pub fn rules(&self, given: Option<Rules>, size: usize) -> PyResult<Rules> {
        let rules = given
            .map_or_else(|| Rules::for_size(size), Ok)
            .map_err(value_error)?;
        Ok(if self.diagonal {
            rules.with_diagonals()
        } else {
            rules
        })
    }

    pub fn notation(&self, given: Option<&Rules>) -> PyResult<Notation> {
        let symbols = self.symbols.as_deref().map(str::parse).transpose();
        symbols
            .and_then(|symbols| Notation::new(given, symbols, self.offset))
            .map_err(value_error)
    }
}
