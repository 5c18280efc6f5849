//! JSON Lines that are safe on a terminal.

use std::io::Write;

use gridlint_read::Origin;
use serde::Serialize;

use crate::terminal::drives_terminal;

/// A finding, after the place of its board.
#[derive(Serialize)]
pub struct Placed<'a, T> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
    #[serde(flatten)]
    finding: T,
}

impl<'a, T> Placed<'a, T> {
    pub fn new(origin: &'a Origin, line: u64, field: Option<&'a str>, finding: T) -> Self {
        Self {
            file: &origin.name,
            line: (!origin.is_binary).then_some(line),
            row: origin.is_binary.then_some(line),
            field,
            finding,
        }
    }
}

/// Appends `value` as one line.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    let start = out.len();
    // Memory takes every write, and our records have only strings for keys.
    let _ = serde_json::to_writer(&mut *out, value);
    // JSON itself escapes only the controls below the space. The others can only be in strings.
    if out[start..].iter().copied().fold(0, u8::max) >= 0x7F {
        for c in String::from_utf8_lossy(&out.split_off(start)).chars() {
            let _ = match drives_terminal(c) {
                true => write!(out, "\\u{:04x}", u32::from(c)),
                false => write!(out, "{c}"),
            };
        }
    }
    out.push(b'\n');
}
