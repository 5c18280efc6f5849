//! The boards to trace.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, bail, ensure};
use gridlint::Board;

const LONGEST_LINE: u64 = 16 << 20;

/// Boards, each with a label that says where it is from, and whether more followed them.
type Boards = (Vec<(String, Board)>, bool);

/// The first `most` boards of `input`. It is an error if there is none, or if one is malformed.
pub fn first_boards(input: Option<&OsStr>, most: usize) -> anyhow::Result<Boards> {
    let Some(input) = input.filter(|&input| input != "-") else {
        return one_a_line(io::stdin().lock(), "<stdin>", most);
    };
    let name = input.to_string_lossy();
    match (File::open(input), name.parse()) {
        (Ok(file), _) => one_a_line(BufReader::new(file), &name, most),
        (Err(_), Ok(board)) => Ok((vec![("<argument>".to_owned(), board)], false)),
        (Err(as_file), Err(as_board)) => {
            bail!("cannot open {name}: {as_file}; nor is it a board: {as_board}")
        }
    }
}

fn one_a_line(mut reader: impl BufRead, name: &str, most: usize) -> anyhow::Result<Boards> {
    let mut boards = Vec::new();
    for number in 1_u64.. {
        let label = format!("{name}:{number}");
        let mut line = String::new();
        let length = reader.by_ref().take(LONGEST_LINE).read_line(&mut line);
        match length.with_context(|| format!("cannot read {label}"))? as u64 {
            0 => break,
            LONGEST_LINE => bail!("{label}: the line is too long to be a board"),
            _ if line.trim().is_empty() => {}
            _ if boards.len() == most => return Ok((boards, true)),
            _ => boards.push((label.clone(), line.parse().context(label)?)),
        }
    }
    ensure!(!boards.is_empty(), "{name} holds no board");
    Ok((boards, false))
}
