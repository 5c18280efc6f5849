//! Taking off compression and the text encoding.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::source::Source;
use crate::options::Options;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(crate) fn is_packed(head: &[u8]) -> bool {
    matches!(
        head,
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..]
    )
}

/// What is inside a source that [`is_packed`].
pub(crate) fn unpacked<'a>(source: Source<'a>, options: &Options) -> io::Result<Source<'a>> {
    if source.ahead().starts_with(&[0x1F]) {
        let members = Gzip(Some(GzDecoder::new(source)));
        return Ok(Source::from_reader(Unpacked("gzip", members), options));
    }
    unpacked_zstd(source, options)
}

#[cfg(not(target_family = "wasm"))]
fn unpacked_zstd<'a>(source: Source<'a>, options: &Options) -> io::Result<Source<'a>> {
    /// The largest window that zstd has, 2 GiB. It is only used as far as the data fills it.
    const WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };
    let mut decoder = zstd::Decoder::with_buffer(source)?;
    decoder.window_log_max(WINDOW_LOG)?;
    Ok(Source::from_reader(Unpacked("zstd", decoder), options))
}

/// The library is in C, and the site, which reads only text, is built with Rust alone.
#[cfg(target_family = "wasm")]
fn unpacked_zstd<'a>(_: Source<'a>, _: &Options) -> io::Result<Source<'a>> {
    Err(io::Error::other("this build cannot read zstd"))
}

/// The members of a gzip file, and not the zeros that a tape or a block device pads them with.
struct Gzip<'a>(Option<GzDecoder<Source<'a>>>);

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest
                .fill_buf()?
                .iter()
                .take_while(|&&byte| byte == 0)
                .count()
            {
                rest.consume(zeros);
            }
            let has_more = !rest.ahead().is_empty();
            self.0 = (self.0.take().filter(|_| has_more)).map(|m| GzDecoder::new(m.into_inner()));
        }
        Ok(0)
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
            // The library has no kind of error for this, and the data may well be sound.
            _ if error.to_string().contains("memory") => io::Error::other(format!(
                "the {} data needs a window past the limit of 2 GiB, or more memory than there is",
                self.0
            )),
            _ => io::Error::other(format!("the {} data is damaged ({error})", self.0)),
        })
    }
}

/// The site is only ever given UTF-8, and the decoder brings the tables of every encoding.
const READS_UTF16: bool = option_env!("GRIDLINT_BUILD_WITHOUT_UTF16").is_none();

/// The text in UTF-8, if it is in UTF-16.
pub(crate) fn decoded<'a>(source: Source<'a>, options: &Options) -> Source<'a> {
    let missing_mark: &[u8] = match source.ahead() {
        _ if !READS_UTF16 => return source,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => &[],
        [1..=127, 0, 1..=127, 0, 1..=127, 0, ..] => &[0xFF, 0xFE],
        [0, 1..=127, 0, 1..=127, 0, 1..=127, ..] => &[0xFE, 0xFF],
        _ => return source,
    };
    let decoder = encoding_rs_io::DecodeReaderBytes::new(missing_mark.chain(source));
    Source::from_reader(decoder, options)
}

/// Whether most lines end in CR alone.
pub(crate) fn has_lone_returns(text: &[u8]) -> bool {
    let count = |byte| memchr::memchr_iter(byte, text).count();
    let is_lone = |&at: &usize| !matches!(text[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    memchr::memchr_iter(b'\r', text).filter(is_lone).count() > count(b'\n')
}

/// Makes CR of LF and LF of CR, so that formats know one line ending and the change can be undone.
pub(crate) fn swap_endings(text: &mut [u8]) {
    for byte in text.iter_mut().filter(|byte| matches!(byte, b'\r' | b'\n')) {
        *byte ^= b'\r' ^ b'\n';
    }
}

pub(crate) fn with_swapped_endings<'a>(source: Source<'a>, options: &Options) -> Source<'a> {
    struct Swapped<'a>(Source<'a>);
    impl Read for Swapped<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0
                .read(buffer)
                .inspect(|&count| swap_endings(&mut buffer[..count]))
        }
    }
    Source::from_reader(Swapped(source), options)
}
