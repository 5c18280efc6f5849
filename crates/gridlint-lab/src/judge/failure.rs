//! Turns what a compiler or a program printed into a failure.

use std::path::{MAIN_SEPARATOR, Path};

use super::transcript::{clip, excerpt};
use super::workshop::Workshop;
use super::{Failure, Fault, Solution};

impl Solution {
    /// A failure with this output and this stack, put in terms of the user's own file.
    pub(super) fn failure(
        &self,
        workshop: &Workshop,
        fault: Fault,
        output: &str,
        stack: &str,
    ) -> Failure {
        let Self { language, text, .. } = self;
        let mut output = output.to_owned();
        let mut line = None;
        if let Some(language) = language {
            let copy = format!("solution.{}", language.extensions[0]);
            line = self.line_named_in(stack);
            if matches!(
                fault,
                Fault::CompileError | Fault::Crash(_) | Fault::EarlyExit
            ) {
                output = without_repeated_frames(&(language.tidy)(&output));
                line = self.line_named_in(&output);
            }
            let folder = format!("{}{MAIN_SEPARATOR}", workshop.folder().display());
            let name = Path::new(self.name()).file_name().unwrap_or_default();
            output = output
                .replace(&folder, "")
                .replace(&copy, &name.to_string_lossy());
        }
        let output = match fault {
            // The errors after the first few mostly follow from them.
            Fault::CompileError => excerpt(&output, 20, 0),
            Fault::Crash(_) => excerpt(&output, 8, 12),
            _ => excerpt(&output, 6, 4),
        };
        Failure {
            fault,
            evidence: None,
            diagnosis: None,
            output,
            line,
            note: language.and_then(|language| (language.caveat)(text).map(str::to_owned)),
        }
    }

    /// The number and the text of its first line that some `output` names.
    pub(super) fn line_named_in(&self, output: &str) -> Option<(usize, String)> {
        let copy = format!("solution.{}", self.language?.extensions[0]);
        first_line_named(output, &copy, &self.text)
    }
}

/// Endless recursion fills a stack trace with one line.
fn without_repeated_frames(trace: &str) -> String {
    let mut lines: Vec<&str> = trace.lines().collect();
    lines.dedup_by(|line, previous| line == previous && line.trim_start().starts_with("at "));
    lines.join("\n")
}

/// The first line of `source` that `output` names as `file:3`, `file(3` or `file:line 3`.
fn first_line_named(output: &str, file: &str, source: &str) -> Option<(usize, String)> {
    output.split(file).skip(1).find_map(|rest| {
        let rest = rest.strip_prefix([':', '('])?.trim_start_matches("line ");
        let number: usize = rest
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()?;
        Some((
            number,
            clip(source.lines().nth(number.checked_sub(1)?)?.trim()),
        ))
    })
}
