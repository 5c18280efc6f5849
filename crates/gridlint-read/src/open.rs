//! Finding the files of an input: in a folder, in an archive, or within compression.

use std::path::Path;

use crate::file::{self, File};
use crate::pipeline::Run;
use crate::problem::{Cause, Problem, Stop};
use crate::source::{Input, Source};
use crate::{archive, refuse, unwrap};

/// Wrappers within wrappers. An archive can hold itself, so there must be a limit.
const MOST_WRAPPERS: usize = 4;

pub(crate) fn read_input(input: Input, run: &Run<'_>) -> Vec<Problem> {
    let (name, problems) = (input.name(), Vec::new());
    let mut opener = Opener { run, problems };
    let file = File {
        name: &name,
        array: None,
        is_member: false,
    };
    run.guard(|| match input {
        Input::File(path) if path.is_dir() => {
            opener.attend(&name, |opener| opener.read_folder(&path))
        }
        input => opener.attend(&name, |opener| {
            opener.read(Source::open(input, run.options)?, file, 0)
        }),
    });
    let panic = run
        .panic()
        .map(|message| Stop::from(Cause::Panic(message)).of(&name));
    opener.problems.into_iter().chain(panic).collect()
}

struct Opener<'a> {
    run: &'a Run<'a>,
    problems: Vec<Problem>,
}

impl Opener<'_> {
    /// Runs `read` on the file with this name, and sees that it does not end without a word.
    fn attend(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<(), Stop>) {
        let (entries, problems) = (self.run.entries(), self.problems.len());
        let result = read(self);
        let is_explained = self.problems[problems..].iter().any(|p| !p.is_harmless());
        let stop = match (result, &self.run.options.field) {
            _ if self.run.is_stopped() => return,
            (Err(stop), _) => stop,
            (Ok(()), _) if self.run.entries() > entries || is_explained => return,
            (Ok(()), Some(field)) => Cause::NoBoards(format!(" in a field {field:?}")).into(),
            (Ok(()), None) => Cause::NoBoards(String::new()).into(),
        };
        self.problems.push(stop.of(name));
    }

    fn read(&mut self, mut source: Source<'_>, file: File<'_>, depth: usize) -> Result<(), Stop> {
        let head = source.look_ahead(refuse::SIGNATURE_LENGTH);
        if depth > MOST_WRAPPERS {
            Err(Cause::TooDeep(MOST_WRAPPERS).into())
        } else if head.is_empty() {
            Err(source.blame(Cause::Empty).into())
        } else if unwrap::is_packed(head) {
            self.read(unwrap::unpacked(source, self.run.options)?, file, depth + 1)
        } else if archive::is_zip(head) {
            self.read_archive(source, file.name, depth + 1)
        } else {
            file::read(source, file, self.run)
        }
    }

    fn read_archive(
        &mut self,
        source: Source<'_>,
        archive: &str,
        depth: usize,
    ) -> Result<(), Stop> {
        let (run, options) = (self.run, self.run.options);
        let (entries, problems) = (run.entries(), self.problems.len());
        // Those that hold boards, and those that were not asked for.
        let mut arrays = Vec::new();
        archive::each_member(source, options, &mut |path, source| {
            let (name, array) = (format!("{archive}/{path}"), path.strip_suffix(".npy"));
            let is_unwanted = array
                .zip(options.field.as_deref())
                .is_some_and(|(a, b)| a != b);
            let file = File {
                name: if array.is_some() { archive } else { &name },
                array,
                is_member: !(array.is_some() && options.field.is_some()),
            };
            let before = run.entries();
            if !is_unwanted {
                self.attend(&name, |opener| opener.read(source?, file, depth));
            }
            arrays.extend(
                array
                    .filter(|_| is_unwanted || run.entries() > before)
                    .map(String::from),
            );
            !run.is_stopped()
        })?;
        self.excuse_side_files(entries, problems);
        match &options.field {
            Some(wanted) if run.entries() == entries && !arrays.is_empty() => {
                Err(Stop::from(Cause::NoSuchField {
                    wanted: wanted.clone(),
                    fields: arrays,
                    has_boards: true,
                }))
            }
            None if options.pick.is_some() && arrays.len() > 1 => {
                Err(Cause::SeveralFields(arrays).into())
            }
            _ => Ok(()),
        }
    }

    fn read_folder(&mut self, folder: &Path) -> Result<(), Stop> {
        let (entries, problems) = (self.run.entries(), self.problems.len());
        let walk = walkdir::WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name();
        let mut walk = walk.into_iter();
        while let Some(entry) = walk.next().filter(|_| !self.run.is_stopped()) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let name = error.path().unwrap_or(folder).display().to_string();
                    let why = error
                        .io_error()
                        .map_or("it links to a folder above it".into(), |e| e.to_string());
                    self.attend(&name, |_| {
                        Err(Cause::Open(std::io::Error::other(why)).into())
                    });
                    continue;
                }
            };
            let (name, kind) = (entry.path().display().to_string(), entry.file_type());
            let is_hidden =
                entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            let file = File {
                name: &name,
                array: None,
                is_member: true,
            };
            if is_hidden || !(kind.is_dir() || kind.is_file()) {
                self.attend(&name, |_| Err(Cause::Hidden.into()));
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if kind.is_file() {
                let source = Source::open(Input::File(entry.into_path()), self.run.options);
                self.attend(&name, |opener| opener.read(source?, file, 0));
            }
        }
        self.excuse_side_files(entries, problems);
        Ok(())
    }

    /// Beside members that hold boards, a README or a picture is no fault.
    fn excuse_side_files(&mut self, entries_before: u64, first_problem: usize) {
        if self.run.entries() > entries_before {
            let problems = self.problems[first_problem..].iter_mut();
            problems
                .for_each(|problem| problem.is_excused |= problem.cause.leaves_no_board_unread());
        }
    }
}
