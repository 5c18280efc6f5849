//! Works out from a solution's answers which cells its loops leave out.
//!
//! The boards with two equal digits show which they are. A check that leaves out just those must then
//! give the solution's answer on every other board too.

use std::array;

use gridlint::phrase::{Conjunction, verbatim};

use crate::grid::{self, Grid};

/// A bit for each place of a grid.
type Cells = u128;

const ALL: Cells = (1 << 81) - 1;
/// In the order of [`grid::units`].
const KINDS: [&str; 3] = ["rows", "columns", "boxes"];

/// What the solution does, if leaving out some cells explains all these `answers`.
pub fn describe(answers: &[(Grid, bool)]) -> Option<String> {
    let units = grid::units().map(|unit| set_of(unit.into_iter()));
    let kinds = units.as_chunks::<9>().0;
    // For each kind of unit, the cells of the repeats that are caught and lie in no other kind.
    let (mut seen, mut missed) = ([0; 3], 0);
    for (grid, answer) in answers
        .iter()
        .filter(|(grid, _)| grid::digit_count(grid) == 2)
    {
        let shown = Vec::from_iter(
            (0..3).filter_map(|kind| Some((kind, repeats(grid, &kinds[kind]).next()?))),
        );
        match (answer, &shown[..]) {
            (false, &[(kind, pair)]) => seen[kind] |= pair,
            (true, [(_, pair), ..]) => missed |= pair,
            _ => {}
        }
    }
    let fits = |catches: &dyn Fn(usize, Cells) -> bool| {
        answers.iter().all(|(grid, answer)| {
            (0..3).any(|kind| repeats(grid, &kinds[kind]).any(|cells| catches(kind, cells)))
                != *answer
        })
    };
    if fits(&|kind, cells| (cells & seen[kind]).count_ones() > 1) {
        never_looks_at(seen.map(|cells| ALL & !cells), &units)
    } else if fits(&|_, cells| cells & !missed != 0) {
        // This check compares each cell that it starts from with all the others.
        let (names, hint) = named(missed, &units)?;
        Some(format!(
            "misses every repeat that lies wholly in {names}{hint}"
        ))
    } else {
        None
    }
}

fn set_of(places: impl Iterator<Item = usize>) -> Cells {
    places.fold(0, |set, place| set | 1 << place)
}

/// The cells of each digit that one of these `units` has more than once.
fn repeats(grid: &Grid, units: &[Cells; 9]) -> impl Iterator<Item = Cells> {
    let mut by_digit = [0; 9];
    grid::digits(grid).for_each(|(place, digit)| by_digit[usize::from(digit) - 1] |= 1 << place);
    let each = units
        .iter()
        .flat_map(move |unit| by_digit.map(|cells: Cells| cells & unit));
    each.filter(|cells| cells.count_ones() > 1)
}

/// For the cells that are `unseen` in each kind of unit.
fn never_looks_at(unseen: [Cells; 3], units: &[Cells; 27]) -> Option<String> {
    let (mut clauses, mut hints) = (Vec::new(), Vec::new());
    for (first, &cells) in unseen.iter().enumerate() {
        if cells == 0 || unseen[..first].contains(&cells) {
            continue;
        }
        let kinds = Vec::from_iter((0..3).filter(|&kind| unseen[kind] == cells));
        let listed = Conjunction::Or.list(kinds.iter().map(|&kind| verbatim(KINDS[kind])));
        if cells == ALL {
            clauses.push(format!("never finds a repeat in {listed}"));
            hints.push("");
            continue;
        }
        let (names, hint) = named(cells, units)?;
        hints.push(hint);
        clauses.push(match kinds.len() {
            3 => format!("never looks at {names}"),
            _ => format!("never looks at {names} when it checks {listed}"),
        });
    }
    hints.dedup();
    let hint = if let [only] = hints[..] { only } else { "" };
    (!clauses.is_empty()).then(|| clauses.join(", and ") + hint)
}

/// A few names that together cover just these cells, and the loop that would leave those out.
fn named(cells: Cells, units: &[Cells; 27]) -> Option<(String, &'static str)> {
    const MOST_NAMES: usize = 6;
    let boxes = &grid::units()[18..];
    let in_each_box: [Cells; 9] = array::from_fn(|at| set_of(boxes.iter().map(|own| own[at])));
    let groups = Vec::from_iter(units.iter().chain(&in_each_box).copied());
    let (mut left, mut chosen) = (cells, Vec::new());
    while left != 0 {
        let within = (0..groups.len())
            .rev()
            .filter(|&at| groups[at] & !cells == 0);
        let best = within.max_by_key(|&at| (groups[at] & left).count_ones())?;
        (chosen.len() < MOST_NAMES).then(|| chosen.push(best))?;
        left &= !groups[best];
    }
    chosen.sort_unstable();
    let name = |&at: &usize| match at / 9 {
        3 => verbatim(format_args!("cell {} of each box", at % 9 + 1)),
        kind => verbatim(format_args!(
            "{} {}",
            ["row", "column", "box"][kind],
            at % 9 + 1
        )),
    };
    let hint = match chosen.first()? % 9 {
        index if chosen.iter().any(|at| at % 9 != index) => "",
        0 => ", as when a loop starts at 1, or index 0 is taken for false",
        8 => ", as when a loop stops one short",
        _ => "",
    };
    Some((
        Conjunction::Or.list(chosen.iter().map(name)).to_string(),
        hint,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::targeted;

    /// For a check that compares two equal digits of a unit if `compares` its index and their places.
    fn described(compares: fn(usize, usize, usize) -> bool) -> Option<String> {
        let units = grid::units();
        let is_valid = |grid: &Grid| {
            let clashes = |unit, a: usize, b: usize| {
                a != b && grid[a] != 0 && grid[a] == grid[b] && compares(unit, a, b)
            };
            !(0..27).any(|unit| {
                units[unit]
                    .iter()
                    .any(|&a| units[unit].iter().any(|&b| clashes(unit, a, b)))
            })
        };
        describe(&Vec::from_iter(
            targeted::varied()
                .into_iter()
                .map(|grid| (grid, is_valid(&grid))),
        ))
    }

    fn is_inner(place: usize) -> bool {
        place >= 9 && !place.is_multiple_of(9)
    }

    #[test]
    fn the_cells_that_a_loop_leaves_out_are_named() {
        type Looks = fn(usize, usize, usize) -> bool;
        let cases: [(Looks, &str); 5] = [
            (
                |_, a, b| is_inner(a) && is_inner(b),
                "never looks at row 1 or column 1, as when a loop starts at 1, or index 0 is taken for false",
            ),
            (
                |_, a, _| is_inner(a),
                "misses every repeat that lies wholly in row 1 or column 1, as when a loop starts at 1, or index 0 is taken for false",
            ),
            (
                |unit, _, _| unit != 26,
                "never looks at box 9 when it checks boxes, as when a loop stops one short",
            ),
            (
                |unit, _, _| unit != 0 && unit != 13,
                "never looks at row 1 when it checks rows, and never looks at column 5 when it checks columns",
            ),
            (
                |unit, _, _| (9..18).contains(&unit),
                "never finds a repeat in rows or boxes",
            ),
        ];
        for (compares, expected) in cases {
            assert_eq!(described(compares).as_deref(), Some(expected));
        }
    }

    #[test]
    fn other_mistakes_get_no_guess() {
        assert_eq!(described(|_, _, _| true), None);
        assert_eq!(described(|_, a, b| a.abs_diff(b) != 4), None);
        assert_eq!(described(|_, a, b| a != 40 && b != 40), None);
    }
}
