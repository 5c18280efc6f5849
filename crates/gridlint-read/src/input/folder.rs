//! The files of a folder, and of the folders in it.

use std::path::{Path, PathBuf};
use std::{io, iter};

use crate::problem::Cause;

/// A path, and why it is not to be read, if it is not.
pub(crate) type Member = (PathBuf, Option<Cause>);

/// In the order of their names.
pub(crate) fn members(folder: &Path) -> impl Iterator<Item = Member> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true);
    let mut walk = walk.sort_by_file_name().into_iter();
    iter::from_fn(move || {
        loop {
            let entry = match walk.next()? {
                Ok(entry) => entry,
                Err(error) => {
                    let why = (error.io_error())
                        .map_or("it links to a folder above it".into(), |e| e.to_string());
                    let path = error.path().unwrap_or(folder).to_owned();
                    return Some((path, Some(Cause::Open(io::Error::other(why)))));
                }
            };
            let kind = entry.file_type();
            let is_hidden =
                entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            if is_hidden || !(kind.is_dir() || kind.is_file()) {
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
                return Some((entry.into_path(), Some(Cause::Hidden)));
            } else if kind.is_file() {
                return Some((entry.into_path(), None));
            }
        }
    })
}
