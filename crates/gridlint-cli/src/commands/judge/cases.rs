//! The boards of `--cases`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use gridlint::{Board, Rules};

/// Reads a file with a board a line, each in the form `[["53..7....", …]]`.
pub fn load(path: &Path) -> anyhow::Result<Vec<Board>> {
    const SIZE_LIMIT: u64 = 256 << 20;
    let mut text = String::new();
    let size = File::open(path)?
        .take(SIZE_LIMIT)
        .read_to_string(&mut text)?;
    ensure!((size as u64) < SIZE_LIMIT, "the file is too large");
    let parse = |line| -> anyhow::Result<Board> {
        let [rows]: [[String; 9]; 1] = serde_json::from_str(line)?;
        ensure!(
            rows.iter().all(|row| row.len() == 9),
            "a row does not have 9 cells"
        );
        Ok(Board::parse(&rows.concat(), &Rules::CLASSIC)?)
    };
    let boards: Vec<Board> = (text.trim_start_matches('\u{FEFF}').lines().zip(1..))
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| parse(line).with_context(|| format!("line {number}")))
        .collect::<Result<_, _>>()?;
    ensure!(!boards.is_empty(), "the file holds no board");
    Ok(boards)
}
