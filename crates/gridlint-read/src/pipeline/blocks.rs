//! Each thread reads a block, parses it, judges it and delivers it, while it is still in cache.
//!
//! Only three short steps are taken in order: passing on the record that a block cuts in two,
//! adding up line numbers, and delivering.

use std::io::{self, Read};
use std::mem;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::turnstile::Turnstile;
use super::{Job, spawn};
use crate::Cause;
use crate::batch::Findings;
use crate::collector::Collector;
use crate::dialect::Dialect;
use crate::problem::Stop;
use crate::source::Source;
use crate::text::free::RECORD_LIMIT;

/// Room before a block for the start of the record that it begins in.
const HEADROOM: usize = PAGE;
const PAGE: usize = 4096;

/// A format whose records can be parsed in any grouping, once they are cut apart.
pub(crate) trait Records: Sync {
    /// How much of `text` is whole records. Its first `seen` bytes hold none.
    fn cut(&self, dialect: &Dialect, text: &[u8], seen: usize) -> usize {
        match dialect.whole_lines(&text[seen..]) {
            0 => 0,
            length => seen + length,
        }
    }

    /// Turns the records, where they lie, into plain boards end to end, and returns their field.
    /// `None` leaves them as they are, to be parsed.
    fn rewrite(&self, _records: &mut [u8], _offset: u64, _: &Dialect) -> Option<&str> {
        None
    }

    /// Parses whole records, and leaves the collector's line at the number of lines in them.
    /// `offset` is the number of bytes that came before.
    fn parse(&self, text: &[u8], offset: u64, collector: &mut Collector<'_>);
}

/// Reads the rest of `source`, whose next line is `first_line`. Returns how many bytes that was.
pub(crate) fn run(
    mut source: Source<'_>,
    records: &dyn Records,
    first_line: u64,
    job: &Job<'_>,
) -> Result<u64, Stop> {
    let options = job.run.options;
    let is_small = source.has_ended() && source.ahead().len() <= options.block_size;
    let block_size = match is_small {
        true => source.ahead().len() + 1,
        false => options.block_size.max(1),
    };
    let reader = match source.as_file() {
        #[cfg(unix)]
        Some((file, start)) => Reader::Shared(file, start),
        _ => Reader::InTurn(Mutex::new(&mut source)),
    };
    let shared = Shared {
        job,
        records,
        reader,
        block_size,
        first_line,
        tickets: AtomicU64::new(0),
        ended: AtomicBool::new(false),
        cutting: Turnstile::default(),
        numbering: Turnstile::default(),
        delivering: Turnstile::default(),
    };
    let work = || shared.work();
    thread::scope(|scope| {
        spawn(
            scope,
            if is_small {
                0
            } else {
                options.threads.saturating_sub(1)
            },
            &work,
        );
        work();
    });
    let cutter = shared.cutting.into_inner();
    match cutter.failure {
        Some(cause) => Err(cause.at(first_line + shared.numbering.into_inner())),
        None => Ok(cutter.offset),
    }
}

enum Reader<'a> {
    #[cfg(unix)]
    Shared(&'a crate::source::RegularFile, u64),
    InTurn(Mutex<&'a mut (dyn Read + Send)>),
}

impl Reader<'_> {
    /// The offset in the file of the first block.
    fn start(&self) -> u64 {
        match self {
            #[cfg(unix)]
            Self::Shared(_, start) => *start,
            Self::InTurn(_) => 0,
        }
    }
}

struct Shared<'a> {
    job: &'a Job<'a>,
    records: &'a dyn Records,
    reader: Reader<'a>,
    block_size: usize,
    first_line: u64,
    tickets: AtomicU64,
    ended: AtomicBool,
    cutting: Turnstile<Cutter>,
    numbering: Turnstile<u64>,
    delivering: Turnstile<()>,
}

/// What one block hands on to the next.
#[derive(Default)]
struct Cutter {
    /// The start of a record that has not ended yet.
    carry: Vec<u8>,
    /// The bytes that have been handed out.
    offset: u64,
    failure: Option<Cause>,
}

struct Block {
    ticket: u64,
    length: io::Result<usize>,
    is_last: bool,
}

/// A thread's buffers. A record too long for the headroom is put together in `spill`.
struct Buffers<'a> {
    block: &'a mut [u8],
    spill: Vec<u8>,
}

impl Shared<'_> {
    fn work(&self) {
        // On some processors the system's copy is several times slower unless source and target align.
        let mut memory = vec![0; PAGE + HEADROOM + self.block_size];
        let skew = (self.reader.start() as usize).wrapping_sub(memory.as_ptr().addr()) % PAGE;
        let mut buffers = Buffers {
            block: &mut memory[skew..][..HEADROOM + self.block_size],
            spill: Vec::new(),
        };
        let mut findings = Findings::default();
        while !self.ended.load(Ordering::Acquire) && !self.job.run.is_stopped() {
            let block = self.read(&mut buffers.block[HEADROOM..]);
            let ticket = block.ticket;
            let (text, offset) = self.cutting.pass(ticket, |cutter| {
                let text = self.cut(cutter, block, &mut buffers);
                let offset = cutter.offset;
                cutter.offset += text.len() as u64;
                (text, offset)
            });

            let dialect = self.job.dialect;
            let rewritten = self.records.rewrite(text, offset, dialect);
            let mut collector = Collector::new(dialect, text, findings);
            match rewritten {
                Some(field) => collector.push_plain_boards(field, text, dialect.rules.cell_count()),
                None => self.records.parse(text, offset, &mut collector),
            }
            let lines = collector.line;
            findings = collector.findings;
            let before = (self.numbering).pass(ticket, |total| mem::replace(total, *total + lines));

            if !text.is_empty() {
                let batch = self.job.batch(text, &findings, self.first_line + before);
                self.job
                    .run
                    .consume(&batch, &|| self.delivering.wait(ticket));
            }
            self.delivering.pass(ticket, |()| {});
        }
    }

    fn read(&self, buffer: &mut [u8]) -> Block {
        let take_ticket = || self.tickets.fetch_add(1, Ordering::Relaxed);
        let (ticket, length, least) = match &self.reader {
            #[cfg(unix)]
            Reader::Shared(file, start) => {
                let ticket = take_ticket();
                let offset = start + ticket * buffer.len() as u64;
                (ticket, file.read_at(buffer, offset), buffer.len())
            }
            Reader::InTurn(reader) => {
                let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
                // One read, however short: its writer may be waiting for the answer.
                (take_ticket(), reader.read(buffer), 1)
            }
        };
        Block {
            ticket,
            is_last: !matches!(length, Ok(length) if length >= least),
            length,
        }
    }

    /// Joins the block to what the last one left over, and returns the whole records.
    fn cut<'b>(
        &self,
        cutter: &mut Cutter,
        block: Block,
        buffers: &'b mut Buffers<'_>,
    ) -> &'b mut [u8] {
        if self.ended.load(Ordering::Acquire) {
            return &mut [];
        }
        let whole = match block.length {
            Ok(length) => self.join(cutter, HEADROOM..HEADROOM + length, block.is_last, buffers),
            Err(error) => Err(error.into()),
        };
        self.ended
            .store(block.is_last || whole.is_err(), Ordering::Release);
        whole.unwrap_or_else(|cause| {
            cutter.failure = Some(cause);
            &mut []
        })
    }

    fn join<'b>(
        &self,
        cutter: &mut Cutter,
        fresh: Range<usize>,
        is_last: bool,
        buffers: &'b mut Buffers<'_>,
    ) -> Result<&'b mut [u8], Cause> {
        let cut = |text: &[u8], seen| self.records.cut(self.job.dialect, text, seen);
        let length_of_whole = |text: &[u8], seen| match is_last {
            true => text.len(),
            false => cut(text, seen),
        };
        let seen = cutter.carry.len();
        let (text, whole): (&mut [u8], _) = if seen <= HEADROOM {
            let text = &mut buffers.block[HEADROOM - seen..fresh.end];
            text[..seen].copy_from_slice(&cutter.carry);
            let whole = length_of_whole(text, seen);
            (text, whole)
        } else {
            cutter.carry.extend_from_slice(&buffers.block[fresh]);
            if cutter.carry.len() > RECORD_LIMIT && cut(&cutter.carry[..RECORD_LIMIT], 0) == 0 {
                return Err(Cause::TooLong);
            }
            let whole = length_of_whole(&cutter.carry, seen);
            if whole == 0 {
                return Ok(&mut []);
            }
            buffers.spill = mem::take(&mut cutter.carry);
            (&mut buffers.spill, whole)
        };
        cutter.carry.clear();
        cutter.carry.extend_from_slice(&text[whole..]);
        Ok(&mut text[..whole])
    }
}
