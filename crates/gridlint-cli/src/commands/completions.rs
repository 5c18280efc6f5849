use std::io::{self, Write};

use crate::exit::Exit;

/// Print a script that completes gridlint's commands and flags in a shell
#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridlint", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
