//! The title, and what is drawn beside the clues.

use gridlint::Rules;
use serde_json::Value as Json;

use super::entry::position;
use super::unchecked::{COLOURS, is_colour, rule_shown_by};
use crate::puzzle::appearance::*;

/// The colours of cells that old puzzles give by number, from 1.
const NUMBERED_COLOURS: [&str; 11] = [
    "#A8A8A8", "#000000", "#FFA0A0", "#FFE060", "#FFFFB0", "#B0FFB0", "#60D060", "#D0D0FF",
    "#8080F0", "#FF80FF", "#FFD0D0",
];

pub(super) fn appearance(puzzle: &Json, rules: &Rules) -> Appearance {
    let mut drawing = Drawing::default();
    for cell in rules.cells() {
        drawing.add(shading(
            &puzzle["grid"][cell.row()][cell.column()],
            centre_of(cell),
        ));
    }
    for key in ["cage", "line", "rectangle", "circle", "text"] {
        for json in each(&puzzle[key]) {
            for figure in figures(key, json) {
                // The page draws a checked clue itself, and takes only its colour.
                match (rule_shown_by(json, puzzle), figure) {
                    (None, figure) => drawing.add([figure]),
                    (
                        Some(rule),
                        Figure::Line {
                            points: centres,
                            colour,
                            ..
                        }
                        | Figure::Cage {
                            centres, colour, ..
                        },
                    ) => drawing.tint(rule, centres, colour),
                    (Some(_), _) => {}
                }
            }
        }
    }
    Appearance {
        title: text(&puzzle["title"]),
        author: text(&puzzle["author"]),
        drawing,
    }
}

/// Several colours share the cell in stripes.
fn shading(cell: &Json, [x, y]: Point) -> impl Iterator<Item = Figure> {
    let [one, several] = COLOURS.map(|key| &cell[key]);
    let named = |json: &Json| match real(json) {
        Some(number) => colour(&(*NUMBERED_COLOURS.get((number as usize).checked_sub(1)?)?).into()),
        None => colour(json),
    };
    let all = each(several).chain(Some(one).filter(|_| !is_colour(several)));
    let fills = Vec::from_iter(all.filter(|own| is_colour(own)).filter_map(named).take(9));
    let width = 100 / fills.len().max(1) as Length;
    fills
        .into_iter()
        .zip(0..)
        .map(move |(fill, index)| Figure::Shape {
            outline: Outline::Rectangle,
            centre: [x - 50 + width * index + width / 2, y],
            size: [width, 100],
            angle: 0,
            fill,
            edge: CLEAR,
        })
}

fn figures(key: &str, json: &Json) -> Vec<Figure> {
    let (cells, label) = (centres(&json["cells"]), text(&json["value"]));
    let measure = |key: &str| real(&json[key]).unwrap_or(0.5);
    let edge = colour(&json["outlineC"]).unwrap_or(BLACK);
    let (centre, angle) = (middle(&cells), angle(&json["angle"]));
    let written = |height: f64| {
        Some(Figure::Text {
            text: label.clone()?,
            centre,
            height: length(height),
            angle,
            colour: colour(&json["fontC"]).unwrap_or(BLACK),
        })
    };
    match key {
        "line" => {
            let line = |names| Figure::Line {
                points: centres(names),
                // The format measures it in half cells.
                width: length(measure("width") / 2.0),
                colour: edge,
                is_arrow: false,
            };
            each(&json["lines"]).map(line).collect()
        }
        // A cage with no cells is a note for another program.
        _ if cells.is_empty() => Vec::new(),
        "cage" => vec![Figure::Cage {
            centres: cells,
            label: label.unwrap_or_default(),
            colour: edge,
        }],
        "text" => Vec::from_iter(written(0.8 * measure("size"))),
        _ => {
            let shape = Figure::Shape {
                outline: if key == "circle" {
                    Outline::Ellipse
                } else {
                    Outline::Rectangle
                },
                centre,
                size: ["width", "height"].map(|key| length(measure(key))),
                angle,
                fill: colour(&json["baseC"]).unwrap_or(CLEAR),
                edge,
            };
            let letters = label.as_ref().map_or(1, |label| label.chars().count());
            let height = (measure("width") / letters as f64).min(0.6);
            [shape].into_iter().chain(written(height)).collect()
        }
    }
}

/// Row and column 0 lie just outside the board.
fn centres(names: &Json) -> Vec<Point> {
    let centre = |(row, column): (usize, usize)| [column, row].map(|at| length(at as f64 - 0.5));
    (each(names)
        .filter_map(|name| position(name).ok())
        .map(centre))
    .collect()
}

fn middle(points: &[Point]) -> Point {
    let total = |axis: usize| points.iter().map(|at| i64::from(at[axis])).sum::<i64>();
    [0, 1].map(|axis| (total(axis) / points.len().max(1) as i64) as Length)
}
