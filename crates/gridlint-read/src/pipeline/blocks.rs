//! Each thread reads a block, splits it, judges it and delivers it, while it is still in cache.
//!
//! Only three short steps are taken in order: passing on the record that a block cuts in two,
//! adding up line numbers, and delivering.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{mem, thread};

use gridlint_text::TEXT_LIMIT;

use super::run::{Job, spawn};
use super::turnstile::Turnstile;
use crate::batch::Findings;
use crate::extract::Extractor;
use crate::layout::Splitter;
use crate::problem::{Cause, Stop};
use crate::source::Source;

/// Room before a block for the start of the record that it begins in.
const HEADROOM: usize = PAGE;
const PAGE: usize = 4096;

/// Reads the rest of `source`, which is `offset` bytes into its file and at `first_line`.
pub(crate) fn run(
    mut source: Source<'_>,
    splitter: &dyn Splitter,
    offset: u64,
    first_line: u64,
    job: &Job<'_>,
) -> Result<(), Stop> {
    let options = job.run.options;
    let is_small = source.has_ended() && source.ahead().len() <= options.block_size;
    let (block_size, helpers) = match is_small {
        true => (source.ahead().len() + 1, 0),
        false => (options.block_size.max(1), options.threads.saturating_sub(1)),
    };
    let reader = match source.as_file() {
        #[cfg(unix)]
        Some((file, start)) => Reader::Shared(file, start),
        _ => Reader::InTurn(Mutex::new((&mut source, false))),
    };
    let shared = Shared {
        job,
        splitter,
        reader,
        block_size,
        offset,
        first_line,
        tickets: AtomicU64::new(0),
        ended: AtomicBool::new(false),
        cutting: Turnstile::default(),
        numbering: Turnstile::default(),
        delivering: Turnstile::default(),
    };
    let work = || shared.work();
    thread::scope(|scope| {
        spawn(scope, helpers, &work);
        work();
    });
    let cutter = shared.cutting.into_inner();
    match cutter.failure {
        Some(cause) => Err(cause.at(first_line + shared.numbering.into_inner())),
        None => Ok(splitter.finish(offset + cutter.length)?),
    }
}

enum Reader<'a, 's> {
    /// With the place in the file of the first block.
    #[cfg(unix)]
    Shared(&'a crate::source::RegularFile, u64),
    /// With whether whole lines are being held back, for which its writer may be waiting.
    InTurn(Mutex<(&'a mut Source<'s>, bool)>),
}

struct Shared<'a, 's> {
    job: &'a Job<'a>,
    splitter: &'a dyn Splitter,
    reader: Reader<'a, 's>,
    block_size: usize,
    offset: u64,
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
    length: u64,
    failure: Option<Cause>,
}

/// How a read went.
enum Block {
    More(usize),
    Last(usize),
    /// Nothing came, and the writer may be waiting for an answer.
    Pause,
    Failed(io::Error),
}

/// A thread's buffers. A record too long for the headroom is put together in `spill`.
struct Buffers<'a> {
    block: &'a mut [u8],
    spill: Vec<u8>,
}

impl Shared<'_, '_> {
    fn work(&self) {
        // On some processors the system's copy is several times slower unless source and target align.
        let mut memory = vec![0; PAGE + HEADROOM + self.block_size];
        let start = match self.reader {
            #[cfg(unix)]
            Reader::Shared(_, start) => start as usize,
            Reader::InTurn(_) => 0,
        };
        let skew = start.wrapping_sub(memory.as_ptr().addr()) % PAGE;
        let mut buffers = Buffers {
            block: &mut memory[skew..][..HEADROOM + self.block_size],
            spill: Vec::new(),
        };
        let (mut findings, run) = (Findings::default(), self.job.run);
        while !self.ended.load(Ordering::Acquire) && !run.is_stopped() {
            let (ticket, text, offset) = self.next(&mut buffers);
            let field = self.splitter.make_plain(text, offset);
            let mut extractor = Extractor::new(self.job.schema, text, offset, findings);
            let lines = run.guard(|| match field {
                Some(field) => extractor.take_plain(field),
                None => self.splitter.split(text, offset, &mut extractor),
            });
            findings = extractor.into_findings();
            let add = |total: &mut u64| mem::replace(total, *total + lines.unwrap_or(0));
            let before = self.numbering.pass(ticket, add);
            if !text.is_empty() && lines.is_some() {
                let batch = self.job.batch(text, &findings, self.first_line + before);
                run.consume(&batch, &|| self.delivering.wait(ticket));
            }
            self.delivering.pass(ticket, |()| {});
        }
    }

    /// The next block's ticket, its whole records, and their offset in the file.
    fn next<'b>(&self, buffers: &'b mut Buffers<'_>) -> (u64, &'b mut [u8], u64) {
        let (buffer, mut turn) = (&mut buffers.block[HEADROOM..], None);
        let take_ticket = || self.tickets.fetch_add(1, Ordering::Relaxed);
        let block = |result: io::Result<usize>, least| match result {
            Ok(length) if length >= least => Block::More(length),
            result => result.map_or_else(Block::Failed, Block::Last),
        };
        let (ticket, block) = match &self.reader {
            #[cfg(unix)]
            Reader::Shared(file, start) => {
                let (ticket, length) = (take_ticket(), buffer.len());
                (
                    ticket,
                    block(file.read_at(buffer, start + ticket * length as u64), length),
                )
            }
            Reader::InTurn(reader) => {
                let turn = turn.insert(reader.lock().unwrap_or_else(PoisonError::into_inner));
                match turn.1 && turn.0.ahead().is_empty() && turn.0.is_paused() {
                    true => (take_ticket(), Block::Pause),
                    // One read, however short: its writer may be waiting for the answer.
                    false => (take_ticket(), block(turn.0.read(buffer), 1)),
                }
            }
        };
        self.cutting.pass(ticket, |cutter| {
            let is_pause = matches!(block, Block::Pause);
            let text = self.cut(cutter, block, buffers);
            if let Some(turn) = &mut turn {
                turn.1 = !is_pause && cutter.carry.ends_with(b"\n");
            }
            let offset = self.offset + cutter.length;
            cutter.length += text.len() as u64;
            (ticket, text, offset)
        })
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
        let is_last = matches!(block, Block::Last(_));
        let whole = self.join(cutter, block, buffers);
        self.ended
            .store(is_last || whole.is_err(), Ordering::Release);
        whole.unwrap_or_else(|cause| {
            cutter.failure = Some(cause);
            &mut []
        })
    }

    fn join<'b>(
        &self,
        cutter: &mut Cutter,
        block: Block,
        buffers: &'b mut Buffers<'_>,
    ) -> Result<&'b mut [u8], Cause> {
        let (length, is_last, is_pause) = match block {
            Block::More(length) => (length, false, false),
            Block::Last(length) => (length, true, false),
            Block::Pause => (0, false, true),
            Block::Failed(error) => return Err(error.into()),
        };
        let cut = |text: &[u8]| {
            self.job
                .run
                .guard(|| self.splitter.cut(text, is_pause))
                .unwrap_or(0)
        };
        let length_of_whole = |text: &[u8]| if is_last { text.len() } else { cut(text) };
        let seen = cutter.carry.len();
        let (text, whole): (&mut [u8], _) = if seen <= HEADROOM {
            let text = &mut buffers.block[HEADROOM - seen..HEADROOM + length];
            text[..seen].copy_from_slice(&cutter.carry);
            let whole = length_of_whole(text);
            (text, whole)
        } else {
            let carry = &mut cutter.carry;
            carry.extend_from_slice(&buffers.block[HEADROOM..HEADROOM + length]);
            if carry.len() > TEXT_LIMIT && cut(&carry[..TEXT_LIMIT]) == 0 {
                return Err(Cause::TooLong);
            }
            // An open record is searched again only when it has doubled, or that would be quadratic.
            let is_due =
                is_last || is_pause || carry.len().ilog2() > seen.ilog2() || seen > TEXT_LIMIT;
            let whole @ 1.. = (if is_due { length_of_whole(carry) } else { 0 }) else {
                return Ok(&mut []);
            };
            buffers.spill = mem::take(carry);
            (&mut buffers.spill, whole)
        };
        cutter.carry.clear();
        cutter.carry.extend_from_slice(&text[whole..]);
        Ok(&mut text[..whole])
    }
}
