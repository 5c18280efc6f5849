//! How many puzzles or games have each value, as bars.

use std::fmt::{Display, Write as _};

use gridlint_run::{Count, Ratings, counted};

use crate::terminal::{STRONG, bar};

const BAR_WIDTH: usize = 40;

/// Nothing, if there are no rows. Each has so many of what is `counted`.
pub fn of<T: Display>(
    title: &str,
    counted: &str,
    rows: impl Iterator<Item = (T, u64)> + Clone,
) -> String {
    let Some(most) = rows.clone().map(|(_, count)| count).max() else {
        return String::new();
    };
    let (left, right) = (
        title.len(),
        Count(most).to_string().len().max(counted.len()),
    );
    let mut text = format!("{STRONG}{title}  {counted:>right$}{STRONG:#}\n");
    for (value, count) in rows {
        let bar = bar(count as f64 / most as f64, BAR_WIDTH);
        let line = format!("{value:>left$}  {:>right$}  {bar}", Count(count));
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text + "\n"
}

pub fn of_ratings(Ratings { ratings, at_least }: &Ratings) -> String {
    let text = of(
        "rating",
        "puzzles",
        ratings.iter().map(|(rating, &count)| (rating, count)),
    );
    match at_least {
        0 => text,
        &count => {
            text + &format!(
                "{} may be harder than shown: no technique gets to the end\n\n",
                counted(count, "puzzle")
            )
        }
    }
}
