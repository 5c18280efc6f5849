//! Starting the readers that the arguments call for.

use std::ffi::OsStr;
use std::sync::Arc;

use anyhow::ensure;
use gridlint_read::{Answers, Context, Input, Options, Pick};

use super::Pairing;
use super::by_id::ById;
use super::in_order::InOrder;
use super::in_step::{InStep, Reopen};
use super::usual_ids;
use crate::commands::score::Args;
use crate::commands::score::column::{Column, Columns, SharedLog};
use crate::commands::score::items::{GROUP, ID, PLAIN_ID};
use crate::{reread, terminal};

pub fn open(args: &Args, rules: SharedLog) -> anyhow::Result<Box<dyn Pairing>> {
    let is_one_file =
        args.answers.len() <= 1 && args.answers.iter().all(|name| *name == args.puzzles);
    let (mut columns, reopen) = read(args, is_one_file, rules)?;
    ensure!(
        !args.answers.is_empty() || args.answer_field.is_some() || columns.answers.has_chats()?,
        "give a file of answers, or name their field with --answer-field"
    );
    let firsts = columns.puzzles.peek()?.zip(columns.answers.peek()?);
    let usual = firsts
        .filter(|_| args.id_field.is_none())
        .and_then(|(puzzle, answer)| usual_ids::shared_by(puzzle, answer));
    if let Some((names, (puzzle, _))) = usual.as_ref().zip(firsts) {
        ensure!(
            names.answers != "id" || names.puzzles == "id" || !puzzle.has_plain_id,
            "the answers have an id, and the puzzles have both that and a {}; --id-field names the one to pair by",
            names.puzzles
        );
        terminal::note(format_args!(
            "pairing answers by id, as --id-field {names} does"
        ));
    }
    Ok(match (args.id_field.clone(), usual, reopen) {
        (_, Some(names), Some(reopen)) => Box::new(InStep::new(columns, names, reopen)),
        (Some(names), ..) | (_, Some(names), _) if !is_one_file => {
            Box::new(ById::new(columns, names)?)
        }
        (names, ..) => Box::new(InOrder::new(columns, names, is_one_file)),
    })
}

/// The same inputs once more, unless one is a pipe.
fn again(inputs: &[Input]) -> Option<Vec<Input>> {
    let copy = |input: &Input| match input {
        Input::File(path) if path.is_file() || path.is_dir() => Some(Input::File(path.clone())),
        _ => None,
    };
    inputs.iter().map(copy).collect()
}

fn read(
    args: &Args,
    is_one_file: bool,
    rules: SharedLog,
) -> anyhow::Result<(Columns, Option<Reopen>)> {
    let has_stored = args.solutions.is_some() || args.solution_field.is_some();
    let mut names: Vec<&OsStr> = vec![&args.puzzles];
    names.extend(has_stored.then(|| args.solutions.as_deref().unwrap_or(&args.puzzles)));
    let first_answers = names.len();
    names.extend(args.answers.iter().map(|name| &**name));
    names.extend(args.answers.is_empty().then_some(&*args.puzzles));
    let mut puzzles = reread::resolve_all(&names)?;
    let (answers, stored) = (puzzles.split_off(first_answers), puzzles.split_off(1));

    let mut options = args.read.options(None, args.work.solver())?;
    options.threads = args.work.threads() / (first_answers + 1);
    options.mixed_sizes |= args.group_by.as_deref() == Some("size");
    let asking = |pick,
                  field: &Option<String>,
                  id: Option<&String>,
                  others: &[&Option<String>],
                  usual_size| {
        let mut labels = vec![Vec::new(); 3];
        labels[ID] = match id {
            None if !is_one_file && !args.in_order => {
                usual_ids::names().map(String::from).collect()
            }
            id => Vec::from_iter(id.cloned()),
        };
        if labels[ID].len() > 1 && pick == Pick::Puzzle {
            labels[PLAIN_ID].push("id".into());
        }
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
    let for_puzzles = asking(Pick::Puzzle, &args.puzzle_field, puzzle_id, &others, None);
    let second_inputs = again(&puzzles).zip(again(&stored));
    let read_puzzles = move |inputs| {
        Column::read(
            inputs,
            for_puzzles.clone(),
            "--puzzle-field",
            Some(Arc::clone(&rules)),
        )
    };
    let mut puzzles = read_puzzles(puzzles);
    // An answer of another size is unreadable, and must not set the size of its file.
    let size = puzzles.size()?;
    let others = [solution_field, &args.puzzle_field].map(|field| beside(field, is_one_file));
    let mut options = asking(Pick::Answer, &args.answer_field, answer_id, &others, size);
    options.context.has_one_puzzle = !is_one_file && puzzles.has_only_one()?;
    let answers = Column::read(answers, options, "--answer-field", None);
    let for_stored = asking(Pick::Answer, &args.solution_field, puzzle_id, &[], size);
    let read_stored = move |inputs| {
        has_stored.then(|| Column::read(inputs, for_stored.clone(), "--solution-field", None))
    };
    let stored = read_stored(stored);
    let reopen = second_inputs.map(|(puzzles, stored)| -> Reopen {
        Box::new(move || {
            (
                read_puzzles(puzzles).without_note(),
                read_stored(stored).map(Column::without_note),
            )
        })
    });
    Ok((
        Columns {
            puzzles,
            answers,
            stored,
        },
        reopen,
    ))
}
