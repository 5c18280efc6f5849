//! One field of one input, as a stream. Each is read on its own thread, so that they can be paired.

use std::ffi::OsStr;
use std::fs::File;
use std::ops::ControlFlow;

use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use anyhow::{Context, bail};
use gridlint::Rules;
use gridlint_read::{Cause, Flaw, Input, Options, Problem};

use super::items::{Item, Items};
use crate::{input, terminal};

enum Message {
    Items(Items),
    End(Vec<Problem>),
}

pub struct Column {
    messages: Receiver<Message>,
    items: Option<Items>,
    has_ended: bool,
    /// The flag that picks this column's field.
    flag: &'static str,
    /// Whether the user has yet to be told which field was chosen for them.
    owes_field: bool,
}

impl Column {
    pub fn read(input: Input, options: Options, flag: &'static str) -> Self {
        let owes_field = options.field.is_none();
        let (sender, messages) = mpsc::sync_channel(8);
        // If no thread starts, the channel closes without an end, and that is reported.
        let _ = thread::Builder::new().spawn(move || {
            let problems = gridlint_read::read(input, &options, Items::of, |_, items| {
                (sender.send(Message::Items(items)))
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            sender.send(Message::End(problems)).is_ok()
        });
        Self {
            messages,
            items: None,
            has_ended: false,
            flag,
            owes_field,
        }
    }

    /// The rules of the next board.
    pub fn rules(&mut self) -> anyhow::Result<Option<Rules>> {
        self.fill()?;
        Ok(self.items.as_ref().and_then(Items::rules))
    }

    /// The items that have come and have not been taken. None only at the end.
    pub fn items(&mut self) -> anyhow::Result<Option<&mut Items>> {
        self.fill()?;
        if std::mem::take(&mut self.owes_field)
            && let Some(Items {
                origin,
                field: Some(field),
                ..
            }) = &self.items
        {
            terminal::note(format_args!(
                "{}: taking {} to be {field:?}",
                origin.name, self.flag
            ));
        }
        Ok(self.items.as_mut())
    }

    pub fn next(&mut self) -> anyhow::Result<Option<Item>> {
        match self.items()?.and_then(Items::pop) {
            Some(item) if item.board == Err(Flaw::Several) => {
                bail!(
                    "{}: {}; {} picks a field",
                    item.place(),
                    Flaw::Several,
                    self.flag
                )
            }
            item => Ok(item),
        }
    }

    /// How many items are left, but for blank lines at the very end.
    pub fn count_rest(&mut self) -> anyhow::Result<u64> {
        let (mut seen, mut count) = (0, 0);
        while let Some(item) = self.next()? {
            seen += 1;
            if item.board != Err(Flaw::Empty) || item.has_field {
                count = seen;
            }
        }
        Ok(count)
    }

    fn fill(&mut self) -> anyhow::Result<()> {
        self.items.take_if(|items| items.is_empty());
        while self.items.is_none() && !self.has_ended {
            match self.messages.recv().context("the reader has stopped")? {
                Message::Items(items) => self.items = Some(items).filter(|items| !items.is_empty()),
                Message::End(problems) => {
                    self.has_ended = true;
                    problems
                        .into_iter()
                        .try_for_each(|problem| self.report(problem))?;
                }
            }
        }
        Ok(())
    }

    fn report(&self, problem: Problem) -> anyhow::Result<()> {
        match problem.cause {
            Cause::SeveralFields(_) => bail!("{problem} with {}", self.flag),
            _ if problem.is_harmless() => terminal::note(problem),
            _ => bail!(problem),
        }
        Ok(())
    }
}

/// An input for each name. A pipe that is named twice is copied to disk, since it can be read only once.
pub fn resolve_all(names: &[&OsStr]) -> anyhow::Result<Vec<Input>> {
    let mut inputs: Vec<Input> = names.iter().map(|name| input::resolve(name)).collect();
    for first in 0..names.len() {
        let uses: Vec<usize> = (first..names.len())
            .filter(|&other| names[other] == names[first])
            .collect();
        let mut pipe: Box<dyn io::Read> = match &inputs[first] {
            _ if uses.len() == 1 => continue,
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
