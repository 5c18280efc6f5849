//! The flags that say what the rules are.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridlint::{Board, Checker, Constraint, Rules, Solver, Status};
use gridlint_read::{Options, Puzzle, RuleSource, Rulebook, VARIANTS, variant_named};

use crate::{explain, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The rows and columns of a box, which also set the size [default: as square as can be]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_boxes)]
    pub boxes: Option<Rules>,

    /// The two long diagonals may not repeat a digit either
    #[arg(long)]
    diagonal: bool,

    /// Jigsaw regions in place of boxes: a file with a label for each cell
    #[arg(long, value_name = "FILE", conflicts_with = "boxes")]
    pub regions: Option<PathBuf>,

    /// Judge plain boards by the rules of this f-puzzles puzzle: its cages, lines and the rest
    #[arg(long, value_name = "FILE_OR_LINK", conflicts_with_all = ["boxes", "regions"])]
    rules: Option<PathBuf>,

    /// Add rules that need no drawing; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = variant_parser())]
    pub variant: Vec<Constraint>,

    /// This key or field holds no rule to check: an unknown one, prose or a drawing; may be repeated
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    ignore_rule: Vec<String>,

    /// That of --rules, which may be a pipe, and so is read once.
    #[arg(skip)]
    puzzle: OnceLock<Arc<Puzzle>>,
}

impl RuleArgs {
    pub fn options(&self, solver: Solver) -> anyhow::Result<Options> {
        let regions = self.regions.as_deref().map(gridlint_read::read_regions);
        let regions = regions.transpose().context("--regions")?;
        let puzzle = self.puzzle().context("--rules")?;
        let own = puzzle.map(|puzzle| puzzle.rules(&solver).clone());
        Ok(Options {
            rules: own.or(regions).or(self.boxes.clone()),
            rule_source: puzzle.map_or(RuleSource::Record, |_| RuleSource::Given),
            diagonals: self.diagonal,
            variants: self.variant.clone(),
            ignored_rules: self.ignore_rule.clone(),
            solver,
            ..Options::default()
        })
    }

    pub fn puzzle(&self) -> anyhow::Result<Option<&Arc<Puzzle>>> {
        if let (Some(source), None) = (&self.rules, self.puzzle.get()) {
            let rulebook = Rulebook::new(
                None,
                self.diagonal,
                self.variant.clone(),
                self.ignore_rule.clone(),
            );
            let puzzle = gridlint_read::read_puzzle(source, &rulebook)?;
            if puzzle.givens.filled().next().is_some() {
                terminal::note(
                    "--rules: givens are no rules; `gridlint score PUZZLE BOARD` also checks that they are kept",
                );
            }
            self.puzzle.get_or_init(|| puzzle);
        }
        Ok(self.puzzle.get())
    }
}

fn parse_boxes(text: &str) -> anyhow::Result<Rules> {
    let (rows, columns) = text
        .split_once(['x', 'X', '×'])
        .context("write it as in 2x3")?;
    Ok(Rules::from_boxes(rows.parse()?, columns.parse()?)?)
}

fn variant_parser() -> impl TypedValueParser<Value = Constraint> {
    let values =
        VARIANTS.map(|(name, constraint)| PossibleValue::new(name).alias(constraint.rule()));
    PossibleValuesParser::new(values).try_map(|name| variant_named(&name).ok_or("it is no rule"))
}

/// For a `command` that knows rows, columns, boxes or regions, and the two diagonals together.
pub fn refuse_variants(board: &Board, place: &str, command: &str) -> anyhow::Result<()> {
    let (rules, mut names) = (board.rules(), board.rules().variant_names());
    names.retain(|name| !(rules.has_diagonals() && name.starts_with("diagonal")));
    ensure!(
        names.is_empty(),
        "{place}: {command} knows no variant rules, and this board has {}; `gridlint check` judges it",
        names.join(", ")
    );
    let finding = explain::advised(Checker::new().check(board.clone()));
    ensure!(
        !matches!(finding.status, Status::Undecided | Status::Differs),
        "{place}: {command} knows no variant rules: {finding}"
    );
    Ok(())
}
