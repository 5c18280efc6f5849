use core::fmt;

use super::Rating;

/// A way to place or remove a digit. They come roughly from the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// The last empty cell of a unit.
    LastCell,
    /// A digit has one place in a unit.
    HiddenSingle,
    /// Pointing that leaves a hidden single.
    DirectPointing,
    /// Claiming that leaves a hidden single.
    DirectClaiming,
    /// A hidden pair that leaves a hidden single.
    DirectHiddenPair,
    /// A cell has one candidate.
    NakedSingle,
    /// A hidden triple that leaves a hidden single.
    DirectHiddenTriple,
    /// A digit's places in a box are all in one line.
    Pointing,
    /// A digit's places in a line are all in one other unit.
    Claiming,
    /// Two cells of a unit have two candidates between them.
    NakedPair,
    /// A digit's places in two lines are in two crossing lines.
    XWing,
    /// Two digits have two places in a unit between them.
    HiddenPair,
    /// A naked pair, but of three.
    NakedTriple,
    /// An X-wing, but of three lines.
    Swordfish,
    /// A hidden pair, but of three.
    HiddenTriple,
    /// Either candidate of a cell forces the same digit into one of two others.
    XyWing,
    /// An XY-wing whose middle cell may hold that digit too.
    XyzWing,
    /// Four cells must not be left with two digits that could swap.
    UniqueRectangle,
    /// The same, with six cells or more.
    UniqueLoop,
    /// A naked pair, but of four.
    NakedQuad,
    /// An X-wing, but of four lines.
    Jellyfish,
    /// A hidden pair, but of four.
    HiddenQuad,
    /// A bivalue universal grave: the board must not be left with two options for everything.
    Bug,
    /// Each filling of two cells that uses a candidate empties a cell that sees both.
    AlignedPairExclusion,
    /// A closed chain of one digit.
    XCycle,
    /// A closed chain of cells with two candidates.
    YCycle,
    /// A chain of one digit. The shortest is a turbot fish.
    XChain,
    /// A closed chain with both kinds of link.
    Cycle,
    /// A chain with both kinds of link.
    ForcingChain,
    /// Aligned pair exclusion, but of three cells.
    AlignedTripleExclusion,
    /// One digit, followed through the board, comes to a contradiction.
    Nishio,
    /// A chain from each candidate of a cell comes to the same end.
    CellForcingChains,
    /// A chain from each place of a digit in a unit comes to the same end.
    UnitForcingChains,
    /// Chains whose links may build on several that came before.
    DynamicForcingChains,
    /// A clue of a variant rule narrows its cells.
    Clue,
    /// Whole units, less the sums that clues give, leave a sum for a few cells.
    ImpliedSum,
}

impl Technique {
    /// What players call it, such as `hidden single` or `X-wing`.
    pub const fn name(self) -> &'static str {
        self.entry().0
    }

    /// Whether the scale has it.
    pub(super) const fn is_rated(self) -> bool {
        !matches!(self, Self::Clue | Self::ImpliedSum)
    }

    /// The rating of its easiest form.
    pub(super) const fn least(self) -> Rating {
        Rating::from_tenths(self.entry().1)
    }

    const fn entry(self) -> (&'static str, u8) {
        match self {
            Self::LastCell => ("last cell", 10),
            Self::HiddenSingle => ("hidden single", 12),
            Self::DirectPointing => ("direct pointing", 17),
            Self::DirectClaiming => ("direct claiming", 19),
            Self::DirectHiddenPair => ("direct hidden pair", 20),
            Self::NakedSingle => ("naked single", 23),
            Self::DirectHiddenTriple => ("direct hidden triple", 25),
            Self::Pointing => ("pointing", 26),
            Self::Claiming => ("claiming", 28),
            Self::NakedPair => ("naked pair", 30),
            Self::XWing => ("X-wing", 32),
            Self::HiddenPair => ("hidden pair", 34),
            Self::NakedTriple => ("naked triple", 36),
            Self::Swordfish => ("swordfish", 38),
            Self::HiddenTriple => ("hidden triple", 40),
            Self::XyWing => ("XY-wing", 42),
            Self::XyzWing => ("XYZ-wing", 44),
            Self::UniqueRectangle => ("unique rectangle", 45),
            Self::UniqueLoop => ("unique loop", 45),
            Self::NakedQuad => ("naked quad", 50),
            Self::Jellyfish => ("jellyfish", 52),
            Self::HiddenQuad => ("hidden quad", 54),
            Self::Bug => ("BUG", 56),
            Self::AlignedPairExclusion => ("aligned pair exclusion", 62),
            Self::XCycle => ("X-cycle", 65),
            Self::YCycle => ("Y-cycle", 65),
            Self::XChain => ("X-chain", 66),
            Self::Cycle => ("cycle", 70),
            Self::ForcingChain => ("forcing chain", 70),
            Self::AlignedTripleExclusion => ("aligned triple exclusion", 75),
            Self::Nishio => ("Nishio", 75),
            Self::CellForcingChains => ("cell forcing chains", 80),
            Self::UnitForcingChains => ("unit forcing chains", 80),
            Self::DynamicForcingChains => ("dynamic forcing chains", 85),
            // The scale has no clues. These say only when they are tried.
            Self::Clue => ("clue", 24),
            Self::ImpliedSum => ("implied sum", 41),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
