//! Running a format on all threads, with the results kept in order.
//!
//! A format whose records can be cut apart runs in [`blocks`], wholly in parallel. Any other reads
//! on one thread, and passes its batches to the rest through a [`queue`].

pub(crate) mod blocks;
pub(crate) mod queue;
mod run;
mod turnstile;

pub(crate) use run::{Job, Run};
