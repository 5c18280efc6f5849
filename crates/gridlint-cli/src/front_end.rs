//! What a job says and shows on standard error: its notes, in the words of flags, and a progress bar.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gridlint_run::{FrontEnd, Level, Setting, Wording};
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal;

/// A run that is over by now needs no bar.
const DELAY: Duration = Duration::from_millis(500);

/// The flag for a setting.
pub fn flag(setting: &Setting) -> Option<String> {
    let (name, value) = match setting {
        Setting::Format => ("--format", None),
        Setting::Symbols(symbols) => ("--symbols", symbols.clone()),
        Setting::Offset(offset) => ("--offset", offset.map(|offset| offset.to_string())),
        Setting::MixedSizes => ("--mixed-sizes", None),
        Setting::Box(shape) => (
            "--box",
            shape.map(|(rows, columns)| format!("{rows}x{columns}")),
        ),
        Setting::Regions => ("--regions", None),
        Setting::Rules => ("--rules", None),
        Setting::IgnoreRule(names) => ("--ignore-rule", Some(one_word(names.join(",")))),
        Setting::WorkLimit => ("--work-limit", None),
        Setting::Field => ("--field", None),
        Setting::PuzzleField => ("--puzzle-field", None),
        Setting::AnswerField => ("--answer-field", None),
        Setting::SolutionField => ("--solution-field", None),
        Setting::AgainstField => ("--against-field", None),
        Setting::IdField(names) => ("--id-field", names.clone()),
        Setting::InOrder => ("--in-order", None),
        Setting::Solutions => ("--solutions", None),
        Setting::Origin(origin) => ("--origin", Some(origin.to_string())),
        Setting::Coordinates(own) => ("--coordinates", own.clone()),
        Setting::Compare => ("--compare", None),
        Setting::DigitAxis => return None,
        Setting::Keep => ("--keep", None),
        Setting::Out => ("--out", None),
        Setting::Inspect => ("`gridlint inspect`", None),
        Setting::Score => ("`gridlint score PUZZLE BOARD`", None),
    };
    Some(value.map_or(name.into(), |value| format!("{name} {value}")))
}

/// As a shell takes it.
pub fn one_word(text: String) -> String {
    match text
        .chars()
        .all(|c| c.is_alphanumeric() || "_-.,".contains(c))
    {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

#[derive(Default)]
pub struct Terminal {
    /// When the bar is due. Never, if none is wanted or there is no terminal to draw it on.
    due: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Terminal {
    pub fn with_bar(is_wanted: bool) -> Self {
        let due = (is_wanted && io::stderr().is_terminal()).then(|| Instant::now() + DELAY);
        Self {
            due,
            bar: OnceLock::new(),
        }
    }

    /// Takes the bar away while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Takes it away for good.
    pub fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

impl FrontEnd for Terminal {
    fn wording(&self) -> Wording {
        flag
    }

    fn tell(&self, level: Level, text: String) {
        self.suspend(|| match level {
            Level::Note | Level::Skipped => terminal::note(text),
            Level::Warning => terminal::warning(text),
            Level::Error => terminal::error(text),
        });
    }

    fn progress(&self, read: u64, length: Option<u64>) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let template = match length {
                Some(_) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
                None => "{spinner} {bytes}, {bytes_per_sec}",
            };
            ProgressBar::no_length().with_style(
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
            )
        });
        bar.set_length(length.unwrap_or(read));
        bar.set_position(read);
    }
}
