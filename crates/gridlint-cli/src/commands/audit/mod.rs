//! Where solutions may go by order, the boards of an input are counted before it is audited.

mod args;
mod case;
mod census;
mod example;
mod field_counts;
mod flagged;
mod likeness;
mod pass;
mod place;
mod record;
mod report;
mod roles;
mod solutions;
mod totals;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;

use anyhow::ensure;
use gridlint_read::{Batch, Input, Options, Use};

use crate::exit::Exit;
use crate::input;
use crate::progress::Progress;
use crate::{keep, reread};
pub use args::Args;
use args::Output;
use case::Case;
use census::Census;
use pass::Pass;
use report::Report;
use roles::{Purpose, Wanted};
use solutions::Solutions;

impl Args {
    fn options(&self, purpose: Purpose) -> anyhow::Result<Options> {
        let mut options = self.read.options(None, self.work.solver())?;
        options.threads = self.work.threads();
        options.copies_records = self.keep.is_some() && purpose.is_audited();
        Ok(options)
    }

    fn census(&self, inputs: Vec<Input>, purpose: Purpose) -> anyhow::Result<Census> {
        let (puzzles, solutions) = (self.puzzle_field.as_deref(), self.solution_field.as_deref());
        let against = self.against_field.as_deref();
        let (puzzles, solutions, flag) = match purpose {
            Purpose::Both => (puzzles, solutions, "--puzzle-field"),
            Purpose::Puzzles => (puzzles, None, "--puzzle-field"),
            Purpose::Solutions => (None, solutions, "--puzzle-field"),
            Purpose::Against => (against.or(puzzles), None, "--against-field"),
        };
        // The other set may have other names.
        let is_strict = purpose != Purpose::Against || against.is_some();
        let mut options = self.options(purpose)?;
        let named = [(Use::Puzzle, puzzles), (Use::Solution, solutions)].into_iter();
        options
            .fields
            .extend(named.filter_map(|(usage, name)| Some((usage, name?.to_owned()))));
        options.skips_paired_records = matches!(purpose, Purpose::Both | Purpose::Against);
        Ok(Census::take(
            inputs,
            &options,
            Wanted {
                purpose,
                puzzles,
                solutions,
                flag,
                is_strict,
            },
        ))
    }

    /// The inputs of each list, for each time that it is read.
    fn resolve<const N: usize>(lists: [&[OsString]; N]) -> anyhow::Result<[Vec<Input>; N]> {
        let names: Vec<&OsStr> = lists
            .iter()
            .copied()
            .flatten()
            .map(|name| &**name)
            .collect();
        input::announce_typing(&Vec::from_iter(
            names.iter().map(|name| input::resolve(name)),
        ));
        let mut inputs = reread::resolve_all(&names)?.into_iter();
        Ok(lists.map(|list| inputs.by_ref().take(list.len()).collect()))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    ensure!(
        !(args.prints_records() && args.output == Output::Json),
        "--keep and --output json would both print to standard output; give --out FILE"
    );
    if let Some(out) = &args.out {
        let read_only = args.against.iter().chain(&args.solutions);
        keep::ensure_apart(out, read_only.map(Path::new))?;
    }
    let mut report = Report::new(args)?;
    let (stored, purpose) = match &args.solutions {
        Some(_) => (args.solutions.as_slice(), Purpose::Puzzles),
        None => (&args.inputs[..], Purpose::Both),
    };
    let [own_first, own, against_first, against, stored_first, stored] = Args::resolve([
        &args.inputs,
        &args.inputs,
        &args.against,
        &args.against,
        args.solutions.as_slice(),
        stored,
    ])?;

    let mut census = args.census(own_first, purpose)?;
    let solutions = match purpose {
        Purpose::Puzzles => {
            let theirs = args.census(stored_first, Purpose::Solutions)?;
            census.pair_with(&theirs).then_some(theirs)
        }
        _ => census.has_solutions_in_order().then(|| census.clone()),
    };
    if let Some(theirs) = solutions {
        report.solutions = Solutions::read(stored, args.options(Purpose::Solutions)?, theirs);
    }
    let other = args.census(against_first, Purpose::Against)?;
    report.unread_inputs = census.failures + other.failures;

    for (inputs, census, purpose) in [(against, other, Purpose::Against), (own, census, purpose)] {
        let mut options = args.options(purpose)?;
        (options.block_size, options.result_size) = (input::SEARCH_BLOCK, size_of::<Case>());
        options.reads_far_ahead = false;
        let length = input::total_length(&inputs);
        let progress = Progress::new(
            Arc::clone(&options.progress),
            length,
            report.has_room_for_bar(),
        );
        let solver = args.work.solver();
        let examine = |batch: &Batch<'_>| Case::all_in(batch, &census, &solver);
        let mut pass = Pass::new(&mut report, purpose, progress);
        gridlint_read::read_all(inputs, &options, examine, |event| pass.take(event));
        pass.finish()?;
    }
    report.finish()
}
