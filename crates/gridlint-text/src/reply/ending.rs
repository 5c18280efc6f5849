//! Endings that undo the attempt before them.

use crate::Flaw;
use crate::fold::fold;

/// Few, and only in the last words, since a right answer is often followed by doubts.
const SURRENDERS: [&str; 7] = [
    "cannot solve",
    "can't solve",
    "could not solve",
    "unable to solve",
    "give up",
    "has no solution",
    "unsolvable",
];

const SECOND_THOUGHTS: [&str; 6] = [
    "wait",
    "oops",
    "wrong",
    "mistake",
    "corrected",
    "correction",
];

/// Whether what follows an `<answer>` block may be meant to replace it.
pub(super) fn has_second_thoughts(text: &[u8]) -> bool {
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| {
        SECOND_THOUGHTS
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
    })
}

/// Why the text does not stand by its last attempt.
pub(super) fn flaw(text: &[u8]) -> Option<Flaw> {
    // A fence, a bracket or a frame may have been opened for what was to come.
    let is_markup = |line: &[u8]| {
        line.starts_with(b"```")
            || !line
                .iter()
                .any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
    };
    let mut lines = text
        .rsplit(|&byte| byte == b'\n')
        .map(|line| fold(line.trim_ascii()));
    let line = lines.find(|line| !is_markup(line))?;
    let after_digits = line.rsplit(u8::is_ascii_digit).next()?;
    let words = String::from_utf8_lossy(after_digits).to_ascii_lowercase();
    let is_heading =
        line.starts_with(b"##") && (words.contains("answer") || words.contains("solution"));
    if is_heading
        || words
            .trim_end_matches([' ', '*', '[', '{', '$', '`'])
            .ends_with(':')
    {
        return Some(Flaw::CutOff);
    }
    let is_only = |phrase| words.trim_matches(|c: char| !c.is_alphabetic()) == phrase;
    (SURRENDERS.iter().any(|phrase| words.contains(phrase)) || is_only("no solution"))
        .then_some(Flaw::Withdrawn)
}
