//! What each constraint means, in shapes and in words. A rule is one function of its family's module.

mod board;
mod cells;
mod edges;
mod groups;
mod lines;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::builder::{Builder, Fitting};
use super::{Constraint, Edge};
use crate::words::listed;
use lines::along;

pub(super) fn add(constraint: &Constraint, b: &mut Builder<'_>) -> Fitting<()> {
    use Constraint::*;
    match *constraint {
        AntiKnight => board::anti_knight(b),
        AntiKing => board::anti_king(b),
        DisjointGroups => board::disjoint_groups(b),
        NonConsecutive => board::non_consecutive(b),
        NegativeRatio => board::negative_ratio(b),
        NegativeXv => board::negative_xv(b),
        // They are units.
        FallingDiagonal | RisingDiagonal => {}

        Even(cell) => cells::allow(b, cell, "be even", |digit| digit % 2 == 0)?,
        Odd(cell) => cells::allow(b, cell, "be odd", |digit| digit % 2 == 1)?,
        OneOf(cell, ref digits) => cells::one_of(b, cell, digits)?,
        Maximum(cell) => cells::extreme(b, cell, Maximum, "above", |x, y| x > y)?,
        Minimum(cell) => cells::extreme(b, cell, Minimum, "below", |x, y| x < y)?,
        RowIndexer(cell) => cells::line_indexer(b, cell, Edge::Top(cell.column()), "column")?,
        ColumnIndexer(cell) => cells::line_indexer(b, cell, Edge::Left(cell.row()), "row")?,
        BoxIndexer(cell) => cells::box_indexer(b, cell)?,
        Difference(pair, by) => cells::difference(b, pair, by)?,
        Ratio(pair, times) => cells::ratio(b, pair, times)?,

        X(pair) => groups::sum(b, &pair, "X", 10)?,
        V(pair) => groups::sum(b, &pair, "V", 5)?,
        LittleKiller(ref cells, sum) => groups::sum(b, cells, "little killer diagonal", sum)?,
        Cage(ref cells, sum) => groups::distinct(b, cells, "cage", sum)?,
        ExtraRegion(ref cells) => groups::distinct(b, cells, "extra region", None)?,
        Quadruple(ref cells, ref digits) => groups::quadruple(b, cells, digits)?,
        Clones(ref cells, ref copies) => groups::clones(b, cells, copies)?,
        Arrow {
            ref circle,
            ref line,
        } => groups::arrow(b, circle, line)?,

        Thermometer(ref line) => along(b, line, "thermometer", lines::thermometer)?,
        Palindrome(ref line) => along(b, line, "palindrome", lines::palindrome)?,
        Renban(ref line) => along(b, line, "renban line", lines::renban)?,
        Nabner(ref line) => along(b, line, "nabner line", lines::nabner)?,
        Whispers(ref line, by) => along(b, line, "whisper line", |b, l| lines::whispers(b, l, by))?,
        Between(ref line) => along(b, line, "between line", lines::between)?,
        Lockout(ref line) => along(b, line, "lockout line", lines::lockout)?,
        Entropic(ref line) => along(b, line, "entropic line", lines::entropic)?,
        Modular(ref line) => along(b, line, "modular line", lines::modular)?,
        RegionSum(ref line) => along(b, line, "region sum line", lines::region_sum)?,
        Zipper(ref line) => along(b, line, "zipper line", lines::zipper)?,
        DoubleArrow(ref line) => along(b, line, "double arrow", lines::double_arrow)?,

        Sandwich(edge, sum) => edges::sandwich(b, edge, sum)?,
        Skyscraper(edge, count) => edges::skyscraper(b, edge, count)?,
        XSum(edge, sum) => edges::x_sum(b, edge, sum)?,
    }
    Ok(())
}

fn is_ratio(x: u32, y: u32, times: u32) -> bool {
    x.saturating_mul(times) == y || y.saturating_mul(times) == x
}

fn numbers<'n>(numbers: impl IntoIterator<Item = &'n u32>, conjunction: &str) -> String {
    let names = Vec::from_iter(numbers.into_iter().map(u32::to_string));
    listed(&names, conjunction)
}
