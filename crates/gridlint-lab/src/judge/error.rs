use std::io;

/// Why a solution could not be judged. A wrong solution is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program that the language needs is not installed.
    #[error("{program} is missing: {advice}")]
    MissingToolchain {
        /// The program.
        program: String,
        /// How to install it.
        advice: &'static str,
    },
    /// The solution uses a library that LeetCode has, and this machine has not.
    #[error("this machine lacks {library}, which LeetCode has: {advice}")]
    MissingLibrary {
        /// The library.
        library: &'static str,
        /// What to do.
        advice: &'static str,
    },
    /// The solution uses something that came after this machine's toolchain.
    #[error(
        "this machine's {found} is too old for this solution, which needs {needed}: {advice} ({complaint})"
    )]
    OldToolchain {
        /// The toolchain and its version.
        found: String,
        /// The first version that would do.
        needed: &'static str,
        /// How to get that.
        advice: &'static str,
        /// What the toolchain said.
        complaint: String,
    },
    /// A compiler or a command failed for a reason of its own.
    #[error("{program} does not run: {message}")]
    Unrunnable {
        /// The program.
        program: String,
        /// What it, or the system, said.
        message: String,
    },
    /// The file's name does not tell its language.
    #[error("the name ends in none of {0}; use --command for another language")]
    UnknownLanguage(String),
    /// The file is far larger than any solution.
    #[error("the file is larger than 1 MiB, which is too large for a solution")]
    TooLarge,
    /// A fixed case is not a classic board.
    #[error("case {0} is not a classic 9×9 board")]
    NotClassic(usize),
    /// The caller asked the judge to stop.
    #[error("interrupted")]
    Interrupted,
    /// A file or a process could not be read or made.
    #[error(transparent)]
    Io(#[from] io::Error),
}
