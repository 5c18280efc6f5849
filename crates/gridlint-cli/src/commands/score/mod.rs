mod args;
mod attempt;
mod chart;
mod column;
mod feed;
mod id_field;
mod items;
mod ledger;
mod pairing;
mod report;
mod scored;
mod table;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use rayon::prelude::*;

use crate::exit::Exit;
use crate::rule_log::RuleLog;
pub use args::Args;
use items::Content;
use pairing::{Pair, Pairing};
use report::Report;
use scored::Scored;

/// Pairs are scored side by side, in rounds of about so many bytes.
const ROUND_BYTES: usize = 1 << 20;
/// About what one clue of a variant takes.
const CLUE_BYTES: usize = 1 << 10;

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    Exit::on_any_panic();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.work.threads());
    let pool = pool
        .use_current_thread()
        .build()
        .context("cannot start the threads")?;
    let rules = Arc::new(Mutex::new(RuleLog::new(&args.read.rules)?));
    let mut pairing = pairing::open(args, Arc::clone(&rules))?;
    let mut report = Report::new(args, pairing.goes_by_id());
    loop {
        let round = next_round(&mut *pairing, &mut report)?;
        if round.is_empty() {
            let rules = rules.lock().unwrap_or_else(PoisonError::into_inner);
            return report.finish(&rules).map(|()| Exit::Success);
        }
        let scored: Vec<Scored> = pool.install(|| {
            round
                .par_iter()
                .map(|pair| Scored::of(pair, args))
                .collect()
        });
        report.add(round, scored)?;
    }
}

/// Those that the report can total by the batch go straight to it.
fn next_round(pairing: &mut dyn Pairing, report: &mut Report<'_>) -> anyhow::Result<Vec<Pair>> {
    let (mut round, mut bytes) = (Vec::new(), 0);
    while bytes < ROUND_BYTES {
        // The first may be the only one, which is drawn.
        let is_first = round.is_empty() && report.is_empty();
        if !is_first
            && report.takes_batches()
            && pairing.next_classic(&mut |p, a, s| report.add_classic(p, a, s))?
        {
            continue;
        }
        let Some(pair) = pairing.next()? else {
            break;
        };
        bytes += size_of::<Pair>() + CLUE_BYTES * pair.puzzle.board.rules().constraints().len();
        if let Some(Content::Reply(text, _)) = pair.answer.as_ref().map(|answer| &answer.content) {
            bytes += text.len();
        }
        round.push(pair);
    }
    Ok(round)
}
