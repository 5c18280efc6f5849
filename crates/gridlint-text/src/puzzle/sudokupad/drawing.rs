//! The lines, shapes and text, which are all that is left here of most clues.

use serde_json::Value as Json;

use super::frame::Frame;
use crate::puzzle::appearance::*;

/// Thicknesses and the sizes of text are in these.
const PIXELS_A_CELL: f64 = 64.0;

pub(super) fn add_all(puzzle: &Json, frame: &Frame, drawing: &mut Drawing) {
    drawing.add(each(&puzzle["underlays"]).flat_map(|json| overlay(json, frame)));
    for key in ["lines", "arrows"] {
        drawing.add(each(&puzzle[key]).map(|json| {
            Figure::Line {
                points: each(&json["wayPoints"])
                    .filter_map(|at| point(at, 0.0, frame))
                    .collect(),
                width: pixels(&json["thickness"], 2.0),
                colour: colour(&json["color"]).unwrap_or(GREY),
                is_arrow: key == "arrows",
            }
        }));
    }
    drawing.add(each(&puzzle["overlays"]).flat_map(|json| overlay(json, frame)));
}

/// For one that is no checked clue, or whose label is no sum.
pub(super) fn cage(json: &Json, frame: &Frame) -> Figure {
    Figure::Cage {
        centres: each(&json["cells"])
            .filter_map(|at| point(at, 0.5, frame))
            .collect(),
        label: text(&json["value"]).unwrap_or_default(),
        colour: colour(&json["borderColor"]).unwrap_or(BLACK),
    }
}

/// A shape, and any text in it.
fn overlay(json: &Json, frame: &Frame) -> Vec<Figure> {
    let Some(centre) = point(&json["center"], 0.0, frame) else {
        return Vec::new();
    };
    let angle = angle(&json["angle"]);
    let [fill, edge] =
        ["backgroundColor", "borderColor"].map(|key| colour(&json[key]).unwrap_or(CLEAR));
    let shape = Figure::Shape {
        outline: if json["rounded"] == true {
            Outline::Pill
        } else {
            Outline::Rectangle
        },
        centre,
        size: ["width", "height"].map(|key| length(real(&json[key]).unwrap_or(0.5))),
        angle,
        fill,
        edge,
    };
    let ink = ["textColor", "fontColor", "color"]
        .iter()
        .find_map(|key| colour(&json[key]));
    let written = text(&json["text"]).map(|text| Figure::Text {
        text,
        centre,
        height: pixels(&json["fontSize"], 24.0),
        angle,
        colour: ink.unwrap_or(BLACK),
    });
    let shape = Some(shape).filter(|_| [fill, edge] != [CLEAR; 2]);
    shape.into_iter().chain(written).collect()
}

/// From a row and a column of the whole grid, each moved on by `shift`.
fn point(json: &Json, shift: f64, frame: &Frame) -> Option<Point> {
    let (top, left) = frame.corner;
    let along = |json, start: usize| Some(length(real(json)? + shift - start as f64));
    Some([along(&json[1], left)?, along(&json[0], top)?])
}

fn pixels(json: &Json, usual: f64) -> Length {
    length(real(json).unwrap_or(usual) / PIXELS_A_CELL)
}
