//! What the builds of several languages do alike.

use crate::judge::workshop::BuildError;

/// Tries each version of a language, newest first, and keeps the first complaint about the code.
/// Each version rejects some code that another takes, and an older compiler does not know them all.
pub fn in_any_version<T>(
    [newer, older]: [&str; 2],
    compile: impl Fn(&str) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    match compile(newer) {
        Err(errors @ BuildError::Rejected(_)) => compile(older).or(Err(errors)),
        Err(BuildError::Trouble(_)) => compile(older),
        built => built,
    }
}

pub fn lines_without(text: &str, is_noise: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n')
        .filter(|line| !is_noise(line))
        .collect()
}
