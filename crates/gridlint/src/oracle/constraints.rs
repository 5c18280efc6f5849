//! Each variant rule as it is told to a person, for complete boards.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::{Board, Cell, Constraint, Edge, Relation};

/// `tiles` are the cells of each box or region, in reading order.
pub(super) fn holds(constraint: &Constraint, board: &Board, tiles: &[Vec<Cell>]) -> bool {
    use Constraint::*;
    let (rules, size) = (board.rules(), board.rules().size());
    let at = |cell: Cell| board.get(cell).map_or(0, |digit| u64::from(digit.get()));
    let read = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| at(cell)));
    let sum = |cells: &[Cell]| read(cells).iter().sum::<u64>();
    let two_of = |cells: &[Cell], test: &dyn Fn(Cell, Cell) -> bool| {
        (cells.iter()).all(|&a| cells.iter().all(|&b| a == b || test(a, b)))
    };
    let differ = |cells: &[Cell]| two_of(cells, &|a, b| at(a) != at(b));
    let apart = |rows: usize, columns: usize, test: &dyn Fn(Cell, Cell) -> bool| {
        two_of(&Vec::from_iter(rules.cells()), &|a, b| {
            let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
            (down.min(across), down.max(across)) != (rows, columns) || test(a, b)
        })
    };
    let given = rules.constraints();
    let has_dot = |a, b| {
        let is_dot = |other: &_| matches!(other, Difference(cells, _) | Ratio(cells, _) if *cells == [a, b] || *cells == [b, a]);
        given.iter().any(is_dot)
    };
    let is_times = |a: Cell, b: Cell, times: u32| at(a) * u64::from(times) == at(b);
    let tile_of = |cell: Cell| tiles.iter().find(|tile| tile.contains(&cell));
    let inward = |edge: Edge| {
        let mut cells = Vec::from_iter(rules.cells().filter(|cell| match edge {
            Edge::Top(column) | Edge::Bottom(column) => cell.column() == column,
            Edge::Left(row) | Edge::Right(row) => cell.row() == row,
        }));
        if let Edge::Bottom(_) | Edge::Right(_) = edge {
            cells.reverse();
        }
        read(&cells)
    };
    let ends_and_inner = |line: &[Cell]| {
        let (first, last) = (at(line[0]), at(line[line.len() - 1]));
        (
            first.min(last),
            first.max(last),
            read(&line[1..line.len() - 1]),
        )
    };
    let locks_out = |line: &[Cell], gap: u64| {
        let (low, high, inner) = ends_and_inner(line);
        high - low >= gap && !inner.iter().any(|digit| (low..=high).contains(digit))
    };
    let takes_turns = |line: &[Cell], turn: usize, class: &dyn Fn(u64) -> u64| {
        (0..line.len()).all(|i| {
            (i.saturating_sub(turn - 1)..i).all(|j| class(at(line[i])) != class(at(line[j])))
        })
    };
    let are_equal = |sums: Vec<u64>| sums.iter().all(|&sum| sum == sums[0]);
    let largest = size as u64;

    match *constraint {
        AntiKnight => apart(1, 2, &|a, b| at(a) != at(b)),
        AntiKing => apart(1, 1, &|a, b| at(a) != at(b)),
        DisjointGroups => (0..size).all(|k| differ(&Vec::from_iter(tiles.iter().map(|t| t[k])))),
        NonConsecutive => apart(0, 1, &|a, b| at(a) + 1 != at(b) || has_dot(a, b)),
        NegativeRatio => apart(0, 1, &|a, b| {
            let is_used = |other: &_| matches!(*other, Ratio(_, times) if is_times(a, b, times));
            !(is_times(a, b, 2) || given.iter().any(is_used)) || has_dot(a, b)
        }),
        NegativeXv => apart(0, 1, &|a, b| {
            let marks = [X([a, b]), X([b, a]), V([a, b]), V([b, a])];
            ![5, 10].contains(&sum(&[a, b])) || marks.iter().any(|mark| given.contains(mark))
        }),
        Negative(relation, ref marked) => apart(0, 1, &|a, b| {
            let is_related = match relation {
                Relation::Difference(by) => at(a) + u64::from(by) == at(b),
                Relation::Ratio(times) => is_times(a, b, times),
                Relation::Sum(total) => sum(&[a, b]) == u64::from(total),
            };
            !is_related || marked.contains(&[a, b]) || marked.contains(&[b, a])
        }),
        FallingDiagonal | RisingDiagonal => true,

        Even(cell) => at(cell) % 2 == 0,
        Odd(cell) => at(cell) % 2 == 1,
        OneOf(cell, ref digits) => digits.iter().any(|&digit| board.get(cell) == Some(digit)),
        Maximum(cell) => apart(0, 1, &|a, b| {
            a != cell || at(a) > at(b) || given.contains(&Maximum(b))
        }),
        Minimum(cell) => apart(0, 1, &|a, b| {
            a != cell || at(a) < at(b) || given.contains(&Minimum(b))
        }),
        RowIndexer(cell) => {
            at(Cell::new(at(cell) as usize - 1, cell.column())) == cell.row() as u64 + 1
        }
        ColumnIndexer(cell) => {
            at(Cell::new(cell.row(), at(cell) as usize - 1)) == cell.column() as u64 + 1
        }
        BoxIndexer(cell) => tile_of(cell).is_some_and(|tile| {
            let named = tile[at(cell) as usize - 1];
            tile[at(named) as usize - 1] == cell
        }),

        Difference([a, b], by) => at(a).abs_diff(at(b)) == u64::from(by),
        Ratio([a, b], times) => is_times(a, b, times) || is_times(b, a, times),
        X(cells) => sum(&cells) == 10,
        V(cells) => sum(&cells) == 5,

        Cage(ref cells, total) => {
            differ(cells) && total.is_none_or(|total| sum(cells) == u64::from(total))
        }
        ExtraRegion(ref cells) => differ(cells),
        LittleKiller(ref cells, total) => sum(cells) == u64::from(total),
        Quadruple(ref cells, ref digits) => digits.iter().all(|&digit| {
            let held = cells.iter().filter(|&&cell| board.get(cell) == Some(digit));
            held.count() >= digits.iter().filter(|&&listed| listed == digit).count()
        }),
        Clones(ref cells, ref copies) => read(cells) == read(copies),
        Arrow {
            ref circle,
            ref line,
        } => String::from_iter(read(circle).iter().map(u64::to_string)) == sum(line).to_string(),

        Thermometer(ref line) => read(line).is_sorted_by(|a, b| a < b),
        Palindrome(ref line) => read(line).iter().eq(read(line).iter().rev()),
        Renban(ref line) => {
            let digits = read(line);
            let has_next =
                |digit: &u64| digits.contains(&(digit + 1)) || digits.iter().max() == Some(digit);
            differ(line) && digits.iter().all(has_next)
        }
        Nabner(ref line) => two_of(line, &|a, b| at(a).abs_diff(at(b)) >= 2),
        Whispers(ref line, by) => read(line).is_sorted_by(|a, b| a.abs_diff(*b) >= by.into()),
        Between(ref line) => {
            let (low, high, inner) = ends_and_inner(line);
            inner.iter().all(|digit| (low + 1..high).contains(digit))
        }
        Lockout(ref line) => locks_out(line, largest / 2),
        LockoutBy(ref line, gap) => locks_out(line, gap.into()),
        Entropic(ref line) => {
            let outer = (largest as f64 / 3.0 + 0.5) as u64;
            takes_turns(line, 3, &|digit| match digit {
                _ if digit <= outer => 0,
                _ if largest - digit < outer => 2,
                _ => 1,
            })
        }
        Modular(ref line) => takes_turns(line, 3, &|digit| digit % 3),
        ModularBy(ref line, by) => takes_turns(line, by as usize, &|digit| digit % u64::from(by)),
        AllowedPairs(ref line, ref table) => line.is_sorted_by(|&a, &b| {
            (board.get(b)).is_some_and(|next| table[at(a) as usize - 1].contains(next))
        }),
        RegionSum(ref line) => are_equal(
            line.chunk_by(|&a, &b| tile_of(a) == tile_of(b))
                .map(sum)
                .collect(),
        ),
        Zipper(ref line) => {
            let pairs = (0..line.len()).zip((0..line.len()).rev());
            are_equal(
                pairs
                    .map(|(i, j)| at(line[i]) + if i == j { 0 } else { at(line[j]) })
                    .collect(),
            )
        }
        DoubleArrow(ref line) => {
            let (low, high, inner) = ends_and_inner(line);
            inner.is_empty() || low + high == inner.iter().sum::<u64>()
        }

        Sandwich(edge, total) => {
            let digits = inward(edge);
            let places = |digit| Vec::from_iter((0..size).filter(|&i| digits[i] == digit));
            match (&places(1)[..], &places(largest)[..]) {
                (&[i], &[j]) => {
                    digits[i.min(j) + 1..i.max(j)].iter().sum::<u64>() == u64::from(total)
                }
                _ => false,
            }
        }
        Skyscraper(edge, count) => {
            let digits = inward(edge);
            let mut tallest = Vec::from_iter((0..size).map(|i| digits[..=i].iter().max()));
            tallest.dedup();
            tallest.len() as u64 == u64::from(count)
        }
        XSum(edge, total) => {
            let digits = inward(edge);
            digits.iter().take(digits[0] as usize).sum::<u64>() == u64::from(total)
        }
    }
}
