//! The folders of an input, whose names may be partition keys.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The folders that the output is in. Their names hold for its rows, and so need no column.
pub struct OutFolders(PathBuf);

impl OutFolders {
    pub fn of(out: Option<&Path>) -> Self {
        let folder = out.and_then(Path::parent);
        let folder = folder.and_then(|folder| fs::canonicalize(Path::new(".").join(folder)).ok());
        Self(folder.unwrap_or_default())
    }

    /// The names of the folders in the path of `input` that the output would lose, outermost first.
    pub fn lost_from<'a>(&self, input: &'a str) -> Vec<&'a str> {
        let mut names = Vec::new();
        for part in Path::new(input)
            .parent()
            .into_iter()
            .flat_map(Path::components)
        {
            match part {
                Component::Normal(name) => names.extend(name.to_str()),
                Component::ParentDir => drop(names.pop()),
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        names.retain(|name| !self.0.iter().any(|own| own == *name));
        names
    }
}
