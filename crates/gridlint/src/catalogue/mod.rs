//! What each constraint means, in shapes and in words. A rule is one function of its family's module.

mod board;
mod builder;
mod cells;
mod edges;
mod groups;
mod lines;

use alloc::string::String;
use alloc::vec::Vec;

use crate::rules::HAS_VARIANTS;
use crate::variant::Variant;
use crate::{Constraint, Edge, Error, Rules};
use builder::{Builder, Fitting};
use lines::along;

/// The words of memory that the clues of one board may take. A sandwich on each side of each line
/// of the largest board takes most of it.
const MOST_WEIGHT: usize = 1 << 21;

impl Rules {
    /// The same rules with more constraints. Their order makes no difference.
    ///
    /// Fails if one does not fit the board. It works through all of them, so add many at once.
    ///
    /// ```
    /// use gridlint::{Board, Cell, Constraint, Rules};
    ///
    /// let bulb_to_tip = vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
    /// let constraints = [Constraint::AntiKnight, Constraint::Thermometer(bulb_to_tip)];
    /// let rules = Rules::for_size(4)?.with_constraints(constraints)?;
    /// assert_eq!(rules.variant_names(), ["antiknight", "thermometer"]);
    /// assert!(!Board::parse("2.3. .... .... ....", &rules)?.is_valid());
    /// # Ok::<(), gridlint::Error>(())
    /// ```
    pub fn with_constraints(
        mut self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, Error> {
        let others = constraints
            .into_iter()
            .filter(|one| !self.add_diagonal(one));
        let mut added = Vec::from_iter(others);
        if let Some(first) = added.first().filter(|_| !HAS_VARIANTS) {
            return Err(Error::Constraint(
                first.rule(),
                "this build has no variants".into(),
            ));
        } else if !added.is_empty() {
            added.extend_from_slice(self.constraints());
            self.set_variant(lay_out(added, &self)?);
        }
        Ok(self)
    }
}

fn lay_out(mut constraints: Vec<Constraint>, rules: &Rules) -> Result<Variant, Error> {
    constraints.iter_mut().for_each(Constraint::normalize);
    constraints.sort_unstable();
    constraints.dedup();
    let mut builder = Builder::new(rules, &constraints);
    for constraint in &constraints {
        builder.rule = constraint.rule();
        let failure = |why: String| Error::Constraint(constraint.rule(), why);
        add(constraint, &mut builder).map_err(failure)?;
        if builder.weight > MOST_WEIGHT {
            return Err(failure("there are too many clues for one board".into()));
        }
    }
    let clues = builder.clues;
    Ok(Variant { constraints, clues })
}

fn add(constraint: &Constraint, b: &mut Builder<'_>) -> Fitting<()> {
    use Constraint::*;
    match *constraint {
        AntiKnight => board::anti_knight(b),
        AntiKing => board::anti_king(b),
        DisjointGroups => board::disjoint_groups(b),
        NonConsecutive => board::non_consecutive(b),
        Negative(relation, ref marked) => board::negative(b, relation, marked)?,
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
        LittleKiller(ref cells, sum) => groups::little_killer(b, cells, sum)?,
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
        Lockout(ref line) => lines::lockout(b, line, b.size / 2)?,
        LockoutBy(ref line, gap) => lines::lockout(b, line, gap)?,
        Entropic(ref line) => along(b, line, "entropic line", lines::entropic)?,
        Modular(ref line) => lines::modular(b, line, 3)?,
        ModularBy(ref line, by) => lines::modular(b, line, by)?,
        AllowedPairs(ref line, ref table) => lines::allowed_pairs(b, line, table)?,
        RegionSum(ref line) => along(b, line, "region sum line", lines::region_sum)?,
        Zipper(ref line) => along(b, line, "zipper line", lines::zipper)?,
        DoubleArrow(ref line) => along(b, line, "double arrow", lines::double_arrow)?,

        Sandwich(edge, sum) => edges::sandwich(b, edge, sum)?,
        Skyscraper(edge, count) => edges::skyscraper(b, edge, count)?,
        XSum(edge, sum) => edges::x_sum(b, edge, sum)?,
    }
    Ok(())
}
