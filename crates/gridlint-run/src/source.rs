//! Where the records of a job come from.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use gridlint_read::Input;

use crate::records::Records;

/// The records of one kind, such as the answers.
#[derive(Clone)]
pub enum Source<'a> {
    /// They are read one after the other.
    Files(Vec<Location>),
    /// What a program holds.
    Memory(Arc<dyn Records + 'a>),
}

/// Where some bytes are.
#[derive(Clone)]
pub enum Location {
    /// A folder, or a file of any kind.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// Bytes that were typed or handed over, under a name.
    Bytes(String, Arc<[u8]>),
    /// A copy of the pipe with this name.
    Copy(String, Arc<Mutex<File>>),
}

impl Location {
    pub(crate) fn open(&self) -> Input {
        match self.clone() {
            Self::Path(path) => Input::File(path),
            Self::Stdin => Input::Stdin,
            Self::Bytes(name, bytes) => Input::Reader(name, Box::new(Cursor::new(bytes))),
            Self::Copy(name, file) => Input::Reader(name, Box::new(CopyFrom(file, 0))),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self {
            Some(path)
        } else {
            None
        }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Path(own), Self::Path(theirs)) => own == theirs,
            (Self::Bytes(_, own), Self::Bytes(_, theirs)) => own == theirs,
            (own, theirs) => matches!((own, theirs), (Self::Stdin, Self::Stdin)),
        }
    }

    /// Whether it can be read only once.
    pub(crate) fn is_pipe(&self) -> bool {
        match self {
            Self::Path(path) => path
                .metadata()
                .is_ok_and(|own| !own.is_file() && !own.is_dir()),
            other => matches!(other, Self::Stdin),
        }
    }

    fn copy(&self) -> Result<Self> {
        let name = self.open().name();
        let copy = || {
            let mut file = tempfile::tempfile()?;
            match self {
                Self::Path(path) => io::copy(&mut File::open(path)?, &mut file),
                _ => io::copy(&mut io::stdin(), &mut file),
            }
            .map(|_| file)
        };
        let file = copy().with_context(|| format!("cannot copy {name} to a temporary file"))?;
        Ok(Self::Copy(name, Arc::new(file.into())))
    }
}

/// The readers of a copy share its position, so each keeps its own.
struct CopyFrom(Arc<Mutex<File>>, u64);

impl Read for CopyFrom {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.1))?;
        file.read(buffer).inspect(|&count| self.1 += count as u64)
    }
}

impl Source<'_> {
    /// None, if it is in memory.
    pub fn locations(&self) -> &[Location] {
        match self {
            Self::Files(locations) => locations,
            Self::Memory(_) => &[],
        }
    }

    pub(crate) fn inputs(&self) -> Vec<Input> {
        self.locations().iter().map(Location::open).collect()
    }

    /// The bytes to be read, if they are all in plain files.
    pub(crate) fn length(&self) -> Option<u64> {
        let length = |location: &Location| {
            location
                .path()?
                .metadata()
                .ok()
                .filter(|own| own.is_file())
                .map(|own| own.len())
        };
        self.locations().iter().map(length).sum()
    }
}

/// Copies to disk each pipe that is to be read at least twice, where each source is read so many `times`.
pub(crate) fn copy_pipes<'s, 'a: 's>(
    sources: impl Iterator<Item = &'s mut Source<'a>>,
    times: usize,
) -> Result<()> {
    let all = sources.flat_map(|source| match source {
        Source::Files(locations) => &mut locations[..],
        Source::Memory(_) => &mut [],
    });
    let mut pipes = Vec::from_iter(all.filter(|location| location.is_pipe()));
    while let Some(pipe) = pipes.first().map(|first| (*first).clone()) {
        let same = Vec::from_iter(pipes.extract_if(.., |other| other.is_same(&pipe)));
        if same.len() * times > 1 {
            let copy = pipe.copy()?;
            same.into_iter()
                .for_each(|location| *location = copy.clone());
        }
    }
    Ok(())
}
