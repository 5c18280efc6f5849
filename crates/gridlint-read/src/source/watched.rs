use std::cell::Cell;
use std::io::{self, BufRead, Read};

use crate::Cause;
use crate::problem::Stop;
use crate::text::free::RECORD_LIMIT;

/// How far a library's parser has read, which it does not say itself.
#[derive(Default)]
pub(crate) struct Watch {
    /// Counted from 0.
    pub line: Cell<u64>,
    since_last_value: Cell<usize>,
}

impl Watch {
    /// The parser has produced something, so it is not piling up one endless value.
    pub fn saw_value(&self) {
        self.since_last_value.set(0);
    }

    fn is_over_limit(&self) -> bool {
        self.since_last_value.get() > RECORD_LIMIT
    }

    /// Why the parser failed: for its own `cause`, or because it was cut off.
    pub fn explain(&self, cause: Cause) -> Stop {
        let cause = if self.is_over_limit() {
            Cause::TooLong
        } else {
            cause
        };
        cause.at(self.line.get() + 1)
    }
}

/// A reader that keeps a [`Watch`], and fails once a value passes the limit.
pub(crate) struct Watched<'a, R> {
    pub reader: R,
    pub watch: &'a Watch,
    pub newline: u8,
}

impl<R: BufRead> BufRead for Watched<'_, R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.watch.is_over_limit() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.reader.fill_buf()
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        // The bytes are in the buffer already, so this does not read.
        let consumed = self
            .reader
            .fill_buf()
            .map_or(&[][..], |bytes| &bytes[..count]);
        let newlines = consumed
            .iter()
            .filter(|&&byte| byte == self.newline)
            .count();
        self.watch.line.update(|line| line + newlines as u64);
        self.watch.since_last_value.update(|bytes| bytes + count);
        self.reader.consume(count);
    }
}

impl<R: BufRead> Read for Watched<'_, R> {
    /// A byte at a time, which is how the JSON parser asks for them.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(slot)) = (self.fill_buf()?.first(), buffer.first_mut()) else {
            return Ok(0);
        };
        *slot = byte;
        self.watch
            .line
            .update(|line| line + u64::from(byte == self.newline));
        self.watch.since_last_value.update(|bytes| bytes + 1);
        self.reader.consume(1);
        Ok(1)
    }
}
