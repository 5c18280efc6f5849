//! What `gridlint/full` calls. Settings come as JSON, and results go back as the JSON that the command prints.

#[path = "../../../package/binding/src/input.rs"]
mod input;

use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use gridlint::{Board, Checker, Status};
use gridlint_lab::trace::Trace;
use gridlint_run::{
    AuditEvent, AuditSources, Explained, FrontEnd, Job, Level, Location, Pace, Rated, ScoreSources,
    Setting, Settings, Solved, Source, Wording,
};
use gridlint_text::{Flaw, Puzzle, Stated};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use wasm_bindgen::prelude::*;

/// What a job has told.
#[derive(Default)]
struct Notes(Mutex<Vec<(Level, String)>>);

impl FrontEnd for Notes {
    fn wording(&self) -> Wording {
        option
    }

    fn tell(&self, level: Level, text: String) {
        self.0
            .lock()
            .iter_mut()
            .for_each(|notes| notes.push((level, text.clone())));
    }
}

fn option(setting: &Setting) -> Option<String> {
    Some(match setting {
        Setting::IgnoreRule(names) => format!("ignoreRules: {names:?}"),
        Setting::IdField(Some(names)) => format!("idField: {names:?}"),
        Setting::IdField(None) => "idField".into(),
        Setting::Rules => "rules".into(),
        Setting::WorkLimit => "workLimit".into(),
        Setting::Coordinates(Some(own)) => format!("coordinates: {own:?}"),
        Setting::Coordinates(None) => "coordinates".into(),
        Setting::Format => "format".into(),
        Setting::MixedSizes => "mixedSizes: true".into(),
        Setting::Field => "field".into(),
        Setting::PuzzleField => "puzzleField".into(),
        Setting::AnswerField => "answerField".into(),
        Setting::SolutionField => "solutionField".into(),
        Setting::AgainstField => "againstField".into(),
        Setting::InOrder => "inOrder: true".into(),
        Setting::Origin(origin) => format!("origin: {origin}"),
        Setting::Compare => "compare".into(),
        Setting::Solutions => "solutions".into(),
        other => return input::option(other),
    })
}

/// Does some `work` under these settings. An input that could not be read is an error.
fn run(
    settings: &str,
    work: impl FnOnce(&Job<'_>, &Notes) -> Result<String>,
) -> Result<String, JsError> {
    let settings: Settings = serde_json::from_str(settings)
        .map_err(|why| JsError::new(&format!("an option is wrong: {why}")))?;
    let notes = Notes::default();
    let result = Job::new(&settings, &notes).and_then(|job| work(&job, &notes));
    result.map_err(|error| JsError::new(&gridlint_run::worded(&error, option)))
}

fn json(result: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(result)?)
}

/// Answers a question about one board. `candidates` needs the name of a `cell`.
#[wasm_bindgen]
pub fn ask(question: &str, board: JsValue, settings: &str, cell: &str) -> Result<String, JsError> {
    run(settings, |job, _| {
        let board = one_board(job, board, !matches!(question, "solve" | "rate"))?;
        match question {
            "isValid" => match Checker::new().status(&board) {
                Status::Undecided => bail!(
                    "the board is undecided: {}",
                    job.advised(Checker::new().check(board))
                ),
                status => json(&(status == Status::Valid)),
            },
            "conflicts" => json(&board.conflicts()),
            "violations" => json(&board.violations()),
            "candidates" => json(&input::candidates(&board, cell)?),
            "solve" => json(&Solved::of(job, board)),
            "rate" => json(&Rated::of(job, board)),
            _ => {
                let rules = board.rules();
                ensure!(
                    rules.constraints().is_empty() && rules.unchecked().is_empty(),
                    "trace knows no variant rules; isValid judges this board"
                );
                json(&Trace::record(&board)?)
            }
        }
    })
}

/// The steps of a puzzle, and the review of any `attempt`, which is played under the puzzle's rules.
#[wasm_bindgen]
pub fn explain(puzzle: JsValue, attempt: JsValue, settings: &str) -> Result<String, JsError> {
    run(settings, |job, _| {
        let puzzle = job
            .solver()
            .with_known_solution(one_board(job, puzzle, false)?, None);
        let attempt = (!attempt.is_undefined()).then(|| {
            let attempt = one_board(job, attempt, true)?;
            anyhow::Ok(attempt.with_rules(puzzle.rules())?)
        });
        let attempt = attempt.transpose().context("the attempt")?;
        json(&Explained::of(job, puzzle, attempt.map(Ok)))
    })
}

/// A text that has rules in it is read as a file is, and any other board as the plain entry reads it.
fn one_board(job: &Job<'_>, board: JsValue, takes_entries: bool) -> Result<Board> {
    let (value, notation) = (input::value_of(board), job.notation()?);
    let rulebook = notation.rulebook.clone();
    let has_rules = |text: &&[u8]| {
        !matches!(
            Puzzle::only_in(&String::from_utf8_lossy(text), &rulebook),
            Err(Flaw::NoPuzzle)
        ) || !Stated::rules_in(text, &rulebook).is_empty()
    };
    let Some(text) = value.bytes().filter(has_rules) else {
        return Ok(input::board_in(&value, notation, |size| {
            rulebook.rules(size)
        })?);
    };
    let location = Location::Bytes("board".into(), text.into());
    let (mut found, has_more) =
        gridlint_run::first_boards(job, &location, 1).map_err(|problem| problem.cause.message())?;
    let found = found.pop().filter(|_| !has_more).ok_or(Flaw::Several)?;
    match found.puzzle.filter(|puzzle| {
        !takes_entries
            && found
                .board
                .as_ref()
                .is_ok_and(|board| board.values() == puzzle.played.values())
    }) {
        Some(puzzle) => Ok(puzzle.board(false, &job.plain_solver())),
        None => Ok(found.board.map_err(|flaw| flaw.message())?),
    }
}

/// Runs `check`, `score` or `audit` on the bytes of some files. The `other` is the answers, or the other set.
#[wasm_bindgen]
pub fn work(
    name: &str,
    first: Vec<u8>,
    other: Option<Vec<u8>>,
    solutions: Option<Vec<u8>>,
    settings: &str,
) -> Result<String, JsError> {
    #[derive(Serialize)]
    struct Results {
        findings: Vec<Box<RawValue>>,
        summary: Box<RawValue>,
        notes: Vec<String>,
    }
    let source = |name: &str, bytes: Vec<u8>| {
        Source::Files(vec![Location::Bytes(name.into(), bytes.into())])
    };
    let solutions = solutions.map(|bytes| source("solutions", bytes));
    run(settings, |job, notes| {
        let mut findings = Vec::new();
        let mut add = |more: &mut dyn Iterator<Item = serde_json::Result<_>>| {
            findings.extend(more.collect::<Result<Vec<_>, _>>()?);
            anyhow::Ok(())
        };
        let summary = match name {
            "check" => to_raw_value(&gridlint_run::check(
                job,
                &source("boards", first),
                0,
                |_| (),
                |checked, ()| {
                    add(&mut checked.part.iter().enumerate().map(|(index, record)| {
                        to_raw_value(&record.place().before(checked.finding(index)))
                    }))
                },
            )?),
            "score" => {
                let sources = ScoreSources {
                    puzzles: source("puzzles", first),
                    answers: other.map(|bytes| source("answers", bytes)),
                    solutions,
                };
                to_raw_value(&gridlint_run::score(
                    job,
                    sources,
                    Pace::Checking,
                    |_| (),
                    |scored, ()| {
                        add(&mut scored
                            .answers()
                            .map(|answer| to_raw_value(&answer.record())))
                    },
                )?)
            }
            _ => {
                let sources = AuditSources {
                    puzzles: source("puzzles", first),
                    solutions,
                    against: other.map(|bytes| source("against", bytes)),
                };
                to_raw_value(&gridlint_run::audit(job, sources, |event| match event {
                    AuditEvent::Found(found) => add(&mut std::iter::once(to_raw_value(found))),
                    AuditEvent::Done(_) => Ok(()),
                })?)
            }
        }?;
        let told = notes
            .0
            .lock()
            .map(|notes| notes.clone())
            .unwrap_or_default();
        if let Some((_, error)) = told.iter().find(|(level, _)| *level == Level::Error) {
            bail!("{error}");
        }
        json(&Results {
            findings,
            summary,
            notes: told.into_iter().map(|(_, text)| text).collect(),
        })
    })
}
