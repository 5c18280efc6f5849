//! A batch that owns its bytes, so that it can wait for its turn while its thread goes on.

use std::any::Any;
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use gridlint_text::Habits;

use crate::entries::{Entries, RawEntry};
use crate::formats::Table;
use crate::lock::lock;
use crate::plan::Plan;
use crate::problem::Problem;

/// The file that a batch comes from.
#[derive(Debug)]
pub struct Origin {
    /// The input's name. A member of an archive is `archive.zip/member`.
    pub name: String,
    /// Whether places count the rows of a binary file, and not lines.
    pub is_binary: bool,
    /// How it writes boards.
    pub habits: Arc<Habits>,
}

/// What the batches of one file share.
pub(crate) struct PlannedFile {
    pub origin: Arc<Origin>,
    pub plan: Plan,
    pub table: Option<Table>,
    /// Whether its lines end in CR alone, so that CR and LF have changed places.
    pub has_swapped_endings: bool,
}

/// What is handed over in the order of the input.
pub(crate) enum Delivery {
    /// With the result of the work on it.
    Batch(Arc<Parcel>, Box<dyn Any + Send>),
    /// The end of the input with this name.
    End(String, Vec<Problem>),
}

pub(crate) struct Parcel {
    pub file: Arc<PlannedFile>,
    pub buffers: Buffers,
    /// The part of the buffer that is its text, or else the file's header.
    pub text: Range<usize>,
    pub is_header: bool,
    pub first_line: u64,
    /// The bytes that the work gives for each entry.
    pub result_size: usize,
    pub home: Option<Shelf>,
}

#[derive(Default)]
pub(crate) struct Buffers {
    pub bytes: Vec<u8>,
    pub entries: Vec<Entries>,
}

/// Where buffers go back to the thread that filled them, and may still have them in its cache.
#[derive(Clone, Default)]
pub(crate) struct Shelf(Arc<Mutex<Vec<Buffers>>>);

impl Shelf {
    pub fn take(&self) -> Buffers {
        lock(&self.0).pop().unwrap_or_default()
    }
}

impl Drop for Parcel {
    fn drop(&mut self) {
        if let Some(home) = &self.home {
            lock(&home.0).push(mem::take(&mut self.buffers));
        }
    }
}

impl Delivery {
    /// About the bytes that it holds.
    pub fn weight(&self) -> usize {
        const LEAST: usize = 1 << 10;
        // It keeps its file open, and a process may have only so many.
        const TABLE: usize = 256 << 10;
        let Self::Batch(parcel, _) = self else {
            return LEAST;
        };
        let Buffers { bytes, entries } = &parcel.buffers;
        let per_entry = size_of::<RawEntry>() + parcel.result_size;
        let least = parcel.file.table.as_ref().map_or(LEAST, |_| TABLE);
        least
            + bytes.len()
            + entries
                .iter()
                .map(|own| own.weight() + per_entry * own.list.len())
                .sum::<usize>()
    }
}
