//! A progress bar on standard error, for runs that last.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A run that is over by now needs no bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    bytes_read: Arc<AtomicU64>,
    /// Unknown for a pipe.
    length: Option<u64>,
    /// When the bar is due. Never, if there is no terminal to draw it on.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(bytes_read: Arc<AtomicU64>, length: Option<u64>, is_wanted: bool) -> Self {
        Self {
            bytes_read,
            length,
            due: (is_wanted && io::stderr().is_terminal()).then(|| Instant::now() + DELAY),
            bar: None,
        }
    }

    pub fn update(&mut self) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.length {
                Some(length) => (
                    ProgressBar::new(length),
                    "{wide_bar} {bytes} of {total_bytes}, {eta} left",
                ),
                None => (
                    ProgressBar::no_length(),
                    "{spinner} {bytes}, {bytes_per_sec}",
                ),
            };
            bar.with_style(
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
            )
        });
        bar.set_position(self.bytes_read.load(Ordering::Relaxed));
    }

    /// Takes the bar away while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn finish(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }
}
