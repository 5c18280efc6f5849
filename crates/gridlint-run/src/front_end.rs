//! What a job needs of the program that runs it.

use gridlint_text::{Message, Wording};

/// The command, a package or the site.
pub trait FrontEnd: Sync {
    /// How it writes a setting.
    fn wording(&self) -> Wording;

    /// Takes something to say that does not end the job.
    fn tell(&self, level: Level, text: String);

    /// Hears that so many bytes have been read, of a `length` that may be unknown.
    fn progress(&self, _read: u64, _length: Option<u64>) {}

    /// Whether the job is still wanted. Any thread may ask, and slow work asks often.
    fn goes_on(&self) -> bool {
        true
    }
}

/// How much something matters that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A guess that was made, or a hint.
    Note,
    /// Something was left out, as it should be.
    Skipped,
    /// The results may not be what the user takes them for.
    Warning,
    /// Some input could not be read.
    Error,
}

/// Why a job has failed, with the settings that would mend it.
pub fn worded(error: &anyhow::Error, wording: Wording) -> String {
    let causes = error
        .chain()
        .map(|cause| match cause.downcast_ref::<Message>() {
            Some(message) => message.worded(wording),
            None => cause.to_string(),
        });
    Vec::from_iter(causes).join(": ")
}
