//! The rows to keep of arrays and Arrow files. An array's header has their count, so they wait for the end.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridlint_read::{Batch, Cause, Form, Origin, sift_arrays, sift_arrow};

use super::destination::Destination;
use crate::front_end::Level;
use crate::job::Job;
use crate::settings::Keep;

/// Arrow files are the shards of one table, and arrays are its columns.
#[derive(Default)]
pub(super) struct Rows {
    /// Each file or array, and whether each of its rows is kept.
    read: Vec<(Arc<Origin>, Vec<bool>)>,
    are_arrays: bool,
    is_archive: bool,
    /// A file of arrays that was not judged, and keeps the same rows.
    follower: Option<String>,
    keep: Option<Keep>,
}

impl Rows {
    pub fn add(
        &mut self,
        batch: &Batch<'_>,
        choices: &[(usize, Option<bool>)],
        keep: Keep,
    ) -> Result<()> {
        let (origin, is_array) = (batch.origin(), matches!(batch.plan().form, Form::Array(_)));
        if self
            .read
            .last()
            .is_none_or(|(last, _)| !Arc::ptr_eq(last, origin))
        {
            let name = &origin.name;
            ensure!(
                Path::new(name).is_file(),
                "{name}: its rows are kept by reading it twice, so it must be a plain file"
            );
            ensure!(
                self.read.is_empty() || is_array == self.are_arrays,
                "{name}: arrays and Arrow tables do not make one file"
            );
            self.read.push((Arc::clone(origin), Vec::new()));
        }
        (self.are_arrays, self.keep) = (is_array, Some(keep));
        self.is_archive |= self.read.len() > 1 || !batch.fields().is_empty();
        let flags = choices
            .iter()
            .map(|(_, is_kept)| is_kept.unwrap_or(is_array));
        self.read
            .last_mut()
            .into_iter()
            .for_each(|(_, rows)| rows.extend(flags.clone()));
        Ok(())
    }

    /// Says whether the file can follow.
    pub fn add_follower(&mut self, path: &Path) -> bool {
        let is_array = path
            .extension()
            .is_some_and(|own| own == "npy" || own == "npz");
        self.follower =
            (self.are_arrays && is_array && path.is_file()).then(|| path.display().to_string());
        self.is_archive |= self.follower.is_some();
        self.follower.is_some()
    }

    pub fn copy(self, job: &Job<'_>, destination: &Destination) -> Result<()> {
        let extension = match (self.are_arrays, self.is_archive) {
            (false, _) => "arrow",
            (true, false) => "npy",
            (true, true) => "npz",
        };
        let mut out = BufWriter::new(destination.for_binary(extension)?);
        let files = Vec::from_iter(
            self.read
                .iter()
                .map(|(origin, rows)| (&*origin.name, &rows[..])),
        );
        let copied = if self.are_arrays {
            let mut paths = Vec::from_iter(
                files
                    .iter()
                    .map(|(path, _)| *path)
                    .chain(self.follower.as_deref()),
            );
            paths.dedup();
            sift_arrays(&paths, &self.in_step()?, self.is_archive, &mut out)
        } else {
            sift_arrow(&files, &mut out).map(|()| Vec::new())
        };
        let copied = copied.map_err(|cause| match cause {
            Cause::Io(error) => anyhow::Error::from(error),
            cause => cause.message().into(),
        });
        for name in copied.with_context(|| destination.failure())? {
            job.tell(
                Level::Warning,
                format!("{name} has no row for each board, and so is copied whole"),
            );
        }
        out.flush().with_context(|| destination.failure())
    }

    /// The boards of one row in all the arrays are a record.
    fn in_step(&self) -> Result<Vec<bool>> {
        let ((first, rows), others) = self.read.split_first().context("no array was read")?;
        let mut rows = rows.clone();
        for (origin, own) in others {
            ensure!(
                own.len() == rows.len(),
                "{}: arrays are kept in step, but one has {} rows and the first, in {}, has {}",
                origin.name,
                own.len(),
                first.name,
                rows.len()
            );
            for (row, &own) in rows.iter_mut().zip(own) {
                *row = if self.keep == Some(Keep::Invalid) {
                    *row || own
                } else {
                    *row && own
                };
            }
        }
        Ok(rows)
    }
}
