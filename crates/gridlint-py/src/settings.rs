use gridlint::Rules;
use gridlint_read::{Options, Purpose};
use pyo3::prelude::*;

use crate::value_error;

/// The keyword arguments that every function takes.
#[derive(FromPyObject)]
pub struct Settings {
    pub offset: i64,
    #[pyo3(attribute("box"))]
    boxes: Option<(usize, usize)>,
    diagonal: bool,
    regions: Option<Vec<String>>,
    symbols: Option<String>,
}

impl Settings {
    /// With the rules that the keywords give, unless the boards must have the `known` ones.
    pub fn options(&self, purpose: Purpose, known: Option<&Rules>) -> PyResult<Options> {
        let rules = match (known, self.boxes, &self.regions) {
            (Some(rules), ..) => Some(Ok(rules.clone())),
            (None, Some(_), Some(_)) => return Err(value_error("give box or regions, not both")),
            (None, Some((rows, columns)), None) => Some(Rules::from_boxes(rows, columns)),
            (None, None, regions) => regions.as_deref().map(Rules::from_regions),
        };
        Ok(Options {
            symbols: self
                .symbols
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(value_error)?,
            offset: Some(self.offset),
            rules: rules.transpose().map_err(value_error)?,
            diagonals: self.diagonal,
            purpose,
            ..Options::default()
        })
    }
}
