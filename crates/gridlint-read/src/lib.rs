//! Bytes in; a [`Plan`], and then batches of boards, out.
//!
//! This crate is a part of the `gridlint` command, and has no stable interface of its own.
//!
//! Data runs one way. `input` takes the wrappers off some bytes. From a sample of them, `detect` makes a
//! `plan`. By that, one of the `formats` splits the rest into `record`s, and `extract` fills each `batch`
//! on the threads of the `pipeline`. What a value holds is for `gridlint-text` to say.

#![forbid(unsafe_code)]

mod batch;
mod detect;
mod entries;
mod extract;
mod file;
mod formats;
mod input;
mod lock;
mod open;
mod options;
mod parcel;
mod path;
mod pipeline;
mod plan;
mod problem;
mod read;
mod record;
mod sift;
mod walk;

pub use batch::{Batch, Entry, HeldBatch};
pub use detect::format_names;
pub use entries::Tag;
#[cfg(feature = "parquet")]
pub use formats::without_panics;
pub use formats::{Form, Table};
pub use parcel::Origin;
pub use sift::{sift_arrays, sift_arrow};

pub use input::Input;
pub use options::{Context, Options, RuleSource, Use};
pub use plan::{Plan, PlannedField, RuleReading, Understanding};
pub use problem::{Cause, Doubt, Problem};
pub use read::{Event, read, read_all};
