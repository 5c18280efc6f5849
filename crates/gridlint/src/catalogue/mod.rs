//! What each constraint means, in shapes and in words. A rule is one function of its family's module.

mod board;
mod builder;
mod cells;
mod edges;
mod groups;
mod lines;

use alloc::string::ToString;
use alloc::vec::Vec;

use crate::phrase;
use crate::phrase::Phrase;
use crate::rules::HAS_VARIANTS;
use crate::variant::Variant;
use crate::{Constraint, Edge, Error, Rules};
use builder::{Builder, Fitting};
use lines::along;

/// The words of memory that the clues of one board may take. A sandwich on each side of each line
/// of the largest board takes most of it.
const MOST_WEIGHT: usize = 1 << 21;

/// The rule of a constraint that does not fit the board, and why.
type Misfit = (&'static str, Phrase);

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
        self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, Error> {
        (self.constrained(constraints))
            .map_err(|(rule, why)| Error::Constraint(rule, why.to_string()))
    }

    /// The same, but it fails with the rule and a cause that can be translated.
    #[doc(hidden)]
    pub fn constrained(
        mut self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, Misfit> {
        let others = constraints
            .into_iter()
            .filter(|one| !self.add_diagonal(one));
        let mut added = Vec::from_iter(others);
        if let Some(first) = added.first().filter(|_| !HAS_VARIANTS) {
            return Err((first.rule(), phrase!("this build has no variants")));
        } else if !added.is_empty() {
            added.extend_from_slice(self.constraints());
            self.set_variant(lay_out(added, &self)?);
        }
        Ok(self)
    }
}

fn lay_out(mut constraints: Vec<Constraint>, rules: &Rules) -> Result<Variant, Misfit> {
    constraints.iter_mut().for_each(Constraint::normalize);
    constraints.sort_unstable();
    constraints.dedup();
    let mut builder = Builder::new(rules, &constraints);
    for constraint in &constraints {
        builder.rule = constraint.rule();
        let failure = |why| (constraint.rule(), why);
        add(constraint, &mut builder).map_err(failure)?;
        if builder.weight > MOST_WEIGHT {
            return Err(failure(phrase!("there are too many clues for one board")));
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

        Even(cell) => cells::allow(b, cell, phrase!("be even"), |digit| digit % 2 == 0)?,
        Odd(cell) => cells::allow(b, cell, phrase!("be odd"), |digit| digit % 2 == 1)?,
        OneOf(cell, ref digits) => cells::one_of(b, cell, digits)?,
        Maximum(cell) => cells::extreme(
            b,
            cell,
            Maximum,
            [phrase!("maximum"), phrase!("be above its neighbours")],
            |x, y| x > y,
        )?,
        Minimum(cell) => cells::extreme(
            b,
            cell,
            Minimum,
            [phrase!("minimum"), phrase!("be below its neighbours")],
            |x, y| x < y,
        )?,
        RowIndexer(cell) => {
            cells::line_indexer(b, cell, Edge::Top(cell.column()), phrase!("column"))?
        }
        ColumnIndexer(cell) => {
            cells::line_indexer(b, cell, Edge::Left(cell.row()), phrase!("row"))?
        }
        BoxIndexer(cell) => cells::box_indexer(b, cell)?,
        Difference(pair, by) => cells::difference(b, pair, by)?,
        Ratio(pair, times) => cells::ratio(b, pair, times)?,

        X(pair) => groups::sum(b, &pair, phrase!("X"), 10)?,
        V(pair) => groups::sum(b, &pair, phrase!("V"), 5)?,
        LittleKiller(ref cells, sum) => groups::little_killer(b, cells, sum)?,
        Cage(ref cells, sum) => groups::distinct(b, cells, phrase!("cage"), sum)?,
        ExtraRegion(ref cells) => groups::distinct(b, cells, phrase!("extra region"), None)?,
        Quadruple(ref cells, ref digits) => groups::quadruple(b, cells, digits)?,
        Clones(ref cells, ref copies) => groups::clones(b, cells, copies)?,
        Arrow {
            ref circle,
            ref line,
        } => groups::arrow(b, circle, line)?,

        Thermometer(ref line) => along(b, line, phrase!("thermometer"), lines::thermometer)?,
        Palindrome(ref line) => along(b, line, phrase!("palindrome"), lines::palindrome)?,
        Renban(ref line) => along(b, line, phrase!("renban line"), lines::renban)?,
        Nabner(ref line) => along(b, line, phrase!("nabner line"), lines::nabner)?,
        Whispers(ref line, by) => along(b, line, phrase!("whisper line"), |b, l| {
            lines::whispers(b, l, by)
        })?,
        Between(ref line) => along(b, line, phrase!("between line"), lines::between)?,
        Lockout(ref line) => lines::lockout(b, line, b.size / 2)?,
        LockoutBy(ref line, gap) => lines::lockout(b, line, gap)?,
        Entropic(ref line) => along(b, line, phrase!("entropic line"), lines::entropic)?,
        Modular(ref line) => lines::modular(b, line, 3)?,
        ModularBy(ref line, by) => lines::modular(b, line, by)?,
        AllowedPairs(ref line, ref table) => lines::allowed_pairs(b, line, table)?,
        RegionSum(ref line) => along(b, line, phrase!("region sum line"), lines::region_sum)?,
        Zipper(ref line) => along(b, line, phrase!("zipper line"), lines::zipper)?,
        DoubleArrow(ref line) => along(b, line, phrase!("double arrow"), lines::double_arrow)?,

        Sandwich(edge, sum) => edges::sandwich(b, edge, sum)?,
        Skyscraper(edge, count) => edges::skyscraper(b, edge, count)?,
        XSum(edge, sum) => edges::x_sum(b, edge, sum)?,
    }
    Ok(())
}
