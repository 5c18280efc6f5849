//! Bytes from a file, a pipe, a folder or an archive, without their compression and encoding.

pub(crate) mod archive;
pub(crate) mod folder;
mod live;
mod source;
pub(crate) mod unwrap;

pub use source::Input;
#[cfg(unix)]
pub(crate) use source::RegularFile;
pub(crate) use source::Source;
