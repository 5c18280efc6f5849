//! Parquet and Arrow, in a build without them.

use gridlint::phrase;

use super::layout::Layout;
use crate::input::Source;
use crate::options::Options;
use crate::problem::Cause;

/// There are none in this build.
#[derive(Clone, Debug)]
pub enum Table {}

pub(crate) fn open_parquet(
    _: &mut Source<'_>,
    _: &Options,
) -> Result<(Layout, Option<Table>), Cause> {
    Err(Cause::refused(
        phrase!("a Parquet or Arrow file"),
        phrase!("this build reads neither, but the usual command and the Python package do"),
    ))
}

pub(crate) use open_parquet as open_ipc;

/// No such file has been read, so there is nothing to copy.
pub(crate) fn sift<'a>(
    _: impl Iterator<Item = Result<Source<'a>, Cause>>,
    _: &mut dyn Iterator<Item = bool>,
    _: &mut dyn std::io::Write,
) -> Result<(), Cause> {
    Ok(())
}
