//! Starting the readings that some sources call for, and choosing how to pair them.

use anyhow::{Result, ensure};
use gridlint_read::{Context, Options, Use};
use gridlint_text::{Message, Setting};

use super::by_id::{ById, Reopen};
use super::column::{Column, Columns};
use super::in_order::InOrder;
use super::pairs::Pairing;
use super::usual_ids;
use crate::front_end::Level;
use crate::job::{Job, see_inspect};
use crate::records::{GROUP, ID, PLAIN_ID};
use crate::source::{Location, Source, copy_pipes};

/// What is scored.
pub struct ScoreSources<'a> {
    /// The puzzles, or chats.
    pub puzzles: Source<'a>,
    /// `None` if they are in the records of the puzzles.
    pub answers: Option<Source<'a>>,
    /// Stored solutions. With a field for them, they may be in those records too.
    pub solutions: Option<Source<'a>>,
}

/// Also says whether a puzzle may have no answer, since ids say which do.
pub(super) fn open<'a>(
    job: &'a Job<'a>,
    sources: ScoreSources<'a>,
) -> Result<(Box<dyn Pairing<'a> + 'a>, bool)> {
    let settings = job.settings;
    let sources = if settings.label_fields().next().is_some() {
        side_by_side(job, sources)
    } else {
        sources
    };
    let is_guessed = sources.answers.is_none() && job.settings.answer_field.is_none();
    let is_one_file = match (
        sources.puzzles.locations(),
        sources.answers.as_ref().map(Source::locations),
    ) {
        ([puzzles], Some([answers])) => puzzles.is_same(answers),
        (_, answers) => answers.is_none(),
    };
    let has_solutions = sources.solutions.is_none() && settings.solution_field.is_some();
    let (mut columns, reopen) = Reading {
        job,
        is_one_file,
        has_solutions,
    }
    .start(sources)?;
    if is_guessed {
        ensure!(
            has_answers(&mut columns)?,
            see_inspect(Message::default().advising(
                "give a file of answers, or name their field with ",
                [Setting::AnswerField],
                ""
            ))
        );
    }
    let firsts = columns.puzzles.first()?.zip(columns.answers.first()?);
    let usual = firsts
        .filter(|_| settings.id_field.is_none())
        .and_then(|(puzzle, answer)| usual_ids::shared_by(puzzle, answer));
    if let Some((names, (puzzle, _))) = usual.as_ref().zip(firsts) {
        ensure!(
            names.answers != "id" || names.puzzles == "id" || puzzle.tag(PLAIN_ID).is_none(),
            Message::new(format_args!(
                "the answers have an id, and the puzzles have both that and a {}",
                names.puzzles
            ))
            .advising("", [Setting::IdField(None)], " names the one to pair by")
        );
        let setting = Setting::IdField(Some(names.to_string()));
        job.tell(
            Level::Note,
            Message::default().advising("pairing answers by id, as ", [setting], " does"),
        );
    }
    let counts_missing = usual.is_some() || (settings.id_field.is_some() && !settings.in_order);
    let pairing: Box<dyn Pairing<'a>> = match (settings.id_field.clone(), usual) {
        (_, Some(names)) => Box::new(ById::new(columns, names, reopen)),
        (Some(names), _) if !is_one_file && !settings.in_order => {
            Box::new(ById::new(columns, names, None))
        }
        (names, _) => Box::new(InOrder::new(columns, names, is_one_file)),
    };
    Ok((pairing, counts_missing))
}

/// Whether the field that is taken for the answers is plainly that.
fn has_answers(columns: &mut Columns<'_>) -> Result<bool> {
    let batch = columns.answers.look()?.and_then(|part| part.batch());
    Ok(batch.is_some_and(|batch| {
        batch.plan().has(Use::Answer) || batch.plan().has(Use::Moves) || batch.has_chats()
    }))
}

/// The sources of runs that are compared. Each may be a log with its own puzzles, or answer them all in order.
///
/// A data set with model answers looks like a log, so where runs are only grouped, that gets a warning.
fn side_by_side<'a>(job: &'a Job<'a>, sources: ScoreSources<'a>) -> ScoreSources<'a> {
    let (puzzles, answers) = (
        sources.puzzles.locations(),
        sources.answers.as_ref().map_or(&[][..], Source::locations),
    );
    // A pipe cannot be looked into and then read.
    if puzzles.is_empty()
        || answers.is_empty()
        || puzzles.iter().chain(answers).any(Location::is_pipe)
    {
        return sources;
    }
    let files = |locations: &[Location]| Source::Files(locations.to_vec());
    let start = |puzzles, answers: Option<Source<'a>>| {
        let reading = Reading {
            job,
            is_one_file: answers.is_none(),
            has_solutions: false,
        };
        anyhow::Ok(
            reading
                .start(ScoreSources {
                    puzzles,
                    answers,
                    solutions: None,
                })?
                .0,
        )
    };
    let is_log = |locations| {
        let mut columns = start(files(locations), None)?;
        let has_puzzle = columns
            .puzzles
            .look()?
            .is_some_and(|part| part.get(0).board().is_ok());
        anyhow::Ok(has_puzzle && has_answers(&mut columns)?)
    };
    let have_ids = || {
        let mut columns = start(files(puzzles), Some(files(answers)))?;
        let firsts = columns.puzzles.look()?.zip(columns.answers.look()?);
        anyhow::Ok(firsts.is_some_and(|(a, b)| usual_ids::shared_by(a.get(0), b.get(0)).is_some()))
    };
    let repeated = |source: &Source<'a>| files(&vec![source.locations(); answers.len()].concat());
    let settings = job.settings;
    // What goes wrong in these looks is told when the files are read.
    let are_logs = sources.solutions.is_none()
        && [puzzles, answers]
            .into_iter()
            .all(|own| matches!(is_log(own), Ok(true)));
    if are_logs && settings.compare.is_none() {
        let why = Message::new(
            "the first input gives only the puzzles, and its own answers are not scored",
        );
        job.tell(
            Level::Warning,
            why.advising(
                "if each input is a log, give their folder, or say ",
                [Setting::Compare],
                "",
            ),
        );
        sources
    } else if are_logs {
        job.tell(
            Level::Note,
            "taking each input for a log with its own puzzles and answers".to_owned(),
        );
        ScoreSources {
            puzzles: files(&[puzzles, answers].concat()),
            answers: None,
            solutions: None,
        }
    } else if settings.compare.as_deref() == Some("file")
        && settings.id_field.is_none()
        && matches!(have_ids(), Ok(false))
    {
        let solutions = sources.solutions.as_ref().map(repeated);
        ScoreSources {
            puzzles: repeated(&sources.puzzles),
            solutions,
            answers: sources.answers,
        }
    } else {
        sources
    }
}

/// Whether the answers, and stored solutions, are in the file of the puzzles.
#[derive(Clone, Copy)]
struct Reading<'a> {
    job: &'a Job<'a>,
    is_one_file: bool,
    has_solutions: bool,
}

impl<'a> Reading<'a> {
    fn is_beside(&self, usage: Use) -> bool {
        usage == Use::Puzzle
            || (usage == Use::Answer && self.is_one_file)
            || (usage == Use::Solution && self.has_solutions)
    }

    fn start(
        self,
        ScoreSources {
            mut puzzles,
            answers,
            solutions,
        }: ScoreSources<'a>,
    ) -> Result<(Columns<'a>, Option<Reopen<'a>>)> {
        let job = self.job;
        let mut answers = answers.unwrap_or_else(|| puzzles.clone());
        let mut stored = solutions.or_else(|| self.has_solutions.then(|| puzzles.clone()));
        copy_pipes(
            [&mut puzzles, &mut answers].into_iter().chain(&mut stored),
            1,
        )?;
        let mut uses = Vec::from_iter(
            [Use::Puzzle, Use::Answer, Use::Solution]
                .into_iter()
                .filter(|&usage| self.is_beside(usage)),
        );
        let has_files = [&puzzles, &answers]
            .into_iter()
            .chain(&stored)
            .any(|source| !source.locations().is_empty());
        let threads = if has_files {
            job.threads() / (3 + usize::from(stored.is_some()) - uses.len())
        } else {
            1
        };
        // The two sides may give their ids other names, and then each needs a reading of its own.
        if job
            .settings
            .id_field
            .as_ref()
            .is_some_and(|names| names.puzzles != names.answers)
        {
            uses.truncate(1);
        }
        let asking = move |takes: &[Use], size| Options {
            threads,
            ..self.options(takes, size)
        };

        let mut first = Column::open(job, &puzzles, asking(&uses, None));
        let [shared_answers, shared_stored] = [Use::Answer, Use::Solution]
            .map(|usage| first.beside(uses.iter().position(|&own| own == usage)?, usage));
        // An answer of another size is unreadable, and must not set the size of its file.
        let size = first
            .look()?
            .filter(|_| has_files)
            .and_then(|part| Some(part.get(0).board().ok()?.rules().size()));
        let mut for_answers = asking(&[Use::Answer], size);
        for_answers.context.has_one_puzzle = !self.is_one_file && first.has_only_one()?;
        let open_stored =
            move |stored: &Source<'a>| Column::open(job, stored, asking(&[Use::Solution], size));
        let columns = Columns {
            answers: shared_answers.unwrap_or_else(|| Column::open(job, &answers, for_answers)),
            stored: shared_stored.or_else(|| stored.as_ref().map(open_stored)),
            puzzles: first,
        };
        let has_pipe = [&puzzles]
            .into_iter()
            .chain(&stored)
            .flat_map(Source::locations)
            .any(Location::is_pipe);
        let reopen = move || {
            let without_note = |mut column: Column<'a>| {
                column.is_named = true;
                column
            };
            (
                without_note(Column::open(job, &puzzles, asking(&[Use::Puzzle], None))),
                stored.as_ref().map(open_stored).map(without_note),
            )
        };
        Ok((columns, (!has_pipe).then(|| Box::new(reopen) as Reopen<'a>)))
    }

    fn options(&self, takes: &[Use], usual_size: Option<usize>) -> Options {
        let settings = self.job.settings;
        let id = settings.id_field.as_ref().map(|names| {
            if takes == [Use::Answer] {
                &names.answers
            } else {
                &names.puzzles
            }
        });
        let mut labels = vec![Vec::new(); GROUP];
        labels[ID].extend(id.cloned());
        labels.extend(settings.label_fields().map(|name| vec![name.clone()]));
        if id.is_none() && !self.is_one_file && !settings.in_order {
            labels[ID].extend(usual_ids::names().map(String::from));
            labels[PLAIN_ID].extend((takes[0] == Use::Puzzle).then(|| "id".into()));
        }
        if labels.iter().all(Vec::is_empty) {
            labels.clear();
        }
        // A name stands for something else only in the file that it was given for.
        let is_here = |usage: &Use| {
            takes.contains(usage) || (self.is_beside(*usage) && self.is_beside(takes[0]))
        };
        let named = [Use::Puzzle, Use::Answer, Use::Solution]
            .into_iter()
            .filter(is_here)
            .map(|usage| settings.field(usage));
        let others = (id.map(|name| (Use::Id, name)).into_iter())
            .chain(settings.label_fields().map(|name| (Use::Other, name)))
            .map(|(usage, name)| (usage, name.clone()));
        let is_only_input = self.is_one_file && self.is_beside(takes[0]);
        Options {
            takes: takes.to_vec(),
            fields: named.flatten().chain(others).collect(),
            context: Context {
                labels,
                is_only_input,
                usual_size,
                has_one_puzzle: false,
            },
            mixed_sizes: settings.mixed_sizes || settings.label_fields().any(|name| name == "size"),
            ..self.job.options.clone()
        }
    }
}
