//! Copying records out as they are, for `--keep`.

mod destination;
mod folders;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;
mod text;

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail};
use gridlint_read::Batch;

use crate::terminal;
use destination::Destination;
pub use destination::ensure_apart;
use folders::OutFolders;
use parquet::TableCopy;
use text::Joiner;

/// Some records of a batch.
#[derive(Default)]
pub struct Kept {
    text: Vec<u8>,
    /// Of a Parquet file.
    rows: Vec<u64>,
}

impl Kept {
    /// Those that `is_kept`, which gets the indices of a record's entries.
    pub fn of(batch: &Batch<'_>, mut is_kept: impl FnMut(Range<usize>) -> bool) -> Self {
        let mut kept = Self::default();
        for record in batch.records().filter(|record| is_kept(record.clone())) {
            let first = batch.entry(record.start);
            match batch.table() {
                Some(_) => kept.rows.push(first.line()),
                None => batch.copy(first.record(), &mut kept.text),
            }
        }
        kept
    }
}

/// Makes one file of the kept records of all inputs, in the format of the first.
pub struct Keeper {
    destination: Destination,
    format: Option<Format>,
}

enum Format {
    Text(Joiner, Box<dyn Write + Send>),
    Parquet(Box<TableCopy>, OutFolders),
}

impl Keeper {
    /// It writes to `out`, or else to standard output.
    pub fn new(out: Option<&Path>) -> anyhow::Result<Self> {
        Ok(Self {
            destination: Destination::open(out)?,
            format: None,
        })
    }

    /// Takes every batch, in order.
    pub fn add(&mut self, batch: &Batch<'_>, kept: Kept) -> anyhow::Result<()> {
        let origin = batch.origin();
        let failure = || format!("{} from {}", self.destination.failure(), origin.name);
        let format = match &mut self.format {
            Some(format) => format,
            None => self.format.insert(match batch.table() {
                None => Format::Text(Joiner::default(), self.destination.for_text()?),
                Some(table) => {
                    let out = self.destination.for_parquet()?;
                    let folders = OutFolders::of(self.destination.path());
                    let copy = TableCopy::new(table, &folders.lost_from(&origin.name), out);
                    Format::Parquet(Box::new(copy.with_context(failure)?), folders)
                }
            }),
        };
        match (format, batch.table()) {
            (Format::Text(joiner, out), None) => {
                if let Some(misfit) = joiner.misfit(batch) {
                    bail!(misfit);
                }
                let written = out.write_all(&joiner.join(batch, kept.text));
                (written.and_then(|()| out.flush())).with_context(|| self.destination.failure())
            }
            (Format::Parquet(copy, folders), Some(table)) => {
                let folders = folders.lost_from(&origin.name);
                copy.keep(table, &folders, &kept.rows).with_context(failure)
            }
            _ => bail!(
                "{}: --keep cannot put Parquet and text in one file",
                origin.name
            ),
        }
    }

    /// Ends the output. A file gets its name only if no input went unread, and some board could be read.
    pub fn finish(self, is_whole: bool, has_boards: bool) -> anyhow::Result<()> {
        let lack = match (is_whole, has_boards) {
            (false, _) => Some("an input was not read in full"),
            (_, false) => Some("no board could be read"),
            _ => None,
        };
        if let Some((path, lack)) = self.destination.path().zip(lack) {
            terminal::note(format_args!(
                "{} is not written, since {lack}",
                path.display()
            ));
            return Ok(());
        }
        if let Some(Format::Parquet(copy, _)) = self.format {
            copy.finish().with_context(|| self.destination.failure())?;
        }
        self.destination.close()
    }
}
