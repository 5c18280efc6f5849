use core::fmt;

/// How hard a step or a puzzle is, in tenths from 1.0 up, on the scale that players know as "SE".
///
/// ```
/// use gridlint::logic::Rating;
///
/// let rating = Rating::from_tenths(42);
/// assert_eq!((rating.to_string(), rating.value(), rating.whole()), ("4.2".into(), 4.2, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Each rating that a step can have, from the lowest to that of the longest chains on a classic board.
    pub fn scale() -> impl Iterator<Item = Self> + Clone {
        let easy = [
            10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42,
        ];
        (easy
            .into_iter()
            .chain(44..=54)
            .chain(56..=60)
            .chain([62])
            .chain(65..=99))
        .map(Self)
    }

    /// Ten times its value.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// Its value, such as 4.2.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// Its value, rounded down.
    pub const fn whole(self) -> u8 {
        self.0 / 10
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// A chain adds a tenth for each of 4, 6, 8, 12, 16, 24 and so on that its nodes, less two, exceed.
    pub(super) fn with_nodes(self, nodes: usize) -> Self {
        let thresholds = (0..).flat_map(|doublings| [4 << doublings, 6 << doublings]);
        self.plus(thresholds.take_while(|length| length + 2 < nodes).count())
    }

    /// The most nodes with which a chain that starts from this rating stays below another.
    pub(super) fn most_nodes_below(self, limit: Self) -> usize {
        match limit.0.saturating_sub(self.0).min(20) {
            0 => 0,
            tenths => 2 + ([6, 4][usize::from(tenths % 2)] << ((tenths - 1) / 2)),
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

#[cfg(test)]
mod tests {
    use super::Rating;

    #[test]
    fn a_chain_gains_a_tenth_at_each_threshold() {
        let base = Rating(70);
        let tenths = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19].map(|nodes| base.with_nodes(nodes).0);
        assert_eq!(tenths, [70, 71, 71, 72, 72, 73, 73, 74, 74, 75]);
        for limit in (71..85).map(Rating) {
            let most = base.most_nodes_below(limit);
            assert!(base.with_nodes(most) < limit && base.with_nodes(most + 1) == limit);
        }
        assert_eq!(base.most_nodes_below(base), 0);
    }
}
