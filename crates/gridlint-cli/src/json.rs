//! JSON Lines that are safe on a terminal.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::terminal::drives_terminal;

/// JSON itself escapes only the controls below the space.
struct Escaping;

impl Formatter for Escaping {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7F {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match drives_terminal(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

fn write(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut out, Escaping))?;
    out.write_all(b"\n").and_then(|()| out.flush())
}

/// Appends `value` as one line.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    // Memory takes every write, and our records have only strings for keys.
    let _ = write(out, value);
}

/// Prints it as one line, which may be too long to hold.
pub fn print(value: &impl Serialize) -> io::Result<()> {
    write(BufWriter::new(io::stdout().lock()), value)
}
