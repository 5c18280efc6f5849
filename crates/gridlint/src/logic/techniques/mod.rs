//! The techniques, and the order in which they are tried.

mod aligned;
mod bug;
pub(super) mod clues;
mod deadly;
mod fish;
pub(super) mod locked;
mod matrix;
pub(super) mod singles;
mod subsets;
mod unique_loops;
mod wings;

use super::Technique::{self, *};
use super::chains::{forcing, simple};
use super::deduction::Deduction;
use super::look::Look;

/// Finds the easiest deduction of a technique.
pub(super) type Finder<const WORDS: usize> = fn(&Look<'_, WORDS>) -> Option<Deduction>;

pub(super) const COUNT: usize = 28;

/// All but the singles, by their least ratings.
pub(super) const fn in_order<const WORDS: usize>() -> [(Technique, Finder<WORDS>); COUNT] {
    [
        (DirectPointing, locked::direct_pointing),
        (DirectClaiming, locked::direct_claiming),
        (DirectHiddenPair, |look| {
            subsets::direct(look, DirectHiddenPair, 2)
        }),
        (Clue, |look| clues::find(look, Clue, look.rules.clues())),
        (DirectHiddenTriple, |look| {
            subsets::direct(look, DirectHiddenTriple, 3)
        }),
        (Pointing, locked::pointing),
        (Claiming, locked::claiming),
        (NakedPair, |look| subsets::naked(look, NakedPair, 2)),
        (XWing, |look| fish::find(look, XWing, 2)),
        (HiddenPair, |look| subsets::hidden(look, HiddenPair, 2)),
        (NakedTriple, |look| subsets::naked(look, NakedTriple, 3)),
        (Swordfish, |look| fish::find(look, Swordfish, 3)),
        (HiddenTriple, |look| subsets::hidden(look, HiddenTriple, 3)),
        (ImpliedSum, |look| {
            clues::find(look, ImpliedSum, &look.grid.layout.implied_sums)
        }),
        (XyWing, wings::find),
        (UniqueRectangle, unique_loops::find),
        (NakedQuad, |look| subsets::naked(look, NakedQuad, 4)),
        (Jellyfish, |look| fish::find(look, Jellyfish, 4)),
        (HiddenQuad, |look| subsets::hidden(look, HiddenQuad, 4)),
        (Bug, bug::find),
        (AlignedPairExclusion, aligned::pairs),
        (XCycle, simple::of_one_digit),
        (YCycle, simple::of_cells),
        (ForcingChain, simple::of_both),
        (AlignedTripleExclusion, aligned::triples),
        (Nishio, forcing::nishio),
        (CellForcingChains, forcing::multiple),
        (DynamicForcingChains, forcing::dynamic),
    ]
}

impl Technique {
    /// Such a technique is sound only if there is one solution, and digits that swap within their units break no rule.
    pub(super) fn relies_on_uniqueness(self) -> bool {
        matches!(self, UniqueRectangle | UniqueLoop | Bug)
    }

    /// For a direct technique, the one whose removals it makes use of.
    pub(super) fn indirect(self) -> Option<Self> {
        match self {
            DirectPointing => Some(Pointing),
            DirectClaiming => Some(Claiming),
            DirectHiddenPair => Some(HiddenPair),
            DirectHiddenTriple => Some(HiddenTriple),
            _ => None,
        }
    }
}
