//! The answers whose puzzles may come again. A long run keeps them on disk, so that its memory stays flat.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use gridlint::{Evaluation, OpenAnswer};

/// The answers to a puzzle are all in one bucket, and the buckets are read back one by one.
const BUCKETS: usize = 256;
/// The bytes of one bucket that are written at a time.
const BLOCK: usize = 512 * size_of::<OpenAnswer>();

#[derive(Clone, Default)]
struct Bucket {
    unwritten: Vec<u8>,
    /// Where its blocks are in the file.
    blocks: Vec<u64>,
}

pub(super) struct Ledger {
    buckets: Vec<Bucket>,
    file: Option<File>,
    length: u64,
}

impl Ledger {
    pub fn new() -> Self {
        Self {
            buckets: vec![Bucket::default(); BUCKETS],
            file: None,
            length: 0,
        }
    }

    /// Takes over those that `evaluation` holds. The numbers of their puzzles are hashes.
    pub fn take_from(&mut self, evaluation: &mut Evaluation) -> io::Result<()> {
        for answer in evaluation.take_open() {
            let bucket = &mut self.buckets[answer.puzzle() as usize % BUCKETS];
            bucket.unwritten.extend(answer.to_bytes());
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
    pub fn close(self, evaluation: &mut Evaluation) -> io::Result<()> {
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
            evaluation.close(&mut Vec::from_iter(answers));
        }
        Ok(())
    }
}
