//! Which of two is ahead, and whether by more than noise.

use gridlint::Comparison;
use gridlint_run::{Count, counted};

use super::table::shown;
use crate::terminal::STRONG;

/// A sentence for each, and a line of figures.
pub fn described(comparisons: &[Comparison]) -> String {
    comparisons.iter().map(one).collect()
}

fn one(comparison: &Comparison) -> String {
    let [a, b] = [&comparison.a, &comparison.b].map(|value| shown(&value.to_string()));
    let Some((difference, (low, high))) = comparison.difference().zip(comparison.interval()) else {
        return format!("\n{STRONG}{a} and {b} have no puzzle in common.{STRONG:#}\n");
    };
    let lead = format!("{a} is ahead of {b} by {:.1} points", 100.0 * difference);
    let sentence = match comparison.is_clear() {
        true => format!("{lead}, which is more than noise."),
        false if difference > 0.0 => format!("{lead}, which may be only noise."),
        false => format!("{a} and {b} are level: any difference is within the noise."),
    };
    format!(
        "\n{STRONG}{sentence}{STRONG:#}\n95% interval {:.1} to {:.1} points; of {} in common, it is better on {} and worse on {}\n",
        100.0 * low,
        100.0 * high,
        counted(comparison.puzzles(), "puzzle"),
        Count(comparison.wins()),
        Count(comparison.losses()),
    )
}
