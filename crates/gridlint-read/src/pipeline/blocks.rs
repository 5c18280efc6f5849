//! Each thread reads a block, splits it, judges it and delivers it, while it is still in cache.
//!
//! Only one short step is taken in turn: passing on the record that a block cuts in two. A block that
//! is ready before an earlier one waits for its delivery, and its thread goes on.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::{mem, thread};

use gridlint_text::thresholds::TEXT_LIMIT;

use super::reorder::{Backlog, Reorder};
use super::run::{FileRun, spawn};
use super::turnstile::Turnstile;
use crate::lock::lock;
use crate::parcel::{Buffers, Shelf};

use crate::extract::{Extractor, KnownPaths};
use crate::formats::Splitter;
use crate::input::Source;
use crate::plan::Links;
use crate::problem::{Cause, Stop};
use crate::record::count_lines;

/// Room before a block for the start of the record that it begins in.
const HEADROOM: usize = PAGE;
const PAGE: usize = 4096;
/// Past a few threads, blocks shrink, so that memory does not grow with the cores.
const ALL_BLOCKS: usize = 2 << 20;
/// Reads the rest of `source`, which is `offset` bytes into its file and at `first_line`.
pub(crate) fn run(
    mut source: Source<'_>,
    splitter: &dyn Splitter,
    offset: u64,
    first_line: u64,
    file_run: &FileRun<'_>,
) -> Result<(), Stop> {
    let options = file_run.run.options;
    // The rules of a link take hundreds of times its length, and far longer to check.
    let most = match file_run.file.plan.links == Links::Present {
        true => options.block_size.min(PAGE),
        false => options.block_size,
    };
    let whole = source.ahead().len() + source.room_for_unread(most);
    let (block_size, helpers) = match whole < most {
        true => (whole, 0),
        false => {
            let share = (ALL_BLOCKS / options.threads.max(1)).next_multiple_of(PAGE);
            (most.min(share).max(1), file_run.run.threads - 1)
        }
    };
    let reader = match source.as_file() {
        #[cfg(unix)]
        Some((file, start)) => Reader::Shared(file, start),
        _ => Reader::InTurn(Mutex::new((&mut source, false))),
    };
    let shared = Shared {
        file_run,
        splitter,
        reader,
        block_size,
        offset,
        first_line,
        tickets: AtomicU64::new(0),
        ended: AtomicBool::new(false),
        cutting: Turnstile::default(),
        reorder: Reorder::new(file_run.run, Backlog::Bytes),
    };
    let work = || shared.work();
    thread::scope(|scope| {
        spawn(scope, helpers, &work);
        work();
    });
    let cutter = shared.cutting.into_inner();
    match cutter.failure {
        Some(cause) => Err(cause.at(first_line + cutter.lines)),
        None => Ok(splitter.finish(offset + cutter.length)?),
    }
}

enum Reader<'a, 's> {
    /// With the place in the file of the first block.
    #[cfg(unix)]
    Shared(&'a crate::input::RegularFile, u64),
    /// With whether whole lines are being held back, for which its writer may be waiting.
    InTurn(Mutex<(&'a mut Source<'s>, bool)>),
}

struct Shared<'a, 's> {
    file_run: &'a FileRun<'a>,
    splitter: &'a dyn Splitter,
    reader: Reader<'a, 's>,
    block_size: usize,
    offset: u64,
    first_line: u64,
    tickets: AtomicU64,
    ended: AtomicBool,
    cutting: Turnstile<Cutter>,
    reorder: Reorder<'a>,
}

/// What one block hands on to the next.
#[derive(Default)]
struct Cutter {
    /// The start of a record that has not ended yet.
    carry: Vec<u8>,
    /// The bytes and the lines that have been handed out.
    length: u64,
    lines: u64,
    failure: Option<Cause>,
}

/// A block's turn, where in memory its whole records are, and where in the file they start.
struct Cut {
    ticket: u64,
    place: Range<usize>,
    offset: u64,
    line: u64,
}

/// How a read went.
enum Block {
    More(usize),
    Last(usize),
    /// Nothing came, and the writer may be waiting for an answer.
    Pause,
    Failed(io::Error),
}

impl Shared<'_, '_> {
    fn work(&self) {
        let (run, plan, shelf) = (
            self.file_run.run,
            &self.file_run.file.plan,
            Shelf::default(),
        );
        let mut paths = KnownPaths::new(plan);
        while !self.ended.load(Ordering::Acquire) && !run.is_stopped() {
            let Buffers { mut bytes, entries } = shelf.take();
            if bytes.len() != PAGE + HEADROOM + self.block_size {
                bytes = vec![0; PAGE + HEADROOM + self.block_size];
            }
            let Cut {
                ticket,
                place,
                offset,
                line,
            } = self.next(&mut bytes);
            let text = &bytes[place.clone()];
            let mut extractor =
                Extractor::new(plan, run.options, &mut paths, (text, offset), entries);
            run.guard(|| self.splitter.split(text, offset, &mut extractor));
            let entries = extractor.into_entries();
            let mut parcel = self.file_run.parcel(bytes, entries, line);
            (parcel.text, parcel.home) = (place, Some(shelf.clone()));
            let parcel = Some(parcel).filter(|parcel| !parcel.text.is_empty());
            self.reorder
                .close(ticket, parcel.and_then(|parcel| run.judge(parcel)));
        }
    }

    /// Reads the next block into `memory`.
    fn next(&self, memory: &mut Vec<u8>) -> Cut {
        // On some processors the system's copy is several times slower unless source and target align.
        let position: usize = match self.reader {
            #[cfg(unix)]
            Reader::Shared(_, start) => start as usize,
            Reader::InTurn(_) => 0,
        };
        let start = HEADROOM + position.wrapping_sub(memory.as_ptr().addr()) % PAGE;
        let (buffer, mut turn) = (&mut memory[start..][..self.block_size], None);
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
                let turn = turn.insert(lock(reader));
                match turn.1 && turn.0.ahead().is_empty() && turn.0.is_paused() {
                    true => (take_ticket(), Block::Pause),
                    // One read, however short: its writer may be waiting for the answer.
                    false => (take_ticket(), block(turn.0.read(buffer), 1)),
                }
            }
        };
        // Lines are counted before the turn, so that no other thread waits for that.
        let row_length = self.splitter.row_length();
        let count = |text: &[u8]| row_length.map_or_else(|| count_lines(text), |_| 0);
        let read = match block {
            Block::More(length) | Block::Last(length) => count(&buffer[..length]),
            Block::Pause | Block::Failed(_) => 0,
        };
        self.cutting.pass(ticket, |cutter| {
            let (is_pause, lines) = (matches!(block, Block::Pause), count(&cutter.carry) + read);
            let place = self.cut(cutter, block, memory, start);
            if let Some(turn) = &mut turn {
                turn.1 = !is_pause && cutter.carry.ends_with(b"\n");
            }
            let (offset, line) = (self.offset + cutter.length, self.first_line + cutter.lines);
            cutter.length += place.len() as u64;
            cutter.lines += match row_length {
                Some(length) => (place.len() / length) as u64,
                None if place.is_empty() => 0,
                None => lines - count(&cutter.carry),
            };
            Cut {
                ticket,
                place,
                offset,
                line,
            }
        })
    }

    /// Joins the block that was read to `start` to what the last one left over, and says where the whole
    /// records are. A record too long for the headroom is put together apart, and replaces the memory.
    fn cut(
        &self,
        cutter: &mut Cutter,
        block: Block,
        memory: &mut Vec<u8>,
        start: usize,
    ) -> Range<usize> {
        if self.ended.load(Ordering::Acquire) {
            return 0..0;
        }
        let is_last = matches!(block, Block::Last(_));
        let whole = self.join(cutter, block, memory, start);
        self.ended
            .store(is_last || whole.is_err(), Ordering::Release);
        whole.unwrap_or_else(|cause| {
            cutter.failure = Some(cause);
            0..0
        })
    }

    fn join(
        &self,
        cutter: &mut Cutter,
        block: Block,
        memory: &mut Vec<u8>,
        start: usize,
    ) -> Result<Range<usize>, Cause> {
        let (length, is_last, is_pause) = match block {
            Block::More(length) => (length, false, false),
            Block::Last(length) => (length, true, false),
            Block::Pause => (0, false, true),
            Block::Failed(error) => return Err(error.into()),
        };
        let cut = |text: &[u8]| {
            self.file_run
                .run
                .guard(|| {
                    self.splitter
                        .cut(text, self.file_run.file.plan.habits().notation(), is_pause)
                })
                .unwrap_or(0)
        };
        let length_of_whole = |text: &[u8]| if is_last { text.len() } else { cut(text) };
        let seen = cutter.carry.len();
        let (text, whole) = if seen <= HEADROOM {
            memory[start - seen..start].copy_from_slice(&cutter.carry);
            let text = start - seen..start + length;
            (text.clone(), length_of_whole(&memory[text]))
        } else {
            let carry = &mut cutter.carry;
            carry.extend_from_slice(&memory[start..start + length]);
            if carry.len() > TEXT_LIMIT && cut(&carry[..TEXT_LIMIT]) == 0 {
                return Err(Cause::TooLong);
            }
            // An open record is searched again only when it has doubled, or that would be quadratic.
            let is_due =
                is_last || is_pause || carry.len().ilog2() > seen.ilog2() || seen > TEXT_LIMIT;
            let whole @ 1.. = (if is_due { length_of_whole(carry) } else { 0 }) else {
                return Ok(0..0);
            };
            *memory = mem::take(carry);
            (0..memory.len(), whole)
        };
        cutter.carry.clear();
        cutter
            .carry
            .extend_from_slice(&memory[text.start + whole..text.end]);
        Ok(text.start..text.start + whole)
    }
}
