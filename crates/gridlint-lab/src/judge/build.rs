//! From a solution to a program that calls the right function of it.

use std::process::Command;
use std::time::Duration;

use super::entry::{self, Function, Standing};
use super::language::{Call, Language};
use super::program::Program;
use super::workshop::{BuildError, Workshop};
use super::{Entry, Error, Failure, Fault, Solution};
use crate::grid::EMPTY;

/// The program, and perhaps another way to call it that would do as well.
type Programs<'a> = (Program<'a>, Option<Program<'a>>);

const BEFORE_ANY_BOARD: &str = "this happened as the file was loaded, before any board; \
    keep tests and input in a main that runs only when the file is the program";

pub fn program<'a>(
    solution: &'a Solution,
    workshop: &'a Workshop<'a>,
    timeout: Duration,
) -> Result<Result<Programs<'a>, Failure>, Error> {
    let Some(language) = solution.language else {
        let shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        return Ok(Ok((Program::new(solution, workshop, shell, timeout), None)));
    };
    let rejected = |output: &str| {
        Ok(Err(solution.failure(
            workshop,
            Fault::CompileError,
            output,
            "",
        )))
    };
    let (command, call) = match (language.build)(workshop, &solution.text) {
        Ok(built) => built,
        Err(BuildError::Rejected(output)) => return rejected(&output),
        Err(BuildError::Trouble(error)) => return Err(error),
    };
    let program = Program::new(solution, workshop, command, timeout);
    if let Call::Linked(function) = &call {
        let entry = entry_of(function, solution, language, None);
        return Ok(Ok((program.calling(entry, Vec::new()), None)));
    }

    let Some(stop) = program.run(&[EMPTY])?.stop else {
        return rejected("it answered before it was asked");
    };
    let Some(offer) = stop.offer else {
        let mut failure = solution.failure(workshop, stop.fault, &stop.output, &stop.stack);
        if failure.fault != Fault::CompileError {
            failure.note.get_or_insert_with(|| BEFORE_ANY_BOARD.into());
        }
        return Ok(Err(failure));
    };
    let hint = match call {
        Call::Typed(types) => &format!("a board is {types}"),
        _ => "a method counts only in a class named Solution",
    };
    let index = match entry::choose(&offer, language.function, hint) {
        Ok(index) => index,
        Err(reason) => return rejected(&reason),
    };
    let function = &offer[index];
    let calling = |with_strings| {
        let (word, argument) = match with_strings {
            true => ("strings", "nine strings"),
            false => ("cells", "nine rows of cells"),
        };
        let argument = matches!(call, Call::Untyped).then_some(argument);
        let entry = entry_of(function, solution, language, argument);
        program.calling(entry, vec![index.to_string(), word.to_owned()])
    };
    // An export may count on rows of cells, whatever its name.
    let takes_either = function.takes_strings() && function.standing == Standing::Export;
    let fallback = takes_either.then(|| calling(false));
    Ok(Ok((calling(function.takes_strings()), fallback)))
}

fn entry_of(
    function: &Function,
    solution: &Solution,
    language: &Language,
    argument: Option<&'static str>,
) -> Entry {
    let path = &function.path;
    let is_leetcodes = path.trim_start_matches("Solution.") == language.function;
    let may_have_rival = solution.text.to_lowercase().contains("solve");
    Entry {
        path: path.clone(),
        is_obvious: is_leetcodes && !may_have_rival,
        argument,
    }
}
