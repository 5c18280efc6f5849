//! Parquet, in a build without it.

use std::io::{self, Write};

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

/// There are none in this build.
pub enum TableCopy {}

#[expect(missing_docs, reason = "none can be called")]
impl TableCopy {
    pub fn new(source: &Table, _: &[&str], _: Box<dyn Write + Send>) -> io::Result<Self> {
        match *source {}
    }

    pub fn keep(&mut self, _: &Table, _: &[&str], _: &[u64]) -> io::Result<()> {
        match *self {}
    }

    pub fn finish(self) -> io::Result<()> {
        match self {}
    }
}
