//! X-wings, swordfish and jellyfish: in some rows a digit is confined to as many columns, so the rest of those
//! columns cannot have it. Rows and columns may change places.

use super::matrix::Matrix;
use crate::cell_set::CellSet;
use crate::digit::MAX_SIZE;
use crate::logic::Technique;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::look::Look;
use crate::logic::mark::ones;

pub(super) fn find<const WORDS: usize>(
    look: &Look<'_, WORDS>,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    let (grid, layout) = (look.grid, look.grid.layout);
    let [rows, columns] = layout.parallels().map(|lines| lines.start);
    let mut positions = [0; MAX_SIZE];
    let positions = &mut positions[..layout.size];
    ones(look.changes.digits).find_map(|digit| {
        [(rows, columns), (columns, rows)]
            .into_iter()
            .find_map(|(first, first_across)| {
                for (line, own) in (first..).zip(&mut *positions) {
                    *own = grid.positions(line)[digit];
                }
                // The digit's other lines are a fish the other way, which would have been found if it were smaller.
                if positions.iter().filter(|&&own| own != 0).count() < 2 * size {
                    return None;
                }
                Matrix {
                    rows: positions,
                    width: size,
                }
                .find(size, 0, |lines, across| {
                    let from = ones(lines).map(|index| first + index);
                    let to = ones(across).map(|index| first_across + index);
                    let add = |cells, unit: usize| cells | layout.cells_of[unit];
                    let losing = to.clone().fold(CellSet::EMPTY, add)
                        & !from.clone().fold(CellSet::EMPTY, add);
                    let effect = Effect::removing(grid.marks_in(losing, 1 << digit))?;
                    let needs = from.clone().map(|unit| layout.unit_need(unit, digit));
                    let pattern = Pattern::Confined {
                        single: None,
                        from: from.map(|unit| layout.units[unit]).collect(),
                        to: to.map(|unit| layout.units[unit]).collect(),
                    };
                    Some(Deduction::new(technique, effect, needs, pattern))
                })
            })
    })
}
