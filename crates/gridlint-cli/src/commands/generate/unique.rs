//! `--unique`: puzzles with one solution.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use gridlint::logic::Rating;
use gridlint::{Board, Rules, Solver};
use gridlint_lab::puzzles::{Recipe, Selection};
use gridlint_run::{Count, counted};

use crate::rules::parse_boxes;

/// A thread makes so many cells of puzzles at a time.
const CELLS_AT_ONCE: u64 = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzles")]
pub struct PuzzleArgs {
    /// Print puzzles with one solution, no two of them equivalent
    #[arg(long, conflicts_with = "kind")]
    pub unique: bool,

    /// Only those with such a rating, as in 2.3-4.5; one number is a range too
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_range, requires = "unique")]
    rating: Option<RangeInclusive<Rating>>,

    /// The rows and columns of a box, which also set the size [default: 3x3]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes, requires = "unique")]
    boxes: Option<(usize, usize)>,

    /// About the microseconds of work to spend on the next puzzle before giving up
    #[arg(long, value_name = "STEPS", default_value_t = Solver::DEFAULT_WORK_LIMIT, requires = "unique")]
    work_limit: u64,

    /// The output is the same for any number [default: all cores]
    #[arg(long, value_name = "N", requires = "unique")]
    threads: Option<NonZeroUsize>,
}

pub fn run(
    args: &PuzzleArgs,
    seed: u64,
    count: u64,
    mut print: impl FnMut(&[Board]) -> Result<()> + Send,
) -> Result<()> {
    let (rows, columns) = args.boxes.unwrap_or((3, 3));
    let recipe = Recipe::new(Rules::from_boxes(rows, columns)?, args.rating.clone(), seed)?;
    let (patience, at_once) = (
        recipe.tries_in(args.work_limit),
        CELLS_AT_ONCE.div_ceil((rows * columns).pow(2) as u64),
    );
    let (mut selection, mut found, mut fruitless) = (Selection::default(), 0, 0);
    let is_done = AtomicBool::new(count == 0);
    let rounds = (0..).take_while(|_| !is_done.load(Ordering::Relaxed));
    let work = |round: u64| {
        Vec::from_iter(
            (round * at_once..)
                .take(at_once as usize)
                .map(|number| recipe.try_one(number)),
        )
    };
    let take = |tries: Vec<_>| {
        let mut puzzles = Vec::new();
        for puzzle in tries {
            if found < count && fruitless < patience {
                let new = selection.add(puzzle);
                (found, fruitless) = if new.is_some() {
                    (found + 1, 0)
                } else {
                    (found, fruitless + 1)
                };
                puzzles.extend(new);
            }
        }
        print(&puzzles)?;
        is_done.store(found == count, Ordering::Relaxed);
        if fruitless == patience {
            let rated = |range: &RangeInclusive<_>| {
                format!(" rated from {} to {}", range.start(), range.end())
            };
            let rated = args.rating.as_ref().map(rated).unwrap_or_default();
            let (attempts, found, count) =
                (counted(patience, "attempt"), Count(found), Count(count));
            bail!(
                "no new puzzle{rated} came of {attempts}, with {found} of {count} made; --work-limit allows more"
            );
        }
        Ok(())
    };
    gridlint_run::on_all_cores(args.threads, rounds, work, take)
}

fn parse_range(text: &str) -> Result<RangeInclusive<Rating>> {
    let rating = |text: &str| {
        let tenths = text
            .trim()
            .parse::<f64>()
            .ok()
            .map(|value| (10.0 * value).round());
        let tenths = tenths.filter(|tenths| (0.0..=250.0).contains(tenths));
        (tenths.map(|tenths| Rating::from_tenths(tenths as u8)))
            .context("write two ratings, as in 2.3-4.5")
    };
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = rating(low)?..=rating(high)?;
    ensure!(!range.is_empty(), "the lower rating comes first");
    Ok(range)
}
