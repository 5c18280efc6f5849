//! Counts, for people.

use std::fmt;

/// A count with its thousands set apart.
pub struct Count(pub u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..1000 => self.0.fmt(f),
            count => f.pad(&format!("{},{:03}", Self(count / 1000), count % 1000)),
        }
    }
}

/// A count of something whose plural ends in s.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", Count(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_commas_and_can_be_aligned() {
        let shown = [999, 1000, 1_234_567].map(|count| format!("{:>5}", Count(count)));
        assert_eq!(shown, ["  999", "1,000", "1,234,567"]);
    }
}
