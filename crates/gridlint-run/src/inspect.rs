//! A look at the start of an input: what was guessed about it, and its first boards.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use gridlint::{Board, Rules};
use gridlint_read::{Batch, Form, Problem, Understanding, Use};
use gridlint_text::{Flaw, Message, Puzzle, Spelling};
use serde::Serialize;

use crate::front_end::Level;
use crate::job::{Job, Pace};
use crate::place::{Place, Placed};
use crate::records::Records;
use crate::source::{Location, Source};

/// The files of a folder are much alike.
const MOST_FILES: usize = 20;

/// An entry, and where and how it was written.
pub struct FirstBoard {
    /// Its board, or why it has none.
    pub board: Result<Board, Flaw>,
    /// The puzzle that it is, or that gives it its rules.
    pub puzzle: Option<Arc<Puzzle>>,
    /// Where it is.
    pub place: Place<'static>,
    /// How it writes digits.
    pub spelling: Spelling,
}

impl FirstBoard {
    fn in_batch(batch: &Batch<'_>, index: usize) -> Self {
        let entry = batch.entry(index);
        let place = batch.held().place(index).into_owned();
        Self {
            board: entry.board(),
            puzzle: entry.puzzle().cloned(),
            place,
            spelling: entry.spelling(),
        }
    }
}

/// The plan of one file. `docs/formats.md` says what each key means.
#[derive(Serialize)]
#[allow(missing_docs, reason = "the docs of the command say it")]
pub struct Inspection {
    pub file: String,
    pub format: &'static str,
    pub dialect: String,
    pub sizes: Vec<usize>,
    pub symbols: Vec<String>,
    pub blanks: BTreeSet<String>,
    pub fields: Vec<Field>,
    pub rule_fields: Vec<RuleField>,
    pub unchecked: Vec<String>,
    pub doubts: Vec<Doubt>,
    first: Placed<'static, First>,
    #[serde(skip)]
    pub found: FirstBoard,
}

#[derive(Serialize)]
pub struct Field {
    pub name: String,
    pub r#use: &'static str,
}

/// A field of cages or regions that is checked.
#[derive(Serialize)]
pub struct RuleField {
    pub name: String,
    pub read_as: String,
}

#[derive(Serialize)]
pub struct Doubt {
    r#use: &'static str,
    fields: Vec<String>,
    /// The setting that decides.
    pub flag: String,
    #[serde(skip)]
    pub sentence: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum First {
    Board(String),
    Message(String),
}

/// The plan of each of the first files of an input, and whether nothing stood in the way.
pub fn inspect(job: &Job<'_>, location: &Location) -> (Vec<Inspection>, bool) {
    let (name, mut all, mut last) = (location.open().name(), Vec::new(), None);
    let problems = read_start(job, location, |batch| {
        let origin = batch.origin();
        if batch.entries().len() == 0
            || last
                .replace(origin.clone())
                .is_some_and(|last| Arc::ptr_eq(&last, origin))
        {
            return true;
        }
        all.push(Inspection::of(job, batch));
        // Each array of an `.npz` goes by the name of that file.
        let is_array = matches!(batch.plan().form, Form::Array(_)) && !batch.fields().is_empty();
        (origin.name != name || is_array) && all.len() < MOST_FILES
    });
    if all.len() == MOST_FILES {
        job.tell(
            Level::Note,
            format!("only the first {MOST_FILES} files are shown"),
        );
    }
    for problem in &problems {
        job.tell(
            if problem.is_harmless() {
                Level::Skipped
            } else {
                Level::Error
            },
            problem.message(),
        );
    }
    (all, problems.iter().all(Problem::is_harmless))
}

/// The first `most` entries of an input, and whether more follow.
pub fn first_boards(
    job: &Job<'_>,
    location: &Location,
    most: usize,
) -> Result<(Vec<FirstBoard>, bool), Box<Problem>> {
    let mut found = Vec::new();
    let problems = read_start(job, location, |batch| {
        found.extend(
            (0..batch.entries().len())
                .take(most + 1)
                .map(|index| FirstBoard::in_batch(batch, index)),
        );
        found.len() <= most
    });
    for problem in problems {
        if !problem.is_harmless() {
            return Err(problem.into());
        }
        job.report(&problem);
    }
    let has_more = found.len() > most;
    found.truncate(most);
    Ok((found, has_more))
}

/// Reads for as long as `take` wants more.
fn read_start(
    job: &Job<'_>,
    location: &Location,
    mut take: impl FnMut(&Batch<'_>) -> bool + Send,
) -> Vec<Problem> {
    let options = job.options_for(&Source::Files(Vec::new()), Pace::Checking);
    gridlint_read::read(
        location.open(),
        &options,
        |_| (),
        |batch, ()| {
            if take(batch) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    )
}

impl Inspection {
    fn of(job: &Job<'_>, batch: &Batch<'_>) -> Self {
        let (plan, found) = (batch.plan(), FirstBoard::in_batch(batch, 0));
        let (habits, size) = (plan.habits(), plan.habits().size());
        let digits = Rules::from_boxes(1, size)
            .into_iter()
            .flat_map(|rules| Vec::from_iter(rules.digits()));
        let named = plan.fields.iter().filter(|field| !field.name.is_empty());
        let doubt = |doubt: &gridlint_read::Doubt| Doubt {
            r#use: doubt.about.name(),
            fields: doubt.fields.clone(),
            flag: job.word(&Message::default().advising("", [doubt.about.setting()], "")),
            sentence: doubt.to_string(),
        };
        let (mut rule_fields, mut doubts) =
            (Vec::new(), Vec::from_iter(plan.doubts.iter().map(doubt)));
        let mut unchecked =
            Vec::from_iter(plan.stated().rules.iter().map(|rule| rule.name.clone()));
        for field in &plan.rule_fields {
            let name = field.name.clone();
            unchecked.retain(|own| *own != name);
            doubts.extend(field.doubt().map(|(sentence, settings)| Doubt {
                r#use: Use::Rules.name(),
                fields: vec![name.clone()],
                flag: job.word(&Message::default().advising("", settings, "")),
                sentence,
            }));
            match field.understanding.clone() {
                Understanding::Read(read_as) => rule_fields.push(RuleField { name, read_as }),
                _ => unchecked.push(name),
            }
        }
        let first = match &found.board {
            Ok(board) => First::Board(board.to_string()),
            Err(flaw) => First::Message(job.word(&flaw.message())),
        };
        Self {
            file: batch.origin().name.clone(),
            format: plan.format,
            dialect: dialect(batch),
            sizes: habits.sizes(),
            symbols: digits
                .map(|digit| habits.spelling(size).spell(digit))
                .collect(),
            blanks: habits.blanks(),
            fields: named
                .map(|field| Field {
                    name: field.name.clone(),
                    r#use: field.usage.name(),
                })
                .collect(),
            rule_fields,
            unchecked,
            doubts,
            first: found.place.clone().before(first),
            found,
        }
    }
}

fn dialect(batch: &Batch<'_>) -> String {
    match &batch.plan().form {
        Form::Lines if batch.plan().is_program() => {
            "a program, whose other numbers are passed over".to_owned()
        }
        Form::Lines if batch.plan().has_grids() => "grids".to_owned(),
        Form::Table { separator, header } => {
            let parts = separator.map_or("one column".to_owned(), |byte| {
                format!("fields parted by {:?}", char::from(byte))
            });
            format!(
                "{parts}, with {} header",
                if header.is_some() { "a" } else { "no" }
            )
        }
        form => form.to_string(),
    }
}
