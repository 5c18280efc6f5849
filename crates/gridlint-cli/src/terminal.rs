//! Styles, and text that is safe to show. `anstream` drops the styles where colour is not wanted.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// The context of a failure to write to standard output.
pub const UNWRITTEN: &str = "cannot write the results";

/// Shows text from outside with its control characters escaped, so that it cannot drive the terminal.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.to_string().chars() {
            if drives_terminal(c) {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

/// Whether `c` is a control character, or one that reorders the text around it.
pub fn drives_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A bar that is `share` of `width` columns long, in eighths of a column.
pub fn bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * width as f64 * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

/// Writes bytes to standard output as they are, at once.
pub fn write_data(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// Writes text to standard output, without its styles where colour is not wanted.
pub fn write_styled(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(text.as_bytes())
}

pub fn error(message: impl Display) {
    tell(BAD, "error", message);
}

pub fn warning(message: impl Display) {
    tell(WARNING, "warning", message);
}

pub fn note(message: impl Display) {
    tell(STRONG, "note", message);
}

fn tell(style: Style, label: &str, message: impl Display) {
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        Escaped(message)
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        let shown = Escaped("é\x1b[2J\r\u{9b}\u{202e}").to_string();
        assert_eq!(shown, r"é\u{1b}[2J\r\u{9b}\u{202e}");
    }
}
