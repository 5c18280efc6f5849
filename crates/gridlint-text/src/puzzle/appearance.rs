//! How a setter has named and drawn a puzzle. No verdict turns on it.
//!
//! The site's links hold a [`Drawing`] in postcard's format. So add kinds of figure at the end, and change none.

use gridlint::Cell;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::json::excerpt;

/// Real puzzles have a few hundred at most.
const MOST_FIGURES: usize = 5000;
const LONGEST_TEXT: usize = 200;

/// What there is to show of a puzzle, beside its digits and its rules.
#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// Its name.
    pub title: Option<String>,
    /// Who set it.
    pub author: Option<String>,
    /// What is drawn on it.
    pub drawing: Drawing,
}

/// Shapes and text, and nothing that could be run or fetched.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Drawing {
    /// From the lowest up.
    pub figures: Vec<Figure>,
    /// The colours of checked clues, by which the rules may name them.
    pub tints: Vec<Tint>,
}

/// In hundredths of the side of a cell.
pub type Length = i16;

/// Across and down from the top left corner of the board.
pub type Point = [Length; 2];

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

pub(super) const BLACK: Colour = [0, 0, 0, 255];
pub(super) const GREY: Colour = [128, 128, 128, 255];
pub(super) const CLEAR: Colour = [0; 4];

/// One thing that is drawn. An `angle` is in degrees, clockwise.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Figure {
    Line {
        points: Vec<Point>,
        width: Length,
        colour: Colour,
        is_arrow: bool,
    },
    Shape {
        outline: Outline,
        centre: Point,
        size: [Length; 2],
        angle: i16,
        fill: Colour,
        edge: Colour,
    },
    Text {
        text: String,
        centre: Point,
        height: Length,
        angle: i16,
        colour: Colour,
    },
    Cage {
        centres: Vec<Point>,
        label: String,
        colour: Colour,
    },
}

/// What a shape is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Outline {
    Rectangle,
    Ellipse,
    Pill,
}

/// The colour of the clues of one rule that lie within some cells.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Tint {
    pub rule: String,
    pub centres: Vec<Point>,
    pub colour: Colour,
}

impl Tint {
    /// Whether it is for a clue of this rule on these cells.
    pub fn covers(&self, rule: &str, cells: &[Cell]) -> bool {
        self.rule == rule && (cells.iter()).all(|&cell| self.centres.contains(&centre_of(cell)))
    }
}

impl Drawing {
    pub(super) fn add(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let room = MOST_FIGURES - self.figures.len();
        self.figures.extend(figures.into_iter().take(room));
    }

    pub(super) fn tint(&mut self, rule: &str, centres: Vec<Point>, colour: Colour) {
        if self.tints.len() < MOST_FIGURES {
            let rule = rule.into();
            self.tints.push(Tint {
                rule,
                centres,
                colour,
            });
        }
    }
}

pub(super) fn length(cells: f64) -> Length {
    (cells * 100.0).round() as Length
}

pub(super) fn centre_of(cell: Cell) -> Point {
    [cell.column(), cell.row()].map(|index| length(index as f64 + 0.5))
}

/// The items of what may be no list. A drawing that is damaged is drawn as far as it goes.
pub(super) fn each(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

/// A number, which may be written as a string.
pub(super) fn real(json: &Json) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.parse().ok())
}

pub(super) fn angle(json: &Json) -> i16 {
    real(json).unwrap_or(0.0) as i16
}

/// A string or a number that is not blank.
pub(super) fn text(json: &Json) -> Option<String> {
    let text = match json {
        Json::String(text) => excerpt(text.trim(), LONGEST_TEXT),
        Json::Number(number) => number.to_string(),
        _ => return None,
    };
    (!text.is_empty()).then_some(text)
}

/// Editors write colours in hexadecimal. Any other name of one is grey.
pub(super) fn colour(json: &Json) -> Option<Colour> {
    let name = json.as_str()?.trim();
    let digit = |symbol: char| symbol.to_digit(16).map(|value| value as u8);
    let digits: Option<Vec<u8>> =
        (name.strip_prefix('#')).and_then(|digits| digits.chars().map(digit).collect());
    let channels = match digits {
        Some(digits) if matches!(digits.len(), 3 | 4) => {
            digits.iter().map(|one| one * 17).collect()
        }
        Some(digits) => Vec::from_iter(
            digits
                .as_chunks()
                .0
                .iter()
                .map(|[high, low]| high * 16 + low),
        ),
        None => Vec::new(),
    };
    Some(match channels[..] {
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, opacity] => [red, green, blue, opacity],
        _ if matches!(name, "" | "none" | "transparent") => CLEAR,
        _ => GREY,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_hexadecimal_or_clear_or_grey() {
        for (name, expected) in [
            ("#f80", [255, 136, 0, 255]),
            ("#F808", [255, 136, 0, 136]),
            (" #1a2B3c ", [26, 43, 60, 255]),
            ("#1a2b3c40", [26, 43, 60, 64]),
            ("none", CLEAR),
            ("#ff00é0", GREY),
            ("url(x)", GREY),
        ] {
            assert_eq!(colour(&name.into()), Some(expected), "{name}");
        }
    }

    #[test]
    fn a_drawing_takes_no_more_than_its_most_figures() {
        let figure = Figure::Cage {
            centres: Vec::new(),
            label: String::new(),
            colour: BLACK,
        };
        let mut drawing = Drawing::default();
        for _ in 0..2 {
            drawing.add(std::iter::repeat(figure.clone()));
            assert_eq!(drawing.figures.len(), MOST_FIGURES);
        }
    }
}
