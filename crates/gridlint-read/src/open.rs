//! Takes the wrappers off an input, and hands what is inside to its format.

use std::io::{self, BufRead, Read};

use crate::formats::{self, npy, zip};
use crate::pipeline::{Consumer, Run};
use crate::problem::Stop;
use crate::source::Source;
use crate::{Cause, Format, Input, Options, Problem, Purpose, detect, refuse};

/// Wrappers within wrappers. An archive can hold itself, so there must be a limit.
const MOST_WRAPPERS: usize = 4;

pub(crate) fn read_input(input: Input, options: &Options, consumer: Consumer<'_>) -> Vec<Problem> {
    let run = Run::new(options, consumer);
    let mut opener = Opener {
        run: &run,
        problems: Vec::new(),
        depth: 0,
    };
    let name = input.name();
    match Source::open(input, options) {
        Ok(source) => opener.read(source, &name, None),
        Err(cause) => opener.report(&name, cause.into()),
    }
    opener.problems
}

pub(crate) struct Opener<'a> {
    pub run: &'a Run<'a>,
    pub problems: Vec<Problem>,
    depth: usize,
}

impl Opener<'_> {
    /// Reads one file. `array` is its name within an `.npz`.
    pub fn read(&mut self, source: Source<'_>, name: &str, array: Option<&str>) {
        let (entries, problems) = (self.run.entries(), self.problems.len());
        let result = self.unwrap(source, name, array);
        let is_silent = self.run.entries() == entries && !self.run.is_stopped();
        let is_explained = self.problems[problems..].iter().any(|p| !p.is_harmless());
        match (result, &self.run.options.field) {
            (Err(stop), _) => self.report(name, stop),
            (Ok(()), _) if !is_silent || is_explained => {}
            (Ok(()), Some(field)) => {
                self.report(
                    name,
                    Cause::NoBoards(format!(" in a field {field:?}")).into(),
                );
            }
            (Ok(()), None) => self.report(name, Cause::NoBoards(String::new()).into()),
        }
    }

    pub fn report(&mut self, name: &str, Stop { line, cause }: Stop) {
        if !self.run.is_stopped() {
            let file = name.to_owned();
            self.problems.push(Problem { file, line, cause });
        }
    }

    fn unwrap(&mut self, source: Source<'_>, name: &str, array: Option<&str>) -> Result<(), Stop> {
        if self.depth > MOST_WRAPPERS {
            return Err(Cause::TooDeep(MOST_WRAPPERS).into());
        }
        self.depth += 1;
        let result = self.dispatch(source, name, array);
        self.depth -= 1;
        result
    }

    fn dispatch(
        &mut self,
        mut source: Source<'_>,
        name: &str,
        array: Option<&str>,
    ) -> Result<(), Stop> {
        let options = self.run.options;
        let head = source.look_ahead(refuse::SIGNATURE_LENGTH);
        let unpacked: Box<dyn Read + Send> = match head {
            [] => {
                return Err(source
                    .fill_buf()
                    .map_or_else(Cause::Io, |_| Cause::Empty)
                    .into());
            }
            [0x1F, 0x8B, ..] => Box::new(Unpacked(
                "gzip",
                flate2::bufread::MultiGzDecoder::new(source),
            )),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Box::new(Unpacked("zstd", zstd::Decoder::with_buffer(source)?))
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                return zip::read(source, name, self);
            }
            _ => return self.read_contents(source, name, array),
        };
        self.unwrap(Source::from_reader(unpacked, options), name, array)
    }

    fn read_contents(
        &mut self,
        mut source: Source<'_>,
        name: &str,
        array: Option<&str>,
    ) -> Result<(), Stop> {
        let (options, head) = (self.run.options, source.ahead());
        let binary = match (options.format, head) {
            (Some(format @ (Format::Npy | Format::Parquet)), _) => Some(format),
            (None, [0x93, b'N', b'U', b'M', b'P', b'Y', ..]) => Some(Format::Npy),
            (None, [b'P', b'A', b'R', b'1', ..]) => Some(Format::Parquet),
            _ => None,
        };
        match binary {
            Some(format) if options.purpose == Purpose::Filter => {
                return Err(Cause::NotFilterable(format.name()).into());
            }
            Some(Format::Npy) => return npy::read(source, name, array, self.run),
            Some(_) => return formats::read_parquet(source, name, self.run),
            None if options.format.is_none() => refuse::by_signature(head, name)?,
            None => {}
        }
        if let Some(label) = utf16_byte_order(head) {
            let decoder =
                encoding_rs_io::DecodeReaderBytesBuilder::new().build(label.chain(source));
            source = Source::from_reader(decoder, options);
        }
        detect::read_text(source, name, self.run)
    }
}

/// For UTF-16, the byte order mark that must be put before it: none, if it has its own.
fn utf16_byte_order(head: &[u8]) -> Option<&'static [u8]> {
    match head {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some(&[]),
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => Some(&[0xFF, 0xFE]),
        [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => Some(&[0xFE, 0xFF]),
        _ => None,
    }
}

/// Says in a decompressor's errors which kind of data is damaged.
pub(crate) struct Unpacked<R>(pub &'static str, pub R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            io::ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {} data is truncated", self.0))
            }
            _ => io::Error::other(format!("the {} data is damaged ({error})", self.0)),
        })
    }
}
