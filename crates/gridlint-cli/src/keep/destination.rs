//! Where kept records go. A file has its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use crate::terminal::UNWRITTEN;

/// Text under one of these names would mislead whatever opens it.
const BINARY_EXTENSIONS: [&str; 5] = ["parquet", "gz", "zst", "zip", "npy"];

pub enum Destination {
    StandardOutput,
    /// Something that cannot be replaced, such as a FIFO.
    Device(PathBuf, File),
    /// A file beside the one with this name, which it is to replace.
    Draft(PathBuf, NamedTempFile),
}

impl Destination {
    pub fn open(out: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = out.filter(|path| *path != Path::new("-")) else {
            return Ok(Self::StandardOutput);
        };
        let opened = match fs::metadata(path) {
            Ok(old) if !old.is_file() => {
                File::create(path).map(|file| Self::Device(path.into(), file))
            }
            // A link stays one, and the file that it leads to keeps its permissions.
            Ok(old) => fs::canonicalize(path).and_then(|path| {
                let draft = draft_beside(&path)?;
                draft.as_file().set_permissions(old.permissions())?;
                Ok(Self::Draft(path, draft))
            }),
            Err(_) => draft_beside(path).map(|draft| Self::Draft(path.into(), draft)),
        };
        opened.with_context(|| format!("cannot write {}", path.display()))
    }

    /// The name that it does not have yet.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Draft(path, _) => Some(path),
            Self::StandardOutput | Self::Device(..) => None,
        }
    }

    pub fn failure(&self) -> String {
        match self {
            Self::StandardOutput => UNWRITTEN.to_owned(),
            Self::Device(path, _) | Self::Draft(path, _) => {
                format!("cannot write {}", path.display())
            }
        }
    }

    pub fn for_text(&self) -> anyhow::Result<Box<dyn Write + Send>> {
        let extension = self.path().and_then(Path::extension).unwrap_or_default();
        ensure!(
            !BINARY_EXTENSIONS
                .iter()
                .any(|binary| extension.eq_ignore_ascii_case(binary)),
            "--keep copies these records as plain text, so give --out a name without .{}",
            extension.display()
        );
        self.writer()
    }

    pub fn for_parquet(&self) -> anyhow::Result<Box<dyn Write + Send>> {
        ensure!(
            !(matches!(self, Self::StandardOutput) && io::stdout().is_terminal()),
            "--keep gives Parquet for Parquet, which a terminal cannot show; give --out FILE"
        );
        self.writer()
    }

    fn writer(&self) -> anyhow::Result<Box<dyn Write + Send>> {
        let file = match self {
            Self::StandardOutput => return Ok(Box::new(io::stdout())),
            Self::Device(_, file) => file,
            Self::Draft(_, draft) => draft.as_file(),
        };
        Ok(Box::new(file.try_clone().with_context(|| self.failure())?))
    }

    pub fn close(self) -> anyhow::Result<()> {
        let failure = self.failure();
        if let Self::Draft(path, draft) = self {
            let synced = draft.as_file().sync_all();
            synced
                .and_then(|()| Ok(draft.persist(path)?))
                .context(failure)?;
        }
        Ok(())
    }
}

/// Fails if writing `out` would replace one of these files, or one in these folders.
pub fn ensure_apart<'a>(out: &Path, others: impl Iterator<Item = &'a Path>) -> anyhow::Result<()> {
    let Ok(target) = fs::canonicalize(out) else {
        return Ok(());
    };
    for other in others {
        ensure!(
            !fs::canonicalize(other).is_ok_and(|other| target.starts_with(other)),
            "--out would replace {}, whose records are not among those to be kept",
            out.display()
        );
    }
    Ok(())
}

/// It is hidden, so that it is not taken for an input if its folder is one.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    // Unlike other temporary files, it gets the permissions of any new file.
    (tempfile::Builder::new()
        .prefix(".gridlint-")
        .suffix(".partial"))
    .make_in(folder, |path| File::create_new(path))
}
