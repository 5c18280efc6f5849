mod unique;

use std::io::{self, Write};

use gridlint::Board;
use gridlint_lab::generate;

use crate::exit::Exit;
use crate::terminal::write_data;

/// Print random boards or puzzles, the same ones for the same seed
#[derive(clap::Args)]
pub struct Args {
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u64,
    /// Picks the boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The recipe for a board
    #[arg(long, value_enum, default_value_t = Kind::Mixed)]
    kind: Kind,
    /// How to write a board
    #[arg(long, value_enum, default_value_t = Output::Lines)]
    output: Output,

    #[command(flatten)]
    puzzles: unique::PuzzleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Partly filled, and about 40% invalid
    Mixed,
    /// Full and valid
    Complete,
    /// From sparse to full, each from a solved grid of its own, and about half invalid
    Diverse,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    /// A character a cell, and a line a board
    Lines,
    /// The rows in a list of arguments, as `judge --cases` reads them
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    const BLOCK: usize = 64 << 10;
    if args.puzzles.unique {
        let line = |puzzle: &Board| match args.output {
            Output::Lines => format!("{puzzle}\n"),
            Output::Json => {
                let cells = puzzle.to_string();
                let rows = cells
                    .as_bytes()
                    .chunks(puzzle.rules().size())
                    .map(String::from_utf8_lossy);
                format!("[[\"{}\"]]\n", Vec::from_iter(rows).join("\",\""))
            }
        };
        let print = |puzzles: &[Board]| {
            Ok(write_data(
                String::from_iter(puzzles.iter().map(line)).as_bytes(),
            )?)
        };
        return unique::run(&args.puzzles, args.seed, args.count, print).map(|()| Exit::Success);
    }
    let kind = match args.kind {
        Kind::Mixed => generate::Kind::Mixed,
        Kind::Complete => generate::Kind::Complete,
        Kind::Diverse => generate::Kind::Diverse,
    };
    let write = match args.output {
        Output::Lines => generate::write_line,
        Output::Json => generate::write_json,
    };
    let mut out = io::stdout().lock();
    let mut text = Vec::new();
    for (_, board) in (0..args.count).zip(generate::boards(args.seed, kind)) {
        write(&board, &mut text);
        if text.len() >= BLOCK {
            out.write_all(&text)?;
            text.clear();
        }
    }
    out.write_all(&text)?;
    out.flush()?;
    Ok(Exit::Success)
}
