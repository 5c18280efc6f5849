//! What an entry draws: lines, cages or symbols of its own, or its clues in a colour.

use gridlint::Constraint;
use serde_json::Value as Json;

use super::entry::Entry;
use crate::puzzle::appearance::*;

/// The entry has given the `clues`.
pub(super) fn add(entry: &Entry<'_>, clues: &[Constraint], drawing: &mut Drawing) {
    let (json, style) = (entry.json, &entry.json["style"]);
    let centres = |cells| Vec::from_iter(entry.cells(cells).into_iter().flatten().map(centre_of));
    let own_colour = colour(&style["color"]);
    match (entry.kind, clues.first().zip(own_colour)) {
        (2000, _) => drawing.add(each(&json["lines"]).map(|line| {
            Figure::Line {
                points: each(line)
                    .filter_map(|at| point(&at["x"], &at["y"]))
                    .collect(),
                width: length(real(&style["thickness"]).unwrap_or(0.15)),
                colour: own_colour.unwrap_or(GREY),
                is_arrow: false,
            }
        })),
        (2001, _) => drawing.add(each(&json["cages"]).map(|cage| Figure::Cage {
            centres: centres(&cage["cells"]),
            label: text(&cage["value"]).unwrap_or_default(),
            colour: colour(&style["cage"]["color"]).unwrap_or(BLACK),
        })),
        (2002, _) => drawing.add(each(&json["symbols"]).filter_map(|at| {
            let kind = &json["params"][at[2].as_u64().unwrap_or(0) as usize];
            symbol(kind, point(&at[0], &at[1])?)
        })),
        (_, Some((clue, colour))) => {
            for cells in each(&json["lines"]).chain(json.get("cells")) {
                drawing.tint(clue.rule(), centres(cells), colour);
            }
        }
        _ => {}
    }
}

fn point(x: &Json, y: &Json) -> Option<Point> {
    Some([length(real(x)?), length(real(y)?)])
}

fn symbol(kind: &Json, centre: Point) -> Option<Figure> {
    let measure = |key: &str, times: f64| Some(length(real(&kind[key])? * times));
    let [fill, edge] = ["fill", "stroke"].map(|key| colour(&kind[key]).unwrap_or(BLACK));
    let angle = angle(&kind["angle"]);
    let shape = |outline, size| Figure::Shape {
        outline,
        centre,
        size,
        angle,
        fill,
        edge,
    };
    Some(match kind["type"].as_str()? {
        "ellipse" => shape(Outline::Ellipse, [measure("rx", 2.0)?, measure("ry", 2.0)?]),
        "rectangle" => shape(
            Outline::Rectangle,
            [measure("width", 1.0)?, measure("height", 1.0)?],
        ),
        "text" => Figure::Text {
            text: text(&kind["text"])?,
            centre,
            height: measure("size", 1.0)?,
            angle,
            colour: fill,
        },
        "arrow" => {
            let (down, across) = f64::from(angle).to_radians().sin_cos();
            let end = |share: f64| {
                let [x, y] = [across, down].map(|part| measure("length", part * share));
                Some([centre[0].saturating_add(x?), centre[1].saturating_add(y?)])
            };
            Figure::Line {
                points: vec![end(-0.5)?, end(0.5)?],
                width: measure("strokeWidth", 1.0)?,
                colour: edge,
                is_arrow: true,
            }
        }
        _ => return None,
    })
}
