use std::io::{self, Write};

use gridlint::{Board, Rate};
use gridlint_lab::pitfalls::{self, Finding, Study};
use gridlint_run::Count;
use serde::Serialize;

use crate::draw::Drawing;
use crate::exit::Exit;
use crate::terminal::{FAINT, STRONG, WARNING, bar};

/// Measure how often the usual mistakes in a Sudoku check give a wrong answer
#[derive(clap::Args)]
pub struct Args {
    /// The number of random boards
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    count: u64,
    /// Picks the boards, as for `generate`
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Output::Human)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    Human,
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let study = pitfalls::study(args.count, args.seed);
    let mut out = anstream::stdout().lock();
    match args.output {
        Output::Human => write_human(&mut out, &study)?,
        Output::Json => writeln!(out, "{}", serde_json::to_string(&StudyRecord::new(&study))?)?,
    }
    out.flush()?;
    Ok(Exit::Success)
}

#[derive(Serialize)]
struct StudyRecord {
    boards: u64,
    invalid: u64,
    pitfalls: Vec<PitfallRecord>,
}

#[derive(Serialize)]
struct PitfallRecord {
    name: &'static str,
    description: &'static str,
    false_valid: u64,
    false_invalid: u64,
    witness: String,
}

impl StudyRecord {
    fn new(study: &Study) -> Self {
        let record = |finding: &Finding| PitfallRecord {
            name: finding.pitfall.name,
            description: finding.pitfall.description,
            false_valid: finding.false_valid,
            false_invalid: finding.false_invalid,
            witness: finding.witness.to_string(),
        };
        Self {
            boards: study.boards,
            invalid: study.invalid,
            pitfalls: study.findings.iter().map(record).collect(),
        }
    }
}

fn write_human(out: &mut impl Write, study: &Study) -> io::Result<()> {
    let (boards, invalid) = (Count(study.boards), Count(study.invalid));
    let share = percent(Rate::new(study.invalid, study.boards));
    writeln!(
        out,
        "Of {boards} random boards, {invalid} are invalid ({share})."
    )?;
    if let Some(first) = study.findings.first() {
        let (mistake, missed) = (first.pitfall.description, Count(first.false_valid));
        let share = percent(Rate::new(first.false_valid, study.invalid));
        writeln!(
            out,
            "A check that {mistake} calls {missed} of those valid ({share}), as it does this one:"
        )?;
        write!(out, "\n{}", Drawing::of_conflicts(&first.witness))?;
    }
    write_chart(out, study, false)?;
    write_chart(out, study, true)?;
    writeln!(
        out,
        "\n{STRONG}Each mistake, and a smallest board that exposes it{STRONG:#}"
    )?;
    for Finding {
        pitfall, witness, ..
    } in &study.findings
    {
        let truth = if witness.is_valid() {
            "valid"
        } else {
            "invalid"
        };
        writeln!(out, "{:<NAME_WIDTH$}{}", pitfall.name, pitfall.description)?;
        writeln!(
            out,
            "{:NAME_WIDTH$}{FAINT}{truth}: {}{FAINT:#}",
            "",
            list_digits(witness)
        )?;
    }
    Ok(())
}

const NAME_WIDTH: usize = 30;

/// Charts the wrong answers on the boards that are `valid`, or on those that are not.
fn write_chart(out: &mut impl Write, study: &Study, valid: bool) -> io::Result<()> {
    let (title, total) = match valid {
        true => ("Valid boards called invalid", study.boards - study.invalid),
        false => ("Invalid boards called valid", study.invalid),
    };
    let wrong = |finding: &Finding| {
        if valid {
            finding.false_invalid
        } else {
            finding.false_valid
        }
    };
    // A mistake that random boards never catch is worth a row too.
    let belongs = |finding: &&Finding| wrong(finding) > 0 || finding.witness.is_valid() == valid;
    let mut findings: Vec<&Finding> = study.findings.iter().filter(belongs).collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(wrong(finding)));

    let of_total = format!("of {}", Count(total));
    writeln!(
        out,
        "\n{STRONG}{title:<NAME_WIDTH$}{of_total:>12}   share      95% interval{STRONG:#}"
    )?;
    for finding in findings {
        let rate = Rate::new(wrong(finding), total);
        let interval = (rate.interval())
            .map(|(low, high)| format!("{:.2} to {:.2}", 100.0 * low, 100.0 * high));
        let (name, count, share) = (finding.pitfall.name, Count(wrong(finding)), percent(rate));
        write!(
            out,
            "{name:<NAME_WIDTH$}{count:>12}{share:>8}{:>18}",
            interval.as_deref().unwrap_or("-")
        )?;
        match bar(rate.value().unwrap_or(0.0), 20).as_str() {
            "" => writeln!(out)?,
            bar => writeln!(out, "  {WARNING}{bar}{WARNING:#}")?,
        }
    }
    Ok(())
}

fn percent(rate: Rate) -> String {
    rate.value()
        .map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn list_digits(board: &Board) -> String {
    let digits: Vec<String> = board
        .filled()
        .map(|(cell, digit)| format!("{cell}={digit}"))
        .collect();
    if digits.is_empty() {
        "the empty board".to_owned()
    } else {
        digits.join(" ")
    }
}
