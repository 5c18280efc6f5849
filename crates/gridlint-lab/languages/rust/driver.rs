//! Calls the solution in solution.rs on each board of boards.txt.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::time::Instant;

fn report(message: &str) -> io::Result<()> {
    io::stdout().write_all(format!("\n\x01gridlint {message}\n").as_bytes())
}

fn main() -> io::Result<()> {
    let boards = BufReader::new(File::open("boards.txt")?);
    report("ready")?;
    for line in boards.lines() {
        let cells: Vec<char> = line?.chars().collect();
        let board = cells.chunks(9).map(<[char]>::to_vec).collect();
        let started = Instant::now();
        let answer = solution::gridlint_check(board);
        let elapsed = started.elapsed();
        report(&format!("{answer} {}", elapsed.as_nanos()))?;
    }
    Ok(())
}
