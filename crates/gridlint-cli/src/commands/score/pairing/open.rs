//! Starting the readers that the arguments call for.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::str::FromStr;

use anyhow::ensure;
use gridlint_read::{Answers, Context, Options, Pick};

use super::Pairing;
use super::by_id::ById;
use super::in_order::InOrder;
use crate::commands::score::Args;
use crate::commands::score::column::{Column, SharedLog};
use crate::commands::score::items::{GROUP, ID};
use crate::reread;

/// What ids are usually called. Those that can only be a puzzle's come first, since a batch log has an
/// `id` of its own beside `custom_id`.
pub(super) const USUAL_IDS: [&str; 8] = [
    "custom_id",
    "puzzle_id",
    "question_id",
    "problem_id",
    "task_id",
    "recordId",
    "id",
    "key",
];

/// What the puzzles and the answers call their id.
#[derive(Clone)]
pub struct IdField {
    pub(super) puzzles: String,
    pub(super) answers: String,
}

impl FromStr for IdField {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (puzzles, answers) = text.split_once('=').unwrap_or((text, text));
        Ok(Self {
            puzzles: puzzles.into(),
            answers: answers.into(),
        })
    }
}

pub(super) struct Columns {
    pub puzzles: Column,
    pub answers: Column,
    pub stored: Option<Column>,
}

pub fn open(args: &Args, rules: SharedLog) -> anyhow::Result<Box<dyn Pairing>> {
    let is_one_file =
        args.answers.len() <= 1 && args.answers.iter().all(|name| *name == args.puzzles);
    let mut columns = read(args, is_one_file, rules)?;
    ensure!(
        !args.answers.is_empty() || args.answer_field.is_some() || columns.answers.has_chats()?,
        "give a file of answers, or name their field with --answer-field"
    );
    Ok(match args.id_field.clone() {
        Some(names) if !is_one_file => Box::new(ById::new(columns, names)?),
        names => Box::new(InOrder::new(columns, names, is_one_file)),
    })
}

fn read(args: &Args, is_one_file: bool, rules: SharedLog) -> anyhow::Result<Columns> {
    let has_stored = args.solutions.is_some() || args.solution_field.is_some();
    let mut names: Vec<&OsStr> = vec![&args.puzzles];
    names.extend(has_stored.then(|| args.solutions.as_deref().unwrap_or(&args.puzzles)));
    let first_answers = names.len();
    names.extend(args.answers.iter().map(|name| &**name));
    names.extend(args.answers.is_empty().then_some(&*args.puzzles));
    let mut puzzles = reread::resolve_all(&names)?;
    let (answers, stored) = (puzzles.split_off(first_answers), puzzles.split_off(1));

    let mut options = args.read.options(None)?;
    options.threads = args.work.threads() / (first_answers + 1);
    options.mixed_sizes |= args.group_by.as_deref() == Some("size");
    let asking = |pick,
                  field: &Option<String>,
                  id: Option<&String>,
                  others: &[&Option<String>],
                  usual_size| {
        let mut labels = vec![Vec::new(); 2];
        labels[ID] = match id {
            None if !is_one_file => USUAL_IDS.map(String::from).into(),
            id => Vec::from_iter(id.cloned()),
        };
        labels[GROUP].extend(args.group_by.clone());
        let others = others
            .iter()
            .copied()
            .flatten()
            .chain(id)
            .chain(&args.group_by);
        let context = Context {
            other_fields: others.cloned().collect(),
            labels: if labels.concat().is_empty() {
                Vec::new()
            } else {
                labels
            },
            answers: if is_one_file {
                Answers::Beside(args.answer_field.clone())
            } else {
                Answers::Apart
            },
            usual_size,
            has_one_puzzle: false,
        };
        Options {
            field: field.clone(),
            pick: Some(pick),
            context,
            ..options.clone()
        }
    };
    let puzzle_id = args.id_field.as_ref().map(|names| &names.puzzles);
    let answer_id = args.id_field.as_ref().map(|names| &names.answers);
    // A name stands for something else only in the file that it was given for.
    let beside = |field, is_beside: bool| if is_beside { field } else { &None };
    let solution_field = beside(&args.solution_field, args.solutions.is_none());

    let others = [solution_field, beside(&args.answer_field, is_one_file)];
    let options = asking(Pick::Puzzle, &args.puzzle_field, puzzle_id, &others, None);
    let mut puzzles = Column::read(puzzles, options, "--puzzle-field", Some(rules));
    // An answer of another size is unreadable, and must not set the size of its file.
    let size = puzzles.size()?;
    let others = [solution_field, &args.puzzle_field].map(|field| beside(field, is_one_file));
    let mut options = asking(Pick::Answer, &args.answer_field, answer_id, &others, size);
    options.context.has_one_puzzle = !is_one_file && puzzles.has_only_one()?;
    let answers = Column::read(answers, options, "--answer-field", None);
    let options = asking(Pick::Answer, &args.solution_field, puzzle_id, &[], size);
    let stored = has_stored.then(|| Column::read(stored, options, "--solution-field", None));
    Ok(Columns {
        puzzles,
        answers,
        stored,
    })
}
