//! Finding the files of an input: in a folder, in an archive, or within compression.

use std::iter;
use std::path::Path;

use gridlint_text::Topic;

use crate::detect::refuse;
use crate::file::{self, File};
use crate::input::folder::{self, Member};
use crate::input::{Input, Source, archive, unwrap};
use crate::options::Use;
use crate::parcel::Delivery;
use crate::pipeline::{Backlog, Run, side_by_side};
use crate::problem::{Cause, Doubt, Problem, Stop};

/// Wrappers within wrappers. An archive can hold itself, so there must be a limit.
const MOST_WRAPPERS: usize = 4;

/// A file of up to this many blocks is read beside others, and a longer one by all threads.
const SMALL_FILE_BLOCKS: u64 = 16;
/// The entries of a folder that are listed before any of them is read.
const LISTED_AT_ONCE: usize = 4096;

pub(crate) fn read_inputs(inputs: Vec<Input>, run: &Run<'_>) {
    let is_small = |input: &Input| match input {
        Input::File(path) => is_small(path, run),
        Input::Stdin | Input::Reader(..) => false,
    };
    in_groups(inputs, is_small, run, |input, run| {
        let (name, problems) = (input.name(), Vec::new());
        let mut opener = Opener { run, problems };
        run.guard(|| match input {
            Input::File(path) if path.is_dir() => {
                opener.attend(&name, |opener| opener.read_folder(&path))
            }
            input => opener.read_file(input, false),
        });
        run.deliver(Delivery::End(name, opener.problems));
    });
}

fn is_small(path: &Path, run: &Run<'_>) -> bool {
    let most = SMALL_FILE_BLOCKS.saturating_mul(run.options.block_size as u64);
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= most)
}

/// Reads each run of small items side by side, and any other item alone.
fn in_groups<I: Send, R: Send>(
    items: Vec<I>,
    is_small: impl Fn(&I) -> bool,
    run: &Run<'_>,
    read: impl Fn(I, &Run<'_>) -> R + Sync,
) -> Vec<R> {
    let mut items = items
        .into_iter()
        .map(|item| (is_small(&item), item))
        .peekable();
    let mut results = Vec::new();
    while let Some((is_small, first)) = items.next() {
        let others = iter::from_fn(|| items.next_if(|next| is_small && next.0));
        let group = iter::once(first)
            .chain(others.map(|(_, item)| item))
            .collect();
        results.extend(side_by_side(run, group, Backlog::Bytes, &read, |_| false));
    }
    results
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
        let stop = match (result, self.run.options.field(self.run.options.taken())) {
            _ if self.run.is_stopped() => return,
            (Err(stop), _) => stop,
            (Ok(()), _) if self.run.entries() > entries || is_explained => return,
            (Ok(()), Some(field)) => Cause::NoBoards(format!(" in a field {field:?}")).into(),
            (Ok(()), None) => Cause::NoBoards(String::new()).into(),
        };
        self.problems.push(stop.of(name));
    }

    fn read_file(&mut self, input: Input, is_member: bool) {
        let name = input.name();
        let file = File {
            name: &name,
            array: None,
            is_member,
        };
        self.attend(&name, |opener| {
            opener.read(Source::open(input, opener.run.options)?, file, 0)
        });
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
        let wanted = options.field(options.taken());
        let (entries, problems) = (run.entries(), self.problems.len());
        // Those that hold boards, and those that were not asked for.
        let mut arrays = Vec::new();
        archive::each_member(source, options, &mut |path, source| {
            let (name, array) = (format!("{archive}/{path}"), path.strip_suffix(".npy"));
            let is_unwanted = array.zip(wanted).is_some_and(|(a, b)| a != b);
            let file = File {
                name: if array.is_some() { archive } else { &name },
                array,
                is_member: !(array.is_some() && wanted.is_some()),
            };
            let before = run.entries();
            // Arrays are read one by one, so the boards cannot wait for this one.
            if let Some(rule) = array.filter(|array| {
                let is_ignored = options.ignored_rules.iter().any(|own| own == array);
                let is_wanted = wanted == Some(array);
                Topic::of(array).is_rule() && !is_ignored && !is_wanted
            }) {
                self.attend(&name, |_| Err(Cause::RuleArray(rule.into()).into()));
            } else if !is_unwanted {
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
        match wanted {
            Some(wanted) if run.entries() == entries && !arrays.is_empty() => {
                Err(Stop::from(Cause::NoSuchField {
                    wanted: wanted.to_owned(),
                    fields: arrays,
                    has_boards: true,
                }))
            }
            None if options.taken() != Use::Board && arrays.len() > 1 => Err(Cause::Doubt(Doubt {
                about: options.taken(),
                fields: arrays,
            })
            .into()),
            _ => Ok(()),
        }
    }

    fn read_folder(&mut self, folder: &Path) -> Result<(), Stop> {
        let (entries, problems) = (self.run.entries(), self.problems.len());
        let mut members = folder::members(folder).peekable();
        while members.peek().is_some() && !self.run.is_stopped() {
            let listed = members.by_ref().take(LISTED_AT_ONCE).collect();
            let is_small = |(path, refusal): &Member| refusal.is_some() || is_small(path, self.run);
            let problems = in_groups(listed, is_small, self.run, |(path, refusal), run| {
                let problems = Vec::new();
                let mut opener = Opener { run, problems };
                match refusal {
                    Some(cause) => {
                        opener.attend(&path.display().to_string(), |_| Err(cause.into()))
                    }
                    None => opener.read_file(Input::File(path), true),
                }
                opener.problems
            });
            self.problems.extend(problems.into_iter().flatten());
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
