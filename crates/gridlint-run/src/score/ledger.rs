//! The answers whose puzzles may come again. A long run keeps them on disk, so that its memory stays flat.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result};
use gridlint::{Evaluation, OpenAnswer};

/// The answers to a puzzle are all in one bucket, and the buckets are read back one by one.
const BUCKETS: usize = 256;
/// The bytes of one bucket that are written at a time.
const BLOCK: usize = 512 * size_of::<OpenAnswer>();

const UNKEPT: &str = "cannot keep the answers of each puzzle in a temporary file";

/// An evaluation of any length.
pub(super) struct LongEvaluation {
    pub evaluation: Evaluation,
    /// None if the answers are in memory anyway.
    ledger: Option<Ledger>,
}

impl LongEvaluation {
    pub fn new(evaluation: Evaluation, is_in_memory: bool) -> Self {
        Self {
            evaluation,
            ledger: (!is_in_memory).then(Ledger::new),
        }
    }

    /// Keeps its memory flat, if it is called now and then.
    pub fn unload(&mut self) -> Result<()> {
        let mut ledgers = self.ledger.iter_mut();
        ledgers
            .try_for_each(|ledger| ledger.take_from(&mut self.evaluation))
            .context(UNKEPT)
    }

    pub fn finish(mut self) -> Result<Evaluation> {
        let mut ledgers = self.ledger.into_iter();
        ledgers
            .try_for_each(|ledger| ledger.close(&mut self.evaluation))
            .context(UNKEPT)?;
        Ok(self.evaluation)
    }
}

#[derive(Clone, Default)]
struct Bucket {
    unwritten: Vec<u8>,
    /// Where its blocks are in the file.
    blocks: Vec<u64>,
}

struct Ledger {
    buckets: Vec<Bucket>,
    file: Option<File>,
    length: u64,
}

impl Ledger {
    fn new() -> Self {
        Self {
            buckets: vec![Bucket::default(); BUCKETS],
            file: None,
            length: 0,
        }
    }

    /// Takes over those that `evaluation` holds. The numbers of their puzzles are hashes.
    fn take_from(&mut self, evaluation: &mut Evaluation) -> io::Result<()> {
        for answer in evaluation.take_open() {
            let bucket = &mut self.buckets[answer.puzzle() as usize % BUCKETS];
            bucket.unwritten.extend_from_slice(&answer.to_bytes());
            // Where there is no room for a file, or no disk, they stay in memory.
            if bucket.unwritten.len() == BLOCK
                && cfg!(not(target_family = "wasm"))
                && let Some(file) = self.file.take().or_else(|| tempfile::tempfile().ok())
            {
                self.file.insert(file).write_all(&bucket.unwritten)?;
                bucket.unwritten.clear();
                bucket.blocks.push(self.length);
                self.length += BLOCK as u64;
            }
        }
        Ok(())
    }

    /// Hands them all back, and so closes every puzzle.
    fn close(self, evaluation: &mut Evaluation) -> io::Result<()> {
        for Bucket {
            unwritten: mut bytes,
            blocks,
        } in self.buckets
        {
            for (start, mut file) in blocks.into_iter().zip(self.file.iter().cycle()) {
                file.seek(SeekFrom::Start(start))?;
                let end = bytes.len();
                bytes.resize(end + BLOCK, 0);
                file.read_exact(&mut bytes[end..])?;
            }
            let answers = bytes
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(OpenAnswer::from_bytes);
            evaluation.close(answers.collect());
        }
        Ok(())
    }
}
