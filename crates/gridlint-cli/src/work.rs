//! The flags that bound how much a command may do.

use std::num::NonZeroUsize;

use gridlint::Solver;
use gridlint_run::Settings;

use crate::input::ReadArgs;

#[derive(clap::Args)]
pub struct WorkArgs {
    /// The work that one board may take before it is undecided, in steps of about a microsecond
    #[arg(long, value_name = "STEPS", default_value_t = Solver::DEFAULT_WORK_LIMIT)]
    work_limit: u64,

    /// The output is the same for any number [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl WorkArgs {
    /// With those of the flags that say what to `read`.
    pub fn settings(&self, read: &ReadArgs) -> anyhow::Result<Settings> {
        Ok(Settings {
            work_limit: Some(self.work_limit),
            threads: self.threads,
            ..read.settings()?
        })
    }
}
