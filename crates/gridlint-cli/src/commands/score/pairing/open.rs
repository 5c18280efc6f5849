//! Starting the readers that the arguments call for.

use std::ffi::OsStr;
use std::sync::{Arc, Mutex};

use anyhow::ensure;
use gridlint_read::{Context, Input, Options, Use};

use super::Pairing;
use super::by_id::ById;
use super::in_order::InOrder;
use super::in_step::{InStep, Reopen};
use super::usual_ids;
use crate::commands::score::Args;
use crate::commands::score::column::{Column, Columns};
use crate::commands::score::feed::{Feed, SharedLog};
use crate::commands::score::items::{GROUP, ID, PLAIN_ID};
use crate::{input, reread, terminal};

pub fn open(args: &Args, rules: SharedLog) -> anyhow::Result<Box<dyn Pairing>> {
    let is_one_file =
        args.answers.len() <= 1 && args.answers.iter().all(|name| *name == args.puzzles);
    let (mut columns, reopen) = read(args, is_one_file, rules)?;
    ensure!(
        !args.answers.is_empty() || args.answer_field.is_some() || columns.answers.has_answers()?,
        "give a file of answers, or name their field with --answer-field{}",
        input::SEE_INSPECT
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
    options.mixed_sizes |= args.group_by.as_deref() == Some("size");
    let is_beside = |usage| match usage {
        Use::Answer => is_one_file,
        Use::Solution => has_stored && args.solutions.is_none(),
        _ => true,
    };
    let uses = Vec::from_iter(
        [Use::Puzzle, Use::Answer, Use::Solution]
            .into_iter()
            .filter(|&usage| is_beside(usage)),
    );
    options.threads = args.work.threads() / (first_answers + 1 - (uses.len() - 1));
    let asking = |takes: &[Use], usual_size| {
        let id = args.id_field.as_ref().map(|names| {
            if takes == [Use::Answer] {
                &names.answers
            } else {
                &names.puzzles
            }
        });
        let mut labels = vec![Vec::new(); PLAIN_ID + 1];
        labels[ID] = match id {
            None if !is_one_file && !args.in_order => {
                usual_ids::names().map(String::from).collect()
            }
            id => Vec::from_iter(id.cloned()),
        };
        if labels[ID].len() > 1 && takes[0] == Use::Puzzle {
            labels[PLAIN_ID].push("id".into());
        }
        labels[GROUP].extend(args.group_by.clone());
        labels
            .retain(|_| id.is_some() || args.group_by.is_some() || !(is_one_file || args.in_order));
        // A name stands for something else only in the file that it was given for.
        let named = [
            (Use::Puzzle, &args.puzzle_field),
            (Use::Answer, &args.answer_field),
            (Use::Solution, &args.solution_field),
        ];
        let named = named.into_iter().filter(|&(usage, _)| {
            takes.contains(&usage) || (is_beside(usage) && is_beside(takes[0]))
        });
        let others = [(Use::Id, &id.cloned()), (Use::Other, &args.group_by)];
        let fields = named
            .chain(others)
            .filter_map(|(usage, name)| Some((usage, name.clone()?)))
            .collect();
        let context = Context {
            labels,
            is_only_input: is_one_file && is_beside(takes[0]),
            usual_size,
            has_one_puzzle: false,
        };
        Options {
            takes: takes.to_vec(),
            fields,
            context,
            ..options.clone()
        }
    };
    let second_inputs = again(&puzzles).zip(again(&stored));
    // The two sides may give their ids other names, and then each needs a reading of its own.
    let has_one_id = args
        .id_field
        .as_ref()
        .is_none_or(|names| names.puzzles == names.answers);
    let together = asking(&uses[..if has_one_id { uses.len() } else { 1 }], None);
    let feed = Feed::start(puzzles, together.clone(), Some(Arc::clone(&rules)));
    let (serves_all, feed) = (feed.serves_all, Arc::new(Mutex::new(feed)));
    let shared = |usage| {
        Some(Column::new(
            &feed,
            together
                .takes
                .iter()
                .position(|&own| own == usage)
                .filter(|_| serves_all)?,
            1,
            &together,
        ))
    };
    let mut puzzles = Column::new(&feed, 0, 1, &together);
    // An answer of another size is unreadable, and must not set the size of its file.
    let size = puzzles.size()?;
    let mut for_answers = asking(&[Use::Answer], size);
    for_answers.context.has_one_puzzle = !is_one_file && puzzles.has_only_one()?;
    let answers = shared(Use::Answer).unwrap_or_else(|| read_alone(answers, for_answers, None));
    let (for_puzzles, for_stored) = (asking(&[Use::Puzzle], None), asking(&[Use::Solution], size));
    let stored = shared(Use::Solution)
        .or_else(|| has_stored.then(|| read_alone(stored, for_stored.clone(), None)));
    let reopen = second_inputs.map(|(puzzles, stored)| -> Reopen {
        Box::new(move || {
            let stored = has_stored.then(|| read_alone(stored, for_stored, None).without_note());
            (
                read_alone(puzzles, for_puzzles, Some(rules)).without_note(),
                stored,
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

fn read_alone(inputs: Vec<Input>, options: Options, rules: Option<SharedLog>) -> Column {
    let count = inputs.len();
    let feed = Arc::new(Mutex::new(Feed::start(inputs, options.clone(), rules)));
    Column::new(&feed, 0, count, &options)
}
