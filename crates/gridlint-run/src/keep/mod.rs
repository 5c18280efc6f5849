//! Copying records out as they are, into one file of the format that they came in.

mod arrays;
mod binary;
mod destination;
mod folders;
mod grids;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;
mod text;

use std::io::Write;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use gridlint_read::{Batch, Form};

use crate::front_end::Level;
use crate::job::Job;
use crate::records::Part;
use crate::settings::Keep;
use binary::BinaryCopy;
use destination::Destination;
pub(crate) use destination::ensure_apart;
use folders::OutFolders;
use parquet::TableCopy;
use text::Joiner;

/// What is to be kept of a batch.
#[derive(Default)]
pub(crate) struct Kept {
    /// Records that can be copied by themselves.
    text: Vec<u8>,
    /// Else the first entry of each record, and whether that is kept. `None` if the job has no say.
    choices: Vec<(usize, Option<bool>)>,
}

/// Makes one file of the kept records of all inputs.
pub(crate) struct Keeper {
    keep: Keep,
    destination: Destination,
    format: Option<Format>,
}

enum Format {
    Text(Joiner, Box<dyn Write + Send>),
    Parquet(Box<TableCopy>, OutFolders),
    /// Arrays and Arrow files are read again at the end.
    Binary(BinaryCopy),
}

impl Keeper {
    /// `None` unless the job is to keep records.
    pub fn new(job: &Job<'_>) -> Result<Option<Self>> {
        let open = |keep| {
            Ok(Self {
                keep,
                destination: Destination::open(job.settings.out.as_deref())?,
                format: None,
            })
        };
        job.settings.keep.map(open).transpose()
    }

    /// Runs on any thread. `fails` gets the indices of a record's entries.
    pub fn choose(
        job: &Job<'_>,
        part: &Part<'_>,
        mut fails: impl FnMut(Range<usize>) -> Option<bool>,
    ) -> Kept {
        let (mut kept, Some(keep), Some(batch)) =
            (Kept::default(), job.settings.keep, part.batch())
        else {
            return Kept::default();
        };
        let form = &batch.plan().form;
        for record in batch.records() {
            let first = record.start;
            let is_kept = fails(record).map(|fails| fails == (keep == Keep::Invalid));
            if form.is_binary() || text::has_grids(&batch) {
                kept.choices.push((first, is_kept));
            } else if is_kept == Some(true) {
                kept.text.extend(if *form == Form::JsonList {
                    &b",\n"[..]
                } else {
                    &[]
                });
                batch.copy(batch.entry(first).record(), &mut kept.text);
            }
        }
        kept
    }

    /// Takes every batch, in order.
    pub fn add(&mut self, batch: &Batch<'_>, kept: Kept) -> Result<()> {
        let (name, is_binary) = (&batch.origin().name, batch.origin().is_binary);
        let failure = || format!("{} from {name}", self.destination.failure());
        let format = match &mut self.format {
            Some(format) => format,
            None => self.format.insert(match batch.table() {
                None if is_binary => Format::Binary(BinaryCopy::default()),
                None => Format::Text(Joiner::default(), self.destination.for_text()?),
                Some(table) => {
                    let out = self.destination.for_binary("parquet")?;
                    let folders = OutFolders::of(self.destination.path());
                    let copy = TableCopy::new(table, &folders.lost_from(name), out);
                    Format::Parquet(Box::new(copy.with_context(failure)?), folders)
                }
            }),
        };
        match (format, batch.table()) {
            (Format::Text(joiner, out), None) if !is_binary => {
                let text = joiner.join(batch, kept.text, &kept.choices)?;
                (out.write_all(&text).and_then(|()| out.flush()))
                    .with_context(|| self.destination.failure())
            }
            (Format::Binary(copy), None) if is_binary => copy.add(batch, &kept.choices),
            (Format::Parquet(copy, folders), Some(table)) => {
                let chosen = kept
                    .choices
                    .iter()
                    .filter(|(_, is_kept)| *is_kept == Some(true));
                let rows = Vec::from_iter(chosen.map(|&(first, _)| batch.entry(first).line()));
                copy.keep(table, &folders.lost_from(name), &rows)
                    .with_context(failure)
            }
            _ => bail!(
                "{name}: it has another format than the first input, so their records do not make one file"
            ),
        }
    }

    /// Has the array in this file keep the same rows, if arrays are kept. Says whether it will.
    pub fn keep_in_step(&mut self, path: &std::path::Path) -> bool {
        match &mut self.format {
            Some(Format::Binary(copy)) => copy.add_follower(path),
            _ => false,
        }
    }

    /// Ends the output. A file gets its name only if no input went unread, and some board could be read.
    pub fn finish(self, job: &Job<'_>, is_whole: bool, has_boards: bool) -> Result<()> {
        let lack = match (is_whole, has_boards) {
            (false, _) => Some("an input was not read in full"),
            (_, false) => Some("no board could be read"),
            _ => None,
        };
        if let Some((path, lack)) = self.destination.path().zip(lack) {
            job.tell(
                Level::Skipped,
                format!("{} is not written, since {lack}", path.display()),
            );
            return Ok(());
        }
        let failure = || self.destination.failure();
        match self.format {
            Some(Format::Text(joiner, mut out)) => {
                (out.write_all(&joiner.finish()).and_then(|()| out.flush()))
                    .with_context(failure)?
            }
            Some(Format::Parquet(copy, _)) => copy.finish().with_context(failure)?,
            Some(Format::Binary(copy)) if is_whole => {
                copy.finish(job, self.keep, &self.destination)?
            }
            _ => {}
        }
        self.destination.close()
    }
}
