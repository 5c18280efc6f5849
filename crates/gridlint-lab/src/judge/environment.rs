//! Tells a fault of this machine from one of the solution.

use super::language::{Language, Needed};
use super::workshop::Toolchain;
use super::{Error, Failure, Fault};

/// An error if the machine is known to be at fault. Otherwise the failure, with a note if it may be.
pub fn review(
    mut failure: Failure,
    language: &Language,
    version: impl FnOnce(&Toolchain) -> Option<String>,
) -> Result<Failure, Error> {
    let language = match failure.fault {
        Fault::CompileError => language,
        Fault::Crash(_) => language.runs_as.unwrap_or(language),
        _ => return Ok(failure),
    };
    let toolchain = &language.toolchain;
    let version = version(toolchain);
    let found = |needed| {
        let version = version.as_ref().filter(|have| is_older(have, needed))?;
        Some(format!("{} {version}", toolchain.name))
    };
    for need in language.needs {
        let has_sign = |line: &&str| need.signs.iter().any(|sign| says(line, sign));
        let Some(line) = failure.output.lines().find(has_sign) else {
            continue;
        };
        match need.of {
            Needed::Library(library, advice) => {
                return Err(Error::MissingLibrary { library, advice });
            }
            Needed::Version(needed) => {
                if let Some(found) = found(needed) {
                    return Err(Error::OldToolchain {
                        found,
                        needed,
                        advice: toolchain.upgrade,
                        complaint: line.trim().to_owned(),
                    });
                }
            }
        }
    }
    // Without a line, it is the judge that found no function, and no version would help.
    let is_compilers = failure.fault == Fault::CompileError && failure.line.is_some();
    if is_compilers && let Some(found) = found(toolchain.on_leetcode) {
        failure.note.get_or_insert(format!(
            "this machine has {found}, and LeetCode {} or later; if it compiles there, {}",
            toolchain.on_leetcode, toolchain.upgrade
        ));
    }
    Ok(failure)
}

/// A sign that ends in a word does not match a longer one.
fn says(line: &str, sign: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut after = line.split(sign).skip(1);
    after.any(|rest| !sign.ends_with(is_word) || !rest.starts_with(is_word))
}

fn is_older(version: &str, other: &str) -> bool {
    let numbers = |text: &str| -> Vec<u32> { text.split('.').flat_map(str::parse).collect() };
    numbers(version) < numbers(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::languages;

    fn reviewed(output: &str, version: &str) -> Result<Option<String>, String> {
        let failure = Failure {
            fault: Fault::CompileError,
            evidence: None,
            diagnosis: None,
            output: output.to_owned(),
            line: Some((3, String::new())),
            note: None,
        };
        let go = languages::ALL.iter().find(|l| l.name == "Go").unwrap();
        let result = review(failure, go, |_| Some(version.to_owned()));
        result.map(|f| f.note).map_err(|error| error.to_string())
    }

    #[test]
    fn the_machine_is_blamed_only_if_it_is_too_old_for_what_failed() {
        let (new, misspelt) = ("a.go:3:9: undefined: max", "a.go:3:9: undefined: maximum");
        let error = reviewed(new, "1.9.12").unwrap_err();
        assert!(error.contains("Go 1.9.12") && error.contains("needs 1.21"));
        for (output, version) in [(new, "1.21"), (misspelt, "1.9.12")] {
            let note = reviewed(output, version).unwrap().unwrap();
            assert!(note.contains("if it compiles there"));
        }
        assert_eq!(reviewed(new, "1.100.0"), Ok(None));
    }
}
