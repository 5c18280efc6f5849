//! The flags that bound how much a command may do.

use std::num::NonZeroUsize;

use gridlint::Solver;

use crate::threads;

#[derive(clap::Args)]
pub struct WorkArgs {
    /// The steps that the search for one board's solutions may take before it is undecided
    #[arg(long, value_name = "STEPS", default_value_t = Solver::DEFAULT_WORK_LIMIT)]
    work_limit: u64,

    /// The output is the same for any number [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl WorkArgs {
    pub fn solver(&self) -> Solver {
        Solver::with_work_limit(self.work_limit)
    }

    pub fn threads(&self) -> usize {
        threads::allowed(self.threads)
    }
}
