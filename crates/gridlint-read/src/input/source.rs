//! Bytes from a file or a stream, with room to look ahead.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::live::{LARGEST_READ, Live};
use crate::options::Options;
use crate::problem::Cause;

/// Where boards come from.
pub enum Input {
    /// A folder, or a file of any kind, such as a FIFO.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Any bytes, under a name.
    Reader(String, Box<dyn Read + Send>),
}

impl Input {
    /// The name that messages give it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Reader(name, _) => name.clone(),
        }
    }
}

pub(crate) struct Source<'a> {
    /// Bytes that have been read ahead. Those before `used` are spent.
    ahead: Vec<u8>,
    used: usize,
    body: Body<'a>,
    /// How the body ended. A failure waits here until the bytes before it have been used.
    end: Option<io::Result<()>>,
    block_size: usize,
    /// Whether its writer has been seen to wait, so that it is not given a moment's grace again.
    has_paused: bool,
}

enum Body<'a> {
    File(RegularFile),
    /// A pipe or a terminal, whose writer may be waiting for an answer.
    Live(Live, Arc<AtomicU64>),
    Stream(Box<dyn Read + Send + 'a>),
}

/// A file that can be read at any offset.
pub(crate) struct RegularFile {
    pub file: File,
    /// Its length when it was opened.
    pub length: u64,
    pub position: u64,
    pub progress: Arc<AtomicU64>,
}

impl<'a> Source<'a> {
    pub fn open(input: Input, options: &Options) -> Result<Self, Cause> {
        let progress = Arc::clone(&options.progress);
        let mut file = match input {
            Input::Reader(_, reader) => return Ok(Self::from_reader(reader, options)),
            Input::File(path) => File::open(path).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => Cause::NotFound,
                _ => Cause::Open(error),
            })?,
            Input::Stdin => match stdin_as_file() {
                Some(file) => file,
                None => {
                    return Ok(Self::new(
                        Body::Live(Live::new(io::stdin()), progress),
                        options,
                    ));
                }
            },
        };
        let metadata = file.metadata().map_err(Cause::Open)?;
        let body = if metadata.is_file() && file.stream_position().is_ok_and(|at| at == 0) {
            Body::File(RegularFile {
                file,
                length: metadata.len(),
                position: 0,
                progress,
            })
        } else {
            Body::Live(Live::new(file), progress)
        };
        Ok(Self::new(body, options))
    }

    pub fn from_reader(reader: impl Read + Send + 'a, options: &Options) -> Self {
        Self::new(Body::Stream(Box::new(reader)), options)
    }

    fn new(body: Body<'a>, options: &Options) -> Self {
        Self {
            ahead: Vec::new(),
            used: 0,
            body,
            end: None,
            block_size: options.block_size.clamp(1, LARGEST_READ),
            has_paused: false,
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self {
            ahead: bytes.to_vec(),
            end: Some(Ok(())),
            ..Self::from_reader(io::empty(), &Options::default())
        }
    }

    /// The bytes that have been read ahead.
    pub fn ahead(&self) -> &[u8] {
        &self.ahead[self.used..]
    }

    /// Whether there is nothing more than [`ahead`](Self::ahead).
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// The error that comes after [`ahead`](Self::ahead), if one does.
    pub fn check(&self) -> io::Result<()> {
        match &self.end {
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            _ => Ok(()),
        }
    }

    /// Why the bytes could not be used: because a failure cut them short, or else for this `cause`.
    pub fn blame(&self, cause: Cause) -> Cause {
        self.check().map_or_else(Cause::Io, |()| cause)
    }

    /// Reads ahead until there are `length` bytes, or the end, or a writer pauses after a line.
    pub fn look_ahead(&mut self, length: usize) -> &[u8] {
        while self.ahead().len() < length && !self.has_ended() {
            if self.ahead().ends_with(b"\n") && (self.has_paused || self.is_paused()) {
                self.has_paused = true;
                break;
            }
            self.read_more();
        }
        self.ahead()
    }

    /// Reads ahead for a value that is not whole yet, by so much that parsing it anew stays linear.
    pub fn read_as_much_again(&mut self) {
        let length = 2 * self.ahead().len();
        self.read_more();
        self.has_paused &= length < LARGEST_READ;
        self.look_ahead(length);
    }

    /// Whether the writer has stopped for now. Finding out takes a moment.
    pub fn is_paused(&mut self) -> bool {
        match &mut self.body {
            Body::Live(live, _) => self.end.is_none() && live.is_paused(),
            Body::File(_) | Body::Stream(_) => false,
        }
    }

    /// Reads ahead once, and waits if it must.
    pub fn read_more(&mut self) {
        if self.has_ended() {
            return;
        }
        self.ahead.drain(..std::mem::take(&mut self.used));
        let before = self.ahead.len();
        self.ahead
            .resize(before + self.room_for_unread(self.block_size), 0);
        let result = self.body.read(&mut self.ahead[before..]);
        self.ahead
            .truncate(before + result.as_ref().map_or(0, |&count| count));
        if !matches!(result, Ok(1..)) {
            self.end = Some(result.map(drop));
        }
    }

    /// Up to the `most`, the room that would take all that is not read ahead, and show that no more follows.
    /// Clearing more would take longer than reading a small file.
    pub fn room_for_unread(&self, most: usize) -> usize {
        /// A file may have grown, or may not tell its length.
        const SPARE: u64 = 4096;
        match &self.body {
            _ if self.has_ended() => most.min(1),
            Body::File(file) if file.position <= file.length => {
                (file.length - file.position + SPARE).min(most as u64) as usize
            }
            _ => most,
        }
    }

    /// Moves on by so many bytes, and writes them `out` if they are wanted.
    pub fn pass(&mut self, mut length: usize, mut out: Option<&mut dyn Write>) -> io::Result<()> {
        while length > 0 {
            let bytes = self.fill_buf()?;
            let bytes = &bytes[..bytes.len().min(length)];
            let count @ 1.. = bytes.len() else {
                return Err(io::Error::other("the file is truncated"));
            };
            out.as_mut().map_or(Ok(()), |out| out.write_all(bytes))?;
            self.consume(count);
            length -= count;
        }
        Ok(())
    }

    /// The file behind the source, and the offset of the next byte, if threads can share it.
    pub fn as_file(&self) -> Option<(&RegularFile, u64)> {
        match &self.body {
            Body::File(file) if !self.has_ended() => {
                Some((file, file.position - self.ahead().len() as u64))
            }
            _ => None,
        }
    }

    /// The rest of the source as a file, and where it starts there. A stream is copied to disk.
    pub fn take_file(&mut self) -> io::Result<(File, u64)> {
        let taken = match &self.body {
            Body::File(file) => (
                file.file.try_clone()?,
                file.position - self.ahead().len() as u64,
            ),
            // Asking for a temporary file would panic there.
            _ if cfg!(target_family = "wasm") => {
                let why =
                    "an archive or an array in column order needs a disk, and there is none here";
                return Err(io::Error::other(why));
            }
            Body::Live(..) | Body::Stream(_) => {
                let mut file = tempfile::tempfile()?;
                io::copy(self, &mut file)?;
                (file, 0)
            }
        };
        *self = Self::from_bytes(&[]);
        Ok(taken)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ahead().is_empty() && !self.has_ended() {
            let result = self.body.read(buffer);
            if matches!(result, Ok(0)) && !buffer.is_empty() {
                self.end = Some(Ok(()));
            }
            return result;
        }
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Source<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.ahead().is_empty() {
            self.read_more();
            if self.ahead().is_empty() {
                self.check()?;
            }
        }
        Ok(self.ahead())
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        self.used += count;
    }
}

impl Body<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        retrying(|| match self {
            Self::Stream(reader) => reader.read(buffer),
            Self::Live(live, progress) => live.read(buffer).inspect(|&count| {
                progress.fetch_add(count as u64, Ordering::Relaxed);
            }),
            Self::File(file) => {
                let count = file.file.read(buffer)?;
                let at = file.position;
                file.position += count as u64;
                file.account(at, count, buffer.len())
            }
        })
    }
}

impl RegularFile {
    /// Fills as much of `buffer` as the file has from `offset` on.
    #[cfg(unix)]
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        use std::os::unix::fs::FileExt;
        let mut filled = 0;
        loop {
            let (rest, at) = (&mut buffer[filled..], offset + filled as u64);
            let count = retrying(|| self.file.read_at(rest, at))?;
            filled += self.account(at, count, rest.len())?;
            if count == 0 || filled == buffer.len() {
                return Ok(filled);
            }
        }
    }

    fn account(&self, offset: u64, count: usize, asked: usize) -> io::Result<usize> {
        self.progress.fetch_add(count as u64, Ordering::Relaxed);
        if count == 0 && asked > 0 && offset < self.length {
            return Err(io::Error::other("the file shrank while it was being read"));
        }
        Ok(count)
    }
}

fn retrying(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// As a file, standard input needs no buffer, and can be shared by threads if it is redirected.
#[cfg(unix)]
fn stdin_as_file() -> Option<File> {
    use std::os::fd::AsFd;
    io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .ok()
        .map(File::from)
}

#[cfg(not(unix))]
fn stdin_as_file() -> Option<File> {
    None
}
