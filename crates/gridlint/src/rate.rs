/// A count out of a total, such as the answers that were solved.
///
/// ```
/// let rate = gridlint::Rate::new(1, 37);
/// let (low, high) = rate.interval().unwrap();
/// assert_eq!(format!("{low:.4} to {high:.4}"), "0.0048 to 0.1382");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    count: u64,
    total: u64,
}

impl Rate {
    /// `count` out of `total`.
    pub const fn new(count: u64, total: u64) -> Self {
        Self { count, total }
    }

    /// From 0 to 1, or `None` if the total is 0.
    pub fn value(self) -> Option<f64> {
        (self.total > 0).then(|| self.count as f64 / self.total as f64)
    }

    /// The 95% Wilson score interval, which stays sensible near 0 and 1.
    #[cfg(feature = "std")]
    pub fn interval(self) -> Option<(f64, f64)> {
        (self.total > 0).then(|| wilson(self.count as f64, self.total as f64))
    }
}

/// The standard deviations on each side of a 95% interval.
#[cfg(feature = "std")]
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The 95% interval for `count` out of `total`, which need not be whole.
#[cfg(feature = "std")]
pub(crate) fn wilson(count: f64, total: f64) -> (f64, f64) {
    let lower_end = |count: f64| {
        let spread = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
        ((count + Z * Z / 2.0 - spread) / (total + Z * Z)).max(0.0)
    };
    (lower_end(count), 1.0 - lower_end(total - count))
}
