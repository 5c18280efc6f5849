//! Bytes from a file, a pipe, a folder or an archive, without their compression and encoding.

pub(crate) mod archive;
pub(crate) mod folder;
mod live;
mod rule_files;
mod source;
pub(crate) mod unwrap;

pub use rule_files::{read_puzzle, read_regions};
pub use source::Input;
#[cfg(unix)]
pub(crate) use source::RegularFile;
pub(crate) use source::Source;
