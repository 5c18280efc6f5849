//! Parquet, in a build without it.

use crate::layout::{Layout, Sample};
use crate::options::Options;
use crate::problem::Cause;
use crate::source::Source;

pub(super) fn open(_: &mut Source<'_>, _: &Sample<'_>, _: &Options) -> Result<Layout, Cause> {
    Err(Cause::Refused {
        what: "a Parquet file",
        advice: "build gridlint with its `parquet` feature",
        could_hold_boards: true,
    })
}

/// There are none in this build.
#[derive(Clone, Debug)]
pub enum Table {}
