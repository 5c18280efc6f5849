mod args;
mod attempt;
mod chart;
mod comparisons;
mod games;
mod table;

use std::io;

use anyhow::Context;
use gridlint::AnswerVerdict;
use gridlint_run::{Job, Pace, ScoreTotals, Scored};

use crate::exit::Exit;
use crate::front_end::Terminal;
use crate::terminal::{Escaped, write_data, write_styled};
use crate::{json, problems};
pub use args::Args;
use args::Output;
use attempt::Attempt;

const UNWRITTEN: &str = "cannot write the scores";

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let (settings, front) = (args.settings()?, Terminal::default());
    let job = Job::new(&settings, &front)?;
    let mut report = Report {
        args,
        job: &job,
        first: None,
        unsolved: 0,
    };
    let pace = if args.finds_mistakes() && args.has_records() {
        Pace::Searching
    } else {
        Pace::Checking
    };
    let records = |scored: &Scored<'_>| {
        let mut lines = Vec::new();
        let answers = scored.answers().take_while(|_| args.has_records());
        answers.for_each(|answer| json::write_line(&mut lines, &answer.record()));
        lines
    };
    let sources = args.pairing.sources(&args.puzzles, &args.answers);
    let totals = gridlint_run::score(&job, sources, pace, records, |scored, lines| {
        report
            .draw(scored)
            .and_then(|()| write_data(&lines))
            .context(UNWRITTEN)
    })?;
    report.finish(&totals).context(UNWRITTEN)?;
    Ok(Exit::Success)
}

struct Report<'a> {
    args: &'a Args,
    job: &'a Job<'a>,
    /// The first answer, which is drawn if it is the only one.
    first: Option<Attempt>,
    /// Answers that --mistakes would draw, with or without its limit.
    unsolved: u64,
}

impl Report<'_> {
    fn draw(&mut self, scored: &Scored<'_>) -> io::Result<()> {
        if self.args.draws() && self.first.is_none() {
            self.first = scored.answers().next().and_then(Attempt::of);
        }
        let answers = scored
            .answers()
            .take_while(|_| self.args.finds_mistakes() && self.args.draws());
        for answer in answers.filter(|answer| {
            answer
                .score()
                .is_some_and(|score| score.verdict != AnswerVerdict::Solved)
        }) {
            self.unsolved += 1;
            if self.args.limit == 0 || self.unsolved <= self.args.limit {
                Attempt::of(answer)
                    .map_or(Ok(()), |attempt| write_styled(&attempt.drawn(self.job)))?;
            }
        }
        Ok(())
    }

    fn finish(self, totals: &ScoreTotals) -> io::Result<()> {
        let (args, summary) = (self.args, &totals.summary);
        if args.output == Output::Json {
            return if args.summary {
                json::print(totals)
            } else {
                Ok(())
            };
        }
        let only = self.first.filter(|_| summary.answers() == 1);
        let mut text = if only.is_some() {
            chart::count(summary) + "\n"
        } else {
            chart::verdicts(summary)
        };
        match (only, self.unsolved.saturating_sub(args.limit)) {
            (Some(attempt), _) if self.unsolved == 0 => write_styled(&attempt.drawn(self.job))?,
            (None, hidden @ 1..) if args.limit > 0 => {
                write_styled(&(problems::not_shown(hidden) + "\n"))?
            }
            _ => {}
        }
        text.extend(
            summary
                .mean_reward()
                .map(|mean| format!("mean reward: {mean:.3}\n")),
        );
        text.extend(
            summary
                .games()
                .filter(|_| summary.answers() > 1)
                .map(games::totals),
        );
        text.extend(summary.stored().map(chart::against_stored));
        write_styled(&text)?;
        table::print(self.job.settings.grouping(), summary)?;
        write_styled(&comparisons::described(
            totals.comparisons.as_deref().unwrap_or_default(),
        ))?;
        totals
            .rules
            .iter()
            .try_for_each(|names| write_styled(&format!("{}\n", Escaped(names))))
    }
}
