//! Running a format on all threads, with the results kept in order.
//!
//! A format whose records can be cut apart runs in [`blocks`], wholly in parallel. Any other reads
//! on one thread, and passes its batches to the rest through a [`queue`]. Small files and the row
//! groups of a table are read [`side_by_side`]. All three deliver through a reorder buffer.

pub(crate) mod blocks;
pub(crate) mod queue;
mod reorder;
mod run;
mod side_by_side;
mod turnstile;

pub(crate) use reorder::Backlog;
pub(crate) use run::{Control, FileRun, Run};
pub(crate) use side_by_side::side_by_side;
