//! A data set's faulty puzzles, wrong solutions, repeats and leaks.
//!
//! A `census` gives the fields of each file their `roles`. Each puzzle is then a `case` that any thread examines,
//! and a `pass` adds those in order.

mod case;
mod census;
mod field_counts;
mod flagged;
mod pass;
mod roles;
mod solutions;

use anyhow::Result;
use gridlint::audit::Summary;
use gridlint_text::{Message, Setting};
use serde::Serialize;

use crate::front_end::Level;
use crate::job::{Job, Leftovers, Pace};
use crate::keep::ensure_apart;
use crate::rate::Ratings;
use crate::records::Part;
use crate::rule_log::RuleNames;
use crate::source::{Location, Source, copy_pipes};
use crate::words::counted;
use case::Case;
use census::Census;
pub use flagged::{Evidence, Flagged, Shift};
pub use pass::AuditEvent;
use pass::Passes;
use roles::Purpose;
use solutions::Solutions;

/// What is audited.
pub struct AuditSources<'a> {
    /// The data set.
    pub puzzles: Source<'a>,
    /// Stored solutions that are not in that, in the order of its puzzles.
    pub solutions: Option<Source<'a>>,
    /// Another set, to look for leaks from.
    pub against: Option<Source<'a>>,
}

/// What a whole audit comes to.
#[derive(Serialize)]
pub struct AuditTotals {
    /// The puzzles, and the findings of each kind.
    #[serde(flatten)]
    pub summary: Summary,
    /// If they were asked for.
    #[serde(flatten)]
    pub ratings: Option<Ratings>,
    /// Lines that plainly were no board.
    pub skipped_lines: u64,
    /// Files that had none, beside others that did.
    pub skipped_files: u64,
    /// If there were any variant rules.
    #[serde(flatten)]
    pub rules: Option<RuleNames>,
    /// Each has been told as an error.
    #[serde(skip)]
    pub unread_inputs: u64,
    /// Those that were not kept, if any are.
    #[serde(skip)]
    pub dropped_records: u64,
}

/// Audits every puzzle, and has `take` get what is found.
pub fn audit<'a>(
    job: &'a Job<'a>,
    AuditSources {
        mut puzzles,
        mut solutions,
        mut against,
    }: AuditSources<'a>,
    mut take: impl FnMut(AuditEvent<'_>) -> Result<()> + Send,
) -> Result<AuditTotals> {
    if let Some(out) = &job.settings.out {
        ensure_apart(
            out,
            against
                .iter()
                .chain(&solutions)
                .flat_map(Source::locations)
                .filter_map(Location::path),
        )?;
    }
    let mut passes = Passes::new(job)?;
    copy_pipes(
        [&mut puzzles]
            .into_iter()
            .chain(&mut solutions)
            .chain(&mut against),
        2,
    )?;
    let mut census = Census::take(
        job,
        &puzzles,
        if solutions.is_some() {
            Purpose::Puzzles
        } else {
            Purpose::Both
        },
    )?;
    passes.solutions = match &solutions {
        Some(source) => {
            let theirs = Census::take(job, source, Purpose::Solutions)?;
            census
                .pair_with(job, &theirs)
                .then(|| Solutions::read(job, source, theirs))
        }
        None => census
            .has_solutions_in_order()
            .then(|| Solutions::read(job, &puzzles, census.clone())),
    };
    let read = |source: &Source<'_>,
                census: &Census,
                is_own: bool,
                add: &mut (dyn FnMut(&Part<'_>, _) -> _ + Send)| {
        let mut options = job.options_for(source, Pace::Searching);
        (options.result_size, options.reads_far_ahead) = (size_of::<Case>(), false);
        options.copies_records &= is_own;
        let left = job.read(
            source,
            options,
            |part| Case::all_in(job, part, census, is_own && job.settings.rate),
            add,
        )?;
        anyhow::Ok(Leftovers {
            unread_inputs: left.unread_inputs + census.failures,
            ..left
        })
    };
    let mut all = Vec::new();
    if let Some(source) = &against {
        let theirs = Census::take(job, source, Purpose::Against)?;
        all.push(read(source, &theirs, false, &mut |part, cases| {
            passes.add_against(part, cases, &mut take)
        })?);
    }
    let mut ratings = Ratings::default();
    all.push(read(
        &puzzles,
        &census,
        true,
        &mut |part, cases: Vec<Case>| {
            (cases.iter().filter_map(|case| case.difficulty)).for_each(|one| ratings.add(one));
            passes.add(part, cases, &census, &mut take)
        },
    )?);

    let sum = |count: fn(&Leftovers) -> u64| all.iter().map(count).sum();
    let summary = passes.audit.summary().clone();
    let unread_inputs = sum(|left| left.unread_inputs);
    if let Some(mut keeper) = passes.keeper.take() {
        let mut stored = solutions.iter().flat_map(Source::locations);
        if !stored.all(|own| own.path().is_some_and(|path| keeper.keep_in_step(path)))
            && passes.dropped_records > 0
        {
            let warning = " copies no solutions from another file, so that is out of step with the kept puzzles";
            job.tell(
                Level::Warning,
                Message::default().advising("", [Setting::Keep], warning),
            );
        }
        keeper.finish(job, unread_inputs == 0, summary.clues().next().is_some())?;
    }
    job.warn_of_untested_rules();
    let rules = job.finish_rules();
    if passes.are_sizes_apart() {
        job.tell(
            Level::Warning,
            Message::new("no leak is possible: the boards of the other set have another size"),
        );
    }
    let skipped_lines = sum(|left| left.skipped_lines);
    let skipped_files = sum(|left| left.skipped_files);
    Ok(AuditTotals {
        summary,
        ratings: job.settings.rate.then_some(ratings),
        skipped_lines,
        skipped_files,
        rules,
        unread_inputs,
        dropped_records: passes.dropped_records,
    })
}

/// What an audit has left out, where some puzzles have no canonical form.
pub fn caveat(summary: &Summary) -> Option<String> {
    (summary.exact_only > 0).then(|| {
        format!(
            "equivalents were not looked for in {}, only exact repeats: \
             that needs a board of up to 9×9, with boxes and no variant rules",
            counted(summary.exact_only, "puzzle")
        )
    })
}
