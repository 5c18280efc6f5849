//! What there is to go by.

use gridlint_text::{Habits, Notation};

use crate::formats::{Layout, Reader};
use crate::input::Source;
use crate::options::Options;
use crate::problem::Cause;
use crate::record::{Sink, whole_lines};

/// The start of a file, and what the user has said about it.
#[derive(Clone)]
pub(crate) struct Sample<'a> {
    pub text: &'a [u8],
    /// Whether the text is the whole file.
    pub is_whole: bool,
    pub name: &'a str,
    /// The name of an array within an `.npz`.
    pub array: Option<&'a str>,
    pub options: &'a Options,
    pub notation: Notation,
}

/// How sure a format is that a text is its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// If it finds as much as plain text does.
    Possible,
    /// If it finds anything, and the file is not mostly grids.
    Likely,
    Certain,
}

impl<'a> Sample<'a> {
    /// With no text yet.
    pub fn new(name: &'a str, array: Option<&'a str>, options: &'a Options) -> Result<Self, Cause> {
        let notation = options.notation().map_err(Cause::Ambiguous)?;
        Ok(Self {
            text: &[],
            is_whole: false,
            name,
            array,
            options,
            notation,
        })
    }

    pub fn with<'t>(&self, text: &'t [u8], is_whole: bool) -> Sample<'t>
    where
        'a: 't,
    {
        Sample {
            text,
            is_whole,
            ..self.clone()
        }
    }

    /// The text up to its last whole line.
    pub(super) fn lines(&self) -> &'a [u8] {
        if self.is_whole {
            self.text
        } else {
            whole_lines(self.text)
        }
    }

    /// A few of its lines from all over, if each is a classic board and no more. The rest would show
    /// nothing new, and a folder of small files would wait for them.
    pub(super) fn thinned(&self) -> Option<Vec<u8>> {
        /// It is prime, so that boards of kinds that come in turns are all seen.
        const STEP: usize = 31;
        const FEWEST_LINES: usize = 5 * STEP;
        let (count, length) = Habits::default().plain_lines(self.text)?;
        let are_all = count >= FEWEST_LINES && count * length == self.lines().len();
        let kept = self.lines().chunks(length).step_by(STEP);
        (are_all && self.notation.symbols.is_none()).then(|| Vec::from_iter(kept).concat())
    }

    /// Whether the user has named the format.
    pub(super) fn is_forced(&self) -> bool {
        self.options.format.is_some()
    }

    /// The field that the user asks for.
    pub(super) fn field(&self) -> Option<&'a str> {
        self.options
            .takes
            .iter()
            .find_map(|&usage| self.options.field(usage))
    }

    /// Whether the file's name ends in one of these.
    pub(super) fn is_named(&self, extensions: &[&str]) -> bool {
        let extension = self
            .name
            .rsplit('.')
            .find(|part| !["gz", "zst"].contains(part))
            .unwrap_or_default();
        extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Splits the whole records from `start` on, or else the header that is there. Returns their end.
    pub fn split(&self, layout: &Layout, start: usize, sink: &mut dyn Sink) -> usize {
        let rest = &self.text[start..];
        match &layout.reader {
            Reader::Blocks(splitter) => {
                let length = match layout.header_length.checked_sub(start) {
                    Some(header @ 1..) => header,
                    _ if self.is_whole => rest.len(),
                    _ => splitter.cut(rest, sink.notation(), true),
                };
                splitter.split(&rest[..length], start as u64, sink);
                start + length
            }
            Reader::Stream(streamer) => streamer
                .stream(&mut Source::from_bytes(rest), sink)
                .map_or(start, |()| self.text.len()),
            Reader::Parts(file) => {
                let _last = (0..file.parts())
                    .find(|&part| file.stream(part, sink).is_err() || !sink.goes_on(false));
                start
            }
        }
    }
}
