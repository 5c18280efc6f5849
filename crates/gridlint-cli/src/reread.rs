//! Inputs that are read more than once.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io;

use anyhow::Context;
use gridlint_read::Input;

use crate::input;

/// An input for each name. A pipe that is named twice is copied to disk, since it can be read only once.
pub fn resolve_all(names: &[&OsStr]) -> anyhow::Result<Vec<Input>> {
    let mut inputs: Vec<Input> = names.iter().map(|name| input::resolve(name)).collect();
    let mut uses: HashMap<&OsStr, Vec<usize>> = HashMap::new();
    for (index, name) in names.iter().enumerate() {
        uses.entry(name).or_default().push(index);
    }
    for (first, name) in names.iter().enumerate() {
        let Some(uses) = uses.remove(name).filter(|uses| uses.len() > 1) else {
            continue;
        };
        let mut pipe: Box<dyn io::Read> = match &inputs[first] {
            Input::Stdin => Box::new(io::stdin()),
            Input::File(path) if path.metadata().is_ok_and(|m| !m.is_file() && !m.is_dir()) => {
                Box::new(File::open(path).with_context(|| path.display().to_string())?)
            }
            Input::File(_) | Input::Reader(..) => continue,
        };
        let name = inputs[first].name();
        let copy = tempfile::NamedTempFile::new().context("cannot make a temporary file")?;
        let readers: io::Result<Vec<File>> = uses.iter().map(|_| copy.reopen()).collect();
        // With its name gone, nothing is left behind even if the run is killed.
        let mut copy = copy.into_file();
        io::copy(&mut pipe, &mut copy)
            .with_context(|| format!("cannot copy {name} to a temporary file"))?;
        for (index, reader) in uses.into_iter().zip(readers?) {
            inputs[index] = Input::Reader(name.clone(), Box::new(reader));
        }
    }
    Ok(inputs)
}
