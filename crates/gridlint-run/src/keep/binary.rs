//! The rows to keep of arrays and Arrow files. An array's header has their count, so they wait for the end.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridlint_read::{Batch, Cause, Form, sift_arrays, sift_arrow};

use super::arrays::{Judged, in_step};
use super::destination::Destination;
use crate::front_end::Level;
use crate::job::Job;
use crate::settings::Keep;

const APART: &str = "arrays are kept in step only where their boards match row by row";

#[derive(Default)]
pub(super) struct BinaryCopy {
    judged: Vec<Judged>,
    are_arrays: bool,
    /// A file of arrays that was not judged, and keeps the same rows.
    follower: Option<String>,
}

impl BinaryCopy {
    pub fn add(&mut self, batch: &Batch<'_>, choices: &[(usize, Option<bool>)]) -> Result<()> {
        let (origin, is_array) = (batch.origin(), matches!(batch.plan().form, Form::Array(_)));
        if self
            .judged
            .last()
            .is_none_or(|last| !Arc::ptr_eq(&last.origin, origin))
        {
            let name = &origin.name;
            ensure!(
                Path::new(name).is_file(),
                "{name}: its rows are kept by reading it twice, so it must be a plain file"
            );
            ensure!(
                self.judged.is_empty() || is_array == self.are_arrays,
                "{name}: arrays and Arrow tables do not make one file"
            );
            self.judged.push(Judged::new(batch));
        }
        self.are_arrays = is_array;
        if let Some(last) = self.judged.last_mut() {
            last.add(batch, choices);
        }
        Ok(())
    }

    /// Says whether the file can follow.
    pub fn add_follower(&mut self, path: &Path) -> bool {
        let is_array = path
            .extension()
            .is_some_and(|own| own == "npy" || own == "npz");
        self.follower =
            (self.are_arrays && is_array && path.is_file()).then(|| path.display().to_string());
        self.follower.is_some()
    }

    pub fn finish(self, job: &Job<'_>, keep: Keep, destination: &Destination) -> Result<()> {
        let is_archive =
            self.follower.is_some() || !matches!(self.judged[..], [Judged { name: None, .. }]);
        let mut out =
            BufWriter::new(destination.for_binary(match (self.are_arrays, is_archive) {
                (false, _) => "arrow",
                (true, false) => "npy",
                (true, true) => "npz",
            })?);
        let copied = match self.are_arrays {
            true => self.copy_arrays(job, keep, is_archive, &mut out),
            false => self.copy_tables(&mut out),
        };
        let copied = copied.map_err(|cause| match cause {
            Cause::Io(error) => anyhow::Error::from(error),
            cause => cause.message().into(),
        });
        copied
            .and_then(|()| Ok(out.flush()?))
            .with_context(|| destination.failure())
    }

    fn copy_tables(&self, out: &mut dyn Write) -> Result<(), Cause> {
        let paths = self.judged.iter().map(|file| &*file.origin.name);
        let rows = self.judged.iter().flat_map(|file| &file.rows);
        sift_arrow(
            &Vec::from_iter(paths),
            &mut rows.map(|&row| row == Some(true)),
            out,
        )
    }

    fn copy_arrays(
        &self,
        job: &Job<'_>,
        keep: Keep,
        is_archive: bool,
        out: &mut dyn Write,
    ) -> Result<(), Cause> {
        let sets = in_step(&self.judged, keep);
        if sets.len() > 1 {
            job.tell(Level::Note, APART.to_owned());
        }
        let rows_of = |path: &str, name: Option<&str>, length: Option<usize>| {
            let is_it =
                |array: &&Judged| array.origin.name == path && array.name.as_deref() == name;
            let alike = Vec::from_iter(sets.iter().filter(|set| Some(set.rows.len()) == length));
            // Other arrays, such as ids, can be told only by their length.
            let set = match alike[..] {
                [only] => Some(only),
                _ => alike.into_iter().find(|set| set.arrays.iter().any(is_it)),
            };
            if set.is_none() {
                let name = name.unwrap_or(path);
                let why = "its length fits no array of boards, or several";
                job.tell(
                    Level::Warning,
                    format!("{name} is copied whole, since {why}"),
                );
            }
            set.map(|set| &set.rows[..])
        };
        let paths = self.judged.iter().map(|array| &*array.origin.name);
        let mut paths = Vec::from_iter(paths.chain(self.follower.as_deref()));
        paths.dedup();
        sift_arrays(&paths, rows_of, is_archive, out)
    }
}
