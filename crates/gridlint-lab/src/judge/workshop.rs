//! The temporary folder in which one solution is built and run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::Error;
use super::process::{Event, Process, Stderr};
use super::transcript::{Transcript, excerpt};

const COMPILE_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler found fault with the solution, in these words.
    #[error("{0}")]
    Rejected(String),
    #[error(transparent)]
    Trouble(#[from] Error),
}

pub struct Toolchain {
    pub name: &'static str,
    /// A program, and the argument that makes it print its version.
    pub version: (&'static str, &'static str),
    /// The version in LeetCode's published list of environments.
    pub on_leetcode: &'static str,
    /// How to get it.
    pub install: &'static str,
    /// How to get a newer one than the system's.
    pub upgrade: &'static str,
}

pub struct Workshop<'a> {
    /// That of the solution.
    name: &'a str,
    /// `None` for a command.
    toolchain: Option<&'a Toolchain>,
    folder: TempDir,
    interrupt: &'a AtomicBool,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(
        name: &'a str,
        toolchain: Option<&'a Toolchain>,
        interrupt: &'a AtomicBool,
    ) -> Result<Self, Error> {
        let folder = tempfile::Builder::new().prefix("gridlint-").tempdir()?;
        fs::create_dir(folder.path().join("tmp"))?;
        Ok(Self {
            name,
            toolchain,
            folder,
            interrupt,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The folder that the solution came from.
    pub fn origin(&self) -> Result<PathBuf, Error> {
        let mut folder = path::absolute(self.name)?;
        folder.pop();
        Ok(folder)
    }

    /// Where a compiler is to put the program.
    pub fn executable(&self) -> PathBuf {
        self.path(&format!("program{EXE_SUFFIX}"))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, contents)?)
    }

    /// A command with no input, whose temporary files go away with the workshop.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.stdin(Stdio::null());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.path("tmp"))));
        if self.toolchain.is_some() {
            command.current_dir(self.folder.path());
        }
        command
    }

    pub(super) fn spawn(&self, command: Command, stderr: Stderr) -> Result<Process<'a>, Error> {
        let program = command.get_program().display().to_string();
        Process::spawn(command, stderr, self.interrupt).map_err(|error| match self.toolchain {
            Some(toolchain) if error.kind() == io::ErrorKind::NotFound => {
                let advice = toolchain.install;
                Error::MissingToolchain { program, advice }
            }
            _ => unrunnable(&program, &error.to_string()),
        })
    }

    /// Runs a step of the build, and returns what it printed.
    pub fn run(&self, command: Command) -> Result<String, BuildError> {
        let program = command.get_program().display().to_string();
        let mut process = self.spawn(command, Stderr::Merged)?;
        let mut output = Transcript::default();
        while process.age() < COMPILE_TIMEOUT {
            match process.next_event()? {
                Event::Stdout(bytes) | Event::Stderr(bytes) => output.push(&bytes),
                Event::Idle => {}
                Event::OutOfMemory => break,
                Event::Ended(status) if status.success() => return Ok(output.text()),
                Event::Ended(_) => return Err(blame(&program, output.text())),
            }
        }
        Err(BuildError::Rejected(format!(
            "{program} ran out of time or memory"
        )))
    }

    /// The version of a toolchain, if it tells.
    pub fn version(&self, toolchain: &Toolchain) -> Option<String> {
        let (program, argument) = toolchain.version;
        let mut command = self.command(program);
        command.arg(argument);
        let text = self.run(command).ok()?;
        // `dotnet` starts a line with each version that it has, and the newest is last.
        let listed = text
            .lines()
            .rfind(|line| line.starts_with(char::is_numeric));
        let mut numbers =
            (listed.unwrap_or(&text)).split(|c: char| !c.is_ascii_digit() && c != '.');
        let version = numbers.find(|number| number.trim_matches('.').contains('.'))?;
        Some(version.trim_matches('.').to_owned())
    }
}

/// A compiler that fails without naming a source file is itself at fault.
fn blame(program: &str, output: String) -> BuildError {
    if ["solution.", "driver.", "glue.", "entry."]
        .iter()
        .any(|file| output.contains(file))
    {
        BuildError::Rejected(output)
    } else {
        unrunnable(program, &output).into()
    }
}

pub(super) fn unrunnable(program: &str, output: &str) -> Error {
    Error::Unrunnable {
        program: program.to_owned(),
        message: excerpt(output, 3, 0).replace('\n', " "),
    }
}
