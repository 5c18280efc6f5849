//! Where kept records go. A file has its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridlint_text::{Message, Setting};
use tempfile::NamedTempFile;

/// Text under one of these names would mislead whatever opens it.
const BINARY_EXTENSIONS: [&str; 7] = ["parquet", "gz", "zst", "zip", "npy", "npz", "arrow"];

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
            Self::StandardOutput => "cannot write the results".to_owned(),
            Self::Device(path, _) | Self::Draft(path, _) => {
                format!("cannot write {}", path.display())
            }
        }
    }

    pub fn for_text(&self) -> anyhow::Result<Box<dyn Write + Send>> {
        self.writer(None)
    }

    /// For a format that has this `extension`.
    pub fn for_binary(&self, extension: &str) -> anyhow::Result<Box<dyn Write + Send>> {
        let why = Message::new(format_args!(
            "the kept records make a .{extension} file, which a terminal cannot show"
        ));
        ensure!(
            !(matches!(self, Self::StandardOutput) && io::stdout().is_terminal()),
            why.advising("give ", [Setting::Out], " FILE")
        );
        self.writer(Some(extension))
    }

    fn writer(&self, own: Option<&str>) -> anyhow::Result<Box<dyn Write + Send>> {
        let given = self.path().and_then(Path::extension).unwrap_or_default();
        let mut others = BINARY_EXTENSIONS
            .into_iter()
            .filter(|&other| Some(other) != own);
        if let Some(other) = others.find(|other| given.eq_ignore_ascii_case(other)) {
            let format = own.map_or("plain text".to_owned(), |own| format!("one .{own} file"));
            let why = Message::new(format_args!("these records are copied as {format}"));
            bail!(why.advising(
                "give ",
                [Setting::Out],
                &format!(" a name without .{other}")
            ));
        }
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
pub(crate) fn ensure_apart<'a>(
    out: &Path,
    others: impl Iterator<Item = &'a Path>,
) -> anyhow::Result<()> {
    let Ok(target) = fs::canonicalize(out) else {
        return Ok(());
    };
    for other in others {
        ensure!(
            !fs::canonicalize(other).is_ok_and(|other| target.starts_with(other)),
            Message::default().advising(
                "",
                [Setting::Out],
                &format!(
                    " would replace {}, whose records are not among those to be kept",
                    out.display()
                )
            )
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
