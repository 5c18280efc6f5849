//! Showing what was guessed about a file.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::ControlFlow;

use gridlint::{Board, Rules, Solver};
use gridlint_read::{Batch, Form, Problem, Spelling};
use serde::Serialize;

use crate::draw::Drawing;
use crate::exit::Exit;
use crate::input::{self, ReadArgs};
use crate::json::{self, Placed};
use crate::terminal::{self, Escaped};

/// The files of a folder are much alike.
const MOST_FILES: usize = 20;
/// Where each board has a name of its own, the first few stand for all.
const MOST_FIELDS_SHOWN: usize = 40;

/// Show how a file is read: its format, its sizes, what each field is for, and its first board
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if it could make a plan, and 2 if not.")]
pub struct Args {
    /// A file, a folder, a board, or `-` for standard input
    #[arg(default_value = "-")]
    input: OsString,

    /// What to print
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,

    /// Read only this column, key or array
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    field: Option<String>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// The plan in words, and the board drawn
    Human,
    /// An object a file
    Json,
}

#[derive(Serialize)]
struct Inspection<'a> {
    file: &'a str,
    format: &'static str,
    dialect: String,
    sizes: Vec<usize>,
    /// Those of the usual size, from 1 up.
    symbols: Vec<String>,
    blanks: BTreeSet<String>,
    fields: Vec<Field<'a>>,
    unchecked: Vec<&'a str>,
    doubts: Vec<Doubt<'a>>,
    first: Placed<'a, First>,
}

#[derive(Serialize)]
struct Field<'a> {
    name: &'a str,
    r#use: &'static str,
}

#[derive(Serialize)]
struct Doubt<'a> {
    r#use: &'static str,
    fields: &'a [String],
    flag: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum First {
    Board(String),
    Message(String),
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (source, options) = (
        input::resolve(&args.input),
        args.read.options(args.field.as_deref(), Solver::new())?,
    );
    input::announce_typing(std::slice::from_ref(&source));
    let (name, mut shown, mut output) = (source.name(), Vec::new(), Vec::new());
    let show = |batch: &Batch<'_>, ()| {
        let origin = batch.origin();
        if batch.entries().len() == 0
            || shown
                .last()
                .is_some_and(|last| std::sync::Arc::ptr_eq(last, origin))
        {
            return ControlFlow::Continue(());
        }
        shown.push(origin.clone());
        match args.output {
            Output::Human => output.extend(in_words(batch).bytes()),
            Output::Json => json::write_line(&mut output, &Inspection::of(batch)),
        }
        // Each array of an `.npz` goes by the name of that file.
        let is_member = origin.name != name
            || (matches!(batch.plan().form, Form::Array(_)) && !batch.fields().is_empty());
        if is_member && shown.len() < MOST_FILES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let problems = gridlint_read::read(source, &options, |_| (), show);
    match args.output {
        Output::Human => terminal::write_styled(String::from_utf8_lossy(&output).trim_start())?,
        Output::Json => terminal::write_data(&output)?,
    }
    if shown.len() == MOST_FILES {
        terminal::note(format_args!("only the first {MOST_FILES} files are shown"));
    }
    for problem in &problems {
        if problem.is_harmless() {
            terminal::note(problem)
        } else {
            terminal::error(problem)
        }
    }
    Ok(if problems.iter().all(Problem::is_harmless) {
        Exit::Success
    } else {
        Exit::Trouble
    })
}

impl<'a> Inspection<'a> {
    fn of(batch: &'a Batch<'_>) -> Self {
        let (plan, first) = (batch.plan(), batch.entry(0));
        let (habits, size) = (plan.habits(), plan.habits().size());
        let digits = Rules::for_size(size)
            .into_iter()
            .flat_map(|rules| Vec::from_iter(rules.digits()));
        let named = plan.fields.iter().filter(|field| !field.name.is_empty());
        let doubt = |doubt: &'a gridlint_read::Doubt| Doubt {
            r#use: doubt.about.name(),
            fields: &doubt.fields,
            flag: input::flag_for(doubt.about),
        };
        let board = first.board().map_or_else(
            |flaw| First::Message(flaw.to_string()),
            |board| First::Board(board.to_string()),
        );
        Self {
            file: &batch.origin().name,
            format: plan.format,
            dialect: dialect(batch),
            sizes: habits.sizes(),
            symbols: digits
                .map(|digit| habits.spelling(size).spell(digit))
                .collect(),
            blanks: habits.blanks(),
            fields: named
                .map(|field| Field {
                    name: &field.name,
                    r#use: field.usage.name(),
                })
                .collect(),
            unchecked: plan.stated().rules.iter().map(|rule| &*rule.name).collect(),
            doubts: plan.doubts.iter().map(doubt).collect(),
            first: Placed::new(batch.origin(), first.line(), first.field(), board),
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

fn in_words(batch: &Batch<'_>) -> String {
    let (inspection, first) = (Inspection::of(batch), batch.entry(0));
    let sizes = Vec::from_iter(inspection.sizes.iter().map(|size| format!("{size}×{size}")));
    let blanks = Vec::from_iter(inspection.blanks.iter().map(|blank| format!("{blank:?}")));
    let mut lines = vec![
        (
            "format",
            format!("{}: {}", inspection.format, inspection.dialect),
        ),
        ("sizes", sizes.join(", ")),
        ("symbols", inspection.symbols.join(" ")),
        (
            "blanks",
            if blanks.is_empty() {
                "none so far".to_owned()
            } else {
                blanks.join(" ")
            },
        ),
    ];
    for (index, field) in inspection.fields.iter().enumerate().take(MOST_FIELDS_SHOWN) {
        lines.push((
            if index == 0 { "fields" } else { "" },
            format!("{:8}  {}", field.r#use, field.name),
        ));
    }
    let more = inspection.fields.len().saturating_sub(MOST_FIELDS_SHOWN);
    lines.extend((more > 0).then(|| ("", format!("and {more} more"))));
    lines.extend(inspection.unchecked.iter().map(|rule| {
        (
            "rule",
            format!("{rule}, which is not checked; --ignore-rule {rule} says that it is none"),
        )
    }));
    lines.extend(batch.plan().doubts.iter().map(|doubt| {
        (
            "doubt",
            format!("{doubt}; {} decides", input::flag_for(doubt.about)),
        )
    }));
    let place = input::place(batch.origin(), first.line(), first.field());
    let (board, spelling): (Result<Board, _>, Spelling) = (first.board(), first.spelling());
    lines.push((
        "first",
        board.as_ref().map_or_else(
            |flaw| format!("{place} is malformed: {flaw}"),
            |_| place.clone(),
        ),
    ));
    let lines = lines
        .iter()
        .map(|(label, text)| format!("  {label:8} {}\n", Escaped(text)));
    let drawing = board.map(|board| Drawing::new(&board, []).spelled(&spelling).to_string());
    format!(
        "\n{}\n{}{}",
        Escaped(inspection.file),
        String::from_iter(lines),
        drawing.unwrap_or_default()
    )
}
