//! How many puzzles have each value, as bars.

use std::fmt::{Display, Write as _};

use gridlint_run::{Count, Ratings, counted};

use crate::terminal::{STRONG, bar};

const BAR_WIDTH: usize = 40;

/// Nothing, if there are no rows.
pub fn of<T: Display>(title: &str, rows: impl Iterator<Item = (T, u64)> + Clone) -> String {
    let Some(most) = rows.clone().map(|(_, puzzles)| puzzles).max() else {
        return String::new();
    };
    let (left, right) = (
        title.len(),
        Count(most).to_string().len().max("puzzles".len()),
    );
    let mut text = format!("{STRONG}{title}  {:>right$}{STRONG:#}\n", "puzzles");
    for (value, puzzles) in rows {
        let bar = bar(puzzles as f64 / most as f64, BAR_WIDTH);
        let _ = writeln!(text, "{value:>left$}  {:>right$}  {bar}", Count(puzzles));
    }
    text + "\n"
}

pub fn of_ratings(Ratings { ratings, at_least }: &Ratings) -> String {
    let text = of(
        "rating",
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
