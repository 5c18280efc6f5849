//! JSON Lines that are safe on a terminal.

use std::io::{self, Write};

use gridlint_read::Origin;
use serde::Serialize;
use serde_json::ser::Formatter;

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
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Escaping);
    // Memory takes every write, and our records have only strings for keys.
    let _ = value.serialize(&mut serializer);
    out.push(b'\n');
}

/// JSON itself escapes only the controls below the space.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7F {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match drives_terminal(c) {
            true => write!(writer, "\\u{:04x}", u32::from(c)),
            false => write!(writer, "{c}"),
        })
    }
}
