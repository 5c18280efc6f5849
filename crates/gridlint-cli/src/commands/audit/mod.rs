mod args;
mod example;
mod totals;

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};
use gridlint::audit::Kind;
use gridlint_run::{AuditEvent, AuditTotals, Job, caveat, counted};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::terminal::{self, UNWRITTEN, write_data, write_styled};
use crate::{histogram, json, problems};
pub use args::Args;
use args::{Output, is_trouble};

/// They wait for the totals, which come first.
type Examples = HashMap<Kind, Vec<String>>;

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let is_json = args.output == Output::Json;
    ensure!(
        !(args.prints_records() && is_json),
        "--keep and --output json would both print to standard output; give --out FILE"
    );
    // A bar would be lost among lines that fill the terminal.
    let fills_terminal =
        ((is_json && !args.summary) || args.prints_records()) && io::stdout().is_terminal();
    let (settings, front) = (args.settings()?, Terminal::with_bar(!fills_terminal));
    let (mut examples, mut lines) = (Examples::new(), Vec::new());
    let totals = gridlint_run::audit(&Job::new(&settings, &front)?, args.sources(), |event| {
        match event {
            AuditEvent::Found(_) if args.summary => {}
            AuditEvent::Found(found) if is_json => json::write_line(&mut lines, found),
            AuditEvent::Found(found) => {
                let own = examples.entry(found.kind).or_default();
                own.extend(
                    (args.limit == 0 || own.len() < args.limit).then(|| example::drawn(found)),
                );
            }
            AuditEvent::Done(_) => write_data(&std::mem::take(&mut lines)).context(UNWRITTEN)?,
        }
        Ok(())
    });
    front.finish();
    let totals = totals?;
    caveat(&totals.summary)
        .filter(|_| is_json)
        .inspect(|caveat| terminal::warning(caveat));
    let written = match args.output {
        Output::Json if args.summary => json::print(&totals),
        // The errors have said it all.
        _ if is_json || totals.summary.puzzles == 0 => Ok(()),
        _ if args.prints_records() => {
            anstream::stderr().write_all(report(args, &totals, &examples).as_bytes())
        }
        _ => write_styled(&report(args, &totals, &examples)),
    };
    written.context(UNWRITTEN)?;
    let count = |counts: &dyn Fn(Kind) -> bool| {
        Kind::ALL
            .iter()
            .filter(|&&kind| counts(kind))
            .filter_map(|&kind| totals.summary.count(kind))
            .sum::<u64>()
    };
    Ok(Exit::of(
        count(&is_trouble) + totals.unread_inputs,
        count(&|kind| !args.allow.contains(&kind)),
    ))
}

fn report(args: &Args, totals: &AuditTotals, examples: &Examples) -> String {
    let summary = &totals.summary;
    let mut text =
        totals::table(summary, args) + &histogram::of("clues", "puzzles", summary.clues());
    text.extend(totals.ratings.as_ref().map(histogram::of_ratings));
    for (kind, examples) in Kind::ALL
        .iter()
        .filter_map(|&kind| Some((kind, examples.get(&kind)?)))
    {
        text.extend(examples.iter().map(String::as_str));
        if let hidden @ 1.. = summary.count(kind).unwrap_or(0) - examples.len() as u64 {
            text += &format!("{}: {}\n", totals::label(kind), problems::not_shown(hidden));
        }
    }
    text += &totals::verdict(summary, args, totals.unread_inputs);
    let left_out = [
        (totals.skipped_lines, "other line", "skipped"),
        (totals.skipped_files, "file", "passed over"),
        (totals.dropped_records, "record", "not kept"),
    ];
    for (count, noun, fate) in left_out.into_iter().filter(|(count, ..)| *count > 0) {
        text += &format!("; {} {fate}", counted(count, noun));
    }
    text + &problems::rules(&totals.rules) + "\n"
}
